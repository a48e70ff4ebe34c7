#!/bin/bash
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

test_order_suffix_and_spelling_do_not_matter() {
    result ref.json "b 100 0 T{ct}=I8 N=1000000 R=0.30000000000000004" "b 200 0 T{ct}=I8 N=7 R=-0"
    result cmp.json "b 200 0 R=0.0 T=I8 N{io}=07" "b 100 0 R=0.3 N{io}=1e6 T=I8"
    expect_verdicts 0 "SAME SAME"
}

test_strings_and_large_numbers_stay_apart() {
    result ref.json "b 100 0 S='1.0'" "b 100 0 S=same" "c 100 0 N=9007199254740993"
    result cmp.json "b 100 0 S='1'" "b 100 0 S=same" "c 100 0 N=9007199254740992"
    expect_verdicts 1 "SAME FAIL FAIL"
}

test_a_csv_matches_a_string_axis_as_written() {
    result ref.json "b 100 0 Entropy='1.000' N=16" "b 200 0 Entropy='1' N=16"
    printf '%s\n' 'Benchmark,N,Entropy,Skipped,GPU Time (sec),Noise' b,16.0,1,No,0.0002,0 \
        b,2^4,1.000,No,0.0001,0 >cmp.json
    expect_verdicts 0 "SAME SAME"
}

test_duplicates_pair_in_order() {
    result ref.json "b 100 0 N=1" "b 200 0 N=1" "b 300 0 N=1"
    result cmp.json "b 100 0 N=1" "b 200 0 N=1"
    expect_verdicts 1 "SAME SAME FAIL"
}

test_devices_pair_by_position_and_model() {
    result ref.json "b 100 0"
    result cmp.json "b 100 0"
    edit cmp.json '.devices = [{id: 0, name: "Idle"}, {id: 3, name: "Example GPU", ecc_state: true}] |
        .benchmarks[0].states[0].device = 3'
    expect_verdicts 0 SAME
    expect_text out "## [0] Example GPU vs. [3] Example GPU"
    edit cmp.json '.devices[1].name = "Other GPU"'
    expect_refusal "Example GPU and Other GPU; --ignore-devices" ref.json cmp.json
    expect_verdicts 0 SAME --ignore-devices
    expect_text out "Different device model"
}

test_pairs() {
    result ref.json "old 100 0" "x=1 50 0" "kept 10 0"
    result cmp.json "new 200 0" "x=2 50 0" "kept 5 0"
    expect_verdicts 0 "SLOW SAME FAST" --pair old=new --pair x=1=x=2
    expect_text out "# old vs. new"
    expect_verdicts 1 "SLOW FAIL FAST" --pair old=new
    expect_status 0 "$WARPMARK" compare --pair old=kept --pair old=x=1 ref.json
    expect_equal "$(statuses out)" "FAST FAST"
    expect_status 0 "$WARPMARK" compare --pair old=kept ref.json ./ref.json
    expect_equal "$(statuses out)" "FAST"
    expect_refusal "it has new, x=2, kept" --pair old=nwe ref.json cmp.json
    expect_refusal "one side only" ref.json
}

test_filters() {
    result ref.json "a.x 100 0 T="{I8,F32}" N="{16,256} "a.y 100 0"
    result cmp.json "a.x 100 0 T=I8 N="{16,256} "a.x 200 0 T=F32 N=16" "a.y 50 0"
    expect_verdicts 0 "SAME SLOW FAST" -a 'N[pow2]=4'
    expect_verdicts 0 "SAME SAME FAST" -b a.x -a 'T{ct}=I8' -b '*.y'
    expect_verdicts 1 "SLOW FAIL" -a T=I8 -b a.x -a T=F32
    expect_verdicts 0 "SAME SAME" -b a.x -a 'T=[I8,I9]'
    expect_text out "no row has I9"
    expect_refusal "there are a.x, a.y" -b a.x -b a.z ref.json cmp.json
    expect_refusal "the axes are T, N" -a Type=I8 ref.json cmp.json
    expect_refusal "the values are I8, F32" -a T=I9 ref.json cmp.json
}

