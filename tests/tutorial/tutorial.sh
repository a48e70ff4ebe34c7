#!/bin/bash
# Follows docs/tutorial.md, on a GPU where there is one, and on the mock everywhere.
# shellcheck source=tests/packaging/lib.sh
source "$WARPMARK_SOURCE/tests/packaging/lib.sh"

here=$WARPMARK_SOURCE/tests/tutorial
page=$WARPMARK_SOURCE/docs/tutorial.md

# install_warpmark [MESON OPTION]...
install_warpmark() {
    need_command cmake
    printf '3.24\n%s\n' "$(cmake --version | grep -Eom1 '[0-9.]+')" | sort -CV || skip "CMake is too old"
    copy_source tree
    install_tree tree prefix "$@"
    PATH=$PWD/prefix/bin:$PATH
}

# follow PAGE: the output must say what the page says that it does.
follow() {
    mkdir project
    (cd project && "$here/follow" "$1" ../outputs)
    expect_equal "$(grep -c '^|.* passed' outputs/2.out)" 3
    expect_equal "$(grep -c '^|.* FAIL' outputs/5.out)" 3
    grep 'Why.*scale_kernel.*block 256 to 32' outputs/5.out || fail "no cause: $(cat outputs/5.out)"
    expect_text outputs/5.out 'ncu '
    expect_equal "$(grep -cE '^\|.* (SAME|FAST|SLOW) ' outputs/6.out)" 3
    expect_text outputs/6.out 'same kernels'
}

test_on_a_gpu() {
    need_gpu
    need_nvcc
    install_warpmark
    follow "$page"
}

# The commands are the page's own. Only the kernel is replaced, and the arrays are made small.
test_on_the_mock_gpu() {
    install_warpmark -Dcuda=disabled
    cp "$WARPMARK_BUILD/tests/mock/backend.so" \
        "$(dirname "$(find prefix -name warpmark-worker.so)")/warpmark-cuda.so"
    export WARPMARK_LOCK_DIR=$PWD CXXFLAGS="-std=c++20 -I$WARPMARK_SOURCE"
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    sed -e "/^#include <cstddef>/r $here/mock_scale.hpp" -e '/^constexpr unsigned BLOCK/,/^```$/{/^```$/!d}' \
        -e 's/bench\.cu/bench.cpp/; s/(scale CUDA)/(scale CXX)/; s/"22,24,26"/"10,12,14"/' "$page" >mock.md
    follow "$PWD/mock.md"
}

test_the_kernel_compiles() {
    need_nvcc
    sed '/^Build it:/,$d' "$page" >files.md
    "$here/follow" files.md outputs
    expect_status 0 nvcc -c -I"$WARPMARK_SOURCE/harness/include" bench.cu
}

run_tests
