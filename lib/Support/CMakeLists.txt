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
