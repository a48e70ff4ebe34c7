#!/bin/bash
# A store follows git. random_repositories.py tries merges and rebases.
# shellcheck source=tests/history/lib.sh disable=SC2016
source "$WARPMARK_SOURCE/tests/history/lib.sh"

# expect_reference MICROSECONDS [OPTION]...: what the store gives new.json as its reference.
expect_reference() {
    [ -e new.json ] || result new.json 'a 7 0.001 N=1'
    expect_status 0 "$WARPMARK" compare store new.json --format json "${@:2}"
    expect_equal "$(jq '.rows[0].ref.value * 1e6 | round' out)" "$1"
}

two_branches() {
    new_repository
    record 100
    git checkout -q -b side
    record 300 301
    git checkout -q main
    record 101 102
}

test_the_candidates_commit_chooses_its_line() {
    two_branches
    expect_reference 101
    expect_reference 300 --branch side
    git checkout -q side
    commit 'not measured'
    git checkout -q main
    edit new.json --arg hash "$(git rev-parse side)" '.warpmark = {version: 1, commit: $hash}'
    expect_reference 300
    expect_status 2 "$WARPMARK" history steps store --branch typo
    expect_text err 'it knows no branch typo'
    expect_refusal 'it knows no branch typo' store new.json --branch typo
}

test_a_rerun_is_not_excused_by_its_commits_other_runs() {
    new_repository
    record 100 200
    add HEAD 'a 201 0.001 N=1'
    result new.json 'a 202 0.001 N=1'
    edit new.json --arg hash "$(git rev-parse HEAD)" '.warpmark = {version: 1, commit: $hash}'
    expect_reference 100
    edit new.json '.warpmark.uncommitted = true'
    expect_reference 200
}

test_a_tag_means_the_commit_that_it_names_now() {
    local time
    new_repository
    for time in 300 200 100; do
        commit "takes $time"
        git tag -f -a -m release stable >log
        add stable "a $time 0.001 N=1"
    done
    expect_reference 100 --at stable
    git tag -f stable HEAD~2 >log
    expect_reference 300 --at stable
    rm -rf .git
    expect_reference 100 --at stable
    expect_equal "$(query 'SELECT tag FROM commits ORDER BY position')" 'None None stable'
}

test_another_repository_or_a_pages_branch_changes_nothing() {
    two_branches
    git checkout -q --orphan gh-pages
    commit pages
    expect_reference 101
    rm -rf .git
    new_repository
    commit 'of another project'
    expect_reference 101
    expect_equal "$(steps '[.branch, .commits]' --branch side)" '["side",3]'
}

# in_shallow_clone BRANCH: the working directory gets a clone with only that commit.
in_shallow_clone() {
    rm -rf .git
    git clone -q --depth 1 --branch "$1" "file://$PWD/origin" clone
    mv clone/.git .
    rm -r clone
    git remote set-url origin git@example.invalid:some/project.git
}

test_shallow_clones_keep_their_branches_apart() {
    local run
    mkdir origin
    cd origin
    new_repository
    commit first
    git branch side
    cd ..
    for run in main:100 side:300 side:301 main:101 side:302 main:102; do
        (cd origin && git checkout -q "${run%:*}" && commit "before $run" && commit "$run")
        in_shallow_clone "${run%:*}"
        add HEAD "a ${run#*:} 0.001 N=1"
    done
    expect_equal "$(steps .commits)" 3
    expect_reference 101
    (cd origin && git checkout -q side && commit newest)
    in_shallow_clone side
    expect_reference 301 --recent 3
    expect_equal "$(query 'SELECT url FROM repository')" https://example.invalid/some/project
}

run_tests
