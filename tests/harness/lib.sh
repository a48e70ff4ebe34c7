# shellcheck shell=bash
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"

MODULES=$WARPMARK_BUILD/tests/harness

# reason FILE STATE_NAME_PART: why that row has no time.
reason() {
    jq -r --arg part "$2" \
        '.benchmarks[].states[] | select(.name | contains($part)) | .skip_reason // "measured"' "$1"
}

# figures FILE NAME
figures() {
    jq -r --arg name "$2" '[.benchmarks[].states[].summaries[] | select(.name == $name)
        | .data[0].value] | join(" ")' "$1"
}

# expect_reason FILE FAULT TEXT
expect_reason() {
    reason "$1" "Fault=$2 " >reason.txt
    expect_text reason.txt "$3"
}

# expect_wrong_results_caught MODULE: each fault is an error row that says what it is, and the
# sound row after them is still measured.
expect_wrong_results_caught() {
    expect_status 1 "$WARPMARK" run "$MODULES/$1.so" --json r.json \
        -a 'Fault=[drop_last,ignore_last,overrun,wrong_tie,once,tires,none]'
    expect_reason r.json drop_last 'element 1000 of output 0 is unwritten'
    expect_reason r.json ignore_last 'on probe 1: element 0 of output 1 is'
    expect_reason r.json overrun 'wrote past the end of output 0'
    expect_reason r.json wrong_tie 'before timing: element 0 of output 1 is'
    expect_reason r.json once 'before timing: element 0 of output 0 is unwritten'
    expect_reason r.json tires 'in a timed call: element 0 of output 0 is unwritten'
    expect_reason r.json none measured
    expect_text err '6 error rows'
}

# expect_causes_named FILE...: of `ab` on the modules causes and causes_changed.
expect_causes_named() {
    expect_status 0 "$WARPMARK" compare "$@" --format json
    while read -r cause words; do
        jq -r --arg cause "$cause" '.rows[] | select(.axes.Cause == $cause) | .why' out >why
        grep -qE -- "$words" why || fail "$cause is explained as: $(cat why)"
    done <<'END'
none ^null$
registers ^halve .*registers [0-9]+ to 1[0-9][0-9], occupancy 100% to .*limited by registers
spill ^halve .*new spills
block ^halve .*block 256 to 32
kernel ^kernel touch added
copy ^copy device to device added, 64.000 MiB
synchronisation ^synchronisation added
END
}
