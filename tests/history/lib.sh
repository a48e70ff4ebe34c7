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

# The same commits get the same hashes on any machine.
new_repository() {
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
    export GIT_{AUTHOR,COMMITTER}_DATE=2026-01-01T12:00:00Z
    git init -q -b main
}

# commit SUBJECT
commit() {
    git commit -q --allow-empty -m "$1"
}

# record MICROSECONDS...: a commit for each, with a run of one row. SUBJECT may give their subject.
record() {
    local time
    for time; do
        commit "${SUBJECT:-takes $time}"
        add HEAD "a $time 0.001 N=1"
    done
}
