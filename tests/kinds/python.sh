#!/bin/bash
# Scripts in both styles from end to end, on the mock GPU, whose times are exact.
# shellcheck source=tests/harness/lib.sh
source "$WARPMARK_SOURCE/tests/harness/lib.sh"
# shellcheck source=tests/mock/lib.sh
source "$WARPMARK_SOURCE/tests/mock/lib.sh"

HERE=$WARPMARK_SOURCE/tests/kinds

# The folders old and new hold the scripts, and new launches a worse block size.
set_up() {
    use_mock_gpu
    ln -sf "$WARPMARK_BUILD"/harness/{python,warpmark-worker.so} mocked/harness
    mkdir installed
    cp -r "$HERE/triton" installed
    export PYTHONPATH=$PWD/installed
    cp -r "$HERE/scripts" old
    cp -r old new
    sed -i 's/^BLOCK = 128/BLOCK = 64/' new/*.py
}

# script FILE [HEAD]: a cuda.bench script on the host, whose function's body is standard input.
script() {
    {
        echo "${2:-}"
        printf 'import os, sys, time\nimport cuda.bench as bench\ndef row(state):\n'
        sed 's/^/    /'
        echo 'bench.register(row).set_is_cpu_only(True).add_int64_axis("N", [1, 2, 3])'
        echo 'bench.run_all_benchmarks(sys.argv)'
    } >"$1"
}

microseconds() {
    figures "$@" | jq '. * 1e6 | round' | xargs
}

test_a_cuda_bench_script_gives_rows_and_columns() {
    set_up
    expect_status 0 "$WARPMARK" run old/add.py --json r.json --min-samples 30
    expect_equal "$(microseconds r.json 'Device Time')" '16 64 10'
    expect_equal "$(figures r.json Size | xargs)" '64 256'
    expect_equal "$(figures r.json Least | xargs)" '30 30'
    expect_text r.json 'add [Device=0 Elements=2^6 T{ct}=F32]'
    expect_no_text err 'the script goes on'
    expect_status 0 "$WARPMARK" run old/add.py -b add/add -a 'Elements[pow2]=5' --json r.json
    expect_equal "$(microseconds r.json 'Device Time')" 32
}

test_a_triton_script_gets_real_times_and_keeps_its_figures() {
    set_up
    expect_status 0 "$WARPMARK" run old/report.py -a provider=triton --json r.json
    # Each report sees its own turn of the script's loop. The mock's timer adds 4 us.
    expect_equal "$(microseconds r.json 'Device Time')" '16 26 36 26 46 66'
    expect_equal "$(figures r.json ms | jq '. * 1e3 | round' | xargs)" '20 30 40 30 50 70'
    [ ! -e table.csv ] || fail "the script saved a table of no times"
}

test_each_row_gets_the_objects_of_its_script() {
    set_up
    cat >old/random_values.py <<'END'
import itertools, random, mock_gpu, triton
draw, expected = random.Random(1), open("expected", "w")
pools = [[1, -2, 2**40], [0.1, 1e-30, 3, 3.0], [True, False, None], ["1", 1, "a,b", "é", ""],
         [(1, 2), object(), object(), lambda: 1, lambda: 2, float("inf")]]
for number in range(12):
    names = ["a", "b", "c"][: draw.randint(1, 3)]
    *columns, lines = (draw.choices(draw.choice(pools), k=3) for _ in range(len(names) + 1))
    points = list(zip(*columns))
    rows = [(*point, line) for point, line in itertools.product(points, lines)]
    print(*map(rows.index, rows), file=expected, flush=True)
    @triton.testing.perf_report(triton.testing.Benchmark(
        x_names=names, x_vals=points, line_arg="line", line_vals=lines, plot_name=""))
    def check(line, **given):
        triton.testing.do_bench(lambda: mock_gpu.launch(10))
        return rows.index((*given.values(), line))
    check.run()
END
    expect_status 0 "$WARPMARK" run old/random_values.py --json r.json --stopping-criterion sample-count --target-samples 10
    expect_equal "$(figures r.json Returned | jq round | xargs)" "$(xargs <expected)"
}

test_a_script_may_be_saved_with_a_mark_and_other_line_ends() {
    mkdir folder
    script plain.py '# -*- coding: latin-1 -*-' <<<$'state.exec(id) # caf\xe9'
    sed 's/$/\r/' plain.py >folder/latin.py
    { printf '\xef\xbb\xbf' && tail -n +2 plain.py | tr -d '\351'; } >'folder/with mark.py'
    expect_status 0 "$WARPMARK" list folder
    expect_text out latin/row
    expect_text out 'with mark/row'
}

test_nvbench_executables_give_rows_that_their_options_cannot_name() {
    set_up
    sed -i 's/\["F32"\]/["ns::A", "pair<a, b>", "F32"]/; s/count \* 128/len(state.get_string("T{ct}")) * &/' old/add.py
    cp "$MOCK/stock" box
    cat >box.real <<END
#!/bin/bash
[[ "\$*" != *=*[:,]* ]] || { echo "Invalid axis value spec" >&2; exit 1; }
PATH=$PWD/mocked:\$PATH PYTHONPATH=$WARPMARK_BUILD/harness/python WARPMARK_LOCK_DIR=$PWD exec python3 $PWD/old/add.py "\$@"
END
    chmod +x box.real
    expect_status 0 "$WARPMARK" run box -b add -a 'Elements[pow2]=4' --json r.json
    expect_equal "$(microseconds r.json 'GPU Time')" '84 164 52'
}

test_one_provider_is_set_against_another() {
    set_up
    expect_status 0 "$WARPMARK" run old/report.py -b add-1 --json r.json
    expect_status 0 "$WARPMARK" report r.json --by provider
    grep -q ' 20.000 us.* 36.000 us' out || fail "the providers are not side by side: $(cat out)"
}

test_ab_gates_both_styles_and_names_the_launch() {
    set_up
    for file in add.py report.py; do
        expect_status 0 "$WARPMARK" ab old/$file old/$file --fail-above 5
        expect_status 1 "$WARPMARK" ab old/$file new/$file --fail-above 5
        expect_text out add_kernel
        expect_text out 'block 128 to 64'
    done
}

test_a_script_always_counts_as_changed() {
    set_up
    cp old/*.py new
    sed -i 's/microseconds \* 1e-6/microseconds * 2e-6/' new/mock_gpu.py
    expect_status 1 "$WARPMARK" ab old/add.py new/add.py --changed-only --fail-above 5
}

test_a_folder_names_scripts_by_their_paths() {
    set_up
    mkdir -p suite/{build,venv}
    mv old new suite
    touch suite/build/build.ninja suite/venv/pyvenv.cfg
    echo 'bench.run_all_benchmarks(fails)' | tee suite/{build,venv}/theirs.py >/dev/null
    printf 'def wrap():\n    bench.run_all_benchmarks([])\n' >suite/wrapper.py
    expect_status 0 "$WARPMARK" run suite -b '*/part' -b '*/add-2' -a provider=torch --json r.json
    expect_equal "$(grep -o '"\(old\|new\)\.[a-z]*"' r.json | xargs)" 'new.add old.add new.report old.report'
    # The front ends are installed among our own benchmarks.
    expect_status 2 "$WARPMARK" list "$WARPMARK_SOURCE/harness/python"
    expect_text err 'holds no'
}

