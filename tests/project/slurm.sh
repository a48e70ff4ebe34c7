#!/bin/bash
# warpmark-slurm against a real Slurm of one node, which each test starts for itself.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

here=$(realpath "$(dirname "$0")")
submit=("$WARPMARK_SOURCE/scripts/warpmark-slurm" --warpmark "$WARPMARK" --gres none)
equal=$WARPMARK_BUILD/algorithms/host.bench.equal.count.base.so
suite=("my \$(module).so" "$equal" -b 'my*' -b '*.equal.*' -a Elements=4096 -a T=I32)

# on_slurm FUNCTION: runs this file again inside the namespaces, for that function alone.
on_slurm() {
    for command in slurmctld slurmd munged ip jq; do
        need_command "$command"
    done
    unshare --net --uts --pid --fork --mount-proc true || skip "cannot make namespaces without root"
    cc -D_GNU_SOURCE -shared -fPIC -I"$WARPMARK_SOURCE/harness/include" "$here/stall.c" \
        -o "${suite[0]}"
    "$here/one-node-slurm" slurm bash -e "$here/slurm.sh" "$1"
}

# wait_for COMMAND...
wait_for() {
    poll 600 0.2 "$@" || fail "gave up waiting for: $* $(squeue; tail ./*/*.log)"
}

queue_is_empty() {
    [ -z "$(squeue --noheader)" ]
}

# The task, such as 1_2, of the only shard that is still unfinished.
stalled_task() {
    squeue --noheader --array --format=%i | grep _ >tasks && [ "$(wc -l <tasks)" = 1 ]
}

requeue_a_task() {
    "$WARPMARK" run -q "${suite[@]}" --json whole.json
    mv started started-unsharded
    touch will-stall
    expect_status 0 "${submit[@]}" --shards 3 --output "100%a done" --reference whole.json \
        run "${suite[@]}"
    wait_for test -e stalling
    wait_for stalled_task
    [ "$(cat "100%a done"/*.journal | wc -c)" -gt 200 ] || fail "no row was finished before the stall"
    scontrol requeue "$(cat tasks)"
    wait_for queue_is_empty

    expect_equal "$(rows_of "100%a done/merged.json")" "$(rows_of whole.json)"
    expect_text "100%a done/report.md" "0 FAIL"
    # Only the interrupted row was started again.
    expect_equal "$(sort started)" "$(sort started-unsharded <(echo 7))"
}

lose_a_task() {
    touch will-stall
    "${submit[@]}" --shards 2 --output results --wait run "${suite[0]}" -a 'Row=[1:10]' 2>lost &
    wait_for test -e stalling
    wait_for stalled_task
    scancel "$(cat tasks)"
    expect_status 2 wait $!
    expect_text lost "did not finish"
    [ ! -e results/merged.json ]

    expect_status 2 "${submit[@]}" --shards 2 --output results run "${suite[0]}"
    expect_text err "results is not empty"
    local again=("${submit[@]}" --shards 2 --wait --resume) rows=(run "${suite[0]}" -a 'Row=[1:10]')
    cp -r results rebuilt
    expect_status 2 "${again[@]}" --output results "${rows[@]}" --seed 2
    expect_text err "another command"
    expect_status 1 "${again[@]}" --output results "${rows[@]}"
    expect_text err "has failed rows"
    expect_equal "$(rows_of results/merged.json | wc -l)" 10
    expect_equal "$(sort started | uniq -d)" 7

    # After a new build, old shards give no verdict, whether all or only some of them are finished.
    echo changed >>"${suite[0]}"
    expect_status 2 "${again[@]}" --output results "${rows[@]}"
    expect_text err "every shard in"
    rm rebuilt/*.journal
    expect_status 2 "${again[@]}" --output rebuilt "${rows[@]}"
    expect_text err "different builds"
}

gate_with_ab() {
    spin_module fast.so
    spin_module slow.so -DROUNDS=50
    local options=(--shards 2 --wait --compare --fail-above=400)
    expect_status 1 "${submit[@]}" "${options[@]}" --output red ab fast.so slow.so --resolution 100
    expect_text out "2 FAIL"
    expect_status 0 "${submit[@]}" "${options[@]}" --output green ab slow.so fast.so \
        --resolution 100
    expect_text out "0 FAIL"
}

test_a_requeued_task_resumes_and_the_merged_rows_are_those_of_a_whole_run() {
    on_slurm requeue_a_task
}

test_a_lost_task_fails_the_last_job_and_can_be_resumed() {
    on_slurm lose_a_task
}

test_the_last_job_gives_the_verdict_of_ab() {
    on_slurm gate_with_ab
}

# The wrapper stands for a gate whose rows stay undecided: complete output, and then status 2.
test_undecided_shards_are_merged_and_reported() {
    spin_module spin.so
    # shellcheck disable=SC2016 # The wrapper expands these.
    printf '#!/bin/sh\n"%s" "$@" || exit\n[ "$1" = merge ] || exit 2\n' "$WARPMARK" >undecided
    chmod +x undecided
    mkdir results
    local script=$WARPMARK_SOURCE/scripts/warpmark-slurm place=(./undecided results 2)
    for index in 1 2; do
        SLURM_ARRAY_TASK_ID=$index expect_status 0 "$script" --as-task "${place[@]}" \
            ab spin.so spin.so --resolution 100
    done
    expect_status 2 "$script" --as-last-job "${place[@]}" compare
    expect_no_text err "failed rows"
    expect_text results/report.md "2 matched rows"

    # A shard or a comparison that cannot start leaves nothing that passes for its result.
    rm results/report.md
    expect_status 2 "$script" --as-last-job "${place[@]}" compare --metric absent
    [ ! -e results/report.md ]
    SLURM_ARRAY_TASK_ID=1 expect_status 2 "$script" --as-task "${place[@]}" ab spin.so absent.so
    expect_status 2 "$script" --as-last-job "${place[@]}" compare
    expect_text err "shard 1 did not finish"
}

test_mistakes_are_refused_before_anything_is_submitted() {
    mkdir bin
    printf '#!/bin/sh\ntouch submitted\n' >bin/sbatch
    chmod +x bin/sbatch
    PATH=$PWD/bin:$PATH
    while read -r cause options; do
        read -ra options <<<"$options"
        expect_status 2 "${submit[@]}" --output results "${options[@]}"
        expect_text err "$cause"
    done <<'END'
--shards --shards 0 run
ab --shards 2 tune
--typo --shards 2 run --typo
--json --shards 2 run --json mine.json
--fail-abov --shards 2 --compare --fail-abov=5 ab a b
--reference --shards 2 --compare --fail-above=5 run
absent.json --shards 2 --reference absent.json run
END
    [ ! -e submitted ]
}

if [ $# -gt 0 ]; then
    "$1"
else
    run_tests
fi
