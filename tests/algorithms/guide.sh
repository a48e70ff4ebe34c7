#!/bin/bash
# Follows docs/adding-an-algorithm.md in a copy of the tree.
# shellcheck source=../project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"
# shellcheck source=outcomes.sh
source "$WARPMARK_SOURCE/tests/algorithms/outcomes.sh"

# The code block that follows a line holding only this path.
block_for() {
    awk -v label="\`$1\`" '$0 == label { found = 1 }
        found && /^```/ { if (++fences == 2) exit; next }
        fences' "$WARPMARK_SOURCE/docs/adding-an-algorithm.md"
}

# follow_guide [MESON OPTION]...
follow_guide() {
    copy_source tree
    mkdir tree/algorithms/reverse
    for file in algorithms/reverse/{problem.h,problem.c,thrust_basic.cu,host_basic.c}; do
        block_for "$file" >"tree/$file"
    done
    block_for algorithms/list/meson.build >line
    sed -i '/^algorithms = {/r line' tree/algorithms/list/meson.build
    configure build tree -Dwerror=true "$@"
}

# expect_right FAMILY
expect_right() {
    expect_status 0 "$WARPMARK" run "build/algorithms/$1.bench.reverse.basic.base.so" -q \
        -a 'Elements=[0,1,1001]' --timeout 0.02 --json rows.json
    expect_checks rows.json passed
}

test_the_host_example_runs() {
    follow_guide -Dcuda=disabled
    expect_status 0 ninja -C build bench-reverse
    expect_right host
}

test_the_thrust_example_builds_and_runs() {
    need_nvcc
    [ -e "$WARPMARK_BUILD/harness/worker/device/warpmark-cuda.so" ] || skip "built without CUDA"
    follow_guide -Dcuda=enabled
    expect_status 0 ninja -C build thrust.bench.reverse.basic.base
    have_gpu || skip "it builds, but there is no GPU to run it"
    expect_right thrust
}

run_tests
