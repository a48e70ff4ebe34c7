#!/bin/bash
# Explanations, from made-up records. tests/harness/gpu.sh plants the same causes in real kernels.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"
# shellcheck source=tests/explain/lib.sh
source "$WARPMARK_SOURCE/tests/explain/lib.sh"

planted_causes() {
    local cause ref=("a 54 0.01 Cause=none") cmp=("a 54 0.01 Cause=none")
    for cause in registers spill block kernel copy synchronisation; do
        ref+=("a 54 0.01 Cause=$cause")
        cmp+=("a 84 0.01 Cause=$cause")
    done
    result ref.json "${ref[@]}"
    result cmp.json "${cmp[@]}"
    with_work ref.json '[kernel("halve"; 50)]'
    with_work cmp.json '{
        none: [kernel("halve"; 50)],
        registers: [kernel("halve"; 80) + {registers: 128, occupancy: 0.25, limited_by: "registers"}],
        spill: [kernel("halve"; 80) + {registers: 32, local_bytes: 96}],
        block: [kernel("halve"; 80) + {block: [32, 1, 1], grid: [524288, 1, 1]}],
        kernel: [kernel("halve"; 50), kernel("touch"; 30)],
        copy: [{kind: "copy", name: "device to device", count: 1, seconds: 30e-6, bytes: 67108864},
            kernel("halve"; 50)],
        synchronisation: [kernel("halve"; 50),
            {kind: "wait", name: "synchronisation", count: 1, seconds: 45e-6}]}[.]'
}

# A kernel moves to another namespace, and needs more shared memory in two rows of three.
new_version() {
    result ref.json "scan 110 0.01 T=I32" "scan 210 0.01 T=I64" "scan 410 0.01 T=I128"
    result cmp.json "scan 110 0.01 T=I32" "scan 250 0.01 T=I64" "scan 610 0.01 T=I128"
    with_work ref.json '[kernel("old::Init"; 2), kernel("old::Scan"; {I32: 100, I64: 200, I128: 400}[.])]'
    with_work cmp.json '[kernel("new::detail::Init"; 2), kernel("new::detail::Scan";
        {I32: 100, I64: 240, I128: 600}[.]) + {shared_bytes: 49152, occupancy: 0.5, limited_by: "shared memory"}]'
}

SCAN='Scan 400.000 us to 600.000 us (100% of the difference): shared memory 0 B to 48.000 KiB, occupancy 100% to 50% (limited by shared memory)'

test_planted_causes_are_named() {
    planted_causes
    expect_causes_named ref.json cmp.json
}

test_every_format_explains_across_namespaces() {
    new_version
    for format in markdown summary json csv junit html; do
        expect_status 1 "$WARPMARK" compare ref.json cmp.json --fail-above 5 --format $format
        tr -d '\134' <out >plain
        expect_text plain "$SCAN"
        expect_no_text plain gone
    done
}

test_rows_with_one_cause_are_grouped_under_the_worst() {
    new_version
    expect_status 0 "$WARPMARK" compare ref.json cmp.json
    expect_equal "$(grep -c 'of the difference' out)" 1
    expect_text out 'Likewise: T=I64.'
    grep 'ncu ' out >profile
    expect_text profile T=I128
    expect_text profile Scan
}

test_changed_code_is_named_and_a_renamed_kernel_is_known_by_its_code() {
    result ref.json "a 54 0.01 Cause="{code,name}
    result cmp.json "a 84 0.01 Cause="{code,name}
    with_work ref.json '[kernel("halve"; 50) + {code_hash: "aa", instructions: 412}]'
    with_work cmp.json '{code: [kernel("halve"; 80) + {code_hash: "bb", instructions: 530}],
        name: [kernel("split"; 80) + {code_hash: "aa", instructions: 412}]}[.]'
    for format in markdown summary json csv junit html; do
        report 0 $format ref.json cmp.json
        expect_text plain 'difference): its code changed from 412 to 530 instructions'
        expect_text plain 'split (renamed from halve) 50.000 us to 80.000 us'
        expect_text plain 'the same code and launch'
    done
}

test_a_line_gives_two_differences_and_the_page_gives_all() {
    result ref.json "a 56 0.01 N=1"
    result cmp.json "a 86 0.01 N=1"
    with_work ref.json '[kernel("halve"; 50), kernel("init"; 2)]'
    with_work cmp.json '[kernel("halve"; 80) + {local_bytes: 96, block: [32, 1, 1],
        grid: [9, 1, 1], registers: 18}, kernel("init"; 2) + {registers: 20}]'
    for format in markdown summary csv junit; do
        report 0 $format ref.json cmp.json
        expect_text plain 'local memory a thread, block 256 to 32'
        expect_no_text plain 'registers'
    done
    for format in json html; do
        report 0 $format ref.json cmp.json
        expect_text plain 'block 256 to 32, grid 65536 to 9, registers 16 to 18; init: registers'
    done
}

test_an_unchanged_pair_gets_none() {
    new_version
    cp ref.json cmp.json
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --format json
    expect_equal "$(jq -c '[.rows[].why] | unique' out)" '[null]'
}

test_the_same_device_work_points_to_the_host() {
    result ref.json "a 54 0.01 N=1"
    result cmp.json "a 84 0.01 N=1"
    with_work ref.json '[kernel("halve"; 50)]'
    with_work cmp.json '[kernel("halve"; 50)]'
    expect_status 0 "$WARPMARK" compare ref.json cmp.json
    expect_text out 'the same launches; 30.000 us of the difference is not device work'
}

test_a_kernels_name_stays_text() {
    result ref.json "a 54 0.01 N=1"
    result cmp.json "a 84 0.01 N=1"
    name=$(jq -n --arg name "$AWKWARD" '$name')
    with_work ref.json "[kernel($name; 50)]"
    with_work cmp.json "[kernel($name; 80)]"
    expect_status 0 "$WARPMARK" compare ref.json cmp.json
    eval "printf '%s\n' $(grep '^ncu ' out)" >words
    expect_text words "$AWKWARD"
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --format html
    browse 'say(seen("img").length);'
    expect_said 0
}

run_tests
