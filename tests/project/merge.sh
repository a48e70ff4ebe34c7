#!/bin/bash
# warpmark merge on the shards of real runs. What needs GPUs is in test_merge.c.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

quick=(-q -a 'Elements[pow2]=[8:12]' --stopping-criterion sample-count --target-samples 10)

make_suite() {
    need_command jq
    mkdir suite
    spin_module suite/host.bench.spin.one.base.so
    spin_module suite/host.bench.spin.two.base.so -DROUNDS=2
}

# run_shards COUNT [OPTION]...
run_shards() {
    for index in $(seq "$1"); do
        "$WARPMARK" run suite "${quick[@]}" --shard "$index/$1" --jsonbin "$index.json" "${@:2}"
    done
}

# expect_refusal TEXT FILE...
expect_refusal() {
    echo earlier >merged.json
    expect_status 2 "$WARPMARK" merge "${@:2}" --json merged.json
    expect_text err "$1"
    [ ! -e merged.json ] || fail "an earlier result was left to pass as this one"
    expect_equal "$(cat merged.json.previous)" earlier
}

test_merged_shards_hold_the_rows_of_a_whole_run_with_their_own_times() {
    make_suite
    "$WARPMARK" run suite "${quick[@]}" --json whole.json
    run_shards 3
    expect_status 0 "$WARPMARK" merge 3.json 1.json 2.json --jsonbin merged.json
    expect_equal "$(rows_of merged.json)" "$(rows_of whole.json)"
    means='.benchmarks[] | [.name] + (.states[] | [.name, (.summaries[] |
        select(.tag == "nv/cpu_only/time/cpu/mean") | .data[0].value)]) | @text'
    expect_equal "$(jq "$means" merged.json | sort)" "$(jq "$means" [123].json | sort)"
    expect_equal "$(cksum merged.json-bin/* | cut -d' ' -f1 | sort)" \
        "$(cksum [123].json-bin/* | cut -d' ' -f1 | sort)"
    expect_status 0 "$WARPMARK" compare whole.json merged.json
    expect_text out "10 matched rows"
    expect_no_text out shard
}

test_shards_may_be_empty() {
    make_suite
    run_shards 12
    expect_status 0 "$WARPMARK" merge {1..12}.json --json merged.json
    expect_equal "$(rows_of merged.json | wc -l)" 10
}

test_missing_duplicate_and_foreign_shards_are_refused() {
    make_suite
    run_shards 3
    expect_refusal "missing shards: 1/3, 3/3" 2.json
    expect_refusal "duplicate shard 2/3" 1.json 2.json 2.json
    expect_status 2 "$WARPMARK" merge [123].json --json ./1.json
    expect_text err "1.json is both a shard and the output"
    expect_refusal absent.json 1.json 2.json absent.json

    "$WARPMARK" run suite "${quick[@]}" --json other.json
    expect_refusal "other.json is not a shard" 1.json 2.json other.json
    "$WARPMARK" run suite "${quick[@]}" --shard 3/4 --json other.json
    expect_refusal "shards of 3 and of 4" 1.json 2.json other.json
    "$WARPMARK" run suite "${quick[@]}" --shard 3/3 --seed 2 --json other.json
    expect_refusal "rows or settings" 1.json 2.json other.json
    jq 'del(.benchmarks[0].states[0])' 3.json >other.json
    expect_refusal "no shard holds row" 1.json 2.json other.json

    spin_module suite/host.bench.spin.two.base.so -DROUNDS=3
    "$WARPMARK" run suite "${quick[@]}" --shard 3/3 --json other.json
    expect_refusal "different builds of host.bench.spin.two.base" 1.json 2.json other.json
}

test_merged_ab_shards_give_the_whole_verdict() {
    make_suite
    mkdir changed
    spin_module changed/host.bench.spin.one.base.so -DROUNDS=50
    spin_module changed/host.bench.spin.new.base.so
    for index in 1 2; do
        expect_status 0 "$WARPMARK" ab suite changed --allow-missing --resolution 100 \
            --shard "$index/2" --json "$index.json"
    done
    expect_status 0 "$WARPMARK" merge 1.json 2.json --json merged.json
    expect_status 1 "$WARPMARK" compare merged.json --fail-above 400 --allow-missing
    expect_text out "2 FAIL"
    expect_text out host.bench.spin.new.base
    expect_status 1 "$WARPMARK" compare merged.json --fail-above 400
    expect_text out "4 FAIL"

    "$WARPMARK" run suite -q --shard 2/2 --json other.json
    expect_refusal "one is from ab and the other from run" 1.json other.json
}

run_tests
