# Builds for finding faults. The sanitizers see our own code and what it inlines from LLVM's
# headers, but not the system's libraries.

option(CLC_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLC_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(CLC_FUZZ "Build with the sanitizers, and the targets of test/Fuzz with libFuzzer" OFF)
set(CLC_PREBUILT_WORKER "" CACHE FILEPATH "A clc-worker of the same sources, to use as it is")

if(CLC_SANITIZE OR CLC_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  set(CLC_FAST_START OFF) # AddressSanitizer intercepts calls into the shared libstdc++.
endif()

if(CLC_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -g1)
  add_link_options(-fsanitize=thread)
  set(CLC_FAST_START OFF)
endif()

if(CLC_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang OR NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    message(FATAL_ERROR "CLC_FUZZ needs Clang as the C and C++ compiler; scripts/fuzz sets that.")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(CLC_PREBUILT_WORKER)
  if(NOT EXISTS "${CLC_PREBUILT_WORKER}")
    message(FATAL_ERROR "CLC_PREBUILT_WORKER names ${CLC_PREBUILT_WORKER}, which does not exist.")
  endif()
  set(worker "${PROJECT_BINARY_DIR}/libexec/clc-tools/clc-worker")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/clc-tools")
  file(CREATE_LINK "${CLC_PREBUILT_WORKER}" "${worker}" SYMBOLIC)
  cmake_path(REPLACE_FILENAME CLC_PREBUILT_WORKER clc-backend-worker OUTPUT_VARIABLE backend_worker)
  file(CREATE_LINK "${backend_worker}" "${PROJECT_BINARY_DIR}/libexec/clc-tools/clc-backend-worker"
       SYMBOLIC)
  add_executable(clc-worker IMPORTED GLOBAL)
  set_target_properties(clc-worker PROPERTIES IMPORTED_LOCATION "${worker}")
  set(CLC_INSTALL OFF)
endif()
