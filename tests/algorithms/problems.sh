#!/bin/bash
# The problems, on the CPU: planted answers agree with the C references, and the inputs expose the
# usual mistakes at every size.
source "$WARPMARK_SOURCE/tests/lib.sh"
source "$WARPMARK_SOURCE/tests/algorithms/outcomes.sh"

faulty=$WARPMARK_BUILD/tests/algorithms
misreadings=drops_first,drops_last,loses_low_bit,loses_high_bit

RANDOM=2026
seeded_sizes=$((RANDOM % 50 + 8)),$((RANDOM % 500 + 64)),$((RANDOM % 5000 + 600))

# expect_caught PROBLEM FAULTS
expect_caught() {
    expect_status 1 "$WARPMARK" run "$faulty/faulty_$1.so" --profile -q \
        -a "Elements=[7,$seeded_sizes]" -a "Fault=[$2]" --json rows.json
    expect_checks rows.json failed
}

test_references_agree_with_planted_answers() {
    for seed in 1 2 3; do
        expect_status 0 "$WARPMARK" run "$faulty"/faulty_*.so --profile -q --seed "$seed" \
            -a "Elements=[0,1,2,3,4,$seeded_sizes]" --json rows.json
        expect_checks rows.json passed
    done
}

test_host_benchmarks_are_right_at_any_size_and_offset() {
    expect_status 0 "$WARPMARK" run -b 'host.*' --profile -q \
        -a "Elements=[0,1,2,3,$seeded_sizes]" -a 'Offset=[0,1]' -a Skew=1 --json rows.json
    expect_checks rows.json passed
}

test_comparisons_expose_mistakes() {
    expect_caught equal "$misreadings"
    expect_caught equal_epsilon "$misreadings"
    expect_caught mismatch "$misreadings,takes_last_tie"
}

test_searches_expose_mistakes() {
    expect_caught find_if "$misreadings,takes_last_tie"
    expect_caught all_of "$misreadings"
    expect_caught count_if "$misreadings"
}

test_extrema_expose_mistakes() {
    for problem in min_element max_element minmax_element; do
        expect_caught "$problem" "$misreadings,takes_last_tie"
    done
}

test_array_problems_expose_dropped_ends() {
    for problem in copy_if reduce scan sort; do
        expect_caught "$problem" drops_first,drops_last
    done
}

test_float_sums_expose_a_dropped_end_in_large_arrays() {
    expect_status 1 "$WARPMARK" run "$faulty/faulty_reduce.so" --profile -q \
        -a T=F32 -a 'Elements[pow2]=24' -a Fault=drops_last --json rows.json
    expect_checks rows.json failed
}

test_only_the_bytes_before_an_early_exit_count() {
    expect_status 0 "$WARPMARK" run -b host.bench.equal.count.base -q -a T=I32 -a Elements=1000 \
        --timeout 0.05 --json rows.json
    expect_equal "$(jq -c '[.benchmarks[].states[].warpmark.bytes_moved | tonumber]' rows.json)" \
        '[8000,4008,8]'
}

test_a_selectivity_above_1_is_an_error() {
    expect_status 1 "$WARPMARK" run "$faulty/faulty_copy_if.so" -a T=I32 \
        -a Elements=10 -a Selectivity=2 --json rows.json
    expect_text rows.json 'from 0 to 1'
}

test_a_position_outside_the_array_is_an_error() {
    expect_status 1 "$WARPMARK" run -b host.bench.equal.count.base -a T=I32 -a Elements=10 \
        -a CommonPrefixRatio=1.5 --json rows.json
    expect_text rows.json 'from 0 to 1'
}

run_tests
