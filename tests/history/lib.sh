# shellcheck shell=bash
# shellcheck source=tests/report/lib.sh
source "$WARPMARK_SOURCE/tests/report/lib.sh"

# add COMMIT ROW...: a run of the rows, as `result` takes them.
add() {
    result "run-$1.json" "${@:2}"
    expect_status 0 "$WARPMARK" history add store "run-$1.json" --commit "$1"
}

# query SQL [FILE]: all rows on one line. Meson needs Python, so its sqlite3 module is always there.
query() {
    python3 -c 'import sqlite3, sys
rows = sqlite3.connect(sys.argv[2], isolation_level=None).execute(sys.argv[1])
print(*("|".join(map(str, row)) for row in rows))' "$1" "${2:-store}"
}

# steps JQ [OPTION]...
steps() {
    expect_status 0 "$WARPMARK" history steps store --format json "${@:2}"
    jq -c "$1" out
}
