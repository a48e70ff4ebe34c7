#!/bin/bash
# How modules are built, on a copy of the project whose list holds one small algorithm.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

host=host.bench.tiny.basic.base
gpu=cub.bench.tiny.basic.base

tiny_project() {
    copy_source source
    mkdir source/algorithms/tiny
    echo "algorithms = {'tiny': ['host.basic', 'cub.basic']}" >source/algorithms/list/meson.build
    echo '#define MARK "first edition"' >source/algorithms/tiny/inner.cuh
    echo '#include "algorithms/tiny/inner.cuh"' >source/algorithms/tiny/outer.cuh
    cat >source/algorithms/tiny/problem.c <<'END'
#include <warpmark.h>
const wm_problem problem = {0};
END
    cat >source/algorithms/tiny/host_basic.c <<'END'
#include <warpmark.h>
extern const wm_problem problem;
__attribute__((visibility("default"))) void run(wm_row *row) { (void)row; }
WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST);
END
    cat >source/algorithms/tiny/cub_basic.cu <<'END'
#include "algorithms/tiny/outer.cuh"
#include <warpmark.h>
extern "C" const wm_problem problem;
__attribute__((visibility("default"))) inline int &cache() { static int value; return value; }
__global__ void kernel(int) {}
static void run(wm_row *row) { kernel<<<1, 1>>>(cache()++); wm_skip(row, MARK); }
WM_BENCHMARK(.problem = &problem, .run = run);
END
}

test_editing_a_cuh_rebuilds_what_includes_it() {
    need_nvcc
    tiny_project
    configure build source -Darchitectures=90
    ninja -C build "$gpu"
    grep -q 'first edition' "build/algorithms/$gpu.so"
    sed -i s/first/second/ source/algorithms/tiny/inner.cuh
    ninja -C build "$gpu"
    grep -q 'second edition' "build/algorithms/$gpu.so"
}

test_a_module_exports_one_symbol_and_needs_no_cuda_library() {
    need_nvcc
    tiny_project
    configure build source -Darchitectures=90
    ninja -C build bench-tiny
    for name in "$host" "$gpu"; do
        expect_equal "$(exported_symbols "build/algorithms/$name.so")" warpmark_benchmark
    done
    readelf -d "build/algorithms/$gpu.so" "$WARPMARK" >needed
    expect_text needed libc.so
    expect_no_text needed libcuda
}

test_a_new_commit_changes_the_stamp_and_recompiles_nothing_else() {
    need_command git
    tiny_project
    commit_all source first
    configure build source -Dcuda=disabled
    ninja -C build "$host"
    ninja -C build "$host" >log
    expect_no_text log Linking

    commit_all source second
    commit=$(git -C source rev-parse --short=12 HEAD)
    ninja -C build "$host" >log
    expect_equal "$(grep Compiling log | grep -vc stamp)" 0
    strings "build/algorithms/$host.so" | grep -x "$commit"

    echo >>source/LICENSE
    ninja -C build "$host"
    strings "build/algorithms/$host.so" | grep -x "$commit-dirty"
}

test_the_stamp_keeps_odd_flags_and_claims_no_enclosing_repository() {
    need_command git
    commit_all . outer
    mkdir unpacked
    flags='-DA="x\n" ??/ %s'
    "$WARPMARK_SOURCE/packaging/module/write-stamp" stamp.c unpacked "$flags"
    echo '#include <stdio.h>
int main(void) { puts(wm_build_stamp.flags); return wm_build_stamp.commit != NULL; }' >>stamp.c
    cc -std=c11 -I"$WARPMARK_SOURCE/harness/include" stamp.c
    expect_status 0 ./a.out
    expect_equal "$(cat out)" "$flags"
}

test_another_cccl_is_compiled_in_and_recorded() {
    need_nvcc
    tiny_project
    mkdir -p cccl/{libcudacxx/include/cuda,thrust/thrust,cub/cub}
    touch cccl/libcudacxx/include/cuda/version cccl/thrust/thrust/version.h
    expect_status 1 meson setup build source -Dcccl="$PWD/cccl"
    expect_text out "$PWD/cccl is no CCCL"

    echo '#define MARK "the other CUB"' >cccl/cub/cub/version.cuh
    echo '#include <cub/version.cuh>' >source/algorithms/tiny/inner.cuh
    configure build source -Darchitectures=90 -Dcccl="$PWD/cccl"
    ninja -C build "$gpu"
    grep -q 'the other CUB' "build/algorithms/$gpu.so"
    strings "build/algorithms/$gpu.so" | grep -xF "$PWD/cccl"
}

run_tests
