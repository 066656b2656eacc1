cmake_minimum_required(VERSION 3.22)
project(jit CXX)

find_package(clc-tools REQUIRED COMPONENTS compiler)
add_executable(jit jit.cpp)
target_link_libraries(jit PRIVATE clc::compiler)
