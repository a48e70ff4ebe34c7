#!/bin/bash
# pip builds a wheel from a git URL, and what it installs gates a script away from the checkout.
# shellcheck source=tests/lib.sh
source "$WARPMARK_SOURCE/tests/lib.sh"

test_the_wheel_gates_a_script() {
    python3 -c 'import mesonpy' 2>/dev/null || skip "meson-python is not installed"
    git -C "$WARPMARK_SOURCE" rev-parse HEAD >/dev/null 2>&1 || skip "the sources are no checkout"
    python3 -m pip wheel --quiet --no-build-isolation --no-index --no-deps --no-cache-dir \
        --config-settings setup-args=-Doptimization=0 \
        --config-settings setup-args=-Darchitectures=90 "git+file://$WARPMARK_SOURCE"
    python3 -m venv --without-pip clean
    python3 -m pip --python clean/bin/python install --quiet --no-index warpmark-*.whl
    [ ! -e "$WARPMARK_BUILD/harness/worker/device/warpmark-cuda.so" ] ||
        [ -e clean/lib/warpmark/warpmark-cuda.so ] || fail "the wheel lacks the CUDA backend"

    export PATH=$PWD/clean/bin:/usr/bin:/bin
    cat >old.py <<'END'
import sys, time
import cuda.bench as bench
bench.register(lambda state: state.exec(lambda _: time.sleep(0.002))).set_is_cpu_only(True)
bench.run_all_benchmarks(sys.argv)
END
    sed s/0.002/0.02/ old.py >new.py
    expect_status 1 warpmark ab old.py new.py --fail-above 50
    expect_text out FAIL
    expect_status 1 python old.py
    expect_text err "No module named 'cuda'"
    sed -i s/cuda.bench/warpmark.bench/ old.py
    expect_status 0 env PATH=/usr/bin:/bin clean/bin/python old.py --min-samples 3 --timeout 0.1
    expect_text out 'CPU Time'
}

run_tests
