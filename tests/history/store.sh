#!/bin/bash
# warpmark history add
# shellcheck source=tests/history/lib.sh
source "$WARPMARK_SOURCE/tests/history/lib.sh"

ORDER='SELECT ifnull(tag, name) FROM commits ORDER BY position'

test_the_same_run_is_added_once() {
    add one 'a 10 0.01 N=1' 'a 20 0.01 N=2' 'a skip 0 N=3'
    gzip -c run-one.json >copy.json.gz
    expect_status 0 "$WARPMARK" history add store copy.json.gz --commit one
    expect_text out 'it had 1 already'
    expect_equal "$(query 'SELECT label, value FROM history')" 'N=1|1e-05 N=2|2e-05'
}

test_every_format_and_a_folder() {
    mkdir folder
    cp "$WARPMARK_SOURCE"/tests/results/fixtures/{google.json,nvbench.csv} folder
    expect_status 0 "$WARPMARK" history add store folder --commit one \
        "$WARPMARK_SOURCE"/tests/results/fixtures/{pasted.md,version_1.json}
    expect_equal "$(query 'SELECT count(DISTINCT run_id) FROM points')" 4
}

test_one_bad_file_adds_nothing() {
    add one 'a 10 0.01'
    echo '{"benchmarks": [' >cut.json
    result skipped.json 'a skip 0'
    for bad in cut.json skipped.json absent.json; do
        expect_status 2 "$WARPMARK" history add store run-one.json "$bad" --commit two
        expect_text err "$bad"
    done
    expect_status 2 "$WARPMARK" history add store run-one.json
    expect_text err 'run-one.json: it does not name its commit'
    expect_status 2 "$WARPMARK" history add store run-one.json --commit two --date yesterday
    expect_equal "$(query "$ORDER")" one
}

test_other_files_and_newer_stores_are_left_untouched() {
    add one 'a 10 0.01'
    query 'PRAGMA user_version = 99'
    query 'CREATE TABLE mine(x)' other.db
    cp run-one.json text
    for file in store other.db text; do
        cp "$file" before
        expect_status 2 "$WARPMARK" history add "$file" run-one.json --commit two
        expect_text err "$file: "
        expect_status 2 "$WARPMARK" history steps "$file"
        cmp "$file" before
    done
    expect_status 2 "$WARPMARK" history steps absent
    [ ! -e absent ] || fail "reading made a store"
}

test_jobs_at_once() {
    result run.json 'a 10 0.01'
    for job in 1 2 3 4 1 2 3 4; do
        "$WARPMARK" history add store run.json --commit "c$job" >>log 2>&1 &
    done
    wait
    expect_no_text log warpmark:
    expect_equal "$(query 'SELECT count(*) FROM history')" 4
}

test_a_full_disk_and_a_kill_lose_nothing() {
    flood
    expect_status 0 "$WARPMARK" history add store ref.csv --commit one
    (
        ulimit -f $(($(stat -c %s store) / 1024 + 16))
        expect_status 2 "$WARPMARK" history add store cmp.csv --commit two
    )
    mkfifo stalls.csv
    "$WARPMARK" history add store cmp.csv stalls.csv --commit two &
    poll 100 0.05 test -e store-journal
    kill -9 $!
    wait || true
    expect_equal "$(steps .commits)" 1
    expect_status 0 "$WARPMARK" history add store cmp.csv --commit two
    expect_equal "$(query 'PRAGMA integrity_check') $(query 'SELECT count(*) FROM points')" 'ok 10002'
}

test_order_follows_git_then_dates_then_adding() {
    add z 'a 10 0.01'
    add y 'a 10 0.01'
    expect_equal "$(query "$ORDER")" 'z y'
    rm store
    expect_status 0 "$WARPMARK" history add store run-z.json --commit late --date 2026-02-01
    expect_status 0 "$WARPMARK" history add store run-z.json --commit early --date 2026-01-01T10:00Z
    expect_equal "$(query "$ORDER")" 'early late'
    rm store
    new_repository
    for tag in v1 v2; do
        commit $tag
        git tag $tag
    done
    expect_status 0 "$WARPMARK" history add store run-z.json --commit v2 --date 2026-01-01
    expect_status 0 "$WARPMARK" history add store run-z.json --commit v1 --date 2026-02-01
    expect_status 0 "$WARPMARK" history add store run-z.json --commit HEAD
    expect_equal "$(query "$ORDER")" 'v1 v2'
}

test_a_result_names_its_commit_unless_the_code_was_uncommitted() {
    result run.json 'a 10 0.01'
    edit run.json '.warpmark = {version: 1, commit: "abc"}'
    expect_status 0 "$WARPMARK" history add store run.json
    edit run.json '.warpmark += {commit: "def", uncommitted: true}'
    expect_status 2 "$WARPMARK" history add store run.json
    expect_text err 'give --commit def'
    expect_equal "$(query "$ORDER")" abc
}

test_a_reader_that_stalls_holds_up_no_writer() {
    flood
    expect_status 0 "$WARPMARK" history add store ref.csv --commit one
    mkfifo pager
    "$WARPMARK" history steps store --format html >pager &
    exec 3<pager
    read -r -u 3
    expect_status 0 timeout 30 "$WARPMARK" history add store cmp.csv --commit two
    kill -0 $! || fail "the page was too short to stall the reader"
    cat <&3 >page.html
    wait
}

run_tests
