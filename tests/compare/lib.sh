# shellcheck shell=bash
# Made-up results for the tests of `compare`.
source "$WARPMARK_SOURCE/tests/lib.sh"

# result FILE ROW...: writes NVBench JSON. A row is "BENCHMARK MICROSECONDS NOISE [AXIS=VALUE]...",
# where the time may be "skip" or "error", and a value in single quotes is a string.
result() {
    jq -n --args '
        def entry($name; $value): {name: $name, type: "float64", value: $value};
        def summary($tag; $value): {tag: "nv/cold/time/gpu/\($tag)", data: [entry("value"; $value)]};
        def axis: capture("(?<name>[^=]*)=(?<value>.*)") | entry(.name; .value) |
            if .value | test("^[-0-9]") then . else .type = "string" | .value |= gsub("\u0027"; "") end;
        def state: {device: 0, axis_values: (.[3:] | map(axis))} +
            if .[1] == "skip" then {is_skipped: true, skip_reason: "not today"}
            elif .[1] == "error" then {is_skipped: true, skip_reason: "Unexpected error: a fault"}
            else {summaries: [summary("mean"; .[1] | sub("(?<last>[0-9])$"; "\(.last)e-6")), summary("stdev/relative"; .[2])]} end;
        {devices: [{id: 0, name: "Example GPU"}],
         benchmarks: ($ARGS.positional | map(split(" ") | {name: .[0], states: [state]}))}' \
        "${@:2}" >"$1"
}

# edit FILE JQ_ARGUMENT...
edit() {
    jq "${@:2}" "$1" >edited
    mv edited "$1"
}

# statuses FILE: the Status column, on one line.
statuses() {
    grep '^|' "$1" | awk -F'|' '{print $(NF - 1)}' | tr -d ' ' | grep -v '^Status$\|^--' | xargs
}

# expect_verdicts EXIT_STATUS STATUSES [OPTION]...: compares ref.json with cmp.json.
expect_verdicts() {
    expect_status "$1" "$WARPMARK" compare "${@:3}" ref.json cmp.json
    expect_equal "$(statuses out)" "$2"
}

# expect_refusal TEXT ARGUMENT...
expect_refusal() {
    expect_status 2 "$WARPMARK" compare "${@:2}"
    expect_text err "$1"
    [ ! -s out ] || fail "a refusal printed $(cat out)"
}

# ab_result FILE ROW...: writes what `ab` stores. A row is "N LOW HIGH TREND [KERNELS]": the
# benchmark `a` takes 100 us on the reference, its interval is in percent, and KERNELS is `same` or
# `other`.
ab_result() {
    local row words refs=() cmps=()
    for row in "${@:2}"; do
        read -ra words <<<"$row"
        refs+=("a 100 0.01 N=${words[0]}")
        cmps+=("a $((100 + (words[1] + words[2]) / 2)) 0.01 N=${words[0]}")
    done
    result ab_ref.json "${refs[@]}"
    result "$1" "${cmps[@]}"
    # shellcheck disable=SC2016
    edit "$1" --slurpfile ref ab_ref.json --arg rows "$(printf '%s\n' "${@:2}")" '
        ($rows | split("\n") | map(split(" "))) as $rows |
        def side($commit; more): .meta.argv = ["warpmark", "ab", "old", "new", "-q"] |
            .warpmark = {version: 1, date: "2026-01-01T00:00:00Z", commit: ($commit * 40),
                paired_rows: ($rows | length), confidence: 0.95, min_effect: 0.005,
                tolerance: 0.01, floor: 4e-7, by_event_time: true} |
            reduce range($rows | length) as $i (.; .benchmarks[$i].states[0].warpmark =
                {state: "measured", check: "unchecked", plan_index: $i} + ($rows[$i] | more));
        side("b"; (.[1:3] | map(tonumber / 100)) as [$low, $high] | {work_hash: .[4],
            metrics: {"nv/cold/time/gpu/mean": {paired: {trend: .[3], ref: 1e-4, low: $low,
                high: $high, cmp: (1e-4 * (1 + ($low + $high) / 2)), resolution: 0.06}}}}) |
        .warpmark.uncommitted = true |
        .warpmark_reference = ($ref[0] | side("a"; {work_hash: (if .[4] then "same" else null end)}))'
}

# report STATUS FORMAT ARGUMENT...: leaves the report, without Markdown's backslashes, in `plain`.
report() {
    expect_status "$1" "$WARPMARK" compare --format "$2" "${@:3}"
    tr -d '\134' <out >plain
}
