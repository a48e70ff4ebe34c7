#!/bin/bash
# --format summary
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

# summarise STATUS ARGUMENT...
summarise() {
    expect_status "$1" "$WARPMARK" compare --format summary "${@:2}"
    [ "$(wc -c <out)" -le 65536 ] || fail "the summary has $(wc -c <out) bytes"
}

# listed HEADING: the Status and Row cells of that table, on one line.
listed() {
    sed -n "/^### $1/,/^###/p" out | grep '^|' | tail -n +3 | cut -d'|' -f2,3 | tr '|' ' ' | xargs
}

# shellcheck disable=SC2016
rerun_command() {
    sed -n '/^```sh$/,/^```$/p' out | sed '1d;$d'
}

# record FILE WORD...
# shellcheck disable=SC2016
record() {
    jq -n --args '$ARGS.positional' -- "${@:2}" >words.json
    edit "$1" --slurpfile words words.json '.meta.argv = $words[0]'
}

test_a_ninefold_regression_leads_a_flood() {
    local row='bench6 T=I32 Elements=3333'
    flood
    summarise 0 ref.csv cmp.csv
    expect_equal "$(head -n 1 out)" \
        "**No FAIL, but SLOW in all 5001 rows.** Worst: $row, +800.00% (9.0x slower)"
    expect_equal "$(listed Worst | cut -d' ' -f1-4)" "SLOW $row"
    expect_text out 'Not listed here: 4991 more SLOW rows.'
    # Where the flood fails and that row is within a budget of its own, the headline names a FAIL.
    summarise 1 ref.csv cmp.csv --fail-above 5 --fail-above 900@Elements=3333
    expect_text <(head -n 1 out) "**FAIL in 5000 of 5001 rows.** Worst: bench0 T=I32 Elements=0,"
    expect_equal "$(listed Worst | cut -d' ' -f1-5)" "SLOW $row FAIL"
}

test_it_counts_what_it_leaves_out() {
    flood
    summarise 0 ref.csv cmp.csv
    sed -n '/<details>/,/<\/details>/p' out >folded
    expect_equal "$(grep -m 1 '^# ' folded)" '# bench6'
    expect_text out "to fit a comment: $((5001 - $(grep -c SLOW folded))) of 5001 rows"
    expect_text out 'the worst 1000 of the 5001 suspect rows'
}

test_rows_are_listed_worst_first() {
    result ref.json {same,slow,slower,fast,faster,broken,gone}' 100 0.01' 'vague 100 inf'
    result cmp.json 'same 100 0.01' 'slow 105 0.01' 'slower 150 0.01' 'fast 90 0.01' \
        'faster 20 0.01' 'broken error 0' 'vague 101 inf'
    summarise 1 ref.json cmp.json --fail-above 10
    expect_text <(head -n 1 out) \
        '**FAIL in 3 of 8 rows (1 missing or skipped).** Worst: broken, the candidate failed'
    expect_equal "$(listed Worst)" 'FAIL broken FAIL gone FAIL slower SLOW slow'
    expect_equal "$(listed Undecided)" 'undecided vague'
    expect_equal "$(listed Best)" 'FAST faster FAST fast'
    expect_text out '-80.00% (5.0x faster)'
    expect_equal "$(rerun_command)" '-b broken -b slower -b slow -b vague'
    expect_no_text out 'Left out'
    expect_text out '# same'
}

test_a_missing_row_is_named() {
    result ref.json 'a 100 0.01 N=1' 'a 100 0.01 N=2'
    result cmp.json 'a 100 0.01 N=1'
    summarise 1 ref.json cmp.json
    expect_text <(head -n 1 out) 'Worst: a N=2, the candidate lacks this row'
    expect_no_text out Rerun
}

test_a_clean_comparison_asks_for_nothing() {
    result ref.json 'a 100 0.01 N=1' 'a 100 0.01 N=2'
    result cmp.json 'a 100.1 0.01 N=1' 'a 99.9 0.01 N=2'
    summarise 0 ref.json cmp.json
    expect_equal "$(head -n 1 out)" '**No change in all 2 rows.**'
    expect_no_text out '###'
    expect_no_text out Rerun
}

