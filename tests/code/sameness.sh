#!/bin/bash
# What counts as the same code, in real nvcc builds.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

BUILT=$(mktemp -d)
trap 'rm -rf "$BUILT"' EXIT

# build FOLDER SED_SCRIPT [NVCC_OPTION]...: the script edits every source.
build() {
    local sources=$1.sources
    mkdir -p "$1" "$sources"
    cp "$WARPMARK_SOURCE/tests/code/tuned.cu" "$sources"
    echo 'inline int unused() { return 1; }' >"$sources/unused.h"
    echo 'int library_factor(void) { return 7; }' >"$sources/factor.c"
    sed -i "$2" "$sources"/*
    cc -g -O2 -shared -fPIC "$sources/factor.c" -o "$1/libfactor.so"
    nvcc -O3 -g -lineinfo -arch=sm_90 --extended-lambda -shared -Xcompiler -fPIC "${@:3}" \
        -I"$WARPMARK_SOURCE/harness/include" "$(realpath "$sources")/tuned.cu" -L"$1" -lfactor \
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

# kernel FOLDER FACTOR NVCC_OPTION...: one kernel, with "debug" in its name.
kernel() {
    need_nvcc
    need_command cuobjdump
    mkdir "$1"
    echo "__global__ void no_debug(float *x) { *x *= $2; }" >kernel.cu
    nvcc "${@:3}" -shared -Xcompiler -fPIC -cudart none kernel.cu -o "$1/gpu.bench.a.so"
}

test_a_kernel_is_no_debug_information_whatever_its_name() {
    kernel old 3 -gencode arch=compute_90,code=sm_90
    kernel new 5 -gencode arch=compute_90,code=sm_90
    expect_status 1 "$WARPMARK" changed old new
}

test_options_for_compiling_ptx_differ() {
    kernel old 3 -gencode arch=compute_90,code=compute_90 -maxrregcount=32
    kernel new 3 -gencode arch=compute_90,code=compute_90 -maxrregcount=64
    expect_status 1 "$WARPMARK" changed old new
}

run_tests
