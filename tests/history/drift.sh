#!/bin/bash
# A store as the reference of `compare`.
# shellcheck source=tests/history/lib.sh
source "$WARPMARK_SOURCE/tests/history/lib.sh"

test_creep_fails_against_a_release() {
    local time
    for time in 1000 1020 1040 1060; do
        add "c$time" "a $time 0.001"
    done
    result new.json 'a 1080 0.001'
    expect_status 0 "$WARPMARK" compare store new.json --fail-above 3 --recent 1
    expect_status 1 "$WARPMARK" compare store new.json --fail-above 3 --at c1000
    expect_text out '8.00% slower'
    expect_text out 'Ref is commit c1000'
}

test_a_spike_is_no_level_and_a_run_is_not_its_own_reference() {
    add one 'a 1000 0.001'
    add two 'a 1001 0.001'
    add three 'a 5000 0.001'
    expect_status 1 "$WARPMARK" compare store run-three.json --fail-above 3 --recent 1
    add four 'a 1100 0.001'
    expect_status 1 "$WARPMARK" compare store run-four.json --fail-above 3
    expect_text out '9.89% slower'
}

test_a_run_against_itself_is_remarked_on() {
    add one 'a 1000 0.001'
    expect_status 0 "$WARPMARK" compare store run-one.json --at one --fail-above 3
    expect_text out 'Both sides are the same run'
}

test_rows_are_missing_only_if_the_last_commit_had_them() {
    add one 'a 10 0.01' 'old 10 0.01'
    add two 'a 10 0.01' 'b 10 0.01'
    mkdir folder
    result folder/a.json 'a 10.01 0.01'
    expect_status 1 "$WARPMARK" compare store folder
    expect_text out 'the candidate lacks this row'
    result folder/b.json 'b 10.01 0.01'
    expect_status 0 "$WARPMARK" compare store folder
}

test_a_row_that_the_last_run_lacked_is_not_new() {
    add one 'a 10 0.01' 'b 10 0.01'
    add two 'a 10.01 0.01' 'b error 0'
    result new.json 'a 10.02 0.01' 'b 20 0.01'
    expect_status 1 "$WARPMARK" compare store new.json --fail-above 5
    expect_equal "$(statuses out)" 'SAME FAIL'
}

test_the_level_begins_at_the_last_step() {
    local time
    for time in 130{0..8} 100{0..2}; do
        add "c$time" "a $time 0.001"
    done
    result new.json 'a 1301.5 0.001'
    expect_status 1 "$WARPMARK" compare store new.json --fail-above 5
    expect_text out '30.02% slower'
}

# Each run claims 0.1% of noise, but the runs of `wanders` differ by 5%.
test_the_level_has_its_spread() {
    local time
    for time in 950 1050 1000 940 1060 980 1020; do
        add "c$time" "steady $((1000 + time % 3)) 0.001" "wanders $time 0.001"
    done
    result new.json 'steady 1080 0.001' 'wanders 1080 0.001'
    expect_status 1 "$WARPMARK" compare store new.json --fail-above 5
    expect_equal "$(statuses out)" 'FAIL ????'
    expect_status 2 "$WARPMARK" compare store new.json --fail-above 5 -b wanders
    expect_status 0 "$WARPMARK" compare store new.json --fail-above 10
    expect_equal "$(statuses out)" 'SLOW SAME'
    result new.json 'steady 1000 0.001' 'wanders 1300 0.001'
    expect_status 1 "$WARPMARK" compare store new.json --fail-above 5
}

test_two_rows_of_one_name_keep_their_own_levels() {
    add one 'a 10 0.01' 'a 9000 0.01'
    result new.json 'a 30 0.01' 'a 9001 0.01'
    expect_status 1 "$WARPMARK" compare store new.json --fail-above 5
    expect_equal "$(statuses out)" 'FAIL SAME'
}

test_a_gpu_without_history_does_not_pass_beside_a_host_row() {
    local title='Benchmark,Device,Device Name,Skipped,CPU Time (sec),GPU Time (sec)'
    printf '%s\n' "$title" scan,0,A100,No,1,1 parse,,,No,1, >old.csv
    printf '%s\n' "$title" scan,0,H100,No,2,2 parse,,,No,1, >new.csv
    expect_status 0 "$WARPMARK" history add store old.csv --commit one
    expect_refusal 'no other run on H100' store new.csv --fail-above 5
    expect_refusal 'no run of one on H100' store new.csv --fail-above 5 --at one
}

test_refusals() {
    add one 'a 10 0.01'
    expect_refusal 'store: it has no other run' store run-one.json
    expect_refusal 'no run of typo' store run-one.json --at typo
    expect_refusal 'store is a history store, which can only be REF' run-one.json store
    expect_refusal 'need a history store' run-one.json run-one.json --at one
    edit run-one.json '.devices[0].name = "Other GPU"'
    expect_refusal 'on Other GPU' store run-one.json
}

test_a_stored_run_gives_the_verdicts_of_its_file() {
    need_shared
    local ref=$WARPMARK_SHARED/h100/equal_cccl36.json cmp=$WARPMARK_SHARED/h100/equal_cccl30.json
    expect_status 0 "$WARPMARK" history add store "$ref" --commit one
    expect_status 1 "$WARPMARK" compare "$ref" "$cmp" --fail-above 5 --format csv
    mv out wanted
    expect_status 1 "$WARPMARK" compare store "$cmp" --at one --fail-above 5 --format csv
    # The store also knows the reference's commit, which is the last column.
    sed 's/,[^,]*$//' out | diff --strip-trailing-cr wanted -
}

run_tests
