#!/bin/bash
# The problems, on the CPU: planted answers agree with the C references, and the inputs expose the
# usual mistakes at every size.
source "$WARPMARK_SOURCE/tests/lib.sh"
source "$WARPMARK_SOURCE/tests/algorithms/outcomes.sh"

faulty=$WARPMARK_BUILD/tests/algorithms

RANDOM=2026
seeded_sizes=$((RANDOM % 50 + 8)),$((RANDOM % 500 + 64)),$((RANDOM % 5000 + 600))

# expect_caught PROBLEM FAULTS
expect_caught() {
    expect_status 1 "$WARPMARK" run "$faulty/host.bench.$1.faulty.base.so" --profile -q \
        -a "Elements=[7,$seeded_sizes]" -a "Fault=[$2]" --json rows.json
    expect_checks rows.json failed
}

test_references_agree_with_planted_answers() {
    for seed in 1 2 3; do
        expect_status 0 "$WARPMARK" run "$faulty" --profile -q --seed "$seed" \
            -a "Elements=[0,1,2,3,4,$seeded_sizes]" --json rows.json
        expect_checks rows.json passed
    done
}

test_host_benchmarks_are_right_at_any_size_and_offset() {
    expect_status 0 "$WARPMARK" run -b 'host.*' --profile -q \
        -a "Elements=[0,1,2,3,$seeded_sizes]" -a 'Offset=[0,1]' -a Skew=1 --json rows.json
    expect_checks rows.json passed
}

test_equal_exposes_mistakes() {
    expect_caught equal drops_first,drops_last,loses_low_bit,loses_high_bit
}

test_extrema_expose_mistakes() {
    expect_caught minmax_element drops_first,drops_last,loses_low_bit,loses_high_bit,takes_last_tie
}

test_only_the_bytes_before_an_early_exit_count() {
    expect_status 0 "$WARPMARK" run -b host.bench.equal.count.base -q -a T=I32 -a Elements=1000 \
        --timeout 0.05 --json rows.json
    expect_equal "$(jq -c '[.benchmarks[].states[].warpmark.bytes_moved | tonumber]' rows.json)" \
        '[8000,4008,8]'
}

test_a_position_outside_the_array_is_an_error() {
    expect_status 1 "$WARPMARK" run -b host.bench.equal.count.base -a T=I32 -a Elements=10 \
        -a CommonPrefixRatio=1.5 --json rows.json
    expect_text rows.json 'from 0 to 1'
}

run_tests
