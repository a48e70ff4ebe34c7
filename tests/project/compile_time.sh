#!/bin/bash
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

spin=host.bench.spin.basic.base

# A compiler that logs each compilation of spin.c, and whether a cache could have served it.
logging_compiler() {
    cat >cc <<END
#!/bin/sh
case "\$*" in *-c*spin.c) echo "cache disabled: \$CCACHE_DISABLE" >>"$PWD/compilations" ;; esac
exec cc "\$@"
END
    chmod +x cc
    export CC=$PWD/cc
}

test_each_repeat_compiles_afresh_and_compare_reads_the_result() {
    need_command jq
    spin_project meson 1
    logging_compiler
    configure build .
    expect_status 0 "$WARPMARK" compile-time -b "$spin" --repeats 6 --json small.json
    expect_equal "$(grep -c 'cache disabled: 1' compilations)" 6
    expect_text out 6x
    expect_text out " $(stat -c %s "build/$spin.so") |"
    expect_equal "$(rows_of small.json)" "$spin Step=compile"
    ninja -C build -n "$spin.so" | grep 'no work to do'

    echo 'const char ballast[1 << 20] = {1};' >>spin.c
    expect_status 0 "$WARPMARK" compile-time build -q -b "$spin" --json large.json
    expect_status 0 "$WARPMARK" compare small.json large.json
    expect_text out "1 matched row"
    expect_status 1 "$WARPMARK" compare small.json large.json --metric 'Object bytes' \
        --fail-above 100
}

test_a_cmake_build_is_timed_too() {
    need_command cmake
    spin_project cmake 1
    logging_compiler
    cmake -G Ninja -B build
    expect_status 0 "$WARPMARK" compile-time -b '*.spin.*' --repeats 2
    expect_equal "$(grep -c 'cache disabled: 1' compilations)" 2
}

test_mistakes_are_named_and_write_no_result() {
    expect_status 2 "$WARPMARK" compile-time nowhere
    expect_text err nowhere
    spin_project meson 1
    configure build .
    expect_status 2 "$WARPMARK" compile-time -b "$spin" -b absent
    expect_text err "no benchmark matches 'absent'"
    echo earlier >result.json
    expect_status 2 "$WARPMARK" compile-time --json result.json
    expect_text err "only what is selected may be built"
    [ ! -e result.json ]
}

run_tests