test_each_side_has_its_own_interpreter() {
    set_up
    for side in 1 3; do
        python3 -m venv --without-pip $side
        echo "SCALE = $side" >"$(echo $side/lib/python*/site-packages)/library.py"
    done
    sed -i 's/^BLOCK = 128/import library\nBLOCK = 128 \/\/ library.SCALE/' old/add.py
    expect_status 1 "$WARPMARK" ab old/add.py old/add.py --python 1/bin/python --python 3/bin/python --fail-above 100
    expect_status 0 "$WARPMARK" ab old/add.py old/add.py --python 3/bin/python --fail-above 5
}

# A repository whose script is the same in all three commits, while its library slows in the second.
make_repository() {
    set_up
    echo 'SCALE = 1' >installed/library.py
    git init -q project
    cd project
    mkdir benchmarks src
    cp ../old/{add,mock_gpu}.py benchmarks
    sed -i 's/^BLOCK = 128/import library\nBLOCK = 128 \/\/ library.SCALE/' benchmarks/add.py
    for line in 'SCALE = 1' 'SCALE = 2' 'SCALE = 2 # again'; do
        echo "$line" >src/library.py
        git add benchmarks src
        git -c user.name=Test -c user.email=test@example.com commit -qm "$line"
    done
}

test_a_revision_imports_its_own_library() {
    make_repository
    expect_status 0 "$WARPMARK" bisect HEAD~2 HEAD -b '*/add' --fail-above 5
    expect_text out "$(git rev-parse HEAD~) is the first slow commit"
}

test_a_revision_gets_an_environment_from_a_command() {
    python3 -c 'import ensurepip' || skip "python3-venv is not installed"
    make_repository
    rm ../installed/library.py
    # shellcheck disable=SC2016
    expect_status 1 "$WARPMARK" ab HEAD~2 HEAD --scripts benchmarks/add.py --fail-above 5 \
        --environment 'cp src/library.py "$VIRTUAL_ENV"/lib/python*/site-packages'
    expect_text out add_kernel
}

