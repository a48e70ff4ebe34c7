#!/usr/bin/env bash
# Calls that a trace can easily misread, on a real GPU. The suite is built and run only once.
# shellcheck source=tests/harness/lib.sh
. "$WARPMARK_SOURCE/tests/harness/lib.sh"

suite=$(mktemp -d)
trap 'rm -rf "$suite"' EXIT

run_suite() {
    need_gpu
    need_command nvcc
    nvcc --version | grep -qE 'release (1[3-9]|[2-9][0-9])' || skip "the source needs CUDA 13"
    [ ! -e "$suite/r.json" ] || return 0
    local front=$WARPMARK_BUILD/harness/nvbench
    nvcc -std=c++17 -O2 -arch=native -rdc=true -o "$suite/hard" \
        -I"$WARPMARK_SOURCE"/harness/{include,nvbench/include} \
        "$WARPMARK_SOURCE/tests/harness/suites/hard_to_trace.cu" \
        "$front"/libwarpmark-nvbench{-main,}.a -lcuda -lcudadevrt
    expect_status 0 "$WARPMARK" run "$suite/hard" -d 0 --json "$suite/r.json"
}

# expect_rows BENCHMARK CONDITION: in jq, where figure(NAME) is a column's value, or null.
expect_rows() {
    run_suite
    jq -e --arg name "$1" 'def figure($column): [.summaries[] | select(.name == $column)
            | .data[0].value | tonumber][0];
        [.benchmarks[] | select(.name == $name) | .states[]] | length > 0 and all('"$2"')' \
        "$suite/r.json" >/dev/null ||
        fail "$1: $(jq -c --arg name "$1" '.benchmarks[] | select(.name == $name) | .states[]
            | .warpmark' "$suite/r.json")"
}

test_a_graphs_loop_counts_every_turn() {
    expect_rows graph_loop 'figure("Device Time") | . > 440e-6 and . < 480e-6'
}

test_work_without_records_leaves_no_device_time_and_says_why() {
    local unknown='figure("Device Time") == null and .warpmark.work_hash == null'
    expect_rows device_launches "$unknown"' and (.warpmark.no_device_time | test("did not record"))'
    expect_rows prefetch "$unknown"' and (.warpmark.no_device_time | test("Prefetch"))'
}

test_polling_is_one_wait() {
    expect_rows polling '[.warpmark.work[] | select(.kind == "wait") | .count] | add <= 1'
}

test_each_row_has_a_fresh_stream() {
    expect_rows fresh_stream 'figure("Inherited") == 0'
}

test_occupancy_follows_the_carve_out() {
    expect_rows carve_out 'figure("Occupancy") - .warpmark.work[0].occupancy | fabs < 1e-6'
}

test_a_kernel_of_separate_compilation_has_its_plain_name() {
    expect_rows carve_out '.warpmark.work[0].name == "use_shared_memory"'
}

test_background_work_is_no_hang_and_no_error() {
    expect_rows resident_kernel 'figure("Resident") == 1'
    expect_rows other_thread 'figure("Device Time") | . > 145e-6 and . < 160e-6'
}

test_a_kernel_is_known_after_its_module_is_unloaded() {
    expect_rows unloaded_module '.warpmark.work[0] | .local_bytes >= 512 and .instructions > 0'
}

run_tests
