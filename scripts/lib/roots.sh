# shellcheck shell=bash disable=SC2154
# Roots of other releases of Debian, in which a command runs as on a new machine.

# create_root ROOT SUITE: unless it is there. It has only what every Debian system has.
create_root() {
  local root=$1 suite=$2 mirror
  [[ ! -e $root/.complete ]] || return 0
  install_packages debootstrap debian-archive-keyring
  mirror=$("$source_dir/scripts/lib/debian-mirror")
  echo "Creating a root of Debian $suite in $root"
  mkdir -p "$(dirname "$root")"
  # In a mount namespace, an interrupted run leaves nothing mounted.
  as_root unshare --mount debootstrap --variant=minbase "$suite" "$root" "$mirror" >/dev/null
  apt-config dump Acquire::http Acquire::Check-Date Acquire::Check-Valid-Until |
    as_root tee "$root/etc/apt/apt.conf.d/90host" >/dev/null
  echo force-unsafe-io | as_root tee "$root/etc/dpkg/dpkg.cfg.d/unsafe-io" >/dev/null
  as_root touch "$root/.complete"
}

# in_root ROOT [NAME=VALUE...] COMMAND...: runs it among the sources, which it can't change. They
# and the downloads keep their paths, which conda's packages have built in.
# shellcheck disable=SC2016 # the inner shell expands these
in_root() {
  as_root unshare --mount sh -ec '
    root=$1 sources=$2 downloads=$3
    shift 3
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --rbind /sys "$root/sys"
    mkdir -p "$root$sources"
    mount --bind -o ro "$sources" "$root$sources"
    mkdir -p "$root$downloads"
    mount --bind "$downloads" "$root$downloads"
    exec chroot "$root" "$@"' sh "$1" "$source_dir" "$deps_dir" \
    /usr/bin/env -i --chdir="$source_dir" HOME=/root LANG=C.UTF-8 CI="${CI:-}" \
    PATH=/usr/sbin:/usr/bin CMAKE_BUILD_PARALLEL_LEVEL="$jobs" "${@:2}"
}
