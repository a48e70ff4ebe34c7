#!/bin/bash
# Budgets by metric, accepted slowdowns, --strict and --config.
# shellcheck source=tests/compare/lib.sh
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

two_slow_rows() {
    result ref.json 'a 1000 0.001 N=1' 'b 1000 0.001 N=1'
    result cmp.json 'a 1100 0.001 N=1' 'b 1300 0.001 N=1'
}

test_a_policy_names_the_line_that_decided() {
    two_slow_rows
    printf '%s\n' '# The budget.' '--fail-above 5  # for all' '' 'stop-at-budget' \
        'accept 40@b because it now checks its input, see #12' >policy
    expect_verdicts 1 'FAIL SLOW' --config policy
    expect_text out 'policy:2'
    expect_text out 'policy:5'
    expect_text out 'see \#12'
    expect_verdicts 0 'SLOW SLOW' --fail-above 20@a --config policy
    sed -i 's/ /\xc2\xa0/g' policy
    expect_verdicts 1 'FAIL SLOW' --config policy
}

test_mistakes_in_a_policy_name_its_line() {
    two_slow_rows
    for line in 'fail-abov 5' 'fail-above' 'fail-above five' 'accept 40@b' 'strict yes'; do
        printf '\n%s\n' "$line" >policy
        expect_refusal 'policy:2' ref.json cmp.json --config policy
    done
    expect_refusal absent ref.json cmp.json --config absent
}

test_scatter_is_no_excuse_beyond_doubt() {
    result ref.json 'a 1000 0.3'
    result cmp.json 'a 1200 0.3'
    expect_verdicts 0 SAME --fail-above 5
    expect_text out 'is over the budget of 5%, but within the noise'
    expect_verdicts 1 FAIL --fail-above 5 --strict
    for side in ref cmp; do
        edit $side.json '.benchmarks[0].states[0].summaries += [{tag: "nv/cold/sample_size",
            data: [{name: "value", type: "int64", value: "10000"}]}]'
    done
    expect_verdicts 1 FAIL --fail-above 5
    expect_text out 'beyond doubt'
}

test_each_metric_has_its_budget_and_direction() {
    result ref.json 'a 1000 0.001'
    result cmp.json 'a 1000 0.001'
    local rate='.benchmarks[0].states[0].summaries += [{tag: "mine", name: "Rows", hint: "item_rate",
        data: [{name: "value", type: "float64", value: env.RATE}]}]'
    RATE=100 edit ref.json "$rate"
    RATE=80 edit cmp.json "$rate"
    expect_verdicts 1 'SAME FAIL' --fail-above 1 --fail-above Rows:10
    expect_verdicts 0 'SAME SLOW' --fail-above 1 --fail-above Rows:25
    expect_verdicts 1 FAIL --metric device-time
}

test_gzip_whole_and_cut_short() {
    two_slow_rows
    gzip -k ref.json
    expect_status 1 "$WARPMARK" compare ref.json.gz cmp.json --fail-above 20
    head -c 60 ref.json.gz >cut.json.gz
    expect_refusal 'cut.json.gz: its gzip data is damaged' cut.json.gz cmp.json
}

test_benchmarks_named_base_are_told_apart_by_their_executables() {
    mkdir ref cmp
    local side name
    for side in ref cmp; do
        for name in one two; do
            result $side/$name.json "base $([ $side$name = cmptwo ] && echo 2000 || echo 1000) 0.001"
            edit $side/$name.json ".meta.argv = [\"bin/$name.base\"]"
        done
    done
    expect_status 1 "$WARPMARK" compare ref cmp --fail-above 5
    expect_status 0 "$WARPMARK" compare ref cmp --fail-above 5 --fail-above 150@two.base
    expect_status 0 "$WARPMARK" compare ref cmp --fail-above 5 -b one.base
}

test_a_budget_for_a_metric_that_no_row_has_is_refused() {
    result ref.json 'a 100 0.01 N=1'
    result cmp.json 'a 101 0.01 N=1'
    expect_refusal 'batch-time:5 matches no row that has this metric' ref.json cmp.json \
        --fail-above 5 --fail-above batch-time:5
}

test_a_filter_is_no_excuse_for_a_misspelt_budget() {
    result ref.json 'cub.scan 100 0.001 N=1'
    result cmp.json 'cub.scan 200 0.001 N=1'
    for filter in 'benchmark cub.*' 'axis N=1'; do
        printf '%s\n' 'fail-above 5@cub.snac' "$filter" >policy
        expect_refusal 'policy:1: --fail-above 5@cub.snac matches no row' ref.json cmp.json \
            --config policy
    done
    expect_refusal 'matches no row' ref.json cmp.json --config policy -b 'cub.*'
    # The runs may have been made with this -b, which leaves out the budget's rows.
    printf '%s\n' 'fail-above 5@thrust.*' 'fail-above 150@cub.*' >policy
    expect_verdicts 0 SLOW --config policy -b 'cub.*'
    ab_result ab.json '1 -1 1 same'
    printf '%s\n' 'fail-above 5@thrust.*' 'fail-above 5' >policy
    expect_refusal 'matches no row' ab.json --config policy
    edit ab.json '.meta.argv += ["-b", "a"]'
    expect_status 0 "$WARPMARK" compare ab.json --config policy
}

test_budgets_that_cover_none_of_the_chosen_rows_are_refused() {
    two_slow_rows
    expect_refusal 'no budget covers any of the chosen rows' ref.json cmp.json --fail-above 5@a -b b
    printf '%s\n' 'fail-above 5@a' 'benchmark b' >policy
    expect_refusal 'no budget covers any of the chosen rows' ref.json cmp.json --config policy
    expect_verdicts 0 SLOW --fail-above 5@a --fail-above 50 -b b
}

test_the_worst_row_is_not_taken_for_the_one_that_failed() {
    two_slow_rows
    expect_verdicts 1 'FAIL SLOW' --fail-above 5 --fail-above 50@b
    expect_text out 'Worst row: b N=1, +30.00%, which is not a FAIL'
    for format in summary html; do
        report 1 $format ref.json cmp.json --fail-above 5 --fail-above 50@b
        expect_text <(sed 's/<[^>]*>//g' out) 'Worst: a N=1, +10.00%'
    done
}

test_a_benchmark_on_the_command_line_replaces_those_of_the_policy() {
    result ref.json {a,b}' 100 0.001 N='{1,2}
    result cmp.json 'a 100 0.001 N='{1,2} 'b 200 0.001 N='{1,2}
    printf '%s\n' 'benchmark *' 'axis N=1' >policy
    expect_verdicts 0 'SAME SLOW' --config policy
    expect_verdicts 0 'SLOW SLOW' --config policy -b b
}

test_an_accept_line_that_the_reference_had_no_longer_applies() {
    local line='40@a because it checks its input'
    ab_result ab.json '1 29 31 slow'
    printf '%s\r\n' 'fail-above 5' "--accept=$line  # for now" >policy
    expect_status 0 "$WARPMARK" compare ab.json --config policy
    # shellcheck disable=SC2016
    edit ab.json --arg line "$line" '.warpmark.merged_accepts = [$line]'
    for format in markdown summary html json junit; do
        report 1 $format ab.json --config policy
        expect_text plain 'policy:2: the reference already has this accept line'
        expect_text plain 'remove it'
    done
    expect_status 0 "$WARPMARK" compare ab.json --config policy --accept "$line"
    echo 'accept 40@a because it now checks its output too' >>policy
    expect_status 0 "$WARPMARK" compare ab.json --config policy
}

run_tests
