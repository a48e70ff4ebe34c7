#!/bin/bash
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

test_the_smaller_noise_decides() {
    result ref.json "b 100 0.02 N="{1,2,3,4} "b 100 0 N="{5,6} "b 100 inf N="{7,8}
    result cmp.json "b 102 0.5 N=1" "b 98 0.5 N=2" "b 102.1 0.5 N=3" "b 98.9 0.01 N=4" \
        "b 100 0 N=5" "b 100.001 0 N=6" "b 150 0.1 N=7" "b 150 nan N=8"
    expect_verdicts 0 "SAME SAME SLOW FAST SAME SLOW SLOW ????"
    expect_text out "3 SLOW rows passed because no budget applies"
    expect_verdicts 1 "PASS PASS FAIL FAIL PASS FAIL FAIL ????" --status pass-fail
}

test_a_budget_fails_only_what_is_beyond_it_and_the_noise() {
    result ref.json "b 100 0.01 N="{1,2,3} "b 100 0.2 N=4" "b 100 inf N=5"
    result cmp.json "b 105 0.01 N=1" "b 105.1 0.01 N=2" "b 10 0.01 N=3" "b 110 0.2 N=4" "b 106 inf N=5"
    expect_verdicts 1 "SLOW FAIL FAST SAME FAIL" --fail-above 5%
    expect_text out "FAIL, N=2: 5.10% slower, over the budget of 5%"
    expect_no_text out "no budget applies"
    expect_text out "1 row passed although over budget"
}

test_the_narrowest_budget_applies() {
    result ref.json {cub.a,thrust.a}" 100 0 N="{16,256}
    result cmp.json {cub.a,thrust.a}" 108 0 N="{16,256}
    expect_verdicts 1 "SLOW FAIL SLOW FAIL" --fail-above 10@N=2^4 --fail-above 5
    expect_verdicts 1 "FAIL SLOW SLOW SLOW" --fail-above '2@cub.*@N=[8,16]' --fail-above '9@cub.*'
    expect_text out "2 SLOW rows passed because no budget applies"
    expect_refusal "--fail-above 2@cbu.* matches no row" --fail-above '2@cbu.*' ref.json cmp.json
    for wrong in five -1 nan 5@a@b; do
        expect_refusal --fail-above --fail-above=$wrong ref.json cmp.json
    done
}

test_exactly_256_regressions_fail() {
    result ref.json "b 100 0 N="{1..256}
    result cmp.json "b 200 0 N="{1..256}
    expect_status 1 "$WARPMARK" compare --fail-above 5 ref.json cmp.json
    expect_text out "256 FAIL"
}

test_a_broken_candidate_fails_whatever_is_allowed() {
    result ref.json "b 100 0 N="{1..5} "b skip 0 N=6"
    result cmp.json "b 0 0 N=1" "b -5 0 N=2" "b inf 0 N=3" "b error 0 N="{4,6,7} "b 100 0 N=5"
    expect_verdicts 1 "FAIL FAIL FAIL FAIL FAIL FAIL SAME" --allow-missing --threshold-diff 0
    expect_text out "N=1; N=2; N=3: the candidate has no valid time"
    expect_text out "N=7: the candidate failed: Unexpected error: a fault"
    edit cmp.json '.benchmarks[6].states[0].warpmark = {state: "measured", check: "failed"}'
    expect_verdicts 1 "FAIL" -a N=5
    expect_text out "wrong result"
}

test_rows_with_only_a_batch_time_are_judged_by_it() {
    local to_batch='.benchmarks[].states[].summaries |= [.[0] | .tag = "nv/batch/time/gpu/mean"]'
    result ref.json "b 100 0 N="{1,2}
    result cmp.json "b 100 0 N=1" "b 200 0 N=2"
    edit cmp.json "$to_batch"
    expect_verdicts 1 "FAIL FAIL" --fail-above 5
    expect_text out "the candidate has no valid time"
    edit ref.json "$to_batch"
    expect_verdicts 1 "???? FAIL" --fail-above 5
}

test_text_is_selected_as_it_was_typed() {
    result ref.json "b 100 0 Size='2^10'" "b 100 0 Size='16:9'" "b 100 0 Size='other'"
    cp ref.json cmp.json
    expect_verdicts 0 "SAME SAME" -a 'Size=[2^10,16:9]'
}

