#!/bin/bash
# What every format says of kernels, commits, the rule and undecided rows.
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

PROSE=(markdown summary html junit)

# expect_once TEXT: in the file `plain`.
expect_once() {
    expect_text plain "$1"
    expect_equal "$(grep -oF -- "$1" plain | wc -l)" 1
}

test_every_format_says_which_rows_run_other_kernels() {
    ab_result ab.json '1 -1 1 same same' '2 -1 1 same other' '3 -9 -7 fast other' '4 -1 1 same same'
    for format in "${PROSE[@]}"; do
        report 0 "$format" ab.json --fail-above 5
        expect_once '2 rows run other kernels, and none is slower; 2 run the same.'
    done
    expect_equal "$(grep 'runs other kernels' out | grep -o 'N=.' | xargs)" 'N=2 N=3'
    report 0 markdown ab.json
    expect_equal "$(awk -F'|' '/ other +\|/ { print $2 }' out | xargs)" '2 3'
    cp out pasted.md
    expect_status 0 "$WARPMARK" compare pasted.md
    expect_equal "$(statuses out)" 'SAME SAME FAST SAME'
    report 0 summary ab.json
    expect_equal "$(sed -n '/Rows that run other/,/<.details>/p' out | grep -o 'N=.' | xargs)" 'N=2 N=3'
    report 0 html ab.json
    expect_text out 'data-pane="Rows that run other kernels"'
    report 0 csv ab.json
    expect_equal "$(grep ,other, out | cut -d, -f3 | xargs)" '2 3'
    report 0 json ab.json
    expect_equal "$(jq -c '[.summary.kernels, [.rows[].kernels]]' out)" \
        '[{"unknown":0,"same":2,"other":2},["same","other","other","same"]]'
}

test_none_is_slower_only_if_that_is_shown() {
    ab_result ab.json '1 2 4 slow other' '2 -9 9 undecided other' '3 -1 1 same other' '4 -1 1 same'
    report 0 summary ab.json
    expect_text out '3 rows run other kernels, and 1 is slower and 1 is undecided; 0 run the same;'
    expect_text out 'for 1 more, no kernels are recorded.'
    expect_text out '1 SLOW, 1 undecided, 2 SAME'
}

test_commits_the_rule_and_unchecked_rows_are_said_once() {
    ab_result ab.json '1 -1 1 same' '2 -1 1 same'
    for format in "${PROSE[@]}"; do
        report 0 "$format" ab.json --fail-above 5
        expect_once 'Ref is commit aaaaaaaaaaaa, and Cmp is commit bbbbbbbbbbbb with uncommitted'
        expect_once 'plus a tolerance of 1%.'
        expect_once 'SAME means an interval within 6% of zero.'
        expect_once 'Two processes of the same code differ by about 0.40 us here.'
        expect_once unchecked
    done
    report 0 summary ab.json --fail-above 5
    expect_equal "$(head -n 1 out)" '**No change beyond 6% in all 2 rows.**'
    report 0 csv ab.json
    expect_equal "$(grep -cE ',0.06,0.01,4e-07,a{40},b{40}-dirty' out)" 2
    report 0 json ab.json
    jq -e '.ref == {commit: ("a" * 40), uncommitted: false} and .cmp.uncommitted and
        .tolerance == 0.01 and .floor == 4e-7 and .rows[0].resolution == 0.06' out
}

test_an_undecided_row_is_never_shown_as_a_pass() {
    local rerun='warpmark ab old new -b a -a N=2 --fail-above 5'
    ab_result ab.json '1 2 4 slow' '2 -5 9 undecided' '3 -1 1 same'
    for format in "${PROSE[@]}" json; do
        report 2 "$format" ab.json --fail-above 5 --threshold-diff 10
        expect_text out 'a N=2'
        expect_text out "$rerun"
        expect_text err '1 row is undecided'
        [ "$format" = markdown ] || expect_text err "$rerun"
    done
    jq -e '(.summary | .passed == false and .open == 1) and [.rows[].open] == [true]' out
    report 2 csv ab.json --fail-above 5
    expect_equal "$(grep -w Yes out | cut -d, -f3)" 2
    report 2 summary ab.json --fail-above 5
    expect_equal "$(head -n 1 out)" '**Not passed: undecided in 1 of 3 rows.** Worst: a N=2, +2.00%'
    expect_text out "$rerun"
    report 2 junit ab.json --fail-above 5
    expect_text out 'tests="3" failures="0" errors="1"'

    report 0 junit ab.json --fail-above 5 --allow-undecided
    expect_text out 'errors="0" skipped="1"'
    expect_equal "$(cat err)" ''
    report 0 summary ab.json --fail-above 5 --allow-undecided
    expect_text <(head -n 1 out) 'No FAIL, but undecided in 1 of 3 rows'
}

test_a_fail_goes_before_an_undecided_row() {
    ab_result ab.json '1 7 9 slow' '2 -5 45 undecided'
    report 1 summary ab.json --fail-above 5
    expect_equal "$(head -n 1 out)" '**FAIL in 1 of 2 rows, and undecided in 1.** Worst: a N=1, +8.00%'
}

test_no_change_is_never_said_over_rows_that_were_not_compared() {
    result ref.json 'a 100 0.01' 'old 100 0.01' 'b skip 0'
    result cmp.json 'a 100 0.01' 'new 300 0.01' 'b skip 0'
    report 0 summary ref.json cmp.json --allow-missing
    expect_equal "$(head -n 1 out)" '**SAME in 1 row; 3 more were not compared.**'
    report 0 html ref.json cmp.json --allow-missing
    expect_no_text out 'No change'
}

test_an_unknown_noise_is_left_blank() {
    result ref.json 'a 100 inf' 'b 100 inf'
    result cmp.json 'a 101 inf' 'b 101 0.05'
    for format in markdown summary csv html; do
        report 0 $format ref.json cmp.json
        ! grep -w inf out || fail "$format prints inf"
    done
    expect_status 0 "$WARPMARK" report --format csv ref.json
    expect_no_text out inf
    "$WARPMARK" compare ref.json cmp.json >pasted.md
    expect_status 0 "$WARPMARK" compare pasted.md
    expect_equal "$(statuses out)" '???? SAME'
}

run_tests
