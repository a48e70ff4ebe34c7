#!/bin/bash
# The Ninja targets, against the benchmark sources that exist.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

# The benchmarks that the source files imply, found without the list.
benchmarks_in_source() {
    (cd "$WARPMARK_SOURCE/algorithms" && printf '%s\n' */*) |
        sed -nE 's/^(\w+)\/(thrust|cub|native|host)_(\w+)\.cu?$/\2.bench.\1.\3.base/p' | sort
}

# The catalogue's benchmarks that building a target would link.
benchmarks_of() {
    ninja -C build -t commands "$1" | sed -nE 's/.* -o algorithms\/(\S+\.base)\.so .*/\1/p' | sort
}

test_the_meta_targets_cover_every_benchmark() {
    local options=(-Dcuda=enabled) wanted=. name
    command -v nvcc >/dev/null || options=(-Dcuda=disabled) wanted=^host
    configure build "$WARPMARK_SOURCE" "${options[@]}"
    benchmarks_in_source | grep "$wanted" >names

    expect_equal "$(benchmarks_of all-benches)" "$(cat names)"
    expect_equal "$(benchmarks_of run-all)" "$(cat names)"
    cut -d. -f1 names | sort -u | while read -r name; do
        expect_equal "$(benchmarks_of "$name.all.benches")" "$(grep "^$name\." names)"
    done
    cut -d. -f3 names | sort -u | while read -r name; do
        expect_equal "$(benchmarks_of "bench-$name")" "$(grep -F ".bench.$name." names)"
        expect_equal "$(benchmarks_of "run-$name")" "$(grep -F ".bench.$name." names)"
    done
    while read -r name; do
        expect_equal "$(benchmarks_of "$name")" "$name"
    done <names
    expect_equal "$(benchmarks_of all)" "$(grep ^host names)"

    # ab would take a test's fixture with such a name for a benchmark.
    ninja -C build -t targets all | grep '\.bench\..*\.so:' >modules
    expect_equal "$(grep -v ^algorithms/ modules)" ""
}

test_a_family_can_be_switched_off() {
    need_nvcc
    configure build "$WARPMARK_SOURCE" -Dthrust=false -Dhost=false
    expect_equal "$(benchmarks_of all-benches)" "$(benchmarks_in_source | grep -E '^(cub|native)')"
    expect_status 1 ninja -C build -n thrust.all.benches
}

test_a_listed_benchmark_without_its_source_is_an_error() {
    copy_source source
    rm source/algorithms/equal/host_count.c
    expect_status 1 meson setup build source -Dcuda=disabled
    expect_text out equal/host_count.c
}

run_tests
