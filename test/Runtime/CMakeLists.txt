clc_add_program(run-pack RunPack.c USES clcRuntime FOLDER test/bin)
clc_add_unit_tests(RuntimeTests DeviceTest.cpp USES clcContainer clcRuntime)
