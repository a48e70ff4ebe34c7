#!/bin/bash
# --format html, in a real browser.
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

test_a_console_error_would_be_seen() {
    echo '<body>' >out
    browse 'no_such_function()'
    expect_text console no_such_function
}

test_tables_sort_and_filter() {
    result ref.json 'a 900 0.01 N=2' 'a 1100 0.01 N=10' 'a 80 0.01 N=1' 'a 5 0.01 N=7' 'b 1 0.01 N=3'
    result cmp.json 'a 990 0.01 N=2' 'a 1100 0.01 N=10' 'a 240 0.01 N=1' 'b 0.5 0.01 N=3'
    expect_status 1 "$WARPMARK" compare ref.json cmp.json --format html
    browse 'const order = () => say(texts(".rows td:nth-child(2)"));
        order();
        for (const title of ["N", "Cmp Time", "Cmp Time", "%Diff", "Status"]) {
            press(".rows th button", title);
            order();
        }
        for (const status of ["SLOW", "FAST", "SLOW", "FAST"]) {
            press("#filter button", status);
            order();
        }
        type("B");
        order();'
    expect_said 7,1,2,10,3 1,2,7,10,3 1,2,10,7,3 10,2,1,7,3 10,2,1,7,3 7,2,1,10,3 \
        2,1 2,1,3 3 7,2,1,10,3 3
}

test_markup_in_names_stays_text() {
    local rows=("$AWKWARD 100 0.01 <i>T=<i>x <i>N="{1,2}" <i>Position="{0,1})
    local check='say(find("img, i").length); say(find("script").length);
        say(texts(".benchmark h2")); say(texts(".wide figcaption"));'
    result ref.json "${rows[@]}"
    result cmp.json "${rows[@]/ 100 / 200 }"
    edit cmp.json '.devices[0].name = "<i>GPU" | .meta.argv = ["<i>bench"]'
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --ignore-devices --format html
    browse "$check"
    expect_said 0 2 "$AWKWARD" '<i>x'
    cp cmp.json '<i>.json'
    expect_status 0 "$WARPMARK" report ref.json '<i>.json' --format html
    browse "$check"
    expect_said 0 2 "$AWKWARD" '<i>x'
}

test_the_pictures_show_the_numbers() {
    result ref.json 'a 10 0.01 T=I8 Elements=1 MatchPosition='{0,1} \
        'a 10 0.01 T=I8 Elements=2 MatchPosition=0' 'a 90 0.01 T=I8 Elements=2 MatchPosition=1'
    result cmp.json 'a 10 0.01 T=I8 Elements=1 MatchPosition='{0,1} \
        'a 30 0.01 T=I8 Elements=2 MatchPosition='{0,1}
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --format html
    browse 'say(texts(".heat td"));
        say(texts(".heat caption"));
        say(texts(".wide .charts .marker"));
        press(".wide button", "MatchPosition=1");
        say(texts(".wide .charts .marker"));
        say(texts("svg .strong") + ": " + texts("figure .remark"));'
    expect_said '+0.0% SAME,+200% SLOW,+0.0% SAME,-66.7% FAST' T=I8 \
        'Ref at 1: 10 µs,Ref at 2: 10 µs,Cmp at 1: 10 µs,Cmp at 2: 30 µs' \
        'Ref at 1: 10 µs,Ref at 2: 90 µs,Cmp at 1: 10 µs,Cmp at 2: 30 µs' \
        'about 0.25: Cmp loses 3.00x at 0; Ref loses 3.00x at 1'
}

test_the_largest_axis_is_taken_for_the_size() {
    result r.json 'a 10 0.01 ratio=10 rows='{1000,2000}' nulls=0.5'
    expect_status 0 "$WARPMARK" compare r.json r.json --format html
    expect_text out 'aria-label="Time against rows"'
}

test_the_peak_is_drawn_where_it_is_known() {
    result r.json 'a 10 0.01 Elements='{1,2}
    edit r.json '.devices[0].global_memory_bus_bandwidth = 2e12 | .benchmarks[].states[].summaries +=
        [{tag: "nv/cold/bw/global/bytes_per_second",
          data: [{name: "value", type: "float64", value: "1e12"}]}]'
    expect_status 0 "$WARPMARK" report r.json --format html
    browse 'const height = (selector) => seen(".charts " + selector)[0].getBBox().y;
        const axis = height("path.grid");
        say(((axis - height(".series0 polyline")) / (axis - height(".limit polyline"))).toFixed(2));'
    expect_said 0.50
    expect_text out 'peak, 2 TB/s'
}

test_samples_are_drawn_where_both_sides_have_them() {
    local run=("$WARPMARK" run -q -b host.bench.equal.count.base -a T=I8 -a Elements=64
        -a CommonPrefixRatio=1)
    "${run[@]}" --target-samples 20 --jsonbin ref.json
    "${run[@]}" --target-samples 30 --jsonbin cmp.json
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --format html
    browse 'say(texts(".bars"));'
    expect_said '20 samples,30 samples'
    rm -r cmp.json-bin
    expect_status 0 "$WARPMARK" compare ref.json cmp.json --format html
    expect_no_text out 'class="bars"'
}

test_one_bad_row_shows_among_thousands() {
    flood
    expect_status 0 "$WARPMARK" compare ref.csv cmp.csv --format html
    browse 'say(find(".rows tbody tr").length);
        say(texts(".lead"));
        say(texts(".heat .shade3"));
        say(find("[src], [href]:not([href^=\"#\"], [href=\"data:,\"])").length);'
    expect_text out 'leaves out all but the worst 4000 rows'
    expect_said 4007 'Worst: bench6 T=I32 Elements=3333, +800.00% (9.0x slower)' '+800% SLOW' 0
}

run_tests
