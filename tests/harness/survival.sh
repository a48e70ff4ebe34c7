#!/usr/bin/env bash
# Nothing is lost when a benchmark, the program or the disk fails.
# shellcheck source=tests/harness/lib.sh
. "$WARPMARK_SOURCE/tests/harness/lib.sh"

FAULTY=$MODULES/faulty_host.so
THREE_ROWS=(-a 'Fault=[first,hold,last]' --target-samples 10 --json r.json)

wait_until() {
    poll 3000 0.01 "$@" || fail "it never came true: $*"
}

# A zombie is gone as far as the GPU and the CPU are concerned.
is_gone() {
    ! grep -qs '^State:[^Z]*$' "/proc/$1/status"
}

# start_held COMMAND...: returns once the command's worker is inside the row that holds.
start_held() {
    touch HOLD log
    ROW_LOG=log "$@" >out 2>err &
    program=$!
    wait_until grep -q '^hold' log
    worker=$(awk '/^hold/ { print $3; exit }' log)
}

# stop_held SIGNAL STATUS
stop_held() {
    local status=0
    kill "-$1" "$program"
    wait "$program" || status=$?
    expect_equal "$status" "$2"
    wait_until is_gone "$worker"
    rm HOLD log
}

rows_run() {
    cut -d' ' -f1 log | xargs
}

stop_and_resume() {
    echo stale >r.json
    start_held "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}"
    stop_held "$@"
    [ ! -e r.json ] || fail "a stale result stands in for the stopped run"
    expect_text r.json.previous stale
    mv out stopped.out
    ROW_LOG=log expect_status 0 "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}" --resume
    expect_equal "$(rows_run)" 'hold last'
    expect_equal "$(reason r.json Fault= | xargs)" 'measured measured measured'
    expect_equal "$(echo r.json*)" r.json
}

test_a_crash_or_a_hang_costs_one_row() {
    expect_status 1 "$WARPMARK" run "$FAULTY" --json r.json --hang-timeout 2 \
        -a 'Fault=[crash,exit,wild_write,hang,none]'
    expect_reason r.json crash 'crashed: Aborted'
    expect_reason r.json exit 'exited with status 0'
    expect_reason r.json hang 'hung'
    expect_reason r.json none measured
    expect_text err '4 error rows'
}

test_ctrl_c() {
    stop_and_resume INT 130
    expect_text stopped.out first
}

test_sigterm() {
    stop_and_resume TERM 130
}

test_sigkill() {
    stop_and_resume KILL 137
}

test_a_torn_last_line_is_measured_again() {
    start_held "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}"
    stop_held KILL 137
    truncate -s -20 r.json.journal
    ROW_LOG=log expect_status 0 "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}" --resume
    expect_equal "$(rows_run)" 'first hold last'
}

test_resume_refuses_another_runs_journal() {
    start_held "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}"
    stop_held KILL 137
    cp r.json.journal before
    expect_status 2 "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}" --resume --seed 2
    expect_text err 'r.json.journal is from a run with other'
    cmp before r.json.journal
}

test_two_runs_cannot_share_an_output() {
    start_held "$WARPMARK" run "$FAULTY" "${THREE_ROWS[@]}"
    expect_status 2 "$WARPMARK" run "$FAULTY" --json r.json
    expect_text err 'another run is writing'
    stop_held INT 130
}

# A file size limit fails writes as a full disk does: first the journal's, then the result's.
test_a_full_disk() {
    local arguments=(run "$FAULTY" -a 'Elements=[1:6]' --target-samples 10 --json r.json -q)
    for kibibytes in 2 6; do
        (
            ulimit -f "$kibibytes"
            expect_status 2 "$WARPMARK" "${arguments[@]}"
        )
        expect_text err 'File too large'
        expect_equal "$(echo r.json*)" r.json.journal
        : >log
        ROW_LOG=log expect_status 0 "$WARPMARK" "${arguments[@]}" --resume
        expect_equal "$(reason r.json Fault= | grep -c measured)" 6
        left[kibibytes]=$(wc -l <log)
        rm r.json
    done
    expect_equal "${left[*]}" '3 0'
}

test_ab_resumes() {
    local arguments=(ab "$FAULTY" "$FAULTY" "${THREE_ROWS[@]}" --resolution 1000 --min-effect 1000)
    start_held "$WARPMARK" "${arguments[@]}"
    stop_held INT 130
    [ ! -e r.json ] || fail "a stopped run wrote a result"
    ROW_LOG=log expect_status 0 "$WARPMARK" "${arguments[@]}" --resume
    expect_equal "$(rows_run | cut -d' ' -f1-4)" 'hold hold last last'
}

run_tests
