#!/bin/bash
# What suites lean on besides registering and timing: tear-down, their own reads, and the build.
# shellcheck source=tests/lib.sh
source "$WARPMARK_SOURCE/tests/lib.sh"
# shellcheck source=tests/mock/lib.sh
source "$WARPMARK_SOURCE/tests/mock/lib.sh"

FRONT=$WARPMARK_BUILD/harness/nvbench
BUILT=$(mktemp -d)
trap 'rm -rf "$BUILT"' EXIT
SUITE=$BUILT/habits
PATH=$WARPMARK_BUILD:$PATH

# It links no CUDA runtime, though it sees CUDA's headers where there are any.
need_suite() {
    [ -e "$FRONT/libwarpmark-nvbench.a" ] || skip "built without a C++ compiler"
    local nvcc
    nvcc=$(command -v nvcc || true)
    [ -e "$SUITE" ] || expect_status 0 c++ -std=c++17 -Wall -Wextra -Werror -DNDEBUG \
        "$WARPMARK_SOURCE"/tests/nvbench/habits/*.cpp -o "$SUITE" \
        -I"$WARPMARK_SOURCE"/harness/{nvbench/include,include} -isystem "${nvcc%bin/nvcc}include" \
        "$FRONT/libwarpmark-nvbench.a" -ldl
}

# summary FILE NAME_OR_TAG: the value in the file's first row.
summary() {
    jq --arg key "$2" '.benchmarks[0].states[0].summaries[] | select(.name == $key or .tag == $key)
        | .data[0].value | tonumber' "$1"
}

# expect_all_died NAME...: each was made, and everything that was made was destroyed.
expect_all_died() {
    for name; do
        expect_text lives "+$name"
    done
    expect_equal "$(sed -n 's/^-//p' lives | sort | uniq -c | xargs)" \
        "$(sed -n 's/^+//p' lives | sort | uniq -c | xargs)"
    rm lives
}

test_every_process_tears_down() {
    need_suite
    export LIVES=$PWD/lives
    expect_status 0 "$SUITE" --list
    expect_no_text lives set-up
    expect_all_died static main arguments
    expect_status 0 "$WARPMARK" list "$SUITE"
    expect_all_died static main arguments
    expect_status 0 "$SUITE" -b idle
    expect_all_died static main arguments set-up
    expect_status 0 "$WARPMARK" run "$SUITE" -b idle
    expect_all_died static main arguments set-up
    "$WARPMARK" ab "$SUITE" "$SUITE" -b first_turn --fail-above 1000 --stop-at-budget >out 2>err ||
        expect_text out first_turn
    expect_all_died static main arguments set-up
}

test_a_row_that_lacks_memory_is_tried_in_a_fresh_process() {
    need_suite
    expect_status 0 "$WARPMARK" run "$SUITE" -b leaks --json r.json
    expect_equal "$(jq -c '[.benchmarks[].states[].is_skipped]' r.json)" '[false,false,true]'
}

test_a_failure_in_tear_down_is_reported() {
    need_suite
    TEAR_DOWN_FAILS=1 "$SUITE" -b idle --json r.json >out 2>&1 || true
    expect_text out 'the pool is still in use'
    grep -qi 'tear' out || fail "warpmark says nothing of it: $(cat out)"
    expect_equal "$(jq -c '[.benchmarks[0].states[].is_skipped]' r.json)" '[false,false]'
}

test_a_tear_down_that_never_ends_is_stopped_and_reported() {
    need_suite
    TEAR_DOWN_HANGS=1 expect_status 0 "$WARPMARK" run "$SUITE" -b idle --json r.json
    expect_text err 'was stopped after 30 s'
    expect_equal "$(jq -c '[.benchmarks[0].states[].is_skipped]' r.json)" '[false,false]'
}

test_benchmarks_register_in_a_loop_and_in_several_files() {
    need_suite
    expect_status 0 "$SUITE" --jsonlist-benches
    expect_equal "$(jq -r '.benchmarks[].name' out | sort | xargs)" \
        'echo first_turn idle leaks on_gpu on_host second_turn'
}

test_a_source_reads_its_statistics_and_fills_a_standard_column() {
    need_suite
    expect_status 0 "$SUITE" -b on_host --json r.json
    jq -en "$(summary r.json 'Own CPU Time') == $(summary r.json nv/cpu_only/time/cpu/median)"
    jq -en "$(summary r.json nv/cpu_only/bw/item_rate) == 1500"
    expect_equal "$(grep -o 'Elem/s' out | wc -l)" 1
    expect_equal "$(jq -c '.benchmarks[0].warpmark | [.build_type, .flags]' r.json)" \
        '["unoptimized","-DNDEBUG"]'
}

test_the_batch_time_is_there_in_every_visit_and_never_made_up() {
    need_suite
    use_mock_gpu
    cp "$WARPMARK_BUILD/harness/warpmark-worker.so" mocked/harness
    expect_status 0 "$WARPMARK" run "$SUITE" -b on_gpu -a Call=queues --json r.json
    jq -en "$(summary r.json 'Own Batch') == $(summary r.json 'Batch GPU')"
    expect_status 0 "$WARPMARK" ab "$SUITE" "$SUITE" -b on_gpu -a Call=queues --fail-above 5
    expect_status 1 "$WARPMARK" run "$SUITE" -b on_gpu -a Call=waits
    expect_text err "no summary 'nv/batch/time/gpu/mean'"
}

# expect_echo REASONS OPTION...
expect_echo() {
    expect_status 0 "$SUITE" -q --json stdout -b echo "${@:2}"
    expect_equal "$(jq -r '[.benchmarks[0].states[].skip_reason] | join(", ")' out)" "$1"
}

test_values_reach_a_source_as_they_were_typed() {
    need_suite
    expect_echo 'plain 1 4 stdrel'
    expect_echo 'plain 1 64 entropy' --min-samples 2^6 --stopping-criterion entropy --cold-warmup-runs -3
    expect_echo '2^10 1 4 stdrel, 16:9 1 4 stdrel, 1:3 1 4 stdrel, 007 1 4 stdrel' -a 'Text=[2^10,16:9,1:3,007]'
    expect_echo 'plain 32 4 stdrel' -a ' Count [ pow2 ] = 5 '
    expect_echo 'plain 5 4 stdrel, plain 6 4 stdrel' -a 'Count[ ]=[ 5 : 6 ]'
    expect_status 2 "$SUITE" -b echo -a 'Text[pow2]=3'
    expect_text err 'takes no [pow2]'
    expect_status 2 "$SUITE" -b echo -a 'Count=[6:5]'
    expect_text err "'6:5' is not a range"
    expect_status 2 "$SUITE" -b echo -a 'Count[pow2]x=3'
    expect_text err 'unknown flag'
    expect_status 2 "$SUITE" --jsonbin stdout
    expect_text err 'needs a file'
    expect_status 0 "$SUITE" --help-axes
    expect_text out 'Elements[pow2]='
}

test_rows_that_share_a_remark_share_a_line() {
    need_suite
    expect_status 0 "$SUITE" -b echo -a 'Text=[a,a,b]' -b idle -b first_turn --min-samples 2 --target-samples 2
    expect_text out '- Skipped, Text=a Count=1; Text=a Count=1: a 1'
    expect_equal "$(grep -c unchecked out)" 1
    expect_no_text out ' inf '
}

test_a_suites_own_options_are_part_of_its_run() {
    need_suite
    expect_status 0 "$SUITE" --pool 2 -b idle --shard 1/2 --json 1.json
    expect_status 0 "$SUITE" -q -b idle --shard 2/2 --pool 2 --json 2.json
    expect_status 0 "$WARPMARK" merge 1.json 2.json --json r.json
    expect_status 0 "$SUITE" --pool 3 -b idle --shard 2/2 --json 2.json
    expect_status 2 "$WARPMARK" merge 1.json 2.json --json r.json
}

test_a_suite_says_that_it_needs_warpmark() {
    need_suite
    expect_status 1 env PATH=/nonexistent "$SUITE" --list
    expect_text err 'runs through warpmark'
}

# shellcheck disable=SC2016 # The variables are CMake's.
test_one_option_replaces_every_way_of_getting_nvbench() {
    need_command cmake
    need_command c++
    mkdir -p external/copy/nvbench external/nvbench older/inner
    touch external/copy/nvbench/nvbench.cuh
    echo 'message(FATAL_ERROR "the copy was used")' >external/copy/CMakeLists.txt
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'add_subdirectory(inner)' >older/CMakeLists.txt
    printf '%s\n' 'cmake_policy(GET CMP0077 policy)' 'message("policy <${policy}>")' >older/inner/CMakeLists.txt
    local way
    for way in 'add_subdirectory(external/copy)' 'add_subdirectory(external/nvbench own EXCLUDE_FROM_ALL)' \
        'find_package(NVBench 0.1 REQUIRED)' \
        "include(FetchContent)
        FetchContent_Declare(nvbench GIT_REPOSITORY $PWD/absent)
        FetchContent_MakeAvailable(nvbench)"; do
        printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(user CXX)' 'add_subdirectory(older)' \
            "$way" 'get_target_property(sources nvbench::main SOURCES)' 'message("${sources}")' >CMakeLists.txt
        expect_status 0 cmake -S . -B build -G Ninja -DCMAKE_PROJECT_INCLUDE="$FRONT/use.cmake"
        expect_text err harness/nvbench/src/main.cpp
        expect_text err 'policy <>'
    done
}

run_tests
