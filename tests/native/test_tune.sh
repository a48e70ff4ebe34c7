#!/bin/bash
# `warpmark tune` from end to end, on the host module in tunable.c.
# shellcheck source=tests/lib.sh
. "$WARPMARK_SOURCE/tests/lib.sh"

module=$WARPMARK_BUILD/tests/native/tunable.so
table=tuned/tunable.inc
heading='/* warpmark tune, format 1: sm, type, max_elements, {Method, Passes} */'

# write_table LINE...
write_table() {
    mkdir tuned
    printf '%s\n' "$heading" "$@" >"$table"
}

# expect_table LINE...
expect_table() {
    expect_equal "$(cat "$table")" "$(printf '%s\n' "$heading" "$@")"
}

test_each_size_gets_its_fastest_right_setting_and_the_build_uses_it() {
    expect_status 0 "$WARPMARK" tune "$module"
    expect_table '{WM_HOST_SM, WM_I16, 1024, {5, 1}},' '{WM_HOST_SM, WM_I16, UINT64_MAX, {6, 1}},'
    expect_equal "$(grep -cE '\| +14 \| +[0-9]+ \| +6 \|.*changed' out)" 2
    expect_text out "Method=2"

    cc -shared -fPIC -I"$WARPMARK_SOURCE/harness/include" -DTABLE="\"$PWD/$table\"" \
        "$WARPMARK_SOURCE/tests/native/tunable.c" -o rebuilt.so
    expect_status 0 "$WARPMARK" run rebuilt.so -a Shape=0 -a 'Elements=[1024,1025]' --csv rows.csv
    expect_equal "$(awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "MethodUsed") c = i }
        NR > 1 { printf "%d ", $c }' rows.csv)" "5 6 "
}

test_a_gain_that_costs_another_row_is_not_taken() {
    expect_status 0 "$WARPMARK" tune "$module" -a 'Method=[1,7]' -a Passes=2
    expect_table
    expect_status 0 "$WARPMARK" tune "$module" -a 'Method=[1,7]' -a Passes=2 -a Shape=0
    expect_table '{WM_HOST_SM, WM_I16, UINT64_MAX, {7, 2}},'
}

test_other_sizes_types_and_architectures_keep_their_settings() {
    write_table '{WM_HOST_SM, WM_I8, 7, {3, 3}},' '{90, WM_I16, UINT64_MAX, {4, 4}},'
    expect_status 0 "$WARPMARK" tune "$module" -a 'Elements[pow2]=12' -a Method=6 -a Passes=1 -q
    expect_table '{WM_HOST_SM, WM_I8, 7, {3, 3}},' '{WM_HOST_SM, WM_I16, 1024, {1, 2}},' \
        '{WM_HOST_SM, WM_I16, UINT64_MAX, {6, 1}},' '{90, WM_I16, UINT64_MAX, {4, 4}},'
    expect_equal "$(cat out)" ""
}

test_a_wrong_setting_in_the_table_is_replaced_even_by_a_slower_one() {
    write_table '{WM_HOST_SM, WM_I16, UINT64_MAX, {3, 1}},'
    expect_status 0 "$WARPMARK" tune "$module" -a 'Method=[1,2]' -a Passes=1
    expect_table '{WM_HOST_SM, WM_I16, UINT64_MAX, {1, 1}},'
}

test_it_fails_where_no_setting_is_right() {
    write_table '{WM_HOST_SM, WM_I16, UINT64_MAX, {2, 1}},'
    expect_status 1 "$WARPMARK" tune "$module" -a 'Method=[3,4]' -a Passes=1
    expect_text out FAIL
    expect_text err "no setting is right"
}

test_a_table_that_it_cannot_read_is_left_alone() {
    write_table '/* a note */'
    expect_status 2 "$WARPMARK" tune "$module"
    expect_text err "$table: line 2"
    expect_table '/* a note */'
}

test_bad_requests_are_refused_before_measuring() {
    expect_status 2 "$WARPMARK" tune -b 'host.bench.equal.*'
    expect_text err "no selected benchmark has a tuning axis"
    touch file
    expect_status 2 "$WARPMARK" tune "$module" --tables file/below
    expect_text err file/below
}

run_tests
