# shellcheck shell=bash disable=SC2154
# Installs what is missing of the lists in packages.sh, choosing by what apt offers.

has_apt() { have apt-get && have dpkg-query; }

is_installed() {
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

offered_version() {
  LC_ALL=C apt-cache policy "$1" | sed -n "/^$1:\$/,/Candidate/s/^ *Candidate: \([0-9].*\)/\1/p"
}

is_offered() { [[ -n $(offered_version "$1") ]]; }

# Whether apt can install these together, and remove nothing.
can_install() { apt-get --simulate --no-remove --no-install-recommends install "$@" &>/dev/null; }

# One source that is out of reach need not stop the rest.
update_apt() {
  [[ -v apt_is_updated ]] || as_root apt-get -qq update || true
  apt_is_updated=true
}

offers_llvm() {
  local package
  for package in "${toolchain_packages[@]}"; do
    is_offered "${package/N/$1}" || return 1
  done
}

# Sets `llvm`, to nothing if there is none. The translators of two versions can't be installed
# together, so one that is there already decides.
choose_llvm() {
  llvm=${CLC_LLVM_VERSION:-${llvm:-}}
  [[ -z $llvm ]] || return 0
  for llvm in "${supported_llvm_versions[@]}"; do
    ! is_installed "libllvmspirvlib-$llvm-dev" || return 0
  done
  update_apt
  for llvm in "${supported_llvm_versions[@]}"; do
    ! offers_llvm "$llvm" || return 0
  done
  llvm=
  note "apt offers none of LLVM ${supported_llvm_versions[*]} with its translator" \
    "(${toolchain_packages[*]}), so CMake must find one of your own"
}

# Mesa 25 is the first whose rusticl has run the tests. It needs the libclc of its own LLVM, and two
# of those can't be installed together.
system_runtime_takes_spirv() {
  has_apt && dpkg --compare-versions "$(offered_version mesa-opencl-icd)" ge 25 || return
  choose_llvm
  can_install mesa-opencl-icd ${llvm:+"libclc-$llvm"}
}

# Sets `missing` to the real names of those packages that are not installed.
find_missing_packages() {
  local package name
  missing=()
  for package; do
    [[ $package != mesa-opencl-icd\? ]] || system_runtime_takes_spirv || continue
    [[ $package != *N* || -n $llvm ]] || continue
    package=${package/N/$llvm}
    name=${package%\?}
    ! is_installed "$name" || continue
    if [[ $name == "$package" ]] || { is_offered "$name" && can_install "$name"; }; then
      missing+=("$name")
    fi
  done
}

# Without apt it does nothing, and the steps that follow name what they miss.
install_packages() {
  has_apt || return 0
  local missing llvm=${llvm:-}
  [[ $* != *-N* ]] || choose_llvm
  find_missing_packages "$@"
  ((${#missing[@]})) || return 0
  update_apt
  find_missing_packages "$@"
  echo "Installing ${missing[*]}"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=600 install --no-remove --no-install-recommends \
    "${missing[@]}" >/dev/null || die "apt-get could not install ${missing[*]}"
}
