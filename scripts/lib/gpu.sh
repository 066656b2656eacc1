# shellcheck shell=bash disable=SC2154
# What the scripts that test on a GPU share. The argument names their folder in the build.

[[ -x $build_dir/bin/clc-compile ]] || die "there is no build in $build_dir; run scripts/test"

scratch=$build_dir/$1
mkdir -p "$scratch"
export PATH=$build_dir/bin:$PATH PYTHONPATH=$source_dir/test CLC_CACHE_DIR=$scratch/cache
cd "$source_dir/test" || exit

run_lit() {
  python3 "$(sed -n 's/^CLC_LIT:FILEPATH=//p' "$build_dir/CMakeCache.txt")" -v -j "$jobs" "$@"
}

# compare_generated PREFIX...: 500 generated kernels, against Intel's CPU runtime.
compare_generated() {
  : "${CLC_SECOND_RUNTIME:=$(echo "$deps_dir"/intel/etc/OpenCL/vendors/*.icd)}"
  export CLC_SECOND_RUNTIME CL_CONFIG_CPU_TARGET_ARCH=core-avx2
  seq 0 20 499 | xargs -n 1 -P "$jobs" "$@" python3 -m harness.differential "$scratch/generated" \
    --count 20 --per-program 5 --first
}

# run_parts NAME...: runs each function part_NAME, and fails at the end if one did.
run_parts() {
  local part failed=()
  for part; do
    declare -F "part_$part" >/dev/null || die "no part '$part'; see --help"
    echo "=== $part"
    "part_$part" || failed+=("$part")
  done
  ((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
}
