#!/bin/bash
# The README's two commands, and how the scripts get missing packages.
# shellcheck source=../packaging/lib.sh
source "$WARPMARK_SOURCE/tests/packaging/lib.sh"

# A machine whose pkg-config knows of cmocka only once its apt-get has been asked for it.
mock_machine_without_cmocka() {
    mock pkg-config "case \"\$*\" in *cmocka*) [ -e '$PWD/installed' ] || exit 1 ;; esac
        exec '$(command -v pkg-config)' \"\$@\""
    mock apt-get "[ ! -e '$PWD/offline' ] || exit 100
        case \"\$*\" in *install*libcmocka-dev*) touch '$PWD/installed' ;; esac"
    mock sudo 'exec "$@"'
}

test_bench_and_then_test_on_a_fresh_machine() {
    mock_machine_without_cmocka
    copy_source tree
    configure_tree tree -Dcuda=disabled -Dtests=true
    unset WARPMARK_BUILD

    # Without CUDA, the host benchmarks are timed, and the output says so.
    expect_status 0 tree/scripts/bench -a Elements=65536 --timeout 0.1
    expect_text out "host.bench.equal.short_circuit.base vs. host.bench.equal.count.base"
    expect_text out "6 matched rows"
    expect_text err "these are CPU times"
    rows_of tree/build/results/bench.json >rows
    expect_equal "$(wc -l <rows)" 12
    expect_equal "$(grep -c 'CommonPrefixRatio=0$' rows)" 0

    # Neither way of testing passes while the unit tests are missing.
    expect_status 1 meson test -C tree/build --print-errorlogs 'unit tests'
    expect_text out "configured without cmocka"
    touch offline
    expect_status 1 tree/scripts/test totals
    expect_text err "please install what Debian calls: libcmocka-dev"

    rm offline
    expect_status 0 tree/scripts/test shapes
    tail -n 1 out | grep -E '^[1-9][0-9]* passed, 0 failed, 0 skipped$'
    expect_status 0 meson test -C tree/build --list
    expect_no_text out "unit tests"
}

# install_with_mocks PACKAGE...: with nothing on PATH but bin/ and the few tools that are needed.
install_with_mocks() (
    mkdir -p bin
    for tool in basename dirname env id; do
        ln -sf "$(command -v "$tool")" bin
    done
    PATH=$PWD/bin
    # A compiler named by its whole path would still find the real headers.
    unset CC CXX
    # shellcheck source=../../scripts/lib.sh
    source "$WARPMARK_SOURCE/scripts/lib.sh"
    install_packages "$@"
)

test_only_missing_packages_are_installed() {
    mkdir bin
    printf '#!/bin/sh\necho "$*" >>calls\n' >bin/apt-get
    printf '#!/bin/sh\nexec "$@"\n' >bin/sudo
    cp bin/sudo bin/ninja
    chmod +x bin/*
    expect_status 0 install_with_mocks ninja-build
    [ ! -e calls ]
    expect_status 0 install_with_mocks ninja-build meson
    expect_text err "installing meson"
    grep 'install .* meson$' calls
    expect_no_text calls ninja
}

test_without_apt_the_missing_packages_are_named() {
    expect_status 1 install_with_mocks meson libcsv-dev
    expect_text err "meson libcsv-dev"
}

run_tests
