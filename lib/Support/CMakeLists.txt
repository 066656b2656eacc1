clc_add_library(clcSupport
  Hash.cpp
  USES fmt::fmt PkgConfig::CLC_XXHASH Threads::Threads)
