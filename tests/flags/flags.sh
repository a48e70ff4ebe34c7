#!/bin/bash
# What the less common flags do. Times are the mock GPU's, so the outcomes are exact.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"
# shellcheck source=tests/mock/lib.sh
source "$WARPMARK_SOURCE/tests/mock/lib.sh"

VARYING=$WARPMARK_BUILD/tests/flags/varying.so

# run_for JQ_FILTER [OPTION]...: runs one row, and prints what the filter makes of it.
run_for() {
    expect_status 0 "$WARPMARK" run "$VARYING" --json run.json "${@:2}"
    jq -c 'def value($tag): [.summaries[] | select(.tag == $tag).data[0].value | tonumber][0];
        .benchmarks[0].states[0] | '"$1" run.json
}

# samples [OPTION]...
samples() {
    run_for 'value("nv/cold/sample_size")' "$@"
}

# shard_rows K/N [OPTION]...: the values of Row that the shard takes.
shard_rows() {
    expect_status 0 "$WARPMARK" run "$VARYING" --axis 'Row=[1:6]' --json shard.json --shard "$@"
    jq -r '[.benchmarks[].states[].axis_values[0].value] | join(" ")' shard.json
}

test_balance_by_splits_the_rows_by_their_recorded_times() {
    use_mock_gpu
    expect_equal "$(shard_rows 1/2), $(shard_rows 2/2)" "1 3 5, 2 4 6"

    expect_equal "$(shard_rows 1/1)" "1 2 3 4 5 6"
    jq '(.benchmarks[0].states[3].summaries[] | select(.tag == "nv/cold/walltime").data[0].value)
        = "100"' shard.json >times.json
    expect_equal "$(shard_rows 1/2 --balance-by times.json)" 4
    expect_equal "$(shard_rows 2/2 --balance-by times.json)" "1 2 3 5 6"

    expect_status 2 "$WARPMARK" run "$VARYING" --shard 1/2 --balance-by absent.json
    expect_text err absent.json
}

test_batch_target_time_sets_the_number_of_calls_back_to_back() {
    use_mock_gpu
    export MOCK_HOLDS=1
    # A call takes 100 us, so 1 ms needs 10 of them and 20 ms need 200.
    expect_equal "$(run_for '.warpmark.batch | . >= 10 and . < 30')" true
    expect_equal "$(run_for '.warpmark.batch | . >= 199 and . < 600' --batch-target-time 0.02)" true
}

test_no_batch_leaves_out_the_batch_time_and_nothing_else() {
    use_mock_gpu
    export MOCK_HOLDS=1
    local has='[value("nv/cold/time/gpu/mean") > 0, value("nv/batch/time/gpu/mean") > 0, .warpmark.held]'
    expect_equal "$(run_for "$has")" '[true,true,true]'
    expect_equal "$(run_for "$has" --no-batch)" '[true,false,true]'
}

test_disable_blocking_kernel_leaves_the_stream_free() {
    use_mock_gpu
    export MOCK_HOLDS=1
    expect_equal "$(run_for '.warpmark.held == true')" true
    expect_equal "$(run_for '.warpmark.held == true' --disable-blocking-kernel)" false
}

# The entropy climbs by several degrees for the first 16 samples, and is nearly level from there on.
test_a_smaller_max_angle_takes_more_samples() {
    use_mock_gpu
    local steep level
    steep=$(samples --min-r2 0 --max-angle 45)
    level=$(samples --min-r2 0 --max-angle 1)
    expect_equal "$steep" 10
    ((level > 30 && level < 100)) || fail "$level samples"
}

# A line fits the first ten entropies with an R2 of 0.9, and never fits them as well again.
test_min_r2_samples_until_the_line_fits() {
    use_mock_gpu
    expect_equal "$(samples --max-angle 45 --min-r2 0.85 --timeout 0.05)" 10
    (($(samples --max-angle 45 --min-r2 0.95 --timeout 0.05) > 300))
}

test_devices_picks_the_gpus() {
    use_mock_gpu
    expect_equal "$(run_for .device --devices 0)" 0
    expect_status 2 "$WARPMARK" run "$VARYING" --devices 1
    expect_text err "there is no GPU '1'"
}

test_confidence_is_stored_with_the_result_and_has_limits() {
    use_mock_gpu
    local ab=("$WARPMARK" ab "$MOCK"/{original,changed}.so -a Cause=none)
    expect_status 0 "${ab[@]}" --confidence 80 --json ab.json
    expect_equal "$(jq -c '[.. | .confidence? | numbers * 100 | round] | unique' ab.json)" '[80]'
    for confidence in 49 100; do
        expect_status 2 "${ab[@]}" --confidence $confidence
        expect_text err --confidence
    done
}

test_accept_passes_a_slowdown_up_to_its_size() {
    use_mock_gpu
    local ab=("$WARPMARK" ab "$MOCK"/{original,changed}.so -a Cause=wait --fail-above 5)
    expect_status 1 "${ab[@]}" --accept '50@* because it must wait'
    expect_status 0 "${ab[@]}" --accept '100@* because it must wait'
    expect_text out "it must wait"
}

test_planted_runs_sets_the_comparisons_for_each_slowdown() {
    use_mock_gpu
    local calibrate=("$WARPMARK" calibrate "$MOCK/original.so" -a Cause=none --runs 1 --slowdowns '5,10')
    expect_status 0 "${calibrate[@]}" --planted-runs 2 --keep two
    expect_equal "$(cd two && LC_ALL=C && echo *)" "$(echo original.{0.1,10.1,10.2,5.1,5.2}.json)"
    expect_status 0 "${calibrate[@]}" --planted-runs 0 --keep none
    expect_equal "$(ls none)" original.0.1.json
}

test_clear_removes_the_builds_of_revisions() {
    spin_project meson 1
    commit_all . first
    spin_project meson 2
    commit_all . second
    expect_status 1 "$WARPMARK" changed HEAD~ HEAD -b 'host.bench.spin.*'
    expect_status 0 "$WARPMARK" cache
    expect_text out ": 2 commits"
    [ -n "$(find . -name 'host.bench.spin.*.so')" ]

    expect_status 0 "$WARPMARK" cache --clear
    expect_text out ": 0 commits"
    expect_equal "$(find . -name 'host.bench.spin.*.so')" ""
    expect_equal "$(git worktree list | wc -l)" 1
}

run_tests
