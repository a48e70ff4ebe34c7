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
    git init -q
    for tag in v1 v2; do
        git -c user.name=test -c user.email=test@example.invalid commit -q --allow-empty -m $tag
        git tag $tag
    done
    expect_status 0 "$WARPMARK" history add store run-z.json --commit v2 --date 2026-01-01
    expect_status 0 "$WARPMARK" history add store run-z.json --commit v1 --date 2026-02-01
    expect_status 0 "$WARPMARK" history add store run-z.json --commit HEAD
    expect_equal "$(query "$ORDER")" 'v1 v2'
}

test_other_trackers_histories() {
    echo 'window.BENCHMARK_DATA = {"entries": {"Suite": [{"commit": {"id": "abc"},
        "date": 1700000000000, "tool": "customBiggerIsBetter", "benches": [
        {"name": "fill", "value": 2, "unit": "ms/iter"},
        {"name": "draw", "value": 60, "unit": "frames"}]}]}};' >data.js
    printf 'commit,benchmark,value,unit,message\nd,sort,5,us,Tune it\n' >series.csv
    expect_status 0 "$WARPMARK" history add store data.js series.csv
    printf 'e,sort,6,us\n' >>series.csv
    expect_status 0 "$WARPMARK" history add store data.js series.csv
    expect_equal "$(query 'SELECT commit_name, benchmark, round(value, 9) FROM history ORDER BY 1, 2')" \
        'abc|draw|60.0 abc|fill|0.002 d|sort|5e-06 e|sort|6e-06'
    expect_equal "$(query 'SELECT name FROM metrics WHERE higher_is_better')" frames
    expect_equal "$(steps .series)" 3
    printf 'f,sort,fast,us\n' >>series.csv
    expect_status 2 "$WARPMARK" history add store series.csv
    expect_text err "series.csv: line 4: value is 'fast'"
}

run_tests
