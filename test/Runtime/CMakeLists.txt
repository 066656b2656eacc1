clc_add_program(run-pack RunPack.c USES clcRuntime FOLDER test/bin)
clc_add_unit_tests(RuntimeTests BuildTest.cpp DeviceTest.cpp FakeOpenCL.cpp
  USES clcContainer clcRuntime)
