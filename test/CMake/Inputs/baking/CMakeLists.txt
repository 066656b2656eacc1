cmake_minimum_required(VERSION 3.22)
project(baking NONE)
find_package(clc-tools REQUIRED)

clc_add_kernels(plain SOURCES "${KERNEL}" BAKE)
clc_add_kernels(tuned SOURCES "${KERNEL}" VARIANTS one=-DFACTOR=1 ten=-DFACTOR=10 EMBED
                BAKE BAKE_OPTIONS --spec-constant taps=9 OUTPUT baked/tuned.clpack)
