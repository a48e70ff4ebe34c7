#!/bin/bash
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

write_awkward_pair() {
    local name=$'=a|<b>&"\e[31m'
    result ref.json "$name 0.00225 0 S="{@x,same,lost}
    result cmp.json "$name 0.0045 0 S=@x" "$name 0.00225 0 S="{same,new}
}

test_markdown() {
    write_awkward_pair
    expect_verdicts 1 "SLOW SAME FAIL"
    expect_text out '# =a\|\<b\>\&"\x1b\[31m'
    expect_text out "|   2.250 ns |       0.00% |   4.500 ns |       0.00% | 2.250 ns | 100.00% |"
    expect_no_text out $'\e'
}

test_colour_only_on_a_terminal() {
    need_command script
    write_awkward_pair
    NO_COLOR='' script -qc "${WARPMARK@Q} compare ref.json cmp.json" /dev/null >out </dev/null
    expect_text out $'\e[31mSLOW\e[0m'
    expect_no_text out $'"\e[31m'
    NO_COLOR=1 script -qc "${WARPMARK@Q} compare ref.json cmp.json" /dev/null >out </dev/null
    expect_no_text out $'\e'
}

test_json() {
    write_awkward_pair
    expect_status 1 "$WARPMARK" compare --format json ref.json cmp.json
    expect_equal "$(jq -r '.rows[0].benchmark' out)" $'=a|<b>&"\e[31m'
    expect_equal "$(jq -c '.rows | map([.axes.S, .diff, .status, .listed_as])' out)" \
        '[["@x",1,"SLOW",null],["same",0,"SAME",null],["new",null,null,"New"],["lost",null,"FAIL",null]]'
    expect_equal "$(jq -c '.summary | [.passed, .counts.FAIL, .matched]' out)" '[false,1,2]'
}

test_csv() {
    write_awkward_pair
    expect_status 1 "$WARPMARK" compare --format csv ref.json cmp.json
    expect_equal "$(sed -n 2p out)" \
        "\"'=a|<b>&\"\"\\x1b[31m\",[0] Example GPU,'@x,2.25e-09,0,4.5e-09,0,1,SLOW,,"
    expect_equal "$(wc -l <out)" 5
}

test_junit() {
    need_command xmllint
    write_awkward_pair
    expect_status 1 "$WARPMARK" compare --format junit --fail-above 5 ref.json cmp.json
    expect_equal "$(xmllint --xpath 'concat(/*/@tests, /*/@failures, count(//failure), count(//skipped))' out)" 4221
    expect_equal "$(xmllint --xpath 'string(//testcase/@classname)' out)" '=a|<b>&"\x1b[31m'
}

test_every_format_has_the_same_exit_status() {
    write_awkward_pair
    for format in markdown summary html json csv junit; do
        expect_status 1 "$WARPMARK" compare --format $format ref.json cmp.json
        expect_text out "the candidate lacks this row"
        expect_status 0 "$WARPMARK" compare --format $format --allow-missing ref.json cmp.json
    done
}

test_bandwidth_columns() {
    printf '%s\n' 'Benchmark,Skipped,GPU Time (sec),Noise,GlobalMem BW (bytes/sec),BWUtil' \
        b,No,0.001,0,1.5e12,0.75 | tee ref.json >cmp.json
    expect_verdicts 0 SAME --bandwidth
    expect_text out "| 1.500 TB/s |       75.00% |"
}

test_a_failed_write_is_no_pass() {
    result ref.json "b 100 0"
    local status=0
    "$WARPMARK" compare ref.json ref.json >/dev/full 2>err || status=$?
    expect_equal $status 2
}

run_tests
