#!/bin/bash
# The workflows in docs/github-actions.md.
# shellcheck source=tests/project/lib.sh
source "$WARPMARK_SOURCE/tests/project/lib.sh"

# workflow NUMBER
workflow() {
    awk -v wanted="$1" '/^```$/ { inside = 0 } inside; /^```yaml$/ { inside = ++seen == wanted }' \
        "$WARPMARK_SOURCE/docs/github-actions.md"
}

# run_step WORKFLOW NUMBER: the script of that `run` step, as the runner calls it.
run_step() {
    bash -ec "$(workflow "$1" | awk -v step="$2" '!/^          / { inside = 0 } inside
        /run: \|$/ { inside = ++seen == step }')"
}

make_repository() {
    export GITHUB_STEP_SUMMARY=$PWD/summary GITHUB_OUTPUT=$PWD/outputs HOME=$PWD SHARDS=2
    PATH=$(dirname "$WARPMARK"):$PATH
    mkdir repository
    cd repository
    spin_project meson 1
    cp spin.c broken.c
    printf '%s\n' 'fail-above 400' 'resolution 100' >warpmark.policy
    commit_all . original
    BASE=$(git rev-parse HEAD)
    export BASE
}

test_actionlint_accepts_them() {
    need_command actionlint
    git init -q .
    mkdir -p .github/workflows
    cp -r "$WARPMARK_SOURCE/packaging/action" action
    # As a local action, its metadata is checked too.
    workflow 1 | sed 's|OWNER/.*|./action|' >.github/workflows/gate.yml
    workflow 2 >.github/workflows/shards.yml
    workflow 3 >.github/workflows/nightly.yml
    expect_status 0 actionlint
}

# The target branch has slowed down since the merge base, which must not excuse the pull request.
test_a_slowdown_fails_the_job_and_leaves_the_reports() {
    make_repository
    sed -i 's/ROUNDS=1/ROUNDS=50/' meson.build
    echo '# A comment.' >>warpmark.policy
    commit_all . 'target branch'
    BASE=$(git rev-parse HEAD)
    git reset -q --soft HEAD~1
    commit_all . 'pull request'

    expect_status 0 run_step 2 1
    expect_text "$GITHUB_OUTPUT" changed=2
    # A fresh runner has only the archive.
    rm -rf .git/warpmark
    SHARD=1 expect_status 0 run_step 2 2
    expect_equal "$(find .git/warpmark -name '*.o' -newer builds.tar.gz)" ''
    CHANGED=2 expect_status 2 run_step 2 3
    SHARD=2 expect_status 0 run_step 2 2
    CHANGED=2 expect_status 1 run_step 2 3
    expect_text "$GITHUB_STEP_SUMMARY" '**FAIL in all 4 rows.**'
    expect_text "$GITHUB_STEP_SUMMARY" 'also changes the policy'
    expect_text report/ab.html '<h1>FAIL in all 4 rows</h1>'
}

test_a_comment_needs_no_timing_but_a_failed_build_does_not_pass() {
    make_repository
    sed -i '1i // A comment.' spin.c
    commit_all . 'pull request'
    expect_status 0 run_step 2 1
    expect_text "$GITHUB_OUTPUT" changed=0
    CHANGED=0 expect_status 0 run_step 2 3
    CHANGED='' expect_status 1 run_step 2 3
}

test_the_nightly_job_fails_on_creep() {
    make_repository
    git tag v1
    mkdir build
    printf '%s\n' build report out err >>.git/info/exclude
    spin_module build/host.bench.spin.basic.base.so
    expect_status 0 run_step 3 1
    commit_all . slower
    spin_module build/host.bench.spin.basic.base.so -DROUNDS=50
    expect_status 1 run_step 3 1
    expect_text report/history.html '2 commits'
}

run_tests
