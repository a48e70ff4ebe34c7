#!/bin/bash
# scripts/kernel-figures on the recorded H100 run, and on copies of it with one thing wrong.
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"

recorded=$WARPMARK_SOURCE/results/baselines/h100/kernels.json.gz

judge() {
    need_command jq
    expect_status "$1" "$WARPMARK_SOURCE/scripts/kernel-figures" --judge "$2"
}

# judge_changed BENCHMARK ROWS FILTER: applies the jq filter to the rows whose names match.
# The file `missed` gets the misses.
judge_changed() {
    need_command jq
    gzip -cd "$recorded" | jq -c --arg name "$1" --arg rows "$2" '
        def scale($tag; $by): (.summaries[] | select(.tag == $tag) | .data[0].value)
            |= (tonumber * $by | tostring);
        (.benchmarks[] | select(.name == $name) | .states)
            |= map(if .name | test($rows) then '"$3"' else . end)' >changed.json
    judge 1 changed.json
    grep MISSED out >missed
}

test_the_docs_show_the_recorded_figures() {
    judge 0 "$recorded"
    expect_text out "Target all: met"
    [[ $(<"$WARPMARK_SOURCE/docs/kernels.md") == *"$(<out)"* ]] || fail "the docs differ: $(<out)"
}

test_a_run_that_meets_every_target_passes() {
    need_command jq
    gzip -cd "$recorded" | jq -c '(.benchmarks[] | select(.name | startswith("native.")) | .states[]
        .summaries[] | select(.tag == "nv/cold/time/gpu/mean") | .data[0].value)
        |= (tonumber * 0.9 | tostring)' >faster.json
    judge 0 faster.json
}

test_one_slow_row_is_a_miss() {
    judge_changed native.bench.equal.to_host.base 'I16 Elements=2.24 .*=0.04' \
        'scale("nv/cold/time/gpu/mean"; 5)'
    expect_equal "$(wc -l <missed)" 1
    expect_text missed "MISSED I16/2^24/0.04 |"
}

test_a_low_share_of_the_ceiling_is_a_miss() {
    judge_changed native.bench.copy.basic.base 'F64 Elements=2.28' \
        'scale("nv/cold/bw/global/bytes_per_second"; 0.89)'
    expect_text missed "90%: MISSED"
}

test_a_low_mean_gain_is_a_miss() {
    judge_changed thrust.bench.minmax_element.basic.base . 'scale("nv/cold/time/gpu/mean"; 0.8)'
    expect_text missed "Target 2: MISSED"
}

test_a_missing_peer_is_a_miss() {
    judge_changed cub.bench.copy.if.base 'I8 Elements=2.16 .*=0.5' empty
    expect_text missed "MISSED I8/2^16/0.5 |"
}

test_an_unchecked_row_is_a_miss() {
    judge_changed native.bench.find_if.basic.base I128 '.warpmark.check = "unchecked"'
    expect_text missed "Target all: MISSED"
}

test_a_file_that_is_no_run_is_an_error() {
    : >empty.json
    judge 2 empty.json
    judge 2 absent.json
}

run_tests
