#!/bin/bash
# warpmark bisect, on a small host project.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"
# shellcheck source=tests/mock/lib.sh
source "$WARPMARK_SOURCE/tests/mock/lib.sh"

OPTIONS=(-b '*spin*' -a Elements=2^14 --min-effect 25)

# make_commits ROUNDS...: a commit for each, tagged c0, c1 and so on. `broken` does not compile.
make_commits() {
    local number=0 rounds
    for rounds; do
        echo "#define ROUNDS $rounds" >rounds.h
        echo "$number" >notes
        commit_all . "change $number"
        git tag "c$number"
        number=$((number + 1))
    done
}

make_project() {
    cp "$WARPMARK_SOURCE"/{tests/project/spin.c,harness/include/warpmark.h} .
    printf 'out\nerr\nlog\n' >.gitignore
    cat >meson.build <<'END'
project('spin', 'c')
shared_module('host.bench.spin.basic.base', 'spin.c', name_prefix: '',
  c_args: ['-include', meson.project_source_root() / get_option('headers') / 'rounds.h'])
END
    echo "option('headers', type: 'string', value: '.')" >meson_options.txt
}

expect_clean() {
    expect_equal "$(git -C "$1" status --porcelain)$(git -C "$1" worktree list | wc -l)" 1
    expect_equal "$(ls -A "$1/.git/warpmark")" ''
}

test_two_steps_and_a_broken_commit() {
    make_project
    make_commits 4 4 12 12 broken 12 12 36 36
    expect_status 0 "$WARPMARK" bisect c0 c8 "${OPTIONS[@]}"
    expect_equal "$(head -n 1 out)" "$(git rev-parse c2) is the first slow commit: change 2"
    expect_equal "$(grep 'slow commit' out | tail -n +2)" \
        "$(git rev-parse c7) is another slow commit: change 7"
    expect_equal "$(grep -c '|  *SLOW  *|' out)" 2
    expect_text err 'cannot be tested'
    expect_no_text out 'same build'
    expect_clean .
    [ ! -e .git/warpmark-bisect ] || fail "the notebook is left"
}

test_steps_under_the_budget_are_shown_as_slow_with_a_gates_options() {
    make_project
    make_commits 4 16 64
    expect_status 0 "$WARPMARK" bisect c0 c2 "${OPTIONS[@]}" --fail-above 800 --stop-at-budget
    expect_equal "$(grep -c '|  *SLOW  *|' out)" 2
}

test_broken_commits_that_hide_the_answer_give_a_range() {
    make_project
    make_commits 4 broken broken 12
    expect_status 1 "$WARPMARK" bisect c0 c3 "${OPTIONS[@]}"
    expect_text out "$(git rev-parse c0)..$(git rev-parse c3) holds the first slow commit; the 2"
}

test_no_slowdown_and_bad_operands() {
    make_project
    make_commits 12 4
    expect_status 1 "$WARPMARK" bisect c0 c1 "${OPTIONS[@]}"
    expect_text out 'No slow commit'
    expect_status 2 "$WARPMARK" bisect c1 c0
    expect_text err 'c1 is no ancestor of c0'
    expect_status 2 "$WARPMARK" bisect c0 typo
    expect_text err 'typo is no git revision'
}

test_a_dependency_limited_to_a_path() {
    make_project
    mkdir library
    (cd library && make_commits 4 4 4 12 12 12)
    expect_status 0 "$WARPMARK" bisect c0 c4 --dependency library --configure '-Dheaders={}' \
        --path rounds.h "${OPTIONS[@]}"
    expect_text out "$(git -C library rev-parse c3) is the first slow commit"
    expect_text out 'among 2 commits, from 3 builds'
    expect_clean library
}

test_every_comparison_looks_for_other_users_of_the_gpu() {
    use_mock_gpu
    cat >meson.build <<'END'
project('copied')
custom_target(input: 'module', output: 'mock.bench.causes.so', command: ['cp', '@INPUT@', '@OUTPUT@'],
  build_by_default: true)
END
    for side in original changed; do
        cp "$MOCK/$side.so" module
        commit_all . "$side"
    done
    MOCK_OCCUPANTS=9 expect_status 0 "$WARPMARK" bisect HEAD~ HEAD -a Cause=registers
    expect_text out 'shared with another process'
}

test_it_resumes_after_a_kill() {
    make_project
    make_commits 4 4 4 4 4 4 4 12 12
    "$WARPMARK" bisect c0 c8 "${OPTIONS[@]}" >log 2>&1 &
    poll 1000 0.05 grep -q 'the same code' log
    kill -9 $!
    wait || true
    expect_status 0 "$WARPMARK" bisect c0 c8 "${OPTIONS[@]}" --resume
    expect_text out "$(git rev-parse c7) is the first slow commit"
    expect_no_text err "$(git rev-parse --short=12 c0).."
    expect_clean .
}

test_git_bisect_run_skips_a_commit_that_does_not_build() {
    make_project
    make_commits 4 4 broken 4 12 12
    git bisect start c5 c0 >/dev/null
    expect_status 0 git bisect run "$WARPMARK" ab c0 HEAD "${OPTIONS[@]}" --fail-above 80
    expect_text out "$(git rev-parse c4) is the first bad commit"
}

run_tests
