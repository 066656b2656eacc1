clc_add_program(run-pack RunPack.c USES clcRuntime FOLDER test/bin)
clc_add_unit_tests(RuntimeTests
  BinaryTest.cpp BuildTest.cpp DefaultsTest.cpp DeviceTest.cpp FakeOpenCL.cpp JoinTest.cpp
  USES clcContainer clcRuntime)
