#!/bin/bash
# Stores of version 1. Release 0.2.0 wrote version_1.db.gz, through fill_store.
# shellcheck source=tests/history/lib.sh
source "$WARPMARK_SOURCE/tests/history/lib.sh"

TABLES='SELECT * FROM runs, rows, metrics, setups, points WHERE runs.id = run_id AND rows.id = row_id AND
    metrics.id = metric_id AND setups.id = setup_id AND length(gpu) ORDER BY run_id, row_id'

# Main steps at its fifth commit, a side branch is slower, and the tag `stable` has moved. The other
# commits come from a tracker that has a falling rate, and two benchmarks of one name.
fill_store() {
    new_repository
    record 100 101 102 103
    git tag stable
    add stable 'a 103 0.001 N=1'
    git checkout -q -b side
    record 500 501 502
    git checkout -q main
    record 200 201 202
    git tag -f stable >log
    add stable 'a 202 0.001 N=1'
    jq -n '{entries: {suite: [range(8) as $i | ($i / 4 | floor) as $step |
        {commit: {id: "c\($i)"}, date: (1710000000000 + 1000 * $i), benches: [
         {name: "rate", unit: "ops/ms", value: (100 - 30 * $step)},
         {name: "twice", unit: "ns", value: 9000}, {name: "twice", unit: "ns", value: (20 + 40 * $step)}]}]}}' \
        >data.json
    expect_status 0 "$WARPMARK" history add store data.json
}

# The repository and the files are made again, and the store is the old release's.
use_old_store() {
    fill_store
    gzip -dc "$WARPMARK_SOURCE/tests/history/version_1.db.gz" >store
    expect_equal "$(query 'PRAGMA user_version')" 1
}

expect_only_main() {
    expect_equal "$(steps '[.findings[] | .steps[] | [.benchmark, .row, .worse, (100 * .change | round)]] | sort')" \
        '[["a","N=1",true,98],["suite/rate","",true,-30],["suite/twice","#2",true,200]]'
}

test_reading_follows_git_and_leaves_the_file_alone() {
    use_old_store
    cp store before
    expect_only_main
    rm -rf .git
    expect_equal "$(steps .commits)" 18
    result new.json 'a 404 0.001 N=1'
    expect_status 1 "$WARPMARK" compare store new.json --at stable --fail-above 5
    expect_text out '100.00% slower'
    cmp store before
}

test_adding_upgrades_it_and_keeps_every_point() {
    use_old_store
    local points values='SELECT commit_name, benchmark, value FROM history ORDER BY 1, 2, 3'
    points=$(query "$TABLES" && query "$values")
    expect_status 0 "$WARPMARK" history add store data.json
    expect_text out 'it had 8 already'
    expect_equal "$(query 'PRAGMA user_version') $(query 'PRAGMA integrity_check')" '2 ok'
    expect_equal "$(query "$TABLES" && query "$values")" "$points"
    rm -rf .git
    expect_only_main
    edit data.json '.entries.suite[7].date += 1'
    expect_status 0 "$WARPMARK" history add store data.json
    expect_equal "$(steps .series)" 4
}

run_tests