test_differences_and_crossovers_are_named() {
    result ref.json 'a 10 0.01 At=0' 'a 30 0.01 At=1'
    result cmp.json 'a 20 0.01 At=0' 'a 20 0.01 At=1'
    edit cmp.json '.devices[0].name = "Other GPU"'
    summarise 0 ref.json cmp.json --ignore-devices --crossover At
    expect_text out '- Different device model: Example GPU vs. Other GPU'
    expect_text out 'about 0.5 (0 to 1)'
}

test_huge_names_fit() {
    local name
    name=$(printf '\001é|%.0s' {1..500})
    result ref.json "$name"{1..40}' 100 0.01'
    result cmp.json "$name"{1..40}' 200 0.01'
    summarise 0 ref.json cmp.json
    expect_text out '**No FAIL, but SLOW in all 40 rows.**'
    expect_text out '</details>'
    iconv -f UTF-8 -t UTF-8 out >/dev/null
}

test_names_stay_text_when_rendered() {
    need_command cmark-gfm
    result ref.json "$AWKWARD 100 0.01 K=</details>"
    result cmp.json "$AWKWARD 200 0.01 K=</details>"
    summarise 0 ref.json cmp.json
    cmark-gfm --unsafe -e table out >rendered
    expect_equal "$(grep -c '</details>' rendered)" 1
    expect_no_text rendered '<img'
    expect_no_text rendered '<em>'
    expect_text rendered '&lt;img/src=x/onerror=console.error(1)&gt;&quot;|*b*'
}

test_the_rerun_command_passes_names_as_words() {
    mkdir 'a=b c'
    printf '#!/bin/sh\nprintf "%%s\\n" "$@"\n' >'a=b c/bench'
    chmod +x 'a=b c/bench'
    result ref.json "$AWKWARD 100 0.01 K="{x,'y,z',"';ls"}
    result cmp.json "$AWKWARD 200 0.01 K="{x,'y,z',"';ls"}
    record cmp.json 'a=b c/bench' --json=cmp.json -qb old -aK=1 --csv x.csv --timeout 1 -q
    summarise 0 ref.json cmp.json
    sh -c "$(rerun_command)" >words
    diff words <(printf '%s\n' --timeout 1 -b "$AWKWARD" -a 'K=[x,;ls]' -b "$AWKWARD" -a K=y,z)
    [ ! -e made ] || fail "a name was run"
}

test_the_rerun_command_measures_only_the_suspect_rows() {
    "$WARPMARK" run -q -b 'host.bench.equal.*' -a 'T=[I8,F32]' -a 'Elements[pow2]=[8,10]' \
        -a 'CommonPrefixRatio=[1,0.5]' --target-samples 10 --json ref.json
    jq '(.benchmarks[] | select(.name | contains(".count.")).states[]
         | select(.name | test("I8.*=0.5|F32.*2.10.*=1")).summaries[]
         | select(.tag | endswith("cpu/mean")).data[0].value) = "1"' ref.json >cmp.json
    cp ref.json kept.json
    summarise 0 ref.json cmp.json
    sh -c "$(rerun_command) --json again.json"
    cmp ref.json kept.json
    jq -r '.benchmarks[] | .name + " " + .states[].name' again.json >rows
    diff rows <(printf 'host.bench.equal.count.base T{ct}=%s\n' \
        'I8 Elements=2^'{8,10}' CommonPrefixRatio=0.5' 'F32 Elements=2^10 CommonPrefixRatio=1')
}

test_a_rerun_of_ab_fails_again() {
    expect_status 1 "$WARPMARK" ab host.bench.equal.{short_circuit,count}.base -a T=I32 \
        -a 'Elements[pow2]=[20]' -a 'CommonPrefixRatio=[0,1]' --min-effect 2000 --resolution 2000 \
        --fail-above 2000 --fail-above 9000@CommonPrefixRatio=1 --json ab.json --format summary
    expect_text out '**FAIL in 1 of 2 rows.**'
    expect_text out Interval
    expect_status 1 sh -c "$(rerun_command)"
    expect_text out '0 SAME, 0 FAST, 0 SLOW, 0 undecided, 1 FAIL'
}

run_tests
