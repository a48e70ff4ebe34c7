#!/usr/bin/env bash
# `run` and `list`: choosing rows, checking them, and writing files.
# shellcheck source=tests/harness/lib.sh
. "$WARPMARK_SOURCE/tests/harness/lib.sh"

EQUAL=host.bench.equal.count.base
QUICK=(--target-samples 10)

rows() {
    jq -r '[.benchmarks[].states[].name] | join("; ")' "$1"
}

test_wrong_results_are_error_rows() {
    expect_wrong_results_caught faulty_host
}

test_a_warm_rows_timed_calls_are_checked() {
    local run=("$WARPMARK" run "$MODULES/faulty_host.so" --json r.json)
    local finding='in a timed call: element 0 of output 0 is 3000'
    expect_status 1 "${run[@]}" -a Fault=rare -a Elements=8 --target-samples 30
    expect_reason r.json rare "$finding"
    # Large outputs are checked seldom, and the row ends at the first check of a sample.
    expect_status 1 "${run[@]}" -a Fault=unpoisoned --target-samples 1000000
    expect_reason r.json unpoisoned "$finding"
}

test_a_call_that_lives_off_its_last_output_is_an_error_row() {
    expect_status 1 "$WARPMARK" run "$MODULES/faulty_host.so" -a Fault=lazy --json r.json
    expect_reason r.json lazy 'finds its last output in place'
}

test_stray_writes_are_error_rows() {
    expect_status 1 "$WARPMARK" run "$MODULES/faulty_host.so" --json r.json \
        -a 'Fault=[underrun,scratch_overrun,fail]'
    expect_reason r.json underrun 'wrote before the start of output 0'
    expect_reason r.json scratch_overrun 'wrote past the end of its scratch memory'
    expect_reason r.json fail 'failed on request'
    expect_no_text r.json time/cpu/mean
}

test_an_error_row_fails_a_comparison() {
    expect_status 1 "$WARPMARK" run "$MODULES/faulty_host.so" -a Fault=overrun --json r.json
    expect_status 1 "$WARPMARK" compare r.json r.json
    expect_text out FAIL
}

test_misuses_of_the_abi_are_named() {
    expect_status 1 "$WARPMARK" run "$MODULES/features.so" -a Elements=16 \
        -a 'Case=[past_the_count,bad_counter,bad_plant,partial_answer,bad_axis]'
    expect_text out 'wrote past the 8 elements of output 1'
    expect_text out 'needs an input of the same size'
    expect_text out 'buffer 0 has no element 16'
    expect_text out 'leaves out element 0 of output 0'
    expect_text out 'no axis Absent'
}

test_a_planted_answer_is_tested_against_the_reference() {
    expect_status 1 "$WARPMARK" run "$MODULES/miscounted.so"
    expect_text out 'the problem is at fault'
}

test_unchecked_rows_say_so_and_are_still_guarded() {
    expect_status 0 "$WARPMARK" run "$MODULES/unchecked.so" "${QUICK[@]}"
    expect_text out 'the output is unchecked'
    expect_status 1 "$WARPMARK" run "$MODULES/unchecked.so" "${QUICK[@]}" -a Case=changes_input
    expect_text out 'changed input 0'
}

test_axes_advance_together() {
    expect_status 0 "$WARPMARK" run "$MODULES/features.so" "${QUICK[@]}" --json r.json
    expect_equal "$(rows r.json)" \
        'Case=plain Elements=2^4 Label=small; Case=plain Elements=2^6 Label=large'
    expect_status 2 "$WARPMARK" list "$MODULES/features.so" -a Label=large --json r.json
    expect_text err 'a list does not replace it'
    rm r.json
    expect_status 0 "$WARPMARK" list "$MODULES/features.so" --json r.json
    expect_status 0 "$WARPMARK" list "$MODULES/features.so" -a Label=large --json r.json
    expect_equal "$(rows r.json)" 'Case=plain Elements=2^6 Label=large'
    expect_status 2 "$WARPMARK" run "$MODULES/features.so" -a Elements=5
    expect_text err 'needs -a Label too'
}

test_tuning_values_come_from_the_option_the_table_or_the_first() {
    expect_status 0 "$WARPMARK" run "$MODULES/features.so" "${QUICK[@]}" --json r.json
    expect_equal "$(figures r.json Block)" '128 32'
    expect_status 0 "$WARPMARK" run "$MODULES/features.so" "${QUICK[@]}" --json r.json -a Block=64
    expect_equal "$(figures r.json Block)" '64 64'
}

test_offset_and_skew_move_the_arrays() {
    expect_status 0 "$WARPMARK" run "$MODULES/features.so" "${QUICK[@]}" --json r.json \
        -a Label=small -a 'Offset=[0,3]' -a 'Skew=[0,2]'
    expect_equal "$(figures r.json Address)" '0 8 12 20'
}

