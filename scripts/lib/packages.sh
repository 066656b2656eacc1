# shellcheck shell=bash disable=SC2034,SC1091
# The system, and the packages that each job needs on it.

system=$(. /etc/os-release 2>/dev/null && echo "${ID:-}-${VERSION_ID:-${VERSION_CODENAME:-}}") || true
system_name=$(. /etc/os-release 2>/dev/null && echo "${PRETTY_NAME:-this system}") || true

known_system=true
system_runtime_takes_spirv=false
debian_12_test_packages=()
spirv_tools_packages=(spirv-tools)
case $system in
debian-12)
  llvm=15
  debian_12_test_packages=(clblast-tests clfft-client intel-opencl-icd) # the last for ocloc
  runtime_package=pocl-opencl-icd
  ;;
debian-13)
  llvm=19
  runtime_package=mesa-opencl-icd
  system_runtime_takes_spirv=true
  ;;
debian-forky)
  llvm=21
  spirv_tools_packages+=(spirv-tools-dev spirv-tools-headers)
  runtime_package=mesa-opencl-icd
  system_runtime_takes_spirv=true
  ;;
*)
  known_system=false
  llvm=N
  runtime_package=pocl-opencl-icd
  ;;
esac
llvm=${CLC_LLVM_VERSION:-$llvm}

build_packages=(
  cmake g++ ninja-build pkgconf
  "libclang-$llvm-dev" "libclang-common-$llvm-dev" "libllvmspirvlib-$llvm-dev" "llvm-$llvm-dev"
  "clang-$llvm" "libclc-$llvm" # for the builtins of PTX
  spirv-headers "${spirv_tools_packages[@]}"
  libcli11-dev libcurl4-openssl-dev libfmt-dev libxxhash-dev libzstd-dev nlohmann-json3-dev
  libmimalloc-dev ocl-icd-opencl-dev zlib1g-dev
)

test_packages=(
  "llvm-$llvm-tools" "llvm-spirv-$llvm" "$runtime_package"
  "${debian_12_test_packages[@]}"
  "libclang-cpp$llvm-dev" # for the worker without shortcuts
  clinfo dpkg-dev file git jq libgtest-dev make python3 python3-jsonschema
  libegl1 # for piglit's test runner
  groff-base meson openssl
)

application_packages=(clblast-tests clfft-client darktable hashcat python3-mako python3-pyopencl)

lint_packages=(clang-format-15 clang-tidy-22 git shellcheck)

bench_packages=(clang-15 clang-22 llvm-spirv-15)
