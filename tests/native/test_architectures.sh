#!/bin/bash
# The kernels compile for GPUs other than the one that they are tuned on. Their sources differ only
# below sm_80, so the oldest and newest architecture take them all, and the others one each in
# turn. WARPMARK_ALL_ARCHITECTURES=1 compiles everything for every one, which takes minutes.
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"

compile() {
    nvcc -std=c++17 --expt-relaxed-constexpr --Werror=all-warnings -cubin -arch="sm_$1" \
        -I"$WARPMARK_SOURCE" -I"$WARPMARK_SOURCE/harness/include" "$2" -o kernel.cubin ||
        fail "$2 does not compile for sm_$1"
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
                compile "${architectures[a]}" "${sources[s]}"
            fi
        done
    done
}

run_tests
