#!/bin/bash
# ab on git revisions. The slowdown and the budget are so large that a busy machine changes nothing.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# Commits: the original, an innocent change, and build files that make it 50 times slower.
make_repository() {
    need_command git
    mkdir -p "my repository/${2:-}"
    cd "my repository"
    printf 'out\nerr\n' >.gitignore
    (cd "${2:-.}" && spin_project "$1" 1)
    commit_all . original
    echo notes >README
    commit_all . innocent
    (cd "${2:-.}" && spin_project "$1" 50)
    commit_all . slower
    cd "${2:-.}"
}

# gate STATUS REF CMP [OPTION]...
gate() {
    expect_status "$1" "$WARPMARK" ab "${@:2}" -b '*.spin.*' --fail-above 400 --budget 20 \
        --resolution 100
}

test_a_slowdown_goes_red_and_an_innocent_change_green() {
    make_repository meson
    gate 0 HEAD~2 HEAD~1
    expect_text out "0 FAIL"
    expect_no_text err Compiling
    gate 1 HEAD~1 HEAD
    expect_text out "2 FAIL"
}

test_a_cmake_project_in_a_subfolder_goes_red() {
    need_command cmake
    make_repository cmake benchmarks
    gate 1 HEAD~1 HEAD
    expect_text out "2 FAIL"
}

test_an_executable_with_so_in_its_name_is_gated() {
    need_command cmake
    need_command git
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(sorting CXX)
find_package(nvbench REQUIRED)
add_executable(thrust.bench.sort.keys.base sort.cpp)
target_link_libraries(thrust.bench.sort.keys.base nvbench::main)
END
    printf 'out\nerr\n' >.gitignore
    for rounds in 2000 100000; do
        cat >sort.cpp <<END
#include <nvbench/nvbench.cuh>
static void sort(nvbench::state &state)
{
    state.exec([](nvbench::launch &) { for (volatile int i = 0; i < $rounds; i = i + 1) {} });
}
NVBENCH_BENCH(sort).set_is_cpu_only(true);
END
        commit_all . "$rounds rounds"
    done
    expect_status 1 "$WARPMARK" ab HEAD~1 HEAD --fail-above 400
    expect_text out "1 FAIL"
}

test_the_users_tree_and_index_are_left_alone() {
    make_repository meson
    echo '#error not committed' >>spin.c
    echo staged >README
    git add README
    before=$(git status --porcelain --branch && git diff HEAD)
    # As a pre-push hook would call it.
    GIT_INDEX_FILE=$PWD/.git/index GIT_DIR=$PWD/.git gate 0 HEAD~2 HEAD~1
    expect_equal "$(git status --porcelain --branch && git diff HEAD)" "$before"
}

test_builds_are_kept_for_the_same_options_and_remade_once_deleted() {
    make_repository meson
    gate 0 HEAD HEAD
    touch built
    gate 0 HEAD HEAD
    expect_equal "$(find .git/warpmark -name '*.o' -newer built)" ''
    gate 2 HEAD HEAD --configure=-Dc_args=--no-such-flag
    expect_text err "revision HEAD"
    rm -rf .git/warpmark
    gate 0 HEAD HEAD
}

test_a_branch_name_is_only_text() {
    make_repository meson
    # shellcheck disable=SC2016
    branch='$(>made);`>made`'
    git branch "$branch" HEAD~1
    gate 0 "$branch" HEAD~2
    expect_equal "$(find . -name made)" ""
}

test_what_cannot_be_built_is_no_pass() {
    make_repository meson
    expect_status 2 "$WARPMARK" ab HEAD~1 HEAD
    expect_text err "only what is selected may be built"
    expect_status 2 "$WARPMARK" ab HEAD~1 HEAD -b absent
    expect_text err "no benchmark matches 'absent'"
    expect_text err host.bench.spin.basic.base
    git rm -q meson.build
    commit_all . "no build files"
    gate 2 HEAD~1 HEAD
    expect_text err "no meson.build or CMakeLists.txt"
}

run_tests
