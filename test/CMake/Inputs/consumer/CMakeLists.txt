cmake_minimum_required(VERSION 3.22)
project(consumer C)

if(CLC_SOURCE)
  include(FetchContent)
  FetchContent_Declare(clc-tools SOURCE_DIR "${CLC_SOURCE}")
  FetchContent_MakeAvailable(clc-tools)
else()
  find_package(clc-tools 0.1 REQUIRED COMPONENTS runtime)
endif()

set(OFFSET 1 CACHE STRING "")
add_subdirectory(math)
clc_add_kernels(filters SOURCES scale.cl shift.cl LIBRARIES mathlib INCLUDE_DIRECTORIES include
                DEFINITIONS OFFSET=${OFFSET} OPTIONS -cl-std=CL2.0 EMBED)

add_executable(app main.c)
target_link_libraries(app PRIVATE filters clc::runtime)
