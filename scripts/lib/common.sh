# shellcheck shell=bash disable=SC2034
# What the scripts share: folders, and installing what is missing.

set -euo pipefail

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
build_dir=$(realpath -m "${CLC_BUILD_DIR:-$source_dir/build}")
deps_dir=$(realpath -m "${CLC_DEPS_DIR:-$source_dir/.deps}")
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

note() { echo "note: $*" >&2; }

die() {
  echo "error: $*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# Answers --help with the comment at the top of the script.
handle_help() {
  if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    sed -n '2,/^$/s/^# \?//p' "$0"
    exit
  fi
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "sudo is missing. Run this as root, then start again: $*"
  fi
}

# shellcheck source=scripts/lib/packages.sh
source "$source_dir/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/apt.sh
source "$source_dir/scripts/lib/apt.sh"

# install_conda FOLDER PACKAGE...: installs into the downloads folder, if there is a micromamba.
install_conda() {
  local prefix=$deps_dir/$1
  shift
  if [[ -e $prefix/.complete ]] || ! have micromamba; then
    return
  fi
  echo "Installing $* from conda-forge"
  rm -rf "$prefix"
  micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$@" >/dev/null &&
    touch "$prefix/.complete"
}

download_spirv_runtime() {
  system_runtime_takes_spirv || install_conda pocl 'pocl-cpu=7.1'
}

# run_harness MODULE ARGUMENT...: runs a module of test/harness, with the built tools.
run_harness() {
  PATH=$build_dir/bin:$PATH PYTHONPATH=$source_dir/test python3 -m "harness.$1" "${@:2}"
}

# Later ones have dropped Maxwell.
download_ptxas() { install_conda ptxas 'cuda-nvcc-tools=12'; }

# Debian has SwiftShader only as a part of Chromium.
download_swiftshader() {
  local folder=$deps_dir/swiftshader
  if [[ -e $folder/.complete ]] || ! has_apt || ! is_offered chromium-common; then
    return 0
  fi
  echo "Unpacking SwiftShader from chromium-common"
  mkdir -p "$folder"
  (cd "$folder" && apt-get -qq -o APT::Sandbox::User=root download chromium-common &&
    dpkg-deb --fsys-tarfile chromium-common_*.deb |
    tar -x --strip-components=4 --wildcards '*/chromium/*vk_swiftshader*' &&
    rm chromium-common_*.deb && touch .complete)
}

download_vulkan() { install_conda vulkan 'mesa-lavapipe>=26.2' vulkan-validation-layers; }

# Downloads the validator, ptxas, the runtimes that the system lacks, and the corpus.
download_test_inputs() {
  local status=0
  install_conda spirv-tools 'spirv-tools>=2026.4' || status=1
  install_conda pocl 'pocl-cpu=7.1' || status=1
  if [[ $(uname -m) == x86_64 ]]; then
    install_conda intel 'intel-opencl-rt=2026.2' || status=1
  fi
  download_vulkan || status=1
  download_swiftshader || status=1
  have ptxas || download_ptxas || status=1
  run_harness corpus || status=1
  return $status
}
