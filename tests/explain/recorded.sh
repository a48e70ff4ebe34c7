#!/bin/bash
# Explanations, from results that were recorded on an H100.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"

RECORDED=$WARPMARK_SOURCE/results/baselines/h100

test_planted_causes_are_named() {
    expect_causes_named "$RECORDED/ab_causes.json"
}

test_the_summary_explains_the_scan() {
    expect_status 1 "$WARPMARK" compare "$RECORDED/ab_scan_cccl.json" --fail-above 5 --format summary
    expect_text out 'DeviceScanKernel 4.864 ms to 6.624 ms'
    expect_text out '): registers 56 to 72, occupancy 56% to 28% (limited by registers).'
}

test_less_local_memory_leads_where_it_may_explain_a_gain() {
    jq '.warpmark_reference | (.. | objects | select(has("local_bytes"))) |= (.local_bytes = 8 | .seconds /= 2 | .registers = 40) |
        (.. | select(.tag? == "nv/cold/time/gpu/mean") | .data[0].value) |= (tonumber / 2 | tostring)' \
        "$RECORDED/ab_scan_cccl.json" >cmp.json
    jq .warpmark_reference "$RECORDED/ab_scan_cccl.json" >ref.json
    expect_status 0 "$WARPMARK" compare ref.json cmp.json
    expect_text out '): local memory 32 B to 8 B.'
}

test_an_unchanged_pair_gets_none() {
    jq .warpmark_reference "$RECORDED/ab_scan_cccl.json" >one.json
    cp one.json other.json
    expect_status 0 "$WARPMARK" compare one.json other.json --format json
    expect_equal "$(jq -c '[.rows[].why] | unique' out)" '[null]'
}

run_tests
