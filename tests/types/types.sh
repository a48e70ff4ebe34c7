#!/bin/bash
# Types, shapes and checks: on the host, and again on a GPU.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"

HOST=$WARPMARK_BUILD/tests/types/typed.with.many.parts.in.its.name.so
GPU=$WARPMARK_BUILD/tests/types/typed_gpu.so

# expect_only_faults_fail MODULE BENCHMARK RIGHT_ROWS TEXT
expect_only_faults_fail() {
    expect_status 1 "$WARPMARK" run "$1" -b "$2" --target-samples 10 --json r.json
    expect_equal "$(reason r.json Fault=none | grep -c measured)" "$3"
    expect_equal "$(reason r.json Fault= | grep -c "wrong result before timing: .*$4")" $((3 * $3))
    expect_no_text out unchecked
}

expect_checks() {
    expect_only_faults_fail "$1" types 10 element
    expect_only_faults_fail "$1" records 1 differs
    expect_only_faults_fail "$1" sorted 1 'no sorted permutation'
    expect_equal "$(jq '.. | select(.tag? == "warpmark/largest_error").data[0].value' r.json)" '"0.25"'
    expect_status 0 "$WARPMARK" run "$1" -b shapes --target-samples 10
    expect_equal "$(grep -c passed out)" 10

    local rows=(-b types -a 'T=[F16,BF16,F8_E4M3]' --target-samples 10)
    expect_status 0 "$WARPMARK" run "$1" "${rows[@]}" -a Fault=none --json ref.json
    expect_text out FLOP/s
    expect_status 0 "$WARPMARK" run "$1" "${rows[@]}" -a Fault=within --json within.json
    sed 's/"within"/"none"/g' within.json >cmp.json
    expect_status 1 "$WARPMARK" compare ref.json cmp.json --fail-above largest-error:10
    expect_text out '3 FAIL'
}

test_on_the_host() {
    expect_checks "$HOST"
    expect_status 1 "$WARPMARK" run "$HOST" -b numbered -a Fault=none
    expect_text err 'make_device_inputs needs a make_inputs'
}

test_on_a_gpu() {
    need_gpu
    expect_checks "$GPU"
    expect_only_faults_fail "$GPU" numbered 1 'device_check counted 1'
}

test_the_softmax_example() {
    need_gpu
    expect_status 0 "$WARPMARK" run "$WARPMARK_BUILD/tests/types/softmax.so"
    expect_equal "$(grep -c passed out)" 8
}

test_a_tolerance_on_integers_is_an_error() {
    expect_status 1 "$WARPMARK" run "$HOST" -b types -a T=U8 -a Fault=tolerance
    expect_text err 'output 0: a tolerance needs an output of floats'
}

test_several_type_axes_and_a_warm_up() {
    expect_status 0 "$WARPMARK" run "$HOST" -b pairs --target-samples 10 --json r.json
    expect_equal "$(figures r.json Sizes), $(figures r.json Named)" '12 18 42 48, 2 8 2 8'
    expect_equal "$(figures r.json Calls | jq -s '.[0] > 5000')" true
}

test_two_benchmarks_of_one_module_against_each_other() {
    expect_status 0 "$WARPMARK" ab "$HOST" "$HOST" -a Fault=none -b records -b sorted \
        --pair records=sorted --resolution 50 --allow-missing
    expect_text out 'records vs. '
    expect_status 0 "$WARPMARK" run "$HOST" -a Fault=none -b records -b sorted --json r.json
    expect_status 0 "$WARPMARK" report r.json
    expect_text out sorted
}

run_tests
