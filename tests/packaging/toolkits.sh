#!/bin/bash
# What setup makes of a toolkit, and a real build with the oldest, in $WARPMARK_OLDEST_CUDA.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# The architectures that the folder `build` compiles for.
architectures() {
    grep -oE 'code=\[sm_\w+' build/build.ninja | cut -d_ -f2 | sort -u | xargs
}

test_a_toolkit_before_12_is_named_and_not_used() {
    mock nvcc 'echo "Cuda compilation tools, release 11.8, V11.8.89"'
    expect_status 1 meson setup build "$WARPMARK_SOURCE" -Dcuda=enabled
    expect_text out "bin/nvcc is CUDA 11.8, and 12.0 or newer is needed"
    configure build "$WARPMARK_SOURCE" -Dtests=false
    expect_text out "nothing is built for the GPU"
    expect_equal "$(architectures)" ""
}

test_architectures_are_checked_at_setup() {
    need_nvcc
    expect_status 1 meson setup build "$WARPMARK_SOURCE" -Darchitectures=90a,85
    expect_text out "cannot compile for the architecture 85"
    mock nvidia-smi 'echo 3.0'
    expect_status 1 meson setup build "$WARPMARK_SOURCE"
    expect_text out "cannot compile for the architecture 30"
}

test_a_gpu_newer_than_the_toolkit_gets_the_newest_ptx() {
    need_nvcc
    mock nvidia-smi 'printf "8.0\n99.0\n8.0\n"'
    configure build "$WARPMARK_SOURCE" -Dtests=false -Dcatalogue=false
    newest=$(nvcc --list-gpu-code | cut -d_ -f2 | sort -n | tail -n 1)
    expect_equal "$(architectures)" "$(printf '%s\n' 80 "$newest" | sort | xargs)"
}

test_the_oldest_toolkit_builds_what_it_can() {
    [ -x "${WARPMARK_OLDEST_CUDA:-}/bin/nvcc" ] || skip "WARPMARK_OLDEST_CUDA is not set"
    PATH=$WARPMARK_OLDEST_CUDA/bin:$PATH
    copy_source tree
    configure_tree tree -Dcuda=enabled
    grep 'Left out' out >message
    expect_equal "$(wc -l <message)" 1
    expect_text message "CCCL 2.0.1"
    expect_text message "cub.bench.min_element.basic.base (needs 2.8)"
    ninja -C tree/build -t commands all-benches >steps
    expect_no_text steps cub.bench.min_element

    few=(cub.bench.copy.if.base native.bench.copy.basic.base thrust.bench.equal.count_if.base)
    expect_status 0 ninja -C tree/build program "${few[@]}"
    expect_status 0 tree/build/warpmark list --names
    expect_equal "$(xargs <out)" "${few[*]}"

    install_tree tree prefix --reconfigure
    expect_working prefix

    read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find prefix -name warpmark-nvbench.pc)") \
        pkg-config --cflags --libs warpmark-nvbench-main)
    expect_status 0 nvcc -std=c++17 -arch=sm_90 "$WARPMARK_SOURCE/tests/nvbench/project/templates.cu" \
        "${flags[@]}" -o suite
    expect_status 0 ./suite --list
    expect_text out 'OffsetT{ct}'
}

run_tests
