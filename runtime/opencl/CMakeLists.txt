add_subdirectory(calls)

clc_add_library(clcOpenCL
  Build.c
  BuildMany.c
  CheckDevice.c
  Device.c
  DriverBinary.c
  DriverIdentity.c
  Expand.c
  Includes.c
  Join.c
  LoadPtx.c
  LoadSource.c
  LoadSpirv.c
  Loaders.c
  Macros.c
  Names.c
  Options.c
  Patch.c
  Program.c
  Ptx.c
  Reuse.c
  Search.c
  Steps.c
  Variables.c
  USES clcChoice clcOpenCLHeaders clcStore)
