#!/bin/bash
# The kernels' seeded trials on a GPU, alone and under compute-sanitizer, and their benchmarks.
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"
. "$WARPMARK_SOURCE/tests/algorithms/outcomes.sh"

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
    WARPMARK_TRIALS=$2 compute-sanitizer --tool "$1" --error-exitcode 1 "$trials" >out 2>&1 && return
    ! grep -q 'Device not supported' out || skip "compute-sanitizer does not support this GPU"
    fail "$1 failed: $(tail -n 40 out)"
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

test_the_documented_example() {
    need_trials
    PATH=$PATH:/usr/local/cuda/bin
    awk '/^```/ { inside = $0 == "```c"; next } inside' "$WARPMARK_SOURCE/docs/kernels.md" >example.c
    nvcc --no-device-link -I"$WARPMARK_SOURCE" -I"$WARPMARK_SOURCE/harness/include" example.c \
        "$WARPMARK_BUILD/algorithms/kernels/libnative_kernels.a"
    expect_equal "$(./a.out)" "1 2"
}

# check_rows OPTION...: the probes cover the other positions.
check_rows() {
    need_gpu
    expect_status 0 "$WARPMARK" run -d 0 --profile -q --json rows.json -a CommonPrefixRatio=0.999 \
        -a MatchPosition=0.999 -a Selectivity=0.9 "$@"
    if grep -q 'does not fit in memory' rows.json; then
        skip "nothing was wrong, but this GPU is too small for some rows"
    fi
    expect_checks rows.json passed
}

test_benchmarks_at_odd_sizes_and_addresses() {
    check_rows -a 'Elements=[0,1,300007]' -a Offset=1 -a Skew=2 -b 'native.*'
}

test_more_than_2_to_the_32_elements() {
    check_rows -a T=I8 -a Elements=$((2 ** 32 + 5)) -a Offset=1 -b 'native.bench.copy.*' \
        --benchmark=native.bench.{adjacent_difference,equal,find_if,minmax_element}.basic.base
}

run_tests
