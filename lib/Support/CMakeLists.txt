clc_add_library(clcSupport
  Arguments.cpp
  Buffer.cpp
  Diagnostics.cpp
  File.cpp
  Hash.cpp
  Parallel.cpp
  Text.cpp
  USES fmt::fmt PkgConfig::CLC_XXHASH Threads::Threads)
