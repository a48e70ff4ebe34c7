#!/bin/bash
# Sources written for NVBench, built by CMake against our front end.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"
# shellcheck source=tests/mock/lib.sh
source "$WARPMARK_SOURCE/tests/mock/lib.sh"

PROJECT=$WARPMARK_SOURCE/tests/nvbench/project
FRONT=$WARPMARK_BUILD/harness/nvbench
BUILT=$(mktemp -d)
trap 'rm -rf "$BUILT"' EXIT
TEMPLATES=$BUILT/templates.bench.fill.base
OWN_MAIN=$BUILT/OWN_MAIN_NVBENCH

need_suite() {
    need_nvcc
    need_command cmake
    [ -e "$BUILT/build.ninja" ] || expect_status 0 cmake -G Ninja -S "$PROJECT" -B "$BUILT" \
        -DCPM_nvbench_SOURCE="$FRONT" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CUDA_ARCHITECTURES=90
    expect_status 0 ninja -C "$BUILT"
}

# copy_with_library FOLDER COMPILER_OPTION: the executable beside another build of its library.
copy_with_library() {
    mkdir "$1"
    cp "$OWN_MAIN" "$1"
    c++ -shared -fPIC "$2" "$PROJECT/work.cpp" -o "$1/libwork.so"
}

test_listing_needs_no_gpu() {
    need_suite
    expect_status 0 "$TEMPLATES" --jsonlist-benches
    expect_equal "$(jq -c '.benchmarks[] | [.name, (.axes[] | .name, .flags, .values[].input_string)]' out)" \
        '["base","T{ct}","","I8","F32","OffsetT{ct}","","U32","U64","Elements{io}","pow2","16","20"]'
    expect_status 0 "$TEMPLATES" --list
    expect_text out 'OffsetT{ct}'
    expect_status 0 "$WARPMARK" list "$BUILT"
    expect_text out templates.bench.fill.base/base
    expect_text out faults.bench.host.base/base
    expect_text out OWN_MAIN_NVBENCH/sum_rows
}

test_the_command_lines_of_scripts() {
    need_suite
    expect_status 0 "$OWN_MAIN" --timeout 30 --skip-time 5e-9 --stopping-criterion entropy \
        --throttle-threshold 90 --throttle-recovery-delay 0.15 --cold-warmup-runs 10 \
        --cold-max-warmup-walltime 0.05 --jsonbin r.json --md r.md --pool arena \
        -b sum_rows -a 'num_rows[pow2]=[10,11]'
    expect_equal "$(rows_of r.json | xargs)" 'sum_rows num_rows=2^10 sum_rows num_rows=2^11'
    expect_text r.md 'arena!'
    expect_equal "$(jq -c '.benchmarks[0].warpmark | [.build_type, .flags]' r.json)" \
        '["Debug","-g architectures=90"]'
    expect_status 0 "$OWN_MAIN" --profile -q --pool arena
    expect_status 0 "$WARPMARK" run "$OWN_MAIN" --suite-option=--pool --suite-option=arena
    expect_text out 'arena!'
    expect_equal "$(grep -c unchecked out)" 1
}

test_a_fault_costs_one_row_and_is_named() {
    need_suite
    expect_status 1 "$WARPMARK" run "$BUILT" -b 'faults.*' --json r.json
    expect_equal "$(jq -c '[.benchmarks[].states[].is_skipped]' r.json)" '[true,true,true,true,true,true,false]'
    expect_text err faults.bench.host.base/base
    for cause in 'thrown on purpose' Absent 'not today' 'exec' 'Abort'; do
        expect_text r.json "$cause"
    done
    expect_status 2 "$OWN_MAIN" -a typo=1
    expect_text err typo
    expect_status 2 "$WARPMARK" run "$(type -P true)"
    expect_text err true
}

test_ab_times_each_sides_own_library() {
    need_suite
    mkdir source
    cp "$PROJECT"/* source
    commit_all source fast
    sed -i 's/ROUNDS 1/ROUNDS 8/' source/work.cpp
    commit_all source slow
    cd source
    local options=(-b OWN_MAIN_NVBENCH --fail-above 100 --stop-at-budget
        --configure "-Dnvbench_DIR=$FRONT" --configure -DCMAKE_CUDA_ARCHITECTURES=90)
    expect_status 1 "$WARPMARK" ab HEAD~1 HEAD "${options[@]}" --changed-only
    expect_text out '2 FAIL'
    [ -z "$(find .git -name templates.bench.fill.base)" ] || fail "it built what was not selected"
}

test_a_copied_folder_never_loads_the_originals_library_unremarked() {
    need_suite
    copy_with_library copy -DBIAS=1
    expect_status 2 "$WARPMARK" ab "$OWN_MAIN" copy/OWN_MAIN_NVBENCH
    expect_text err libwork.so
}

# stock_folder FOLDER ROUNDS: a black box that does that much work.
stock_folder() {
    mkdir "$1"
    cp "$MOCK/stock" "$1/black.bench.box"
    mkdir "$1.real"
    c++ -shared -fPIC -DROUNDS="$2" "$PROJECT/work.cpp" -o "$1.real/libwork.so"
    printf '#!/bin/sh\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$PWD/$1.real:${LD_LIBRARY_PATH:-}" \
        "$OWN_MAIN" >"$1/black.bench.box.real"
    chmod +x "$1/black.bench.box.real"
}

test_ab_takes_stock_executables_as_black_boxes() {
    need_suite
    use_mock_gpu
    stock_folder old 1
    stock_folder new 8
    expect_status 1 "$WARPMARK" ab old new --fail-above 100 --stop-at-budget --format json
    expect_equal "$(jq -c '[.rows[] | .axes.num_rows, .status]' out)" '["20000","FAIL","40000","FAIL"]'
    expect_status 0 "$WARPMARK" ab new old --fail-above 100 --stop-at-budget
    expect_status 1 "$WARPMARK" ab old new --fail-above device-time:100
    expect_text out 'a stock NVBench executable is not traced'
}

test_shards_merge_into_the_whole() {
    need_suite
    for shard in 1 2; do
        expect_status 0 "$WARPMARK" run "$OWN_MAIN" --shard $shard/2 --json $shard.json
    done
    expect_status 0 "$WARPMARK" merge 1.json 2.json --json r.json
    expect_equal "$(rows_of r.json | xargs)" 'sum_rows num_rows=20000 sum_rows num_rows=40000'
}

test_on_a_gpu() {
    need_gpu
    need_suite
    expect_status 0 "$TEMPLATES" -d 0 --json r.json
    expect_equal "$(jq '[.. | select(.tag? == "nv/cold/time/gpu/mean")] | length' r.json)" 8
}

run_tests
