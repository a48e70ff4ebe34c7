#!/bin/bash
# What counts as the same code, in real nvcc builds.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

BUILT=$(mktemp -d)
trap 'rm -rf "$BUILT"' EXIT

# build FOLDER SED_SCRIPT [NVCC_OPTION]...: the script edits every source.
build() {
    mkdir -p "$1"
    cp "$WARPMARK_SOURCE/tests/code/tuned.cu" "$1"
    echo 'inline int unused() { return 1; }' >"$1/unused.h"
    echo 'int library_factor(void) { return 7; }' >"$1/factor.c"
    sed -i "$2" "$1"/{tuned.cu,unused.h,factor.c}
    cc -g -O2 -shared -fPIC "$1/factor.c" -o "$1/libfactor.so"
    nvcc -O3 -g -lineinfo -arch=sm_90 --extended-lambda -shared -Xcompiler -fPIC "${@:3}" \
        -I"$WARPMARK_SOURCE/harness/include" "$(realpath "$1")/tuned.cu" -L"$1" -lfactor \
        -Xlinker -rpath="$(realpath "$1")" -o "$1/gpu.bench.tuned.basic.base.so"
}

# expect_change STATUS SED_SCRIPT [NVCC_OPTION]...
expect_change() {
    need_nvcc
    need_command cuobjdump
    [ -d "$BUILT/original" ] || build "$BUILT/original" ''
    build a/longer/folder "${@:2}"
    expect_status "$1" "$WARPMARK" changed "$BUILT/original" a/longer/folder
}

test_another_folder_is_the_same_and_needs_no_gpu() {
    expect_change 0 ''
    expect_status 0 "$WARPMARK" ab "$BUILT/original" a/longer/folder --changed-only --fail-above 1
    expect_text out 'nchanged'
}

test_comments_moved_lines_and_an_unused_header_are_the_same() {
    expect_change 0 's|^namespace$|// a comment\n\n\nnamespace|; s|return 1;|return 2;|'
}

test_a_tuning_constant_differs() {
    expect_change 1 's/items_a_thread = 4/items_a_thread = 8/'
    expect_text out gpu.bench.tuned.basic.base
}

test_a_constant_table_differs() {
    expect_change 1 's/22, 33/22, 34/'
}

test_a_grid_size_differs() {
    expect_change 1 's/<<<128/<<<256/'
}

test_a_compiler_flag_differs() {
    expect_change 1 '' --use_fast_math
}

test_a_shared_library_differs() {
    expect_change 1 's/return 7/return 8/'
}

# opening_build FOLDER FACTOR: one program opens a library by name, which opens another.
opening_build() {
    local library=(cc -shared -fPIC -x c - -o)
    mkdir -p "$1/lib"
    "${library[@]}" "$1/lib/libinner.so" <<<"int factor = $2;"
    "${library[@]}" "$1/lib/libouter.so" <<<'const char *opened = "libinner.so";'
    "${library[@]}" "$1/host.bench.opening.so" <<<'const char *opened = "lib/libouter.so";'
    "${library[@]}" "$1/host.bench.alone.so" <<<'int alone;'
}

test_a_library_that_is_opened_by_name_counts() {
    opening_build old 7
    opening_build same 7
    opening_build new 8
    expect_status 0 "$WARPMARK" changed old same
    expect_status 1 "$WARPMARK" changed old new
    expect_equal "$(cat out)" host.bench.opening
}

run_tests
