#!/bin/bash
# Executables that are built with Google Benchmark, as black boxes.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"

BUILT=$(mktemp -d)
trap 'rm -rf "$BUILT"' EXIT

# The folders $BUILT/1 and $BUILT/2 hold the program, and the second's Fill takes twice as long.
build() {
    need_command c++
    pkg-config --exists benchmark || skip "Google Benchmark is not installed"
    read -ra flags < <(pkg-config --cflags --libs benchmark)
    for scale in 1 2; do
        mkdir -p "$BUILT/$scale"
        [ -e "$BUILT/$scale/FILL_BENCH" ] ||
            c++ -DSCALE=$scale "$WARPMARK_SOURCE/tests/kinds/google.cpp" "${flags[@]}" -o "$BUILT/$scale/FILL_BENCH"
    done
}

milliseconds() {
    figures r.json 'CPU Time' | jq '. * 1e3 | round' | xargs
}

test_rows_have_their_manual_times_and_counters() {
    build
    expect_status 1 "$WARPMARK" run "$BUILT/1" --json r.json
    expect_equal "$(milliseconds)" '2 4 6 2 5'
    expect_equal "$(figures r.json Passes | jq round | xargs)" '3 3 3'
    expect_text out 'Arg0=0: no input'
    expect_text out 'Arg0=1: crashed: Aborted'
}

test_rows_are_chosen_by_name_and_argument() {
    build
    expect_status 0 "$WARPMARK" run "$BUILT/1" -b 'Fill*' -a rows=1 --json r.json
    expect_equal "$(milliseconds)" '2 4'
    expect_status 0 "$WARPMARK" run "$BUILT/1" -b 2 --json r.json
    expect_equal "$(milliseconds)" 5
}

test_shards_merge_into_a_run_that_a_history_keeps() {
    build
    for shard in 1 2; do
        expect_status 0 "$WARPMARK" run "$BUILT/1" -b 'Fill*' --shard $shard/2 --json $shard.json
    done
    expect_status 0 "$WARPMARK" merge 1.json 2.json --json r.json
    expect_equal "$(milliseconds)" '2 4 6'
    expect_status 0 "$WARPMARK" history add store r.json --commit one
    expect_status 0 "$WARPMARK" run "$BUILT/2" -b 'Fill*' --json r.json
    expect_status 1 "$WARPMARK" compare store r.json --fail-above 5
    expect_text out '3 FAIL'
}

test_ab_fails_only_the_slower_rows() {
    build
    expect_status 1 "$WARPMARK" ab "$BUILT"/{1,2} -b 'Fi*' --fail-above 5 --format json
    expect_equal "$(jq -c '[.rows[].status] | sort' out)" '["FAIL","FAIL","FAIL","SAME","SAME"]'
    expect_status 0 "$WARPMARK" ab "$BUILT"/{1,1} -b 'Fi*' --fail-above 5
}

test_revisions_are_built_and_gated() {
    build
    git init -q project
    cd project
    cp "$WARPMARK_SOURCE/tests/kinds/google.cpp" .
    for scale in 1 2; do
        echo "project('p', 'cpp')
executable('gbench', 'google.cpp', cpp_args: '-DSCALE=$scale', link_args: '-lbenchmark')" >meson.build
        git add .
        git -c user.name=Test -c user.email=test@example.com commit -qm "Scale by $scale"
    done
    expect_status 1 "$WARPMARK" ab HEAD~ HEAD -b 'Fill*' --fail-above 5 --format json
    expect_equal "$(jq -c '[.rows[].status]' out)" '["FAIL","FAIL","FAIL"]'
    expect_status 0 "$WARPMARK" bisect HEAD~ HEAD -b 'Fill*' -a cols=4
    expect_text out 'is the first slow commit: Scale by 2'
}

run_tests
