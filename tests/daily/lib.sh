# shellcheck shell=bash
# A small project in git, whose benchmark takes ROUNDS passes. The tests stay in the folder
# above it, so that what they write is no change to the project.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 CCACHE_DISABLE=1
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
# shellcheck disable=SC2034
GATE=(--fail-above 200 --resolution 100 -a Elements=2^14)
# shellcheck disable=SC2034
MODULE=host.bench.spin.basic.base

# new_project meson|cmake [SUBFOLDER]: makes project/ with one commit, on main.
new_project() {
    need_command "$1"
    local folder=project/${2:-.}
    git init -q -b main project
    mkdir -p "$folder"
    cp "$WARPMARK_SOURCE"/{tests/project/spin.c,harness/include/warpmark.h} "$folder"
    sed -i '1i #include "rounds.h"' "$folder/spin.c"
    echo 'int other(void) { return 1; }' >"$folder/other.c"
    set_rounds 1 "$folder"
    if [ "$1" = meson ]; then
        printf '%s\n' "project('spin', 'c')" \
            "shared_module('$MODULE', 'spin.c', 'other.c', name_prefix: '')" >"$folder/meson.build"
    else
        printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(spin C)' \
            'set(CMAKE_SHARED_MODULE_PREFIX "")' 'include_directories(.)' \
            "add_library($MODULE MODULE spin.c other.c)" >"$folder/CMakeLists.txt"
    fi
    commit_all project original
}

# set_rounds ROUNDS [FOLDER]
set_rounds() {
    echo "#define ROUNDS $1" >"${2:-project}/rounds.h"
}

# in_project STATUS ARGUMENT...: calls warpmark in project/, or in the folder $AT.
in_project() {
    expect_status "$1" env -C "${AT:-project}" "$WARPMARK" "${@:2}"
}

# The objects that have been written since the last call of this function.
compiled() {
    [ -e since ] || touch -d @0 since
    find "${AT:-project}/.git/warpmark" -name '*.c.o' -newer since -printf '%f\n' | sort | xargs
    touch since
}

# compiler FILE OPTION...: a wrapper of cc that adds the options.
compiler() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\nexec %s %s "$@"\n' "$(command -v cc)" "${*:2}" >"$1"
    chmod +x "$1"
}
