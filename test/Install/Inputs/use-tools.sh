#!/bin/bash
# usage: use-tools.sh BIN [RUN_PACK]
# Uses every command of an installed folder, in a new one. With the tests' run-pack as an
# application and an OpenCL driver that takes SPIR-V, it also bakes and goes through the layer.
set -euo pipefail
trap 'echo "error: line $LINENO failed: $BASH_COMMAND" >&2' ERR

PATH=$1:$PATH
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export CLC_CACHE_DIR=$PWD/cache XDG_CACHE_HOME=$PWD/caches

says() { [[ $("${@:2}" 2>&1) == *$1* ]]; }

echo 'int twice(int x); kernel void show(global long *out) { *out = twice(21); }' >main.cl
echo 'int twice(int x) { return 2 * x; }' >twice.cl
for name in main twice; do
  clc-compile -c $name.cl -o $name.spv
  clc-compile -c $name.cl --embed-source -o $name.clpack
done
clc-link main.spv twice.spv -o app.spv
says show clc-reflect app.spv
clc-link app.spv --emit-ptx -o app.ptx
grep -q '\.entry show' app.ptx
clc-link main.clpack twice.clpack -o app.clpack
says show clc-reflect app.clpack
echo 'kernel void show(global long *out) { *out = 42; }' >whole.cl
clc-compile whole.cl --for nvidia --embed-source -o whole.clpack
says PTX clc-reflect whole.clpack --for nvidia
says '"entries": [1-9]' clc-cache stats --json
"$1/../libexec/clc-tools/cl_offline_compiler" --source whole.cl --output whole.spv
says show clc-reflect whole.spv
says clc-bake clc-bake --version
says started clc-run -- echo started

if (($# > 1)); then
  clc-bake -q app.clpack -o baked.clpack
  says 'baked*show: 42' "$2" baked.clpack build run show 1
  application=(-- "$2" whole.clpack source build run show 1)
  says 'show: 42*misses: 1' clc-run --stats --record recorded.clpack "${application[@]}"
  clc-run --explain "${application[@]}" 2>&1 | grep -E 'was a hit|left to its own cache' >/dev/null
  rm -r caches
  says 'show: 42*hits: 1' clc-run --stats --replay recorded.clpack "${application[@]}"
  says 'show: 42' clc-run --compile "${application[@]}"
fi
echo "The tools in $1 work."
