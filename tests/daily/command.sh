#!/bin/bash
# The forms of ab and changed that take the working tree and merge bases.
# shellcheck source=tests/daily/lib.sh
source "$WARPMARK_SOURCE/tests/daily/lib.sh"

users_state() {
    git -C clone --no-optional-locks status --porcelain --ignored --branch
    git -C clone worktree list
    git -C clone count-objects
    cksum clone/.git/{index,config}
}

# the_daily_question meson|cmake [SUBFOLDER]
the_daily_question() {
    local sources=${2:-.} base before
    new_project "$@"
    set_rounds 30 "project/$sources"
    commit_all project slow
    base=$(git -C project rev-parse HEAD)
    git clone -q project clone
    set_rounds 1 "project/$sources"
    commit_all project faster
    git -C clone switch -q -c docs
    echo notes >clone/README.md
    commit_all clone docs
    git -C clone fetch -q
    AT=clone
    in_project 0 ab "${GATE[@]}" --json ../ab.json
    expect_equal "$(cat err)" ''
    expect_equal "$(jq -r '[.. | objects | select(has("seed")) | .commit] | sort | @sh' ab.json)" \
        "$(jq -nr '$ARGS.positional | sort | @sh' --args "$base" "$(git -C clone rev-parse HEAD)")"
    expect_equal "$(compiled)" 'other.c.o other.c.o spin.c.o spin.c.o'

    set_rounds 600 "clone/$sources"
    before=$(users_state)
    in_project 1 ab "${GATE[@]}" --json ../ab.json
    expect_equal "$(compiled)" spin.c.o
    expect_equal "$(jq '[.. | objects | select(.uncommitted)] | length' ab.json)" 1
    expect_equal "$(users_state)" "$before"
}

test_a_meson_project_and_it_is_optimised() {
    the_daily_question meson
    expect_equal "$(grep -l -e '-O3' clone/.git/warpmark/*/build-*/compile_commands.json | wc -l)" 2
}

test_a_cmake_project_in_a_subfolder() {
    the_daily_question cmake cpp
}

test_the_forms_of_operands() {
    new_project cmake
    git -C project branch topic
    set_rounds 2
    commit_all project 'main moves on'
    git -C project switch -q topic
    in_project 0 changed main
    in_project 0 changed main...topic
    in_project 1 changed ...main
    in_project 1 changed main topic
    expect_text err 'main is not an ancestor of topic'
    in_project 1 changed topic..main
    expect_no_text err ancestor
}

test_new_and_deleted_files_and_new_defaults_reach_the_build() {
    new_project cmake
    cat >>project/CMakeLists.txt <<END
set(EXTRA 1 CACHE STRING "")
file(GLOB more more/*.c)
target_sources($MODULE PRIVATE \${more})
target_compile_definitions($MODULE PRIVATE EXTRA=\${EXTRA})
END
    echo 'int extra = EXTRA;' >project/other.c
    commit_all project options
    mkdir project/more project/unignored
    touch project/unignored/CMakeCache.txt
    in_project 0 changed
    expect_equal "$(find project/.git/warpmark -name unignored)" ''
    echo 'int more = 2;' >project/more/new.c
    in_project 1 changed
    rm project/more/new.c
    in_project 0 changed
    set_rounds 1 project/more
    echo "execute_process(COMMAND cp \${CMAKE_SOURCE_DIR}/more/rounds.h \${CMAKE_BINARY_DIR})" \
        >>project/CMakeLists.txt
    in_project 0 changed
    set_rounds 2 project/more
    in_project 0 changed
    expect_text project/.git/warpmark/working-tree-*/build-*/rounds.h 'ROUNDS 2'
    sed -i 's/EXTRA 1/EXTRA 2/' project/CMakeLists.txt
    in_project 1 changed
}

test_a_submodule_needs_no_push_and_no_commit() {
    new_project cmake
    mkdir remote
    set_rounds 1 remote
    commit_all remote first
    git -C project -c protocol.file.allow=always submodule -q add "$PWD/remote" kernels
    echo '#include "kernels/rounds.h"' >project/rounds.h
    commit_all project submodule
    rm -rf remote
    set_rounds 2 project/kernels
    in_project 1 changed
    commit_all project/kernels unpushed
    commit_all project bump
    in_project 0 changed
    in_project 1 changed HEAD~ HEAD
}

test_the_roots_policy_is_read_and_an_accept_line_holds_once() {
    new_project cmake cpp
    printf '%s\n' 'fail-above 200' 'resolution 100' 'axis Elements=2^14' \
        'accept 1000000@*spin* because it is right now' >project/warpmark.policy
    set_rounds 20 project/cpp
    AT=project/cpp
    in_project 0 ab
    commit_all project accepted
    set_rounds 400 project/cpp
    in_project 1 ab
}

test_the_front_end_is_supplied_unless_another_is_chosen() {
    new_project cmake
    sed -i 's/spin C/spin C CXX/' project/CMakeLists.txt
    # shellcheck disable=SC2016
    printf '%s\n' 'find_package(nvbench REQUIRED)' 'message(FATAL_ERROR "${nvbench_DIR}")' \
        >>project/CMakeLists.txt
    commit_all project nvbench
    in_project 2 changed
    expect_text err "$WARPMARK_BUILD/harness/nvbench"
    mkdir real
    touch real/nvbench-config.cmake
    in_project 2 changed --configure "-Dnvbench_DIR=$PWD/real"
    expect_text err "$PWD/real"
}

test_a_stale_build_folder_or_another_type_is_refused() {
    new_project cmake
    local generator folder
    for generator in Ninja 'Unix Makefiles'; do
        [ "$generator" = Ninja ] || command -v make >/dev/null || continue
        folder=$PWD/$generator
        expect_status 0 cmake -G "$generator" -S project -B "$folder" -DCMAKE_BUILD_TYPE=Release
        expect_status 0 cmake --build "$folder"
        in_project 0 changed main "$folder"
        touch project/rounds.h
        in_project 2 changed main "$folder"
        expect_text err 'out of date'
        expect_text err rounds.h
    done
    in_project 2 changed main "$PWD/Ninja" --configure -DCMAKE_BUILD_TYPE=Debug
    expect_text err 'different build types'
}

test_a_plain_run_names_its_commit() {
    new_project cmake
    spin_module project/$MODULE.so
    set_rounds 2
    in_project 0 run $MODULE.so --json ../run.json
    expect_equal "$(jq -r '.. | objects | select(has("seed")) | "\(.commit) \(.uncommitted)"' run.json)" \
        "$(git -C project rev-parse HEAD) true"
}

test_errors_name_the_cause_and_the_next_step() {
    GIT_CEILING_DIRECTORIES=${PWD%/*} AT=. in_project 2 ab
    expect_text err 'not in a git repository'
    new_project cmake
    git -C project switch -q -c topic
    commit_all project topic
    git clone -q --depth 1 --no-single-branch "file://$PWD/project" shallow
    AT=shallow in_project 2 ab origin/main
    expect_text err 'no merge base'
    expect_text err 'git fetch --unshallow'
    sed -i "s/$MODULE/plain/" project/CMakeLists.txt
    commit_all project plain
    in_project 2 ab HEAD
    expect_text err 'builds no benchmark'
}

run_tests
