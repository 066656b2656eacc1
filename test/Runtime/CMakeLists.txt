clc_add_program(run-pack RunPack.c USES clcRuntime FOLDER test/bin)
clc_add_unit_tests(RuntimeTests
  AgreementTest.cpp BinaryTest.cpp BuildTest.cpp DeviceTest.cpp FakeOpenCL.cpp IncludesTest.cpp
  JoinTest.cpp OptionsTest.cpp PatchTest.cpp PtxTest.cpp SystemTest.cpp
  USES clcContainer clcJobs clcOpenCL OpenCL::OpenCL)
target_compile_definitions(RuntimeTests PRIVATE
  DEVICES="${PROJECT_SOURCE_DIR}/test/Target/Inputs/devices")