test_a_file_that_was_copied_and_not_measured_again_is_remarked_on() {
    mkdir old
    result old/fresh.json "a 100 0 N="{1,2}
    result old/copied.json "b 100 0 N="{1,2}
    cp -r old new
    result new/fresh.json "a 100 0 N=1" "a 101 0 N=2"
    expect_status 0 "$WARPMARK" compare old new --fail-above 5
    expect_text out "the same run: new/copied.json has exactly"
    expect_equal "$(grep -c 'the same run' out)" 1
}

test_a_misspelt_value_in_a_budget_is_remarked_on() {
    result ref.json "b 100 0 T="{I8,F32}" N=1"
    result cmp.json "b 101 0 T="{I8,F32}" N=1"
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --fail-above '5@T=[I8,F33]@N=1'
    expect_text out "matches no row with T=F33"
    expect_equal "$(grep -c 'matches no row' out)" 1
}

test_nothing_in_common_is_no_pass() {
    result ref.json "b 100 0 N=1"
    result cmp.json "b 100 0 Size=1"
    expect_refusal "'N=1' in the reference and 'Size=1' in the candidate" --allow-missing ref.json cmp.json
    result cmp.json
    expect_refusal "nothing matched" cmp.json cmp.json
}

test_folders_compare_file_by_file() {
    mkdir -p ref/deep cmp/deep empty
    for file in {ref,cmp}/{a,deep/b}.json cmp/new.json; do
        result "$file" "b 100 0"
    done
    echo notes >cmp/README
    expect_status 0 "$WARPMARK" compare ref/ cmp
    expect_equal "$(statuses out)" "SAME SAME"
    expect_text out "# deep/b.json: b"
    expect_text out "1 new"
    rm cmp/a.json
    expect_status 1 "$WARPMARK" compare ref cmp
    expect_status 0 "$WARPMARK" compare --allow-missing ref cmp
    touch cmp/a.json
    expect_status 1 "$WARPMARK" compare --allow-missing ref cmp
    expect_text out "cmp/a.json is empty"
    expect_refusal "cmp/a.json: the file is empty" cmp ref
    expect_refusal "holds no .json" ref empty
    expect_refusal "two files or two folders" ref ref/a.json
}

test_a_reference_without_times_cannot_pass_in_a_folder() {
    mkdir ref cmp
    for file in {ref,cmp}/{a,b}.json; do
        result "$file" "b 100 0"
    done
    result ref/b.json "b skip 0"
    expect_refusal "ref/b.json holds no times to judge cmp/b.json by" ref cmp
    result ref/b.json
    expect_refusal ref/b.json ref cmp
    result ref/b.json "b error 0"
    expect_status 0 "$WARPMARK" compare ref cmp
    expect_equal "$(statuses out)" "SAME ????"
    result ref/b.json "b skip 0"
    result cmp/b.json "b skip 0"
    expect_status 0 "$WARPMARK" compare ref cmp
}

test_what_differs_is_named_first() {
    jq 'del(.warpmark_reference) | .benchmarks[0].states |= .[:1] | del(.. | .gpu_uuid?)' \
        "$WARPMARK_SOURCE/tests/results/fixtures/version_1.json" >ref.json
    jq '.warpmark += {driver: "13.1", cache_mode: "warm", gpu_uuids: ["GPU-9"]} |
        .benchmarks[0].warpmark += {compiler: "nvcc 13.1", cccl: "3.6.0"} |
        .benchmarks[0].states[0].warpmark.check = "unchecked"' ref.json >cmp.json
    expect_verdicts 0 "SAME SAME"
    sed '/^#/,$d' out >top
    for note in "driver: 13.0 vs. 13.1" "cache mode: dirty vs. warm" "GPU: GPU-1111 vs. GPU-9" \
        "compiler: nvcc 13.0 vs. nvcc 13.1" "CCCL: 3.0.1 vs. 3.6.0" "Only shard 2 of 3"; do
        expect_text top "$note"
    done
    expect_text out "The output is unchecked in 1 row"
    expect_text out "at the timer's floor"
}

test_unreadable_input() {
    result ref.json "b 100 0"
    expect_refusal "cannot read absent.json" ref.json absent.json
    truncate -s 2G huge.json
    expect_refusal "limit of 1024 MiB" ref.json huge.json
    iconv -t UTF-16 ref.json >wide.json
    expect_refusal "UTF-8" ref.json wide.json
    expect_status 0 "$WARPMARK" compare ref.json <(yes '' | head -n 20000 && cat ref.json)
}

run_tests
