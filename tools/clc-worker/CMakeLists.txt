clc_add_program(clc-worker Main.cpp FOLDER libexec/clc-tools)
if(CLC_STATIC_LLVM)
  clc_link_static_toolchain(clc-worker)
else()
  clc_link_shared_toolchain(clc-worker)
endif()

cmake_dependent_option(CLC_USE_MIMALLOC
  "Give the worker mimalloc as its allocator, where it is installed" ON CLC_SHORTCUTS OFF)
find_library(CLC_MIMALLOC mimalloc)
if(CLC_USE_MIMALLOC AND CLC_MIMALLOC AND NOT CLC_SANITIZE)
  target_sources(clc-worker PRIVATE LargePages.cpp)
  target_link_libraries(clc-worker PRIVATE "${CLC_MIMALLOC}")
endif()
