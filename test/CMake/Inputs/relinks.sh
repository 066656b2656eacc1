#!/bin/bash
# Builds the consumer with the generator $1, and checks which changes compile its main.c again.
set -euxo pipefail

host_compiles() {
  cmake --build build >log
  [[ $(grep -c 'Building C object.*main\.c' log) == "$1" ]]
}

cmake -S source -B build -G "$1" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
host_compiles 1
[[ $(build/app) == 32 ]]

echo '#define STEP 20' >source/include/step.h
host_compiles 0
[[ $(build/app) == 42 ]]

echo 'kernel void added(void) {}' >>source/shift.cl
host_compiles 1
host_compiles 0
[[ $(grep -c -E 'Generating|Listing|Building' log) == 0 ]]
