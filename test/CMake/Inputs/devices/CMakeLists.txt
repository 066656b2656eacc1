cmake_minimum_required(VERSION 3.22)
project(devices NONE)
find_package(clc-tools REQUIRED)

clc_add_kernels(helper LIBRARY SOURCES helper.cl)
clc_add_kernels(app SOURCES main.cl LIBRARIES helper VARIANTS one=-DBASE=1 ten=-DBASE=10
                FOR "my gpu.txt -DOWN=40" amd EMBED_SOURCE)
clc_add_kernels(only SOURCES main.cl LIBRARIES helper DEFINITIONS BASE=0 FOR mali NO_GENERIC)
clc_add_kernels(shaders SOURCES main.cl LIBRARIES helper DEFINITIONS BASE=0
                FOR vulkan vulkan-mobile NO_GENERIC)
clc_add_kernels(stock SOURCES main.cl helper.cl DEFINITIONS BASE=0 DEVICE opencl-1.2)
