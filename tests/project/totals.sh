#!/bin/bash
# The last line of scripts/test.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# expect_totals STATUS LINE RESULT OUTPUT
expect_totals() {
    printf '{"name": "program", "result": "%s", "stdout": "%s"}\n' "$3" "$4" >log.json
    expect_status "$1" python3 "$WARPMARK_SOURCE/scripts/totals.py" log.json
    expect_equal "$(tail -n 1 out)" "$2"
}

test_cases_are_counted_singly_and_skips_are_named() {
    expect_totals 1 "2 passed, 1 failed, 1 skipped" FAIL \
        '1..4\nok 1 - a\nnot ok 2 - b\n# ok 9\nok 3 - c # SKIP no GPU\nok 4 - d\n'
    expect_text out "skipped: program: c # SKIP no GPU"
    expect_totals 0 "1 passed, 0 failed, 1 skipped" OK 'ok 1 - a\nnot ok 2 # SKIP b\n# ok - group\n'
}

test_a_program_without_cases_counts_once() {
    expect_totals 0 "1 passed, 0 failed, 0 skipped" OK ''
    expect_totals 0 "0 passed, 0 failed, 1 skipped" SKIP ''
}

test_a_program_that_dies_after_passing_cases_fails() {
    expect_totals 1 "1 passed, 1 failed, 0 skipped" TIMEOUT '1..2\nok 1 - a\n'
}

test_a_missing_log_fails() {
    expect_status 1 python3 "$WARPMARK_SOURCE/scripts/totals.py" absent.json
    expect_text out "0 passed, 1 failed"
}

run_tests
