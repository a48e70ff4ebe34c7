#!/bin/bash
# warpmark report
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

# sheet FILE DEVICE ROW...: a row is "ALGORITHM FAMILY.VARIANT TYPE ELEMENTS MICROSECONDS BYTES", on
# a GPU whose peak is 1,000 bytes a microsecond.
sheet() {
    printf '%s\n' "${@:3}" | awk -v device="$2" '
        BEGIN { print "Benchmark,Device,Device Name,T,Elements,Skipped,GPU Time (sec),Noise," \
                      "GlobalMem BW (bytes/sec),BWUtil" }
        { split($2, name, ".")
          printf "%s.bench.%s.%s.base,0,%s,%s,%s,No,%ge-6,0.01,%.17g,%.17g\n",
              name[1], $1, name[2], device, $3, $4, $5, $6 / $5 * 1e6, $6 / $5 / 1000 }' >"$1"
}

# expect_lines LINE...: the tables and headings, without their padding.
expect_lines() {
    diff <(grep '^[|#]' out | grep -v '^|--' | tr -s ' ') <(printf '%s\n' "$@")
}

test_implementations_stand_side_by_side() {
    sheet one.csv GPU 'find cub.basic I8 1 10 5000' 'find cub.basic I8 2 20 5000' \
        'zip cub.basic I8 1 8 2000'
    sheet two.csv GPU 'find thrust.basic I8 2 50 5000' 'zip cub.basic I8 1 4 2000'
    expect_status 0 "$WARPMARK" report one.csv two.csv
    expect_lines '# find' '| T | Elements | cub.basic | thrust.basic |' \
        '| I8 | 1 | 10.000 us (50.0%) | |' '| I8 | 2 | 20.000 us (25.0%) | 50.000 us (10.0%) |' \
        '# zip' '| T | Elements | cub.basic (one.csv) | cub.basic (two.csv) |' \
        '| I8 | 1 | 8.000 us (25.0%) | 4.000 us (50.0%) |'
}

test_rows_are_set_against_the_ceiling_of_their_bytes() {
    local ceilings=('ceiling native.read I8 1 4 1000' 'ceiling native.read I8 3 8 3000'
        'ceiling native.read F32 1 5 1000' 'ceiling native.copy I8 1 7 1000')
    sheet rows.csv GPU 'find cub.basic '{'I8 1 10 1000','F32 1 10 1000','I8 2 10 2000','I8 9 10 9000'} \
        'sort cub.basic I8 1 10 1000'
    sheet ceiling.csv GPU "${ceilings[@]}"
    expect_status 0 "$WARPMARK" report rows.csv ceiling.csv -b 'cub.*'
    expect_lines '# find' '| T | Elements | cub.basic |' '| I8 | 1 | 10.000 us (10.0% / 40.0%) |' \
        '| F32 | 1 | 10.000 us (10.0% / 50.0%) |' '| I8 | 2 | 10.000 us (20.0% / 60.0%) |' \
        '| I8 | 9 | 10.000 us (90.0%) |' \
        '# sort' '| T | Elements | cub.basic |' '| I8 | 1 | 10.000 us (10.0% / 70.0%) |'
    sheet ceiling.csv 'Other GPU' "${ceilings[@]}"
    expect_status 0 "$WARPMARK" report rows.csv ceiling.csv
    expect_no_text out '% / '
}

test_csv_holds_numbers_and_no_formulas() {
    result r.json '=cmd() 500000 0.25 N=1' '=cmd() skip 0 N=2'
    expect_status 0 "$WARPMARK" report r.json --format csv
    expect_text out "Algorithm,N,'=cmd() Time (sec),'=cmd() Noise,"
    diff <(tail -n +2 out) <(printf '%s\n' "'=cmd(),1,0.5,0.25,,,," "'=cmd(),2,,,,,,skipped: not today")
}

test_faults_show_with_their_reasons() {
    result r.json 'a|b 10 0.01 N=1' 'a|b error 0 N=2' 'a|b 30 0.01 N=1' 'a|b 40 0.01 P=1'
    expect_status 0 "$WARPMARK" report r.json
    expect_lines '# a\|b by N' '| N | a\|b |' '| 1 | 10.000 us |' '| 2 | error |' '| 1 | 30.000 us |' \
        '# a\|b by P' '| P | a\|b |' '| 1 | 40.000 us |'
    grep -q '^- a\\|b, N=2: .*a fault' out || fail "no reason in $(cat out)"
}

test_a_file_with_two_sides_shows_both() {
    result ref.json 'a 10 0.01 N=1'
    result cmp.json 'a 20 0.01 N=1'
    "$WARPMARK" compare ref.json cmp.json >t.md
    expect_status 0 "$WARPMARK" report t.md
    expect_lines '# a' '| N | a (Ref in t.md) | a (Cmp in t.md) |' '| 1 | 10.000 us | 20.000 us |'
}

test_bad_input_is_refused() {
    result r.json 'a 10 0.01 N=1'
    expect_status 2 "$WARPMARK" report
    expect_text err 'expected a result file'
    expect_status 2 "$WARPMARK" report r.json absent.json
    expect_text err absent.json
    expect_status 2 "$WARPMARK" report r.json -b b
    expect_text err 'matches no benchmark; there are a'
    expect_status 2 "$WARPMARK" report r.json -a N=2
    expect_text err 'no row has 2'
    expect_status 2 "$WARPMARK" report r.json --format pdf
    expect_text err 'markdown, csv, html'
}

test_an_axis_can_hold_the_implementations() {
    result run.json 'add 10 0.01 size=1 provider=triton' 'add 20 0.01 size=1 provider=torch' \
        'add 30 0.01 size=2 provider=torch'
    expect_status 0 "$WARPMARK" report run.json --by provider
    expect_equal "$(grep '^| ' out | tr -d ' ' | xargs)" \
        '|size|triton|torch| |1|10.000us|20.000us| |2||30.000us|'
    expect_status 2 "$WARPMARK" report run.json --by providr
    expect_text err 'no row has such an axis'
}

run_tests
