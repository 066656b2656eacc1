cmake_minimum_required(VERSION 3.25)
project(image-pipeline LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # With the kernels in it, for clangd.

if(NOT TARGET clc::runtime)
  find_package(clc-tools REQUIRED COMPONENTS runtime vulkan)
endif()

clc_add_kernels(pipeline BINDINGS EMBED_SOURCE
  SOURCES kernels/blur.cl kernels/grade.cl
  DEFINITIONS TILE=8
  OPTIONS -Wall -Werror -Wframe-larger-than=256
  VARIANTS "box=-DTENT=0" "tent=-DTENT=1"
  FOR "intel-cpu -DTILE=16" "intel-gpu -DTILE=16" "mali -DTILE=4" vulkan vulkan-mobile)

add_executable(image-pipeline main.cpp)
target_compile_features(image-pipeline PRIVATE cxx_std_17)
target_link_libraries(image-pipeline PRIVATE pipeline clc::runtime clc::vulkan)
