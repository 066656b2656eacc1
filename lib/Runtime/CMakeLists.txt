clc_add_library(clcReader
  Builds.c
  Choice.c
  Facts.c
  Hash.c
  Lookup.c
  Open.c
  Paths.c
  Status.c
  Words.c
  USES ${CLC_ZSTD_TARGET})
target_include_directories(clcReader SYSTEM PRIVATE ${CLC_XXHASH_INCLUDE_DIRS})

clc_add_library(clcRuntime
  BinaryCache.c
  Build.c
  BuildMany.c
  Device.c
  DriverBinary.c
  DriverIdentity.c
  Expand.c
  Includes.c
  Join.c
  Macros.c
  Names.c
  Options.c
  Patch.c
  Program.c
  Ptx.c
  Reuse.c
  Search.c
  Text.c
  Variables.c
  USES clcReader OpenCL::OpenCL)

if(WIN32)
  target_sources(clcRuntime PRIVATE SystemWindows.c)
  target_link_libraries(clcRuntime PRIVATE advapi32)
  set(definitions WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
else()
  target_sources(clcRuntime PRIVATE SystemPosix.c)
  target_link_options(clcRuntime INTERFACE -pthread)
  target_link_libraries(clcRuntime PUBLIC ${CMAKE_DL_LIBS})
  # Otherwise a 32-bit program fails on a file whose inode number or place in its folder is larger.
  set(definitions _FILE_OFFSET_BITS=64)
endif()
target_compile_definitions(clcReader PRIVATE ${definitions})
target_compile_definitions(clcRuntime PRIVATE ${definitions})
