#!/bin/bash
# Builds the consumer with the generator $1, and checks what each kind of change compiles again.
set -euxo pipefail

compiles() {
  cmake --build build >log
  [[ $(sed -n 's/.*Compiling OpenCL source \(.*\) for .*/\1/p' log | sort | xargs) == "$*" ]]
}

# GNU ld 2.44 leaves spaces unescaped in its depfile, with which CMake 3.27 and newer always relink.
cmake -S source -B build -G "$1" -DCMAKE_LINK_DEPENDS_USE_LINKER=OFF --no-warn-unused-cli >/dev/null
compiles math.cl scale.cl shift.cl
[[ -f build/filters.clpack && $(build/app) == 32 ]]

compiles
[[ $(grep -c -E 'Linking|Generating|Building' log) == 0 ]]

echo '#define STEP 20' >source/include/step.h
compiles shift.cl
touch source/math/include/multiply.h
compiles math.cl scale.cl

cmake -B build -S source -DOFFSET=2 >/dev/null
compiles scale.cl shift.cl
[[ $(build/app) == 43 ]]

touch tree/libexec/clc-tools/clc-worker
compiles math.cl scale.cl shift.cl

# A header that is no longer included can go.
sed -i 's/#include "step.h"/#define STEP 0/' source/shift.cl
rm source/include/step.h
compiles shift.cl
