#!/bin/bash
# Benchmarks that are renamed, removed or given an axis, and the policy lines that deal with them.
# shellcheck source=tests/compare/lib.sh
source "$WARPMARK_SOURCE/tests/compare/lib.sh"
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

# take_advice FILE: adds the lines that the file gives to the policy.
take_advice() {
    grep -E '^(pair|accept) ' "$1" >>policy
}

test_the_advised_lines_judge_the_rows_and_do_no_harm_once_merged() {
    result ref.json 'sort_old 100 0.01 N=1' 'scan 100 0.01 N=1' 'gone 100 0.01 M=1' 'a 100 0.01'
    result cmp.json 'other 100 0.01 N=1' 'sort_new 300 0.01 N=1' 'a 100 0.01' \
        'scan 100 0.01 N=1 Mode=plain' 'scan 500 0.01 N=1 Mode=stable'
    echo 'fail-above 5' >policy
    for format in summary html json junit markdown; do
        report 1 $format ref.json cmp.json --config policy
        expect_text out 'pair sort_old=sort_new'
        expect_text out 'pair scan=scan@Mode=plain'
        expect_text out 'accept missing@gone because'
    done
    take_advice out
    expect_verdicts 1 'FAIL SAME SAME' --config policy
    expect_text out '200.00% slower'
    expect_text out 'accepted in policy:4 because it was removed'
    expect_no_text out 'add them to the policy'

    cp cmp.json ref.json
    expect_verdicts 0 'SAME SAME SAME SAME SAME' --config policy
    expect_text out 'policy:2: no row of the reference has the old name'
    edit cmp.json 'del(.benchmarks[4])'
    expect_verdicts 1 'SAME FAIL SAME SAME SAME' --config policy
}

test_the_line_is_given_where_nothing_else_matches() {
    result ref.json 'a 100 0.01 N=1 Mode=x' 'a 500 0.01 N=1 Mode=y'
    result cmp.json 'a 100 0.01 N=1'
    expect_refusal 'pair a=a@Mode=x' ref.json cmp.json
    expect_verdicts 1 'SAME FAIL' --pair a=a@Mode=x
    expect_verdicts 0 SAME --pair a=a@Mode=x --accept 'missing@a@Mode=y because it is gone'
}

test_accepting_a_removal_accepts_nothing_else() {
    result ref.json 'a 100 0.01 N='{1,2,3}
    result cmp.json 'a 200 0.01 N=1' 'a error 0 N=2'
    expect_verdicts 1 'FAIL FAIL' --fail-above 5 --accept 'missing@a because N=3 is gone'
    expect_verdicts 1 'SLOW FAIL FAIL' --accept '500@a because it is slower'
}

test_a_pair_that_cannot_mean_what_it_says_is_refused() {
    result run.json 'old 100 0.01' 'new 300 0.01'
    edit run.json '.meta.argv = ["bin/suite"]'
    expect_refusal 'against itself' run.json --pair new=new
    expect_refusal 'against itself' run.json run.json --pair suite/new=new
    # A pair on the command line is meant for these very files.
    expect_refusal 'the reference has no such benchmark' run.json run.json --pair odl=new
    result ref.json 'base 100 0.01' 'base 100 0.01'
    result cmp.json 'new 100 0.01' 'new 300 0.01'
    for side in ref cmp; do
        edit $side.json '.warpmark.version = 1 | .benchmarks[0].warpmark.executable = "one" |
            .benchmarks[1].warpmark.executable = "two"'
    done
    expect_refusal 'could mean one/base or two/base' ref.json cmp.json --pair base=new
}

test_rows_that_ab_timed_together_are_compared_without_a_stored_pair() {
    ab_result ab.json '1 199 201 slow' '2 -1 1 same'
    edit ab.json '.benchmarks[0].name = "new" | .warpmark_reference.benchmarks[0].name = "old"'
    report 1 summary ab.json --fail-above 50 --allow-missing
    expect_text <(head -n 1 out) 'Worst: old vs. new N=1, +200.00%'
}

test_ab_stores_its_pairs_and_reruns_with_them() {
    local old=host.bench.work.old.base new=host.bench.work.new.base
    local quick=(--fail-above 100 --resolution 50)
    mkdir ref cmp
    spin_module ref/$old.so
    spin_module cmp/$new.so -DROUNDS=30
    expect_status 2 "$WARPMARK" ab ref cmp
    take_advice err
    expect_equal "$(cat policy)" "pair $old=$new"
    spin_module ref/host.bench.other.basic.base.so
    expect_status 1 "$WARPMARK" ab ref cmp --pair $old=$new --allow-missing "${quick[@]}" -q \
        --json ab.json
    report 1 summary ab.json --allow-missing --fail-above 100
    expect_text <(head -n 1 plain) "$old vs. $new"
    expect_status 1 bash -c "$(grep -A 1 '^```sh' out | tail -n 1)"
    expect_text out "$old vs. $new"
}

run_tests
