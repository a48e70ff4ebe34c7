#!/bin/bash
# The runs in results/baselines/, which a GPU wrote and every later release must open whole.
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

test_every_recorded_time_is_read() {
    need_command jq
    local file
    for file in "$WARPMARK_SOURCE"/results/baselines/*/*.json*; do
        gzip -cdf "$file" | jq 'del(.warpmark_reference)' >run.json
        expect_status 0 "$WARPMARK" compare --format json run.json run.json
        diff <(jq '[.rows[].cmp.value] | sort' out) <(jq '[.benchmarks[].states[].summaries[]
            | select(.tag | test("^nv/(cold/time/gpu|cpu_only/time/cpu)/mean$"))
            | .data[0].value | tonumber] | sort' run.json) || fail "$file"
    done
}

test_a_recorded_ab_result_is_judged_again() {
    need_command jq
    expect_status 0 "$WARPMARK" compare --format json \
        "$WARPMARK_SOURCE/results/baselines/h100/ab_sum_planted_3_percent.json"
    expect_equal "$(jq -c '[.rows[].status] | [length, unique]' out)" '[28,["SLOW"]]'
}

run_tests
