#!/bin/bash
# The kernels' seeded trials on a GPU, alone and under compute-sanitizer.
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"

trials=$WARPMARK_BUILD/tests/native/test_kernels

need_trials() {
    need_gpu
    [ -x "$trials" ] || fail "build the target gpu-tests first, or use scripts/test"
}

# sanitize TOOL TRIALS
sanitize() {
    need_trials
    PATH=$PATH:/usr/local/cuda/bin
    need_command compute-sanitizer
    WARPMARK_TRIALS=$2 expect_status 0 compute-sanitizer --tool "$1" --error-exitcode 1 "$trials"
}

test_kernels_match_the_c_references() {
    need_trials
    expect_status 0 "$trials"
}

test_memcheck_is_clean() {
    sanitize memcheck 105
    expect_text out "ERROR SUMMARY: 0 errors"
}

test_racecheck_is_clean() {
    sanitize racecheck 42
    expect_text out "RACECHECK SUMMARY: 0 hazards"
}

run_tests
