cmake_minimum_required(VERSION 3.25)
project(clc-tools VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "An offline compiler from OpenCL C to SPIR-V")

include(CMakeDependentOption)
include(GNUInstallDirs)
include(cmake/AddKernels.cmake)

if(CLC_HOST_TOOLS_DIR)
  set(needs_tools OFF)
else()
  set(needs_tools ON)
endif()
option(CLC_BUILD_TOOLS "Build the commands and clc::compiler, not only the runtime" ${needs_tools})
cmake_dependent_option(CLC_BUILD_TESTS "Build the tests, examples and benchmarks"
                       ${PROJECT_IS_TOP_LEVEL} CLC_BUILD_TOOLS OFF)
option(CLC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(CLC_BUILD_EXAMPLES "Build the examples, also without the tests" OFF)
option(CLC_SHARED_RUNTIME "Build the reader and the runtime as shared libraries too"
       ${PROJECT_IS_TOP_LEVEL})
option(CLC_SHORTCUTS "Save time by reaching into Clang, LLVM and the loader" ON)
cmake_dependent_option(CLC_FAST_START "Link the commands' small libraries statically" ON
                       CLC_SHORTCUTS OFF)
option(CLC_UNITY_BUILD "Compile several C++ files at once, which halves a full build" ON)
option(CLC_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/Targets.cmake)
include(cmake/Hardening.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)

if(CLC_BUILD_TOOLS)
  include(cmake/Toolchain.cmake)
  clc_stop_if_missing()
endif()
add_subdirectory(runtime)
if(CLC_BUILD_TOOLS)
  add_subdirectory(lib)
  add_subdirectory(layer)
  add_subdirectory(tools)
endif()

include(cmake/PublicTargets.cmake)
if(CLC_BUILD_TOOLS AND CLC_FAST_START)
  include(cmake/StartUp.cmake)
endif()

if(CLC_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packaging.cmake)
  endif()
endif()

if(CLC_BUILD_EXAMPLES OR CLC_BUILD_TESTS)
  add_subdirectory(examples)
endif()

if(CLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(test)
endif()
