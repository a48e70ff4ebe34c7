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
