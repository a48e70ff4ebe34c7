#!/usr/bin/env bash
# `ab` and `calibrate` on host benchmarks. No test rests on a small difference in time.
# shellcheck source=tests/harness/lib.sh
. "$WARPMARK_SOURCE/tests/harness/lib.sh"

FAULTY=$MODULES/faulty_host.so
COARSE=(--resolution 100 --min-effect 100)

# build_folder NAME MODULE...: a folder that holds each module as a benchmark.
build_folder() {
    local folder=$1 module
    shift
    mkdir -p "$folder/deep"
    for module; do
        cp "$MODULES/$module.so" "$folder/deep/host.bench.$module.x.base.so"
    done
}

test_a_planted_slowdown_fails_and_is_judged_again_from_the_file() {
    expect_status 1 "$WARPMARK" ab "$FAULTY" "$FAULTY" --plant 1000 --fail-above 50 \
        --json ab.json --md ab.md --csv ab.csv
    expect_text out Interval
    cmp out ab.md
    expect_text ab.csv FAIL
    expect_status 1 "$WARPMARK" compare ab.json --fail-above 50
    diff <(grep '^|' ab.md) <(grep '^|' out)
    expect_status 0 "$WARPMARK" compare ab.json
    expect_text out '1 SLOW'
}

test_a_budget_on_cpu_time_keeps_a_slow_host_row_going_until_it_is_proven() {
    expect_status 1 "$WARPMARK" ab "$FAULTY" "$FAULTY" --plant 1000 --fail-above cpu-time:50 \
        --stop-at-budget
    expect_text out '0 undecided, 1 FAIL'
}

test_a_planted_slowdown_is_no_unchanged_code() {
    expect_status 1 "$WARPMARK" ab "$FAULTY" "$FAULTY" --plant 1000 --fail-above 50 --changed-only
}

test_two_names_are_compared() {
    expect_status 0 "$WARPMARK" ab host.bench.equal.count.base host.bench.equal.short_circuit.base \
        -b host.bench.equal.count.base -a T=I32 -a Elements=2^16 -a CommonPrefixRatio=0
    expect_text out '1 FAST'
}

test_each_round_is_a_fresh_process() {
    ROW_LOG=log expect_status 0 "$WARPMARK" ab "$FAULTY" "$FAULTY" "${COARSE[@]}"
    expect_text out '1 SAME'
    [ "$(cut -d' ' -f3 log | sort -u | wc -l)" -ge 6 ] || fail "too few processes: $(cat log)"
    expect_equal "$(cut -d' ' -f3 log | uniq -c | awk '{ print $1 }' | sort -u)" 1
}

test_a_benchmark_that_vanished_fails_and_a_new_one_does_not() {
    build_folder old faulty_host features
    build_folder new faulty_host
    expect_status 1 "$WARPMARK" ab old new "${COARSE[@]}"
    expect_text out '2 FAIL'
    expect_status 0 "$WARPMARK" ab old new "${COARSE[@]}" --allow-missing
    expect_status 0 "$WARPMARK" ab new old "${COARSE[@]}" -b '*faulty*' -b '*features*'
    expect_text out '2 new'
}

test_nothing_in_common_cannot_pass() {
    build_folder old features
    build_folder new faulty_host
    expect_status 2 "$WARPMARK" ab old new
    expect_text err 'nothing to compare'
    expect_status 2 "$WARPMARK" ab new new -b typo
    expect_text err host.bench.faulty_host.x.base
    expect_status 2 "$WARPMARK" ab new absent
    expect_text err 'absent is no built benchmark'
}

test_the_side_at_fault_is_named() {
    # Only the checked module can tell that this case is wrong.
    local rows=(-a Case=past_the_count -a Label=small)
    expect_status 1 "$WARPMARK" ab "$MODULES/unchecked.so" "$MODULES/features.so" "${rows[@]}"
    expect_text out 'the candidate gave a wrong'
    expect_status 1 "$WARPMARK" ab "$MODULES/features.so" "$MODULES/unchecked.so" "${rows[@]}"
    expect_text out 'the reference gave a wrong'
}

test_a_crash_costs_one_row() {
    expect_status 1 "$WARPMARK" ab "$FAULTY" "$FAULTY" -a 'Fault=[crash,none,skip]' "${COARSE[@]}"
    expect_text out '1 SAME, 0 FAST, 0 SLOW, 0 undecided, 1 FAIL'
    expect_text out 'skipped on request'
}

test_the_budget_ends_the_run_and_unmeasured_rows_fail() {
    expect_status 1 "$WARPMARK" ab "$FAULTY" "$FAULTY" -a 'Fault=[none,hang]' --budget 3
    expect_text out '0 SAME, 0 FAST, 0 SLOW, 1 undecided, 1 FAIL'
    expect_text out 'not measured within the budget'
}

test_a_hang_cannot_hide_behind_the_budget() {
    expect_status 1 "$WARPMARK" ab "$FAULTY" "$FAULTY" -a Fault=hangs_later --budget 6
    expect_text out 'hung until the time limit'
}

test_a_mistake_in_judging_loses_nothing() {
    expect_status 2 "$WARPMARK" ab "$FAULTY" "$FAULTY" "${COARSE[@]}" --md r.md --fail-above 5@typo
    ROW_LOG=log expect_status 0 "$WARPMARK" ab "$FAULTY" "$FAULTY" "${COARSE[@]}" --md r.md --resume
    expect_text r.md '1 SAME'
    [ ! -e log ] || fail "it measured again"
}

test_a_shard_with_no_rows_still_writes_its_files() {
    expect_status 0 "$WARPMARK" ab "$FAULTY" "$FAULTY" --shard 2/2 --json r.json --md r.md --csv r.csv
    expect_equal "$(echo r.*)" "r.csv r.json r.md"
    expect_equal "$(cat r.csv r.md)" ""
}

test_a_renamed_benchmark_is_paired_on_request() {
    build_folder old faulty_host
    mkdir new
    cp "$FAULTY" new/host.bench.renamed.x.base.so
    expect_status 0 "$WARPMARK" ab old new "${COARSE[@]}" \
        --pair host.bench.faulty_host.x.base=host.bench.renamed.x.base
    expect_text out '1 SAME'
}

test_a_pair_may_name_benchmarks_that_hold_an_equals_sign() {
    mkdir old new
    cp "$FAULTY" old/host.bench.x=1.x.base.so
    cp "$FAULTY" new/host.bench.x=2.x.base.so
    expect_status 0 "$WARPMARK" ab old new "${COARSE[@]}" \
        --pair host.bench.x=1.x.base=host.bench.x=2.x.base
    expect_text out '1 SAME'
    expect_status 2 "$WARPMARK" ab old new --json r.json \
        --pair host.bench.x=1.x.base=host.bench.x=3.x.base
    expect_text err 'the candidate has no such benchmark; it has host.bench.x=2.x.base'
    [ ! -e r.json ] || fail "it measured before it refused"
}

test_calibrate_counts_alarms_and_detections() {
    expect_status 0 "$WARPMARK" calibrate "$FAULTY" --runs 2 --slowdowns 2000 "${COARSE[@]}" \
        --keep kept
    expect_text out 'False alarms: 0 of 2'
    expect_text out 'in 90% of rows: 2000%'
    expect_status 1 "$WARPMARK" compare kept/faulty_host.2000.1.json --fail-above 100
}

run_tests
