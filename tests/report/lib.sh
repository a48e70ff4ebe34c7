# shellcheck shell=bash
# shellcheck source=tests/compare/lib.sh
source "$WARPMARK_SOURCE/tests/compare/lib.sh"

# Markup, Markdown and shell in one name. `result` splits its rows at spaces, so it has none.
# shellcheck disable=SC2016,SC2034
AWKWARD='</td></script><img/src=x/onerror=console.error(1)>"|*b*`$(id>made)`&amp;'

# flood: ref.csv and cmp.csv, with 5,000 rows that are 10% slower and one that takes 9 times as
# long. It is neither the first nor the last, nor the greatest loss in microseconds.
flood() {
    local side
    for side in ref cmp; do
        awk -v side=$side 'BEGIN {
            print "Benchmark,Device,Device Name,T,Elements,Skipped,GPU Time (sec),Noise"
            for (row = 0; row <= 5000; row++) {
                time = row == 3333 ? 1e-6 : 1e-3
                if (side == "cmp")
                    time *= row == 3333 ? 9 : 1.1
                printf "bench%d,0,Example GPU,I32,%d,No,%g,0.01\n", row / 500, row, time
            }
        }' >$side.csv
    done
}

# browse SCRIPT: opens the file `out` and runs the script in it. What it says goes to `said`, and
# the console's messages to `console`.
browse() {
    need_command chromium
    {
        cat out
        echo "<script>$(cat "$WARPMARK_SOURCE/tests/report/probe.js") $1</script>"
    } >page.html
    HOME=$PWD chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile \
        --disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' \
        --enable-logging=stderr --dump-dom "file://$PWD/page.html" >dom 2>log || fail "$(cat log)"
    grep ':CONSOLE' log >console || true
    grep -o '<samp>[^<]*' dom | while read -r line; do
        line=${line#<samp>}
        printf '%b\n' "${line//%/\\x}"
    done >said
}

# expect_said LINE...
expect_said() {
    [ ! -s console ] || fail "the console has $(cat console)"
    diff said <(printf '%s\n' "$@")
}
