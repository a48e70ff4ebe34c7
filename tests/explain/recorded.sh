#!/bin/bash
# Explanations, from results that were recorded on an H100.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"

RECORDED=$WARPMARK_SOURCE/results/baselines/h100

test_planted_causes_are_named() {
    expect_causes_named "$RECORDED/ab_causes.json"
}

test_every_format_explains_the_scan() {
    for format in markdown summary json csv junit html; do
        expect_status 1 "$WARPMARK" compare "$RECORDED/ab_scan_cccl.json" --fail-above 5 --format $format
        expect_text out DeviceScanKernel
    done
    expect_status 0 "$WARPMARK" compare "$RECORDED/ab_scan_cccl.json"
    expect_text out 'ncu '
}

test_an_unchanged_pair_gets_none() {
    jq .warpmark_reference "$RECORDED/ab_scan_cccl.json" >one.json
    cp one.json other.json
    expect_status 0 "$WARPMARK" compare one.json other.json --format json
    expect_equal "$(jq -c '[.rows[].why] | unique' out)" '[null]'
}

test_the_same_device_work_points_to_the_host() {
    jq .warpmark_reference "$RECORDED/ab_causes.json" >ref.json
    jq '(.. | select(.tag? == "nv/cold/time/gpu/mean") | .data[0].value) |= (tonumber * 2 | tostring)' \
        ref.json >cmp.json
    expect_status 0 "$WARPMARK" compare ref.json cmp.json -a Cause=none
    expect_text out 'same device work'
}

run_tests
