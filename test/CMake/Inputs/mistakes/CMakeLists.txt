cmake_minimum_required(VERSION 3.22)
project(mistakes NONE)
find_package(clc-tools REQUIRED)

clc_add_kernels(program SOURCES a.cl)
clc_add_kernels(${CALL})
