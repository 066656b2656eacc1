clc_add_library(clcCache
  Cache.cpp
  Elf.cpp
  Entry.cpp
  Http.cpp
  Identity.cpp
  LocalStore.cpp
  Manifest.cpp
  RemoteStore.cpp
  Roots.cpp
  Settings.cpp
  USES clcSupport clcTarget PkgConfig::CLC_ZSTD ${CMAKE_DL_LIBS})

# libcurl is loaded at run time, so only its headers are needed here.
target_include_directories(clcCache SYSTEM PRIVATE "${CLC_CURL_INCLUDE_DIR}")
set_source_files_properties(Identity.cpp PROPERTIES
  COMPILE_DEFINITIONS CLC_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
