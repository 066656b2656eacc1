cmake_minimum_required(VERSION 3.25)
project(clc-tools VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An offline compiler from OpenCL C to SPIR-V")

option(CLC_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CLC_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Toolchain.cmake)

add_subdirectory(lib)
add_subdirectory(tools)

if(CLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(bench)
  add_subdirectory(test)
endif()
