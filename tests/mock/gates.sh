#!/bin/bash
# Device time and explanations from end to end, on a mock GPU whose times are made up.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"
# shellcheck source=tests/mock/lib.sh
source "$WARPMARK_SOURCE/tests/mock/lib.sh"

SIDES=("$MOCK"/{original,changed}.so)

verdicts() {
    jq -r '[.rows[] | "\(.metric):\(.axes.Cause):\(.status)"] | join(" ")' out
}

test_a_row_stores_what_its_call_did() {
    use_mock_gpu
    expect_status 0 "$WARPMARK" run "$MOCK/original.so" -a Cause=none --json r.json
    expect_equal "$(figures r.json 'Device Time' | jq '. * 1e6 | round')" 10
    expect_equal "$(jq -c '.benchmarks[0].states[0].warpmark.work | map([.kind, .name, .count])' r.json)" \
        '[["kernel","lib::halve",1],["wait","synchronisation",1]]'
}

test_two_budgets_catch_a_slower_kernel_and_an_added_wait() {
    use_mock_gpu
    local gate=(--fail-above gpu-time:10 --fail-above device-time:5 --format json)
    local wanted='gpu-time:none:SAME gpu-time:registers:SLOW gpu-time:wait:FAIL'
    wanted+=' device-time:none:SAME device-time:registers:FAIL device-time:wait:SAME'
    expect_status 1 "$WARPMARK" ab "${SIDES[@]}" "${gate[@]}" --json r.json
    expect_equal "$(verdicts)" "$wanted"
    expect_text out 'halve 10.000 us to 11.000 us (100% of the difference): registers 16 to 128'
    expect_text out 'synchronisation: count 1 to 2; 50.000 us of the difference is not device work'
    expect_status 1 "$WARPMARK" compare r.json "${gate[@]}"
    expect_equal "$(verdicts)" "$wanted"

    expect_status 0 "$WARPMARK" compare r.json --metric gpu-time --metric device-time
    expect_equal "$(grep -c unchecked out)" 1
    expect_text out 'Geometric mean of gpu-time: +21.85%'
    expect_text out '-k halve warpmark run --profile -b changed -a Cause=registers'
}

test_a_stored_result_is_judged_by_the_times_that_it_was_measured_for() {
    use_mock_gpu
    local gate=(--fail-above 5 --format json) metrics wanted
    for metrics in '--metric device-time' '--metric gpu-time --metric device-time' ''; do
        # shellcheck disable=SC2086
        expect_status 1 "$WARPMARK" ab "${SIDES[@]}" $metrics "${gate[@]}" --json r.json
        wanted=$(verdicts)
        expect_status 1 "$WARPMARK" compare r.json "${gate[@]}"
        expect_equal "$(verdicts)" "$wanted"
    done
}

test_a_gpu_that_takes_one_process_at_a_time_is_given_to_each_side_in_turn() {
    use_mock_gpu
    export MOCK_EXCLUSIVE=$PWD/gpu.lock
    expect_status 0 "$WARPMARK" ab "${SIDES[@]}" --metric device-time --format json
    expect_equal "$(verdicts)" 'device-time:none:SAME device-time:registers:SLOW device-time:wait:SAME'
    expect_status 0 "$WARPMARK" ab "${SIDES[@]}" --format json
    expect_equal "$(verdicts)" 'gpu-time:none:SAME gpu-time:registers:SLOW gpu-time:wait:SLOW'
}

test_no_trace_lengthens_an_event_time_even_where_cupti_cannot_be_left() {
    use_mock_gpu
    local setting
    for setting in MOCK_PLAIN MOCK_TRACER_STAYS; do
        expect_status 0 env $setting=1 "$WARPMARK" run "$MOCK/original.so" --json r.json
        expect_equal "$(figures r.json 'GPU Time' | jq '. * 1e6 | round' | xargs)" '64 64 64'
        expect_equal "$(figures r.json 'Device Time' | jq '. * 1e6 | round' | xargs)" '10 10 10'
    done
}

test_a_result_says_which_rows_run_the_same_kernels() {
    use_mock_gpu
    expect_status 0 "$WARPMARK" ab "${SIDES[@]}" --json r.json
    expect_equal "$(jq -c '[., .warpmark_reference | [.benchmarks[0].states[].warpmark.work_hash]]
        | transpose | map(.[0] != null and .[0] == .[1])' r.json)" '[true,false,true]'
}

# NFS locks only files that are open for writing, and every user must be able to open it so.
test_the_lock_of_a_gpu_is_writable_by_all() {
    use_mock_gpu
    (umask 077 && expect_status 0 "$WARPMARK" run "$MOCK/original.so")
    expect_equal "$(stat -c %a mocked/warpmark-GPU-mock.lock)" 666
}

test_a_warm_rows_samples_follow_a_call_and_not_the_poison() {
    use_mock_gpu
    cc -shared -fPIC -I"$WARPMARK_SOURCE"{,/harness/include} -D_GNU_SOURCE -o warm.so -x c - <<'END'
#include "tests/mock/mock.h"
#include <warpmark.h>
enum { COUNT = 1000 };
static void run(wm_row *row)
{
    int32_t *out = row->out[0];
    const struct mock_stream *stream = (const void *)row->stream;
    stream->launch((struct work_item){.name = "k", .seconds = *out == 7 ? 16e-6 : 20e-6});
    for (int i = 0; i < COUNT; i++)
        out[i] = 7;
}
static void describe(wm_row *row) { wm_output(row, WM_I32, COUNT); }
static void reference(wm_row *row)
{
    for (int i = 0; i < COUNT; i++)
        ((int32_t *)row->out[0])[i] = 7;
}
static const wm_problem problem = {.describe = describe, .reference = reference};
WM_BENCHMARK(.problem = &problem, .run = run);
END
    expect_status 0 "$WARPMARK" run warm.so --no-device-time --cache warm
    grep -E '\| +20.000 us \| +0.00% .* passed' out
    expect_status 0 "$WARPMARK" run warm.so --no-device-time
    grep -E '\| +24.000 us \| +0.00% .* passed' out
}

test_a_gate_on_device_time_does_not_pass_without_it() {
    use_mock_gpu
    export MOCK_NO_TRACE='a profiler has it'
    expect_status 0 "$WARPMARK" ab "${SIDES[@]}" -a Cause=none --fail-above 5
    expect_status 1 "$WARPMARK" ab "${SIDES[@]}" -a Cause=none --fail-above device-time:5
    expect_text out "$MOCK_NO_TRACE"
    unset MOCK_NO_TRACE
    expect_status 1 "$WARPMARK" ab "${SIDES[@]}" -a Cause=none --fail-above device-time:5 --no-device-time
}

test_a_forgotten_join_is_an_error_only_where_a_trace_shows_it() {
    use_mock_gpu
    expect_status 1 "$WARPMARK" ab "${SIDES[@]}" -a Cause=join
    expect_text out 'the candidate failed: work on another stream'
    MOCK_NO_TRACE=none expect_status 0 "$WARPMARK" ab "${SIDES[@]}" -a Cause=join
    expect_text out "at the timer's floor"
}

run_tests
