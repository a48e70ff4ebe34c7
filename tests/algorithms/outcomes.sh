# shellcheck shell=bash

# expect_checks FILE OUTCOME: there are rows, and every one's check ended so.
expect_checks() {
    local others
    jq -e '[.benchmarks[].states[]] | length > 0' "$1" >/dev/null || fail "$1 has no rows"
    others=$(jq -r --arg outcome "$2" '.benchmarks[] | .name as $name | .states[]
        | select(.warpmark.check != $outcome)
        | "\($name) \(.name): \(.warpmark.check) \(.warpmark.reason // "")"' "$1")
    [ -z "$others" ] || fail "checks that are not '$2': $(head -n 40 <<<"$others")"
}
