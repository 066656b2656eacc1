clc_add_library(clcSupport
  Arguments.cpp
  Buffer.cpp
  Diagnostics.cpp
  File.cpp
  FileKind.cpp
  FolderLock.cpp
  Hash.cpp
  Identity.cpp
  Parallel.cpp
  Replacement.cpp
  Subprocess.cpp
  Switches.cpp
  Text.cpp
  USES fmt::fmt PkgConfig::CLC_XXHASH Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(clcSupport PRIVATE clcBase)
if(NOT CLC_SHORTCUTS)
  target_compile_definitions(clcSupport PRIVATE CLC_NO_SHORTCUTS)
endif()

# Debian has no archive of fmt, and its shared library would load the shared libstdc++.
add_library(clcStaticFormat OBJECT StaticFormat.cpp)
target_link_libraries(clcStaticFormat PRIVATE fmt::fmt-header-only)
