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
    [ ! -e .git/warpmark-bisect ] || fail "the journal is left"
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
    expect_status 2 "$WARPMARK" bisect c1 HEAD
    expect_text err 'c1 and HEAD are the same commit'
    expect_status 2 "$WARPMARK" bisect c0 typo
    expect_text err 'typo is no git revision'
}

# timed_project: the project's call takes as many microseconds as the file `cost` says. The build
# copies a module, so it is quick, and all commits have the same code.
timed_project() {
    cat >cost.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <warpmark.h>
static const wm_axis axes[] = {WM_AXIS("N", WM_AXIS_INT, "1"), WM_AXES_END};
static unsigned cost;
static void describe(wm_row *row)
{
    Dl_info self;
    char path[4096];
    dladdr(&cost, &self);
    strcpy(strrchr(strcpy(path, self.dli_fname), '/'), "/../source/cost");
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%u", &cost) != 1)
        abort();
    fclose(file);
    if (wm_int(row, "N") != 1 || (getenv("SLOW_UNTIL") && system(getenv("SLOW_UNTIL")) == 0))
        cost = 300;
}
static void run(wm_row *row) { usleep(cost); }
static const wm_problem problem = {.axes = axes, .describe = describe};
WM_BENCHMARK(.problem = &problem, .run = run, .flags = WM_ON_HOST);
END
    cc -D_GNU_SOURCE -shared -fPIC -I"$WARPMARK_SOURCE/harness/include" cost.c -o module -ldl
    copying_project host.bench.cost.basic.base.so
    printf 'out\nerr\n' >.gitignore
}

# copying_project FILE: its build copies the file `module` there.
copying_project() {
    echo "project('copied')
custom_target(input: 'module', output: '$1', command: ['cp', '@INPUT@', '@OUTPUT@'],
  build_by_default: true)" >meson.build
}

# costs TAG=MICROSECONDS...
costs() {
    local each
    for each; do
        echo "${each#*=}" >cost
        commit_all . "${SUBJECT:-${each%=*}}"
        git tag "${each%=*}"
    done
}

# expect_first_line STATUS TEXT ARGUMENT...
expect_first_line() {
    expect_status "$1" "$WARPMARK" bisect "${@:3}" --min-effect 50
    expect_equal "$(head -n 1 out)" "$2"
}

test_the_ends_may_be_on_other_branches() {
    timed_project
    costs start=2000
    git checkout -q -b release
    costs v1=2000 fix=300
    git checkout -q start
    costs later=2000 slow=8000
    expect_first_line 0 "$(git rev-parse slow) is the first slow commit: slow" v1 slow
    expect_first_line 0 "$(git rev-parse fix) is a faster commit that only the good side has: fix" \
        fix later
}

test_a_change_of_data_outside_the_paths_is_found_with_any_budget() {
    timed_project
    costs good=300 slow=2000
    touch innocent
    costs innocent=2000
    expect_first_line 0 "$(git rev-parse slow) is the first slow commit: slow" good innocent \
        --path innocent -a 'N=[1,2]' --fail-above 100 --fail-above 150@N=2
    echo 'fail-above 2000' >warpmark.policy
    expect_status 1 "$WARPMARK" bisect good slow
    expect_text out 'no row is SLOW and over its budget'
}

test_a_call_that_hangs_is_slow_and_one_that_crashes_is_not() {
    timed_project
    costs good=300 hangs=9000000 still=9000000 crashes=none
    expect_first_line 0 "$(git rev-parse hangs) is the first slow commit: hangs" good still \
        --hang-timeout 1
    expect_text out '1 step among'
    expect_first_line 0 "$(git rev-parse hangs) is the first slow commit: hangs" good hangs --budget 3
    expect_status 1 "$WARPMARK" bisect hangs still --hang-timeout 1
    expect_text out 'Nothing was searched: 1 row failed'
    expect_status 1 "$WARPMARK" bisect good crashes
    expect_text out 'Nothing was searched: 1 row failed'
}

test_a_commit_that_is_not_slower_when_timed_again_is_not_named() {
    timed_project
    costs good=300 middle=300 unlucky=2000
    export SLOW_UNTIL="grep -q ': slower' $PWD/err"
    expect_status 1 "$WARPMARK" bisect good unlucky --min-effect 50
    expect_text out 'No commit is named'
    expect_no_text out 'slow commit'
}

test_each_format_is_one_document() {
    local format subject='=1 <script>alert(1)</script> "*a*",|'
    timed_project
    costs good=300
    SUBJECT=$subject costs slow=2000 slower=8000
    for format in json csv junit html markdown; do
        expect_status 0 "$WARPMARK" bisect good slower --min-effect 50 --format $format
        mv out $format
    done
    python3 - "$(git rev-parse slow) is the first slow commit: $subject" <<'END'
import csv, html, json, sys, xml.etree.ElementTree as xml
sentence = sys.argv[1]
report = json.load(open("json"))
assert report["notes"][0] == sentence and len(report["rows"]) == 2
assert [row["File"] == sentence for row in csv.DictReader(open("csv"))] == [True, False]
assert [sentence in suite.get("name") for suite in xml.parse("junit").getroot()] == [True, False]
page = open("html").read()
assert page.startswith("<!DOCTYPE") and page.count("<html") == 1 and sentence in html.unescape(page)
END
    expect_no_text html '<script>alert'
    expect_no_text markdown ' <script>alert'
}

test_a_dependency_limited_to_a_path() {
    make_project
    mkdir library
    (cd library && make_commits 4 4 4 12 12 12)
    expect_status 0 "$WARPMARK" bisect c0 c4 --dependency library --configure '-Dheaders={}' \
        --path rounds.h "${OPTIONS[@]}"
    expect_text out "$(git -C library rev-parse c3) is the first slow commit"
    expect_text out 'among 4 commits, from 4 builds'
    expect_clean library
}

test_every_comparison_looks_for_other_users_of_the_gpu() {
    use_mock_gpu
    copying_project mock.bench.causes.so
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
    poll 1000 0.05 grep -q 'not slower' log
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
