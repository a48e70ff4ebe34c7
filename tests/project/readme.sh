#!/bin/bash
# The README's examples, as they stand there. scripts.sh runs its first two commands, and the
# tutorial's test runs `warpmark ab`.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

readme=$WARPMARK_SOURCE/README.md

test_the_recorded_explanation_is_what_its_command_prints() {
    read -ra command < <(grep -o 'warpmark compare results/baselines[^`]*' "$readme")
    ln -s "$WARPMARK_SOURCE/results" results
    expect_status 1 "$WARPMARK" "${command[@]:1}"
    sed -n '/^- FAIL, /,/^```/p' "$readme" | sed '$d; s/^ *//' >shown
    expect_equal "$(wc -l <shown)" 3
    while IFS= read -r line; do
        expect_text out "$line"
    done <shown
}

test_the_table_of_rows_reads_back_with_its_statuses() {
    sed -n '/^|  T{ct}/,/^```/p' "$readme" | sed '$d' >table.md
    expect_status 0 "$WARPMARK" compare table.md --fail-above 5 --format json
    expect_equal "$(jq -r '.rows[].status' out | xargs)" "SAME FAST SLOW"
}

# Only the host's rows of a small size are run, and the run is its own reference.
test_the_commands_for_ci_run() {
    ninja -C "$WARPMARK_BUILD" -t query bench-equal all-benches >/dev/null
    mkdir build
    cat >build/warpmark <<END
#!/bin/bash
[ "\$1" = run ] || exec '$WARPMARK' "\$@"
'$WARPMARK' run -a Elements=4096 "\${@:2}" '$WARPMARK_BUILD'/algorithms/host.*.so
cp after.json before.json
END
    chmod +x build/warpmark
    grep '^build/warpmark ' "$readme" >commands
    expect_status 0 bash -e commands
    expect_text out "0 FAIL"
}

run_tests
