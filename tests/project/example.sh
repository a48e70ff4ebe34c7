# shellcheck shell=bash
# What must hold for examples/saxpy, however it was built.
# shellcheck source=../packaging/lib.sh
source "$WARPMARK_SOURCE/tests/packaging/lib.sh"

# shellcheck disable=SC2034 # for the tests
example=$WARPMARK_SOURCE/examples/saxpy
host=host.bench.saxpy.basic.base
small=(-a 'Elements=[1,1001]')

# expect_modules PROGRAM FOLDER: the example's modules load, and run where they can.
expect_modules() {
    local module
    for module in "$2"/*.bench.*.so; do
        expect_equal "$(exported_symbols "$module")" warpmark_benchmark
        expect_status 0 "$1" list "$module"
        expect_text out Elements
        if [[ $module == */host.* ]] || have_gpu; then
            expect_status 0 "$1" run "$module" "${small[@]}"
            expect_text out "$([[ $module == *.first.* ]] && echo unchecked || echo passed)"
        fi
    done
}

# expect_targets PROGRAM SOURCE: what Meson and CMake both give, in the folder `build`.
expect_targets() {
    ninja -C build "$host"
    expect_equal "$(echo build/*.so)" "build/$host.so"
    for target in bench-saxpy host.all.benches all-benches run-saxpy run-all; do
        ninja -C build -t commands "$target" >steps
        expect_text steps "$host.so"
    done
    ninja -C build all-benches
    expect_modules "$1" build
    expect_status 0 "$1" run "build/$host.so" "${small[@]}" --json stdout
    expect_text out "$(git -C "$2" rev-parse --short=12 HEAD)"
}
