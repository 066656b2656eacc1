#!/bin/bash
# Builds the consumer with the generator $1, and checks what each kind of change compiles again.
set -euxo pipefail

compiles() {
  cmake --build build >log
  [[ $(sed -n 's/.*Compiling OpenCL source \(.*\) for .*/\1/p' log | sort | xargs) == "$*" ]]
}

cmake -S source -B build -G "$1" >/dev/null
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
