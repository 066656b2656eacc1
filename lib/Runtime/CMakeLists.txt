clc_add_library(clcReader
  Checksum.c
  Lookup.c
  Open.c
  Status.c
  USES PkgConfig::CLC_ZSTD)

clc_add_library(clcRuntime
  Build.c
  Device.c
  Program.c
  USES clcReader OpenCL::OpenCL)
