#!/bin/bash
# Other trackers' histories.
# shellcheck source=tests/history/lib.sh disable=SC2016
source "$WARPMARK_SOURCE/tests/history/lib.sh"

VALUES='SELECT commit_name, benchmark, round(value, 9) FROM history ORDER BY position, benchmark'

# action_data BENCHES [TOOL]: eight entries, where $i counts them and $step is 1 from the fifth on.
# They were measured newest first.
action_data() {
    jq -n --arg tool "${2:-go}" '{entries: {($tool): [range(7; -1; -1) as $i | ($i / 4 | floor) as $step |
        {commit: {id: "c\($i)", timestamp: "2024-01-1\($i)T09:00:00+02:00", message: "Title\n\nBody"},
         date: (1710000000000 - 86400000 * $i), tool: $tool, benches: ('"$1"')}]}}' |
        sed '1s/^/window.BENCHMARK_DATA = /' >data.js
    expect_status 0 "$WARPMARK" history add store data.js
}

# expect_values VALUES LINE...: of a store that has only these lines.
expect_values() {
    rm -f store
    printf '%s\n' "${@:2}" >series.csv
    expect_status 0 "$WARPMARK" history add store series.csv
    expect_equal "$(query "$VALUES")" "$1"
}

test_entries_are_ordered_by_their_commits_times() {
    action_data '[{name: "sum", value: (100 + 30 * $step + $i / 10), unit: "ns/iter"}]'
    expect_equal "$(steps '[.findings[] | .commit, .date, .subject, .steps[].worse]')" \
        '["c4","2024-01-14T07:00:00Z","Title",true]'
}

test_rates_are_better_when_higher() {
    action_data '[("iter/sec", "ops/sec", "ops/ms", "ops/us", "MB/s", "it/s", "req/min", "fps", "QPS",
        "Gbps", "kHz", "Mpps", "ops s^-1", "B/cycle", "cycles/B",
        "items_per_second", "ns/op", "B/op", "allocs/op", "steps", "bytes/sample") |
        {name: ., unit: ., value: (100 + 30 * $step + $i / 10)}]'
    expect_equal "$(steps '.findings[].steps | [length, map(select(.worse).benchmark[3:])] | .[1] |= sort')" \
        '[21,["B/op","allocs/op","bytes/sample","cycles/B","ns/op","steps"]]'
    rm store
    seq 0 7 | awk 'BEGIN { print "run,latency,throughput" } { v = 100 + 30 * ($1 > 3); print $1 "," v "," v }' >wide.csv
    expect_status 0 "$WARPMARK" history add store wide.csv
    expect_equal "$(steps '[.findings[].steps[] | .benchmark, .worse]')" '["latency",true,"throughput",false]'
}

test_one_unit_may_have_both_directions() {
    local tool
    for tool in customSmallerIsBetter customBiggerIsBetter; do
        action_data '[{name: "a", value: (100 + 30 * $step), unit: "points"}]' $tool
    done
    expect_equal "$(steps '[.findings[].steps[].worse]')" '[true,false]'
}

test_a_gap_costs_its_point_and_benchmarks_of_one_name_stay_two() {
    action_data '[{name: "a", unit: "ns", value: [null, "NaN", "bare", 9000, 9000, "9000", 9000, 9000][$i]},
        {name: "a", unit: "ns", value: (20 + 40 * $step)}]'
    rm store
    sed -i 's/"bare"/NaN/' data.js
    expect_status 0 "$WARPMARK" history add store data.js
    expect_text err 'left out 3 values with no number'
    expect_equal "$(steps '[.series, (.findings[].steps[] | .row, (.change | round))]')" '[2,"#2",2]'
    expect_values 'a|x|1.0 a|x #2|9.0 b|x #2|8.0' commit,x,x a,1,9 b,n/a,8
    expect_values 'a|x|1.0 b|x|2.0 c3|x|3.0' commit,date,x a,2025-01-01,1 b,,2 c3,,3
    expect_values 'a|x|1.0 a|x #2|9.0' commit,benchmark,value a,x,1 a,x,9
}

test_a_file_that_has_grown_adds_its_new_lines() {
    expect_values 'd|sort|5e-06' commit,benchmark,value,unit d,sort,5,us
    echo e,sort,6,us >>series.csv
    expect_status 0 "$WARPMARK" history add store series.csv
    expect_equal "$(query "$VALUES")" 'd|sort|5e-06 e|sort|6e-06'
}

test_columns_of_text_are_remarks() {
    expect_values 'a|x|1.0 b|x|2.0 c|x|3.0' commit,message,host,x a,2024,1a,1 'b,3 fixes,2b,2' c,Tidy,3c,3
    expect_text err 'are no series: host'
    expect_equal "$(query 'SELECT subject FROM commits')" '2024 3 fixes Tidy'
}

test_dates_order_the_lines() {
    local wanted='old|x|1.0 new|x|2.0'
    expect_values "$wanted" time,commit,x '2025.03.01 4:30:00 +0100,new,2' '2025.03.01 5:00:00 +0200,old,1'
    expect_values "$wanted" timestamp,commit,x 1700000001,new,2 1700000000,old,1
    expect_values "$wanted" date,commit,x 01/02/2025,new,2 13/01/2025,old,1
    expect_values "$wanted" date,commit,x '1/13/2025 1:00 PM,new,2' '1/13/2025 11:00 AM,old,1'
    printf '%s\n' date,x 01/02/2025,1 >series.csv
    expect_status 2 "$WARPMARK" history add store series.csv
    expect_text err "series.csv: line 2: '01/02/2025' is no date, or could be two"
}

test_a_spreadsheets_numbers() {
    expect_values 'a|x|1.5 b|x|1234.25' 'My title;' ';' 'Commit;x' 'a;1,5' 'b;1.234,25'
    expect_values 'a|x|1234.5 b|x|2000.0' 'commit;x' $'a;1\xc2\xa0234,5' "b;2'000"
    expect_values 'a|x|0.002' commit,x,unit a,2,Msec
    expect_values 'a|x|1.5 b|x|2.0' commit,x 'a,"1,5"' b,2
    expect_values 'a|x|1234.0 b|x|999.0' commit,x 'a,"1,234"' b,999
    expect_values 'a|x|1.234 b|x|2.0' 'commit;x' 'a;1,234' 'b;2'
    expect_values 'a|x|0.0009 a|y|3.0 b|x|0.0015 b|y|4.0' 'commit;x;y' 'a;900 µs;3 GB/s' 'b;1,5ms;4 GB/s'
    printf '%s\n' commit,date,x a,2025-01-01,1 Summe,,1 >series.csv
    expect_status 2 "$WARPMARK" history add store series.csv
    expect_text err "line 3: 'Summe' looks like a total"
    printf '%s\n' 'commit;x' 'a;1.001' 'b;999' >series.csv
    expect_status 2 "$WARPMARK" history add store series.csv
    expect_text err "line 2: x is '1.001', which may be a fraction or thousands"
}

run_tests