test_lost_rows_fail_and_others_are_listed() {
    result ref.json "b 100 0 N="{1,2,3} "b skip 0 N="{4,5} "gone 100 0"
    result cmp.json "b 100 0 N="{1,5,6} "b skip 0 N="{2,4}
    expect_verdicts 1 "SAME FAIL FAIL FAIL"
    expect_text out "FAIL, N=2: the candidate skipped this row: not today"
    expect_verdicts 0 "SAME" --allow-missing
    expect_text out "Not compared: 2 new, 3 missing, 1 skipped"
    expect_text out "Missing, N=3"
}

test_an_unusable_reference_is_unjudged_and_never_enough() {
    result ref.json "b 0 0 N=1" "b error 0 N=2" "b 100 0 N=3"
    result cmp.json "b 100 0 N="{1,2,3}
    expect_verdicts 0 "???? ???? SAME" --fail-above 5
    expect_refusal "no row has a value on both sides" -a 'N=[1,2]' ref.json cmp.json
}

test_a_threshold_hides_rows_but_no_verdict() {
    result ref.json "b 100 0 N="{1,2,3}
    result cmp.json "b 101 0 N=1" "b 104 0 N=2" "b 50 0 N=3"
    expect_verdicts 1 "FAIL FAST" --threshold-diff 10 --fail-above 2
    expect_text out "1 FAST, 1 SLOW, 0 undecided, 1 FAIL"
    expect_text out "Hidden by --threshold-diff: 1"
}

test_the_summary_has_the_mean_and_the_worst_row() {
    result ref.json "b 100 0 N="{1,2}
    result cmp.json "b 25 0 N=1" "b 900 0 N=2" "b 1 0 N=3"
    expect_verdicts 0 "FAST SLOW"
    expect_text out "Geometric mean over 2 matched rows: +50.00%"
    expect_text out "Worst row: b N=2, +800.00%"
}

test_other_metrics() {
    local titles='Benchmark,N,Skipped,CPU Time (sec),Noise,GPU Time (sec),Noise,Scratch (bytes),Size'
    printf '%s\n' "$titles" b,1,No,0.2,0,0.1,0,0,70 b,2,No,0.2,0,0.1,0,0,70 >ref.json
    printf '%s\n' "$titles" b,1,No,0.1,0,0.1,0,0,77 b,2,No,0.3,0,0.1,0,2048, >cmp.json
    expect_verdicts 0 "SAME SAME" --metric gpu-time
    expect_verdicts 0 "FAST SLOW" --metric cpu-time
    expect_verdicts 1 "SAME FAIL" --metric scratch --fail-above 50
    expect_text out "2.000 KiB"
    expect_verdicts 1 "SLOW FAIL" --metric Size
    expect_text out "no valid Size"
    expect_refusal "gpu-time, cpu-time, scratch, Size" --metric size ref.json cmp.json
}

test_crossovers() {
    result ref.json "b 100 0.01 T="{I8,F32}" At="{0,0.02,0.04,1}
    result cmp.json "b 20 0.01 T=I8 At=1" "b 900 0.01 T=I8 At=0" "b 130 0.01 T=I8 At=0.02" \
        "b 90 0.01 T=I8 At=0.04" "b 50 0.01 T=F32 At="{0,0.04,1} "b 100.5 0.01 T=F32 At=0.02"
    expect_status 0 "$WARPMARK" compare --crossover At ref.json cmp.json
    tr -s ' ' <out >lines
    expect_text lines "| I8 | Ref, then Cmp | about 0.035 (0.02 to 0.04) | 5.00x at 1 | 9.00x at 0 |"
    expect_text lines "| F32 | Cmp | none | 2.00x at 0 | none |"
    expect_status 0 "$WARPMARK" compare --crossover At --format json ref.json cmp.json
    expect_equal "$(jq -c '.crossovers | map(.crossings | map(.winner_above))' out)" '[["cmp"],[]]'
    expect_refusal "numeric axes: At" --crossover T ref.json cmp.json
}

# The worked numbers of docs/compare.md.
test_the_margin_of_a_noisy_row_narrows_with_its_samples() {
    local samples='.benchmarks[0].states[0].summaries += [{tag: "nv/cold/sample_size",
        data: [{name: "value", type: "int64", value: env.COUNT}]}]'
    while read -r count budget status verdict; do
        result ref.json 'a 100 0.3'
        result cmp.json 'a 120 0.3'
        COUNT=$count edit ref.json "$samples"
        COUNT=$count edit cmp.json "$samples"
        expect_verdicts "$status" "$verdict" --fail-above "$budget"
    done <<'END'
10000 15.5 1 FAIL
10000 15.7 0 SAME
100 2.9 1 FAIL
100 3 0 SAME
END
}

run_tests
