# shellcheck shell=bash disable=SC2034,SC2154
# The targets of cross builds, and Debian's packages for them.

# Sets the variables that describe a target.
choose_target() {
  target=$1 os=Linux suffix='' linker_flags=''
  case $target in
  windows)
    os=Windows processor=AMD64 triple=x86_64-w64-mingw32 architecture=amd64
    # With these, a program has std::thread and needs none of MinGW's DLLs.
    suffix=-posix linker_flags=-static
    compiler_package=g++-mingw-w64-x86-64-posix
    ;;
  aarch64)
    processor=aarch64 triple=aarch64-linux-gnu architecture=arm64
    compiler_package=g++-$triple
    ;;
  armhf)
    processor=arm triple=arm-linux-gnueabihf architecture=armhf
    compiler_package=g++-$triple
    ;;
  *) die "name one of the targets windows, aarch64 and armhf" ;;
  esac
  kit=$build_dir/cross/$target
  target_deps=$deps_dir/cross/$system/$target
}

# apt-get for the target, with package lists of its own: the system's stay as they are.
target_apt() {
  local state=$target_deps/apt kind=deb mirror suite
  [[ $target != windows ]] || kind=deb-src
  mirror=$("$source_dir/scripts/lib/debian-mirror")
  suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
    >"$state/sources.list"
  local apt=(apt-get -qq -o APT::Sandbox::User=root -o APT::Architecture="$architecture"
    -o APT::Architectures="$architecture" -o Dir::Etc::SourceList="$state/sources.list"
    -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state"
    -o Dir::State::status="$state/status" -o Debug::NoLocking=true)
  "${apt[@]}" update
  "${apt[@]}" "$@"
}

# unpack_packages FOLDER: unpacks its packages into the current folder.
unpack_packages() {
  local package
  for package in "$1"/*.deb; do
    dpkg-deb --extract "$package" .
  done
}
