#!/bin/bash
# scripts/bench, and how the scripts get missing packages.
# shellcheck source=../packaging/lib.sh
source "$WARPMARK_SOURCE/tests/packaging/lib.sh"

test_bench_falls_back_on_the_host_benchmarks_and_says_so() {
    need_command jq
    copy_source tree
    configure_tree tree -Dcuda=disabled
    unset WARPMARK_BUILD
    expect_status 0 tree/scripts/bench -a Elements=65536 --timeout 0.1
    expect_text out "host.bench.equal.short_circuit.base vs. host.bench.equal.count.base"
    expect_text out "6 matched rows"
    expect_text err "these are CPU times"
    rows_of tree/build/results/bench.json >rows
    expect_equal "$(wc -l <rows)" 12
    expect_equal "$(grep -c 'CommonPrefixRatio=0$' rows)" 0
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
