clc_add_library(clcReader
  Hash.c
  Lookup.c
  Open.c
  Status.c
  USES PkgConfig::CLC_ZSTD)
target_include_directories(clcReader SYSTEM PRIVATE ${CLC_XXHASH_INCLUDE_DIRS})

clc_add_library(clcRuntime
  Build.c
  Device.c
  Program.c
  USES clcReader OpenCL::OpenCL)