test_an_axis_applies_to_the_preceding_benchmark_or_to_all() {
    expect_status 0 "$WARPMARK" run "${QUICK[@]}" --json r.json -a 'T{ct}=F32' -a Elements=1003 \
        -b 'host.*.minmax_*' -a 'Elements[pow2]=[4:8:4]' -b "$EQUAL" -a CommonPrefixRatio=.50
    expect_equal "$(rows r.json)" "T{ct}=F32 Elements=2^4; T{ct}=F32 Elements=2^8; \
T{ct}=F32 Elements=1003 CommonPrefixRatio=0.5"
}

test_unknown_names_list_the_valid_ones() {
    expect_status 2 "$WARPMARK" run -b eqaul
    expect_text err "$EQUAL"
    expect_status 2 "$WARPMARK" run -b "$EQUAL" -a Elemnts=1
    expect_text err 'T{ct}, Elements, CommonPrefixRatio'
    expect_status 2 "$WARPMARK" list -b "$EQUAL" -a 'T=[I8,U8]'
    expect_text err 'I8, I16, I32, I64, I128, F32, F64'
    expect_status 2 "$WARPMARK" run -b "$EQUAL" -a Elements=-1
    expect_text err 'at least 0'
}

test_unsupported_flags_name_the_alternative() {
    expect_status 2 "$WARPMARK" run --lock-gpu-clocks max
    expect_text err nvidia-smi
    expect_status 2 "$WARPMARK" run --min-s 3
    expect_text err 'unknown option --min-s'
}

test_stopping_flags_set_the_sample_count() {
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" --json r.json \
        --stopping-criterion sample-count --target-samples 37
    expect_equal "$(figures r.json Samples)" 37
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" --json r.json \
        --min-samples 23 --min-time 0 --max-noise 100000
    expect_equal "$(figures r.json Samples)" 23
}

test_a_row_too_large_is_skipped() {
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" -a 'Elements=[2^44,2^62,5]' \
        --json r.json
    expect_equal "$(reason r.json Elements= | cut -d: -f1 | paste -sd,)" \
        'does not fit in memory,does not fit in memory,measured'
}

test_an_output_path_is_checked_before_measuring() {
    touch file
    ROW_LOG=log expect_status 2 "$WARPMARK" run "$MODULES/faulty_host.so" --csv file/r.csv
    expect_text err file/r.csv
    [ ! -e log ] || fail "a row was measured"
}

test_every_output_is_written_and_nothing_else() {
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" "${QUICK[@]}" -q \
        --jsonbin a/b/r.json --csv a/r.csv --md a/r.md
    expect_equal "$(cat out err)" ''
    expect_equal "$(find a -type f | sort | xargs)" 'a/b/r.json a/b/r.json-bin/0.bin a/r.csv a/r.md'
    expect_equal "$(wc -c <a/b/r.json-bin/0.bin)" 40
}

test_a_failed_run_leaves_no_stale_result() {
    mkdir ref cmp
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" --json ref/a.json --csv ref/b.csv
    cp ref/* cmp
    expect_status 2 "$WARPMARK" run -b typo --csv ref/b.csv
    expect_text err 'is now ref/b.csv.previous'
    cmp ref/b.csv.previous cmp/b.csv
    expect_status 2 "$WARPMARK" compare ref cmp
    expect_text err 'ref/b.csv.previous is from a run that did not finish'
}

test_one_file_cannot_be_two_outputs() {
    expect_status 2 "$WARPMARK" run "$MODULES/faulty_host.so" --json a/r --csv ./a/../a/r
    expect_text err 'named for two outputs'
}

test_a_linked_output_stays_a_link() {
    echo old >real.json
    ln -s real.json link.json
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" "${QUICK[@]}" --json link.json
    expect_equal "$(readlink link.json) $(reason real.json none)" 'real.json measured'
}

test_a_module_cannot_print_into_the_json() {
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" "${QUICK[@]}" -a Fault=noisy \
        --json stdout
    expect_equal "$(reason out noisy)" measured
    expect_text err chatter
}

test_profile_checks_without_timing() {
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so" --profile --json r.json
    expect_reason r.json none 'checked, and not timed'
    expect_status 1 "$WARPMARK" run "$MODULES/faulty_host.so" --profile -a Fault=wrong_tie
}

test_progress_shows_on_a_terminal_alone() {
    need_command script
    script -qec "$(printf '%q ' "$WARPMARK" run "$MODULES/faulty_host.so")" /dev/null >terminal
    expect_text terminal '[1/1] faulty_host'
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_host.so"
    expect_equal "$(cat err)" ''
}

test_a_gpu_benchmark_without_a_gpu_cannot_pass() {
    [ -e "$MODULES/faulty_gpu.so" ] || skip "built without CUDA"
    CUDA_VISIBLE_DEVICES='' expect_status 2 "$WARPMARK" run "$MODULES/faulty_gpu.so" --json r.json
    expect_text err 'no usable GPU'
    [ ! -e r.json ] || fail "a result was written"
    CUDA_VISIBLE_DEVICES='' expect_status 0 "$WARPMARK" list "$MODULES/faulty_gpu.so"
    expect_text out 'Elements: 1001'
}

run_tests
