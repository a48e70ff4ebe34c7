#!/bin/bash
# warpmark history steps
# shellcheck source=tests/history/lib.sh
source "$WARPMARK_SOURCE/tests/history/lib.sh"
# shellcheck source=tests/explain/lib.sh
source "$WARPMARK_SOURCE/tests/explain/lib.sh"

# Two rows of `a` step at c10, where the driver changes. The other row has a spike at c5.
make_history() {
    local run slow
    for run in $(seq 0 19); do
        slow=$((run >= 10))
        result run.json "a $((1000 + 200 * slow + run * 7 % 5)) 0.01 N=1" \
            "a $((500 + 50 * slow + run * 3 % 4)) 0.01 N=2" \
            "$AWKWARD $((run == 5 ? 3000 : 1000 + run * 3 % 7)) 0.01"
        edit run.json ".warpmark = {version: 1, driver: \"$((570 + 10 * slow))\"}"
        expect_status 0 "$WARPMARK" history add store run.json --commit "c$run"
    done
}

test_rows_that_step_together_are_one_finding() {
    make_history
    expect_equal "$(steps '[.findings[] | .commit, .also_new[], (.steps[] | .row, .since,
        (100 * .change | round), .low < .change and .change < .high)]')" \
        '["c10","driver 570 to 580","N=1","c9",20,true,"N=2","c9",10,true]'
    expect_equal "$(steps '[.findings[].steps[].row]' -b a -a N=2)" '["N=2"]'
    expect_equal "$(steps '[.findings[].steps[].row]' --min-effect 15)" '["N=1"]'
    expect_status 0 "$WARPMARK" history steps store
    expect_text out '## c10: 2 series worse'
    expect_status 2 "$WARPMARK" history steps store -b typo
    expect_status 2 "$WARPMARK" history steps store --metric typo
}

# noisy_history PLACE: 150 series with 3% of noise, each 5% slower from the run that awk's PLACE gives.
noisy_history() {
    awk 'function uniform() { return (seed = seed * 16807 % 2147483647) / 2147483647 }
        BEGIN {
            seed = 1
            print "run,benchmark,value"
            for (run = 0; run < 200; run++)
                for (row = 0; row < 150; row++)
                    printf "%d,%d,%f\n", run, row, (0.97 + 0.06 * uniform()) * (run >= '"$1"' ? 1.05 : 1)
        }' >series.csv
    expect_status 0 "$WARPMARK" history add store series.csv
}

test_other_series_place_uncertain_steps() {
    noisy_history 100
    expect_equal "$(steps '.findings | max_by(.steps | length) | [.position, (.steps | length > 145)]')" '[100,true]'
}

test_steps_that_lie_close_by_chance_keep_their_places() {
    noisy_history 'row + 25'
    expect_equal "$(steps '[.findings[] | .position - 25 - (.steps[].benchmark | tonumber) |
        select(fabs <= 1)] | length > 142')" true
}

test_a_finding_has_the_explanation() {
    result 0.json "a 54 0.01 N=1"
    result 1.json "a 84 0.01 N=1"
    with_work 0.json '[kernel("halve"; 50) + {code_hash: "a", instructions: 40}]'
    with_work 1.json '[kernel("halve"; 80) + {registers: 128, code_hash: "b", instructions: 64}]'
    for run in $(seq 0 7); do
        expect_status 0 "$WARPMARK" history add store $((run / 4)).json --commit "c$run"
    done
    steps '.findings[0].explanation' >why
    expect_text why 'halve 50.000 us to 80.000 us (100% of the difference)'
    expect_text why 'registers 16 to 128'
    expect_text why 'from 40 to 64 instructions'
}

test_the_page_in_a_browser() {
    make_history
    expect_status 0 "$WARPMARK" history steps store --format html
    browse 'say(texts(".finding h3")); say(texts(".timeline .step")); say(seen(".benchmark").length);
        say(seen(".timeline svg")[0].clientWidth > 0.75 * innerWidth); say(texts(".causes .remark"));
        type("a n=2"); say(texts(".benchmark h2")); type("onerror"); say(texts(".benchmark h2"));'
    expect_said '2 series worse at c10' +19.96%,+9.97% 3 true 'driver 570 to 580,driver 570 to 580' \
        'a N=2' "$AWKWARD "
}

test_the_page_links_commits_and_gives_the_bisect_command() {
    new_repository
    git remote add origin https://user:secret@example.invalid/some/project.git
    record 1000 1001 1002 1003
    commit 'not measured'
    SUBJECT=$AWKWARD record 2000 2001 2002
    local command
    command="warpmark bisect $(git rev-parse --short=12 @~4) $(git rev-parse --short=12 @~2) -b a -a N=1"
    expect_equal "$(steps '.findings[].bisect')" "\"$command\""
    expect_status 0 "$WARPMARK" history steps store --format html
    expect_no_text out secret
    browse 'say(seen(".finding .commit")[0].href); say(texts(".finding pre"));
        const chart = seen(".timeline")[0];
        chart.dispatchEvent(new PointerEvent("pointermove",
            {bubbles: true, clientX: chart.getBoundingClientRect().right}));
        say(texts(".pointed"));'
    expect_said "https://example.invalid/some/project/commit/$(git rev-parse @~2)" "$command" \
        "2.002 ms at $(git rev-parse --short=12 @) 2026-01-01 $AWKWARD"
}

# expect_step BENCHMARK POSITION
expect_step() {
    jq -e --arg name "$1" --argjson at "$2" 'any(.findings[]; (.position - $at | fabs) <= 2 and
        any(.steps[]; .benchmark | endswith($name)))' out >/dev/null || fail "no step of $1 at $2"
}

test_real_histories() {
    need_shared
    expect_status 0 "$WARPMARK" history add store "$WARPMARK_SHARED/corpus/history/tigerbeetle.csv"
    expect_equal "$(steps '[.findings[] | select(.steps[0].change | fabs > 0.05) | .position]')" \
        '[15,71]'
    rm store
    expect_status 0 "$WARPMARK" history add store "$WARPMARK_SHARED/corpus/history/cuda_jl.json"
    expect_status 0 "$WARPMARK" history steps store --format json
    expect_step array/broadcast 13
    expect_step array/broadcast 99
    expect_step array/broadcast 232
    expect_step array/sorting/1d 111
    expect_step array/iteration/findmin/1d 16
    expect_step kernel/launch 99
}

run_tests
