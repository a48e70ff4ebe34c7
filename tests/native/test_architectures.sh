#!/bin/bash
# The kernels compile for GPUs other than the one that they are tuned on. Their sources differ only
# below sm_80, so the oldest and newest architecture take them all, and the others one each in
# turn. WARPMARK_ALL_ARCHITECTURES=1 compiles everything for every one, which takes minutes.
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"

# Takes an architecture, a source and an output for each compilation, each ended by a NUL.
compile_all() {
    xargs -0 -r -t -n 3 -P "$(nproc)" nvcc -std=c++17 --expt-relaxed-constexpr -cubin \
        --Werror=all-warnings -I"$WARPMARK_SOURCE" -I"$WARPMARK_SOURCE/harness/include"
}

test_kernels_compile_for_every_architecture_of_nvcc() {
    local architectures sources=("$WARPMARK_SOURCE"/algorithms/kernels/*.cu) last a s
    PATH=$PATH:/usr/local/cuda/bin
    need_command nvcc
    mapfile -t architectures < <(nvcc --list-gpu-code | sed 's/sm_//' | sort -n | awk '$1 >= 70')
    last=$((${#architectures[@]} - 1))
    [ "$last" -gt 0 ] || fail "nvcc lists no architectures"
    for a in "${!architectures[@]}"; do
        for s in "${!sources[@]}"; do
            if [ -n "${WARPMARK_ALL_ARCHITECTURES:-}" ] ||
                ((a == 0 || a == last || s == a % ${#sources[@]})); then
                printf '%s\0' "-arch=sm_${architectures[a]}" "${sources[s]}" "-o=$a-$s.cubin"
            fi
        done
    done | compile_all
    [ -s "$last-0.cubin" ] || fail "nothing was compiled"
}

run_tests