test_a_user_starts_a_script_only_after_asking_for_the_package() {
    set_up
    mkdir -p installed/cuda/bench/results
    echo 'raise SystemExit("the real one")' >installed/cuda/bench/__init__.py
    echo 'WHOSE = "theirs"' >installed/cuda/bench/results/__init__.py
    sed -i 's/^import mock_gpu/&\nfrom cuda.bench.results import WHOSE/' old/add.py
    expect_status 1 python3 old/add.py
    expect_text err 'the real one'
    expect_status 0 "$WARPMARK" list old/add.py

    export PYTHONPATH=$WARPMARK_BUILD/harness/python:$PYTHONPATH PATH=$PWD/mocked:$PATH
    expect_status 0 python3 old/add.py -d 0 -b part --csv r.csv
    expect_equal "$(grep -c 'the script goes on' out err | xargs)" 'out:1 err:0'
    expect_equal "$(grep -c '^part,' r.csv)" 1
    expect_status 0 python3 old/add.py --list
    expect_no_text out 'the script goes on'
    expect_status 1 python3 old/add.py --no-such-option
    expect_text err NVBenchRuntimeError
}

test_an_exception_is_an_error_row_with_its_traceback() {
    script bench.py <<'END'
def call(launch):
    return 1 / (state.get_int64("N") - 3) + state.get_int64("M")
if state.get_int64("N") == 1:
    try:
        state.exec(call)
    except bench.NVBenchRuntimeError:
        state.skip("caught")
else:
    state.exec(call if state.get_int64("N") == 3 else sys.exit)
END
    expect_status 1 "$WARPMARK" run bench.py
    expect_text out 'N=1: caught'
    expect_text out 'N=2: SystemExit'
    expect_text out 'N=3: ZeroDivisionError'
    expect_text out 'line 6, in call'
}

# expect_refusal TEXT: of the script on standard input.
expect_refusal() {
    cat >bad.py
    expect_status 2 "$WARPMARK" run bad.py
    expect_text err "bad.py: $1"
}

test_bad_scripts_are_named_with_the_cause() {
    set_up
    expect_refusal 'it neither registers a benchmark' <<<'import cuda.bench'
    expect_refusal 'RuntimeError: run_all_benchmarks was called with no benchmark' <<<'import cuda.bench as b; b.run_all_benchmarks([])'
    expect_refusal "ModuleNotFoundError: No module named 'absent'" <<<'import absent'
    expect_refusal 'SyntaxError' <<<'def ('
    expect_refusal 'RuntimeError: do_bench was called outside any row' <<<'import triton; triton.testing.do_bench(int)'
    expect_status 2 "$WARPMARK" run /bin/true
    expect_text err '/bin/true is no benchmark'
}

test_shards_differ_once_an_imported_file_has_changed() {
    echo 'CALL = id' >kernels.py
    script bench.py 'import kernels' <<<'state.exec(kernels.CALL)'
    expect_status 0 "$WARPMARK" run bench.py --shard 1/2 --json 1.json
    expect_status 0 "$WARPMARK" run bench.py --shard 2/2 --json 2.json
    expect_status 0 "$WARPMARK" merge 1.json 2.json --json r.json
    echo 'CALL = repr' >kernels.py
    expect_status 0 "$WARPMARK" run bench.py --shard 2/2 --json 2.json
    expect_status 2 "$WARPMARK" merge 1.json 2.json --json r.json
}

# slow_module [CODE]: an installed module that logs each import of it.
slow_module() {
    mkdir -p installed
    printf 'import time, threading\ntime.sleep(0.6)\nopen("imports", "a").write("x")\n%s\n' "${1:-}" >installed/slow.py
    export PYTHONPATH=$PWD/installed
}

test_workers_are_forked_after_slow_imports_and_end_like_any_other() {
    slow_module
    script bench.py 'import slow' <<'END'
open("workers", "a").write(f"{os.getpid()}\n")
[None, os.abort, lambda: time.sleep(60), int][state.get_int64("N")]()
state.exec(id)
END
    expect_status 1 "$WARPMARK" run bench.py --hang-timeout 2
    expect_text out 'N=1: crashed: Aborted'
    expect_text out 'N=2: hung'
    expect_equal "$(cat imports) $(sort -u workers | wc -l)" 'x 3'
    while read -r worker; do
        poll 50 0.1 test ! -e "/proc/$worker" || fail "worker $worker outlives the driver"
    done <workers
}

test_no_worker_is_forked_from_a_process_with_threads() {
    slow_module 'thread = threading.Thread(target=time.sleep, args=[60], daemon=True); thread.start()'
    script bench.py 'import slow' <<<'assert slow.thread.is_alive(); state.exec(id)'
    expect_status 0 "$WARPMARK" run bench.py
}

test_a_local_module_wins_over_one_that_was_imported_for_forking() {
    slow_module 'import library'
    echo 'WHOSE = "installed"' >installed/library.py
    echo 'WHOSE = "local"' >library.py
    script bench.py 'import slow' <<<'assert slow.library.WHOSE == "local"; state.exec(id)'
    expect_status 0 "$WARPMARK" run bench.py
}

run_tests
