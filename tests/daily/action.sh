#!/bin/bash
# The GitHub Action's script, with a local repository and a stand-in for gh.
# shellcheck source=tests/daily/lib.sh
source "$WARPMARK_SOURCE/tests/daily/lib.sh"

# Each comment is a file in comments/, named by its id.
gh() {
    [ "$GH_TOKEN" = secret ] || return 1
    local file
    case $* in
    *--paginate*/issues/7/comments*)
        for file in "$COMMENTS"/*; do
            jq -Rs --arg id "${file##*/}" '[{id: $id, body: .}]' "$file" | jq -r "${@: -1}"
        done
        ;;
    *POST*/issues/7/comments*) cat >"$(mktemp "$COMMENTS/2XXX")" ;;
    *PATCH*) cat >"$COMMENTS/${5##*/}" ;;
    *) return 1 ;;
    esac
}
export -f gh

# gate STATUS: in a checkout as the runner makes it, of the merge commit and no history.
gate() {
    git -C project switch -q --detach main
    git -C project merge -q --no-ff -m merge topic
    git init -q runner
    git -C runner config remote.origin.url "file://$PWD/project"
    git -C runner fetch -q --depth 1 origin HEAD
    git -C runner switch -q --detach FETCH_HEAD
    expect_status "$1" env -C runner "$WARPMARK_SOURCE/packaging/action/gate"
    git -C project switch -q topic
}

test_one_comment_follows_the_pull_request() {
    export GATE_BASE=main GATE_FAIL_ABOVE='' GATE_POLICY='' GATE_NAME=warpmark GATE_PULL_REQUEST=7 \
        GATE_REPORT=$PWD/report GATE_TOKEN=secret GITHUB_REPOSITORY=owner/project \
        GITHUB_STEP_SUMMARY=$PWD/summary COMMENTS=$PWD/comments PATH=${WARPMARK%/*}:$PATH
    mkdir comments
    echo 'Looks good.' >comments/1
    new_project cmake
    printf '%s\n' 'fail-above 200' 'resolution 100' 'axis Elements=2^14' >project/warpmark.policy
    commit_all project policy
    git -C project switch -q -c topic
    set_rounds 50
    commit_all project slower
    gate 1
    expect_text summary '**FAIL'
    expect_text comments/2* '**FAIL'
    expect_text report/ab.html '<h1>FAIL'

    set_rounds 1
    commit_all project mended
    gate 0
    expect_no_text comments/2* FAIL
    GATE_TOKEN=read-only gate 0
    expect_text out '::warning::'

    echo 'no such option' >>project/warpmark.policy
    commit_all project broken
    gate 2
    expect_text comments/2* 'could not be compared'
    expect_equal "$(find comments -type f | wc -l) $(cat comments/1)" '2 Looks good.'
}

run_tests
