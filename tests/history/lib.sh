# shellcheck shell=bash
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

# add COMMIT ROW...: a run of the rows, as `result` takes them.
add() {
    result "run-$1.json" "${@:2}"
    expect_status 0 "$WARPMARK" history add store "run-$1.json" --commit "$1"
}

query() {
    need_command sqlite3
    sqlite3 store "$1" | xargs
}

# steps JQ [OPTION]...
steps() {
    expect_status 0 "$WARPMARK" history steps store --format json "${@:2}"
    jq -c "$1" out
}
