#!/bin/bash
# Files that a release stored, and every later one must open whole: those in results/baselines/,
# and those in release_0.1/, beside the verdicts that 0.1.0 gave.
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

OLD=$WARPMARK_SOURCE/tests/compare/release_0.1
H100=$WARPMARK_SOURCE/results/baselines/h100

test_every_recorded_time_is_read() {
    need_command jq
    local file
    for file in "$WARPMARK_SOURCE"/results/baselines/*/*.json* "$OLD"/study_*.json; do
        gzip -cdf "$file" | jq 'del(.warpmark_reference)' >run.json
        expect_status 0 "$WARPMARK" compare --format json run.json run.json
        diff <(jq '[.rows[].cmp.value] | sort' out) <(jq '[.benchmarks[].states[].summaries[]
            | select(.tag | test("^nv/(cold/time/gpu|cpu_only/time/cpu)/mean$"))
            | .data[0].value | tonumber] | sort' run.json) || fail "$file"
    done
}

# expect_as_before NAME ARGUMENT...
expect_as_before() {
    "$WARPMARK" compare --format json "${@:2}" >out || [ $? = 1 ]
    jq -c '.rows[] | {benchmark, axes, status, diff, low, high, ref: (.ref | {value, noise}),
        cmp: (.cmp | {value, noise})}' out >verdicts
    # jq 1.7 keeps a number's spelling until it computes with it, so both files are respelled.
    local respell='(.. | numbers) += 0'
    diff <(jq -c "$respell" verdicts) <(jq -c "$respell" "$OLD/$1.verdicts")
}

test_runs_give_the_numbers_and_verdicts_that_they_gave() {
    local pair=host.bench.equal.short_circuit.base=host.bench.equal.count.base
    expect_as_before run "$OLD/run.json" --pair $pair
    expect_as_before csv "$OLD/run.csv" --pair $pair
    expect_as_before study_h100 "$OLD"/study_h100_{ref,cmp}.json --fail-above 10
}

test_so_do_results_of_ab_and_their_shards() {
    expect_as_before ab "$OLD/ab.json" --fail-above 10
    expect_as_before ab_h100 "$H100/ab_sum_planted_3_percent.json" --fail-above 10
    expect_status 0 "$WARPMARK" merge "$OLD"/shard[12].json --json merged.json
    expect_as_before merged merged.json --fail-above 10
}

run_tests
