#!/bin/bash
# The workflow in docs/github-actions.md.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

# shellcheck disable=SC2016
workflow() {
    sed -n '/^```yaml$/,/^```$/p' "$WARPMARK_SOURCE/docs/github-actions.md" | sed '1d;$d'
}

# run_step NUMBER: the script of that `run` step, as the runner calls it.
run_step() {
    bash -ec "$(workflow | awk -v step="$1" '/^$/ { inside = 0 } inside
        /run: \|$/ { inside = ++seen == step }')"
}

test_actionlint_accepts_it() {
    need_command actionlint
    workflow >benchmarks.yml
    expect_status 0 actionlint benchmarks.yml
}

# The target branch has slowed down since the merge base, which must not excuse the pull request.
test_a_slowdown_fails_the_job_and_leaves_the_reports() {
    need_command git
    export RUNNER_TEMP=$PWD/temp GITHUB_STEP_SUMMARY=$PWD/summary FAIL_ABOVE=400
    PATH=$(dirname "$WARPMARK"):$PATH
    mkdir repository
    cd repository
    spin_project meson 1
    cp spin.c broken.c
    commit_all . original
    sed -i 's/ROUNDS=1/ROUNDS=50/' meson.build
    commit_all . 'target branch'
    BASE=$(git rev-parse HEAD)
    export BASE
    git reset -q --soft HEAD~1
    commit_all . 'pull request'

    expect_status 1 run_step 1
    expect_text "$GITHUB_STEP_SUMMARY" '**FAIL in all 4 rows.**'
    expect_status 0 run_step 2
    expect_text "$RUNNER_TEMP/report/ab.html" '<h1>FAIL in all 4 rows</h1>'
}

run_tests
