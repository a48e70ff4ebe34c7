#!/bin/bash
# Files that NVBench and other people wrote.
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

shared=${WARPMARK_SHARED:-}

# "FAIL=1 SAME=2", in a fixed order.
status_counts() {
    statuses out | tr ' ' '\n' | sort | uniq -c | awk 'NF == 2 {print $2 "=" $1}' | xargs
}

test_every_case() {
    need_shared
    local name options status counts cases=0 words
    while IFS=, read -r name options status counts; do
        read -ra words <<<"$options"
        expect_status "$status" "$WARPMARK" compare "${words[@]}" "$shared/cases/$name".{ref,cmp}.json
        expect_equal "$name $(status_counts)" "$name $(tr ' ' '\n' <<<"$counts" | sort | xargs)"
        cases=$((cases + 1))
    done < <(tail -n +2 "$shared/cases/expected.tsv" | cut -f 1-4 | tr '\t' ,)
    [ $cases -ge 20 ]
}

test_the_table_is_nvbenchs_to_the_letter() {
    need_shared
    expect_status 0 "$WARPMARK" compare "$shared"/h100/equal_cccl3{0,6}.json
    diff <(sed '/^# Summary/,$d' out | grep .) <(grep . "$shared/h100/equal_cccl30_vs_cccl36.md")
}

test_pasted_tables_print_again_as_they_were() {
    need_shared
    expect_status 0 "$WARPMARK" compare "$shared/tables/minmax_element_b200.md"
    diff <(grep '^|' out) <(grep '^|' "$shared/tables/minmax_element_b200.md")
    expect_status 1 "$WARPMARK" compare --status pass-fail "$shared/tables/equal_h100_pcie.md"
    diff <(grep '^|' out) <(grep '^|' "$shared/tables/equal_h100_pcie.md")
    expect_status 0 "$WARPMARK" compare "$shared/tables/equal_h100_pcie.md"
    expect_equal "$(status_counts)" FAST=28
}

test_tables_from_commit_messages() {
    need_shared
    expect_status 0 "$WARPMARK" compare "$shared/corpus/cudf_pr19569_same_fast_slow.md"
    expect_equal "$(statuses out)" "$(statuses "$shared/corpus/cudf_pr19569_same_fast_slow.md")"
    expect_status 1 "$WARPMARK" compare --status pass-fail "$shared/corpus/cudf_pr17623_pass_fail.md"
    grep 'PASS\|FAIL' "$shared/corpus/cudf_pr17623_pass_fail.md" >rows
    expect_equal "$(statuses out)" "$(statuses rows)"
}

test_csv_and_json_mix() {
    need_shared
    "$WARPMARK" compare "$shared"/h100/minmax_cccl30_{a,b}.json >wanted
    expect_status 0 "$WARPMARK" compare "$shared"/h100/minmax_cccl30_{a.csv,b.json}
    diff out wanted
    sed 's/,/;/g; s/\./,/g; s/$/\r/; 1s/^/\xef\xbb\xbfRun b;;\r\n;;\r\n/' \
        "$shared/h100/minmax_cccl30_b.csv" >sheet.csv
    expect_status 0 "$WARPMARK" compare "$shared/h100/minmax_cccl30_a.json" sheet.csv
    diff out wanted
}

# expect_axes FILE ROWS AXES: of the file compared with itself.
expect_axes() {
    expect_status 0 "$WARPMARK" compare --format json "$1" "$1"
    expect_equal "$(jq '.rows | length' out)" "$2"
    expect_equal "$(jq -r '[.rows[].axes | keys[]] | unique | join(" ")' out)" "$3"
}

test_axes_after_the_summaries() {
    need_shared
    expect_axes "$shared/corpus/nvbench_2021-12_skip.csv" 70 "Duration In Kramble Out"
    expect_axes "$shared/corpus/cuco_static_multimap.csv" 216 \
        "Distribution Key NumInputs NumReps Occupancy Value"
}

test_null_axes_and_moved_sample_files() {
    need_shared
    expect_status 0 "$WARPMARK" compare "$shared"/corpus/lz4_run[12].json
    expect_text out "2 matched rows"
    "$WARPMARK_BUILD/tests/results/rewrite" "$shared/corpus/lz4_run1.json" a.json
    diff -r a.json-bin "$shared/corpus/lz4_run1.json-bin"
    diff -r a.json-freqs-bin "$shared/corpus/lz4_run1.json-freqs-bin"
}

test_a_layout_of_2021_is_named() {
    need_shared
    expect_refusal "unversioned JSON layouts of 2021" "$shared"/corpus/nvbench_2021-12_auto_throughput.json{,}
}

run_tests
