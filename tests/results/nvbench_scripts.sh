#!/bin/bash
# NVBench's own scripts, from PyPI's cuda-bench, read what we write.
source "$WARPMARK_SOURCE/tests/lib.sh"

rewrite=$WARPMARK_BUILD/tests/results/rewrite

need_nvbench() {
    [ -n "${WARPMARK_NVBENCH_PYTHON:-}" ] || skip "WARPMARK_NVBENCH_PYTHON is not set"
}

nvbench() {
    "$WARPMARK_NVBENCH_PYTHON" -m "cuda.bench.scripts.nvbench_$1" "${@:2}"
}

# GPU and host benchmarks, with an error row and a skipped one; the GPU rows are 10% slower in cmp.
write_mixed_pair() {
    jq .warpmark_reference "$WARPMARK_SOURCE/tests/results/fixtures/version_1.json" >side.json
    "$rewrite" side.json ref.json
    "$rewrite" "$WARPMARK_SOURCE/tests/results/fixtures/version_1.json" cmp.json
}

test_both_compare_scripts_judge_a_mixed_run() {
    need_nvbench
    write_mixed_pair
    nvbench compare --no-color ref.json cmp.json >out || true
    expect_equal "$(grep -c '^|.*SLOW' out)" 2
    expect_text out "Total Matches: 2"
    expect_text out 1000003
    expect_status 0 nvbench compare_robust --no-color ref.json cmp.json
    expect_equal "$(grep -c '^|.*SLOW' out)" 2
}

test_the_other_scripts_read_a_mixed_run() {
    need_nvbench
    write_mixed_pair
    expect_status 0 nvbench json_summary cmp.json
    expect_text out "110.000 us"
    expect_text out "300.000 us"
    # This script stops at any skipped state, NVBench's own too.
    jq '.benchmarks[].states |= map(select(.is_skipped | not))' cmp.json >measured.json
    expect_status 0 nvbench walltime measured.json
    expect_text out cub.bench.sum.basic.base
}

test_the_scripts_read_a_run_without_a_gpu() {
    need_nvbench
    "$WARPMARK" run -q -b host.bench.equal.count.base -a T=I8 -a Elements=1000 --jsonbin a.json
    expect_status 0 nvbench compare a.json a.json
    expect_status 0 nvbench json_summary a.json
    expect_text out "CPU Time"
}

# expect_same_tables REF CMP: for two of NVBench's files, and for our rewrites of them.
expect_same_tables() {
    local theirs=("$WARPMARK_SHARED"/h100/{"$1","$2"}.json) script
    "$rewrite" "${theirs[0]}" a.json
    "$rewrite" "${theirs[1]}" b.json
    for script in compare compare_robust; do
        nvbench $script --no-color a.json b.json | grep '^|' >ours
        expect_equal "$(wc -l <ours)" 30
        nvbench $script --no-color "${theirs[@]}" | grep '^|' | diff ours -
    done
}

test_rewriting_changes_none_of_their_verdicts() {
    need_nvbench
    need_shared
    expect_same_tables equal_cccl3{0,6}
    expect_same_tables sum_entropy_{a,b}
    diff -r a.json-bin "$WARPMARK_SHARED/h100/sum_entropy_a.json-bin"
}

run_tests
