#!/bin/bash
# The CI recipe of docs/compare.md, as it stands there, on a host benchmark.
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

warpmark() {
    if [ "$1" = run ]; then
        "$WARPMARK" "$@" -b host.bench.equal.count.base -a T=I8 -a Elements=4096 -a CommonPrefixRatio=1
    else
        "$WARPMARK" "$@"
    fi
}

# run_recipe SECONDS: against a baseline that took this long.
run_recipe() {
    warpmark run -q --json baseline.json
    # shellcheck disable=SC2016
    edit baseline.json --arg mean "$1" '(.. | select(.tag? == "nv/cpu_only/time/cpu/mean").data[0].value) = $mean |
        (.. | select(.tag? == "nv/cpu_only/time/cpu/stdev/relative").data[0].value) = "0"'
    export -f warpmark
    sed -n '/^## In CI/,/^```$/p' "$WARPMARK_SOURCE/docs/compare.md" | sed '1,/^```sh/d; $d' >recipe
    bash recipe
}

test_a_regression_is_red_and_reported() {
    expect_status 1 run_recipe 1e-12
    expect_text out FAIL
    expect_text comparison.xml "<failure"
}

test_a_gain_is_green() {
    expect_status 0 run_recipe 1000
    expect_text out "1 FAST"
}

run_tests
