clc_add_library(clcCache
  Cache.cpp
  Entry.cpp
  Http.cpp
  KnownWorkers.cpp
  LocalStore.cpp
  Manifest.cpp
  RemoteStore.cpp
  Roots.cpp
  Settings.cpp
  USES clcStore clcSupport clcWorker PkgConfig::CLC_ZSTD ${CMAKE_DL_LIBS})

# libcurl is loaded at run time, so only its headers are needed here.
target_include_directories(clcCache SYSTEM PRIVATE "${CLC_CURL_INCLUDE_DIR}")
