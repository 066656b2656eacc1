cmake_minimum_required(VERSION 3.25)
project(fill-buffer LANGUAGES C)

if(NOT TARGET clc::runtime)
  find_package(clc-tools REQUIRED)
endif()

clc_add_kernels(pattern_kernels LIBRARY SOURCES kernels/pattern.cl EMBED_SOURCE)
clc_add_kernels(builtin_kernels SOURCES kernels/fill_buffer.cl LIBRARIES pattern_kernels
                EMBED EMBED_SOURCE)

add_executable(fill-buffer builtins.c main.c)
target_link_libraries(fill-buffer PRIVATE builtin_kernels clc::runtime)
