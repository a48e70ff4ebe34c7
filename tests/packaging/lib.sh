# shellcheck shell=bash
# For tests that install warpmark.
# shellcheck source=../project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

# configure_tree FOLDER [OPTION]...: into FOLDER/build, with the compiler flags of the build under
# test, so that a compiler cache has the objects already.
configure_tree() {
    local flags
    read -ra flags <<<"$WARPMARK_COMPILER_OPTIONS"
    expect_status 0 meson setup "$1/build" "$1" "${flags[@]}" -Darchitectures=90 -Dtests=false \
        "${@:2}"
}

# install_tree FOLDER PREFIX [OPTION]...: leaves neither the tree nor the configured prefix behind.
install_tree() {
    configure_tree "$1" --prefix=/opt/elsewhere -Dcatalogue=false "${@:3}"
    expect_status 0 meson install -C "$1/build" --destdir "$PWD/staged"
    rm -rf "$1"
    mv staged/opt/elsewhere "$2"
}

# mock COMMAND SCRIPT: puts a shell script of that name first on PATH.
mock() {
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

# expect_working PREFIX
expect_working() {
    need_command cmake
    expect_status 0 "$WARPMARK_SOURCE/tests/packaging/trial" "$1"
}
