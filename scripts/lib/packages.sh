# shellcheck shell=bash disable=SC2034,SC1091
# The packages that each job needs, by their names in Debian and its derivatives. In a name, N is
# the version of LLVM, and one with a final ? is left out where it can't be had.

system=$(. /etc/os-release 2>/dev/null && echo "${ID:-}-${VERSION_ID:-${VERSION_CODENAME:-}}") || true
system_name=$(. /etc/os-release 2>/dev/null && echo "${PRETTY_NAME:-this system}") || true

supported_llvm_versions=(21 19 18 15)

# A version of LLVM is on offer if all of these are.
toolchain_packages=(libllvmspirvlib-N-dev llvm-N-dev libclang-N-dev libclang-common-N-dev)

build_packages=(
  cmake g++ ninja-build pkgconf
  "${toolchain_packages[@]}"
  clang-N 'libclc-N?' # for the builtins of PTX
  spirv-headers spirv-tools 'spirv-tools-dev?' 'spirv-tools-headers?'
  libcli11-dev libcurl4-openssl-dev libfmt-dev libxxhash-dev libzstd-dev nlohmann-json3-dev
  'libmimalloc-dev?' libvulkan-dev ocl-icd-opencl-dev zlib1g-dev
)

packaging_packages=(dpkg-dev file patchelf)

test_packages=(
  llvm-N-tools llvm-spirv-N
  libclang-cppN-dev # for the worker without shortcuts
  "${packaging_packages[@]}"
  clangd-N gdb opencl-clhpp-headers
  clinfo git jq libgtest-dev make python3 python3-jsonschema
  libegl1 # for piglit's test runner
  ca-certificates groff-base meson openssl
  mesa-vulkan-drivers vulkan-validationlayers # where conda-forge's can't be had
  'mesa-opencl-icd?' # only if it takes SPIR-V
)
# The tests expect what these versions do. Intel's is for ocloc.
if [[ $system == debian-12 ]]; then
  test_packages+=(clblast-tests clfft-client intel-opencl-icd oclgrind pocl-opencl-icd
    python3-pyopencl)
fi

application_packages=(clblast-tests clfft-client darktable hashcat python3-mako python3-pyopencl)

lint_packages=(clang-format-15 clang-tidy-22 git shellcheck)

bench_packages=(clang-15 clang-22 llvm-spirv-15)
