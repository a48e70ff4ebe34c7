#!/bin/bash
# Every Thrust and CUB benchmark at awkward sizes and addresses. Small rows also test each
# checking kernel against its C reference.
source "$WARPMARK_SOURCE/tests/lib.sh"
source "$WARPMARK_SOURCE/tests/algorithms/outcomes.sh"

# check_all OPTION...
check_all() {
    need_gpu
    compgen -G "$WARPMARK_BUILD/algorithms/[tc]*.bench.*.so" >/dev/null ||
        skip "no Thrust or CUB benchmark is built"
    expect_status 0 "$WARPMARK" run "$WARPMARK_BUILD"/algorithms/[tc]*.bench.*.so \
        -d 0 --profile -q --json rows.json "$@"
    expect_checks rows.json passed
}

test_small_and_odd_sizes() {
    check_all -a 'Elements=[0,1,2,33,70001]'
}

test_arrays_off_a_16_byte_boundary() {
    check_all -a 'Elements=[5,300007]' -a Offset=1 -a 'Skew=[0,2]'
}

run_tests
