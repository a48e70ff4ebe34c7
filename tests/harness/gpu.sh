#!/usr/bin/env bash
# The harness on a real GPU, with a module that goes wrong on purpose.
# shellcheck source=tests/harness/lib.sh
. "$WARPMARK_SOURCE/tests/harness/lib.sh"

test_wrong_results_are_error_rows() {
    need_gpu
    expect_wrong_results_caught faulty_gpu
}

test_a_fault_or_a_hang_costs_one_row() {
    need_gpu
    expect_status 1 "$WARPMARK" run "$MODULES/faulty_gpu.so" --json r.json --hang-timeout 4 \
        -a 'Fault=[wild_write,bad_launch,hang,none]'
    expect_reason r.json wild_write 'illegal'
    expect_reason r.json bad_launch 'CUDA error'
    expect_reason r.json hang 'hung'
    expect_reason r.json none measured
}

test_undeclared_synchronisation_is_timed() {
    need_gpu
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_gpu.so" --json r.json \
        -a 'Fault=[synchronizes,none]'
    expect_reason r.json synchronizes measured
    # Only the call that does not synchronise can be queued back to back.
    expect_equal "$(jq -c '[.benchmarks[0].states[] |
        any(.summaries[]; .tag == "nv/batch/time/gpu/mean")]' r.json)" '[false,true]'
    expect_text r.json nv/cold/sm_clock_rate/mean
    expect_no_text out 'another stream'
}

test_implausible_numbers_get_warnings() {
    need_gpu
    expect_status 0 "$WARPMARK" run -a Fault=too_many_bytes "$MODULES/faulty_gpu.so"
    expect_text out 'above the peak'
}

test_work_outside_the_timed_region_is_an_error() {
    need_gpu
    local stray=(run "$MODULES/faulty_gpu.so" -a Fault=other_stream -a Elements=1000001)
    expect_status 1 "$WARPMARK" "${stray[@]}"
    expect_text err 'outside the timed region'
    expect_status 1 "$WARPMARK" ab "$MODULES"/causes{,_changed}.so -a Cause=join
    expect_text out 'the candidate failed: work on another stream'
}

test_timed_calls_are_checked() {
    need_gpu
    local rows=(-a 'Fault=[lazy,race]' -a Elements=1000001 --json r.json)
    expect_status 1 "$WARPMARK" run "$MODULES/faulty_gpu.so" "${rows[@]}" --min-samples 100
    expect_reason r.json lazy 'finds its last output in place'
    expect_reason r.json race 'element 0 of output 0 is -7'
    expect_status 1 "$WARPMARK" ab "$MODULES"/faulty_gpu{,}.so -a 'Fault=[lazy,race]' -a Elements=100001
    expect_text out '2 FAIL'
    expect_status 1 "$WARPMARK" ab "$MODULES"/causes{,_changed}.so -a Cause=half
    expect_text out "output 0 differs from the reference's"
}

test_planted_causes_are_named() {
    need_gpu
    expect_status 0 "$WARPMARK" ab "$MODULES"/causes{,_changed}.so --json r.json -q
    expect_causes_named r.json
}

test_a_graph_has_device_time() {
    need_gpu
    expect_status 0 "$WARPMARK" run "$MODULES/causes.so" -a 'Cause=[none,graph,join]' --json r.json
    expect_equal "$(figures r.json 'Device Time' | jq -s 'length == 3 and max / min < 1.05')" true
}

test_a_shared_gpu_gets_a_warning() {
    need_gpu
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_gpu.so" -d 0
    expect_no_text out 'shared with'
    coproc "$MODULES/occupant"
    read -r _ <&"${COPROC[0]}"
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_gpu.so" -d 0
    expect_text out 'shared with another process'
}

test_two_runs_take_turns() {
    need_gpu
    "$WARPMARK" run "$MODULES/faulty_gpu.so" --min-time 0.5 >first 2>&1 &
    "$WARPMARK" run "$MODULES/faulty_gpu.so" --min-time 0.5 >second 2>&1
    wait $!
    cat first second >both
    expect_text both 'waiting for another run'
    expect_no_text both 'shared with'
}

test_ab_survives_a_device_fault() {
    need_gpu
    expect_status 1 "$WARPMARK" ab "$MODULES/faulty_gpu.so" "$MODULES/faulty_gpu.so" -d 0 \
        -a 'Fault=[wild_write,none]' --plant 100
    expect_text out '0 SAME, 0 FAST, 1 SLOW, 0 undecided, 1 FAIL'
}

test_a_row_too_large_is_skipped() {
    need_gpu
    expect_status 0 "$WARPMARK" run "$MODULES/faulty_gpu.so" -a 'Elements=[2^40,5]' --json r.json
    expect_equal "$(reason r.json Elements=5)" measured
    expect_text out 'does not fit in memory'
}

test_every_cache_mode_is_recorded() {
    need_gpu
    for mode in clean warm; do
        expect_status 0 "$WARPMARK" run "$MODULES/faulty_gpu.so" --cache "$mode" --json r.json
        expect_text r.json "\"$mode\""
    done
}

run_tests
