# shellcheck shell=bash
# Made-up records of what a call did.
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

# with_work FILE JQ: gives each row the work that JQ makes of its first axis value. There,
# kernel(NAME; MICROSECONDS) is a launch that nothing but its threads limits.
with_work() {
    # shellcheck disable=SC2016
    edit "$1" 'def kernel($name; $time): {kind: "kernel", name: $name, count: 1,
            seconds: ($time / 1e6), grid: [65536, 1, 1], block: [256, 1, 1], registers: 16,
            occupancy: 1, limited_by: "threads"};
        .warpmark = {version: 1} | .benchmarks[].warpmark = {path: "build/a.so"} |
        .benchmarks[].states[] |= (.warpmark = {state: "measured", check: "passed",
            work: (.axis_values[0].value | '"$2"')})'
}
