# shellcheck shell=bash
# Shared by the scripts beside it: where things are, and how to get what the build needs.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${WARPMARK_BUILD:-$root/build}
build_packages=(build-essential meson ninja-build pkg-config libcjson-dev libcsv-dev libelf-dev
    libsqlite3-dev libxxhash-dev zlib1g-dev)

say() {
    echo "$(basename "$0"): $*" >&2
}

have_gpu() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU'
}

have_target() {
    ninja -C "$build" -t query "$1" >/dev/null 2>&1
}

# have_package DEBIAN_NAME: looks for the program or library itself, since it may have been
# installed without dpkg.
have_package() {
    case $1 in
    build-essential) command -v "${CC:-cc}" && command -v "${CXX:-c++}" ;;
    debhelper) command -v dh ;;
    ninja-build) command -v ninja ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    libcjson-dev) pkg-config --exists libcjson ;;
    libcmocka-dev) pkg-config --exists cmocka ;;
    libelf-dev) pkg-config --exists libelf ;;
    libsqlite3-dev) pkg-config --exists sqlite3 ;;
    libxxhash-dev) pkg-config --exists libxxhash ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libcsv-dev) echo '#include <csv.h>' | "${CC:-cc}" -E - ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Installs those of the packages that are missing. Where it cannot, it names them and fails.
install_packages() {
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package; do
        have_package "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if command -v apt-get >/dev/null; then
        say "installing ${missing[*]}"
        [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
        "${apt[@]}" -o Acquire::Retries=0 update >&2 || true
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 && return 0
    fi
    say "please install what Debian calls: ${missing[*]}"
    return 1
}

project_version() {
    sed -nE "s/^project\(.* version: '([^']+)'.*/\1/p" "$root/meson.build"
}

# copy_project FOLDER: copies the source tree, without build folders and .git.
copy_project() {
    mkdir -p "$1"
    tar -C "$root" --anchored --exclude=./build --exclude='./build-*' --exclude=./.git -cf - . |
        tar -C "$1" --no-same-owner -xf -
}

prepare_build() {
    install_packages "${build_packages[@]}"
    [ -e "$build/build.ninja" ] || meson setup "$build" "$root" >&2
    ninja -C "$build" build.ninja >&2
}

# timed NAME COMMAND...: runs a benchmark command on the first GPU. Its result goes to NAME.json,
# and its wall time to NAME.seconds.
timed() {
    local name=$1 TIMEFORMAT=%R
    shift
    { time "$@" -d 0 -q --json "$name.json" >&3 2>&3; } 3>&2 2>"$name.seconds"
}
