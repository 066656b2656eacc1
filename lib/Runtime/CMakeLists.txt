clc_add_library(clcReader
  Builds.c
  Choice.c
  Facts.c
  Hash.c
  Lookup.c
  Open.c
  Status.c
  USES PkgConfig::CLC_ZSTD)
target_include_directories(clcReader SYSTEM PRIVATE ${CLC_XXHASH_INCLUDE_DIRS})

clc_add_library(clcRuntime
  BinaryCache.c
  Build.c
  BuildMany.c
  Device.c
  DriverBinary.c
  Join.c
  Names.c
  Options.c
  Patch.c
  Program.c
  Ptx.c
  Reuse.c
  SystemPosix.c
  Text.c
  USES clcReader OpenCL::OpenCL)
target_link_options(clcRuntime INTERFACE -pthread)
