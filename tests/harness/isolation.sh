#!/usr/bin/env bash
# A module never runs another's code, although a process shares libraries and C++ statics.
# shellcheck source=tests/harness/lib.sh
. "$WARPMARK_SOURCE/tests/harness/lib.sh"

# link_module NAME LINKER_ARGUMENT...
link_module() {
    cc -shared -fPIC -I"$WARPMARK_SOURCE/harness/include" -o "$1.so" \
        "$WARPMARK_SOURCE/tests/harness/modules/versioned.c" "${@:2}"
}

# make_library FOLDER VERSION
make_library() {
    mkdir -p "$1"
    echo "int linked_version(void) { return $2; }" | cc -shared -fPIC -x c - -o "$1/libwork.so"
}

with_library() {
    make_library "$1" "$1"
    link_module "$1" -L"$1" -lwork -Wl,-rpath,"$PWD/$1"
}

with_static() {
    echo "inline int &version() { static int number = $1; return number; }
        extern \"C\" int linked_version() { return version(); }" | g++ -c -fPIC -x c++ - -o "$1.o"
    link_module "$1" "$1.o"
}

expect_kept_apart() {
    expect_status 0 "$WARPMARK" run 1.so 2.so --target-samples 10 --json r.json
    expect_equal "$(figures r.json Version)" '1 2'
    expect_status 0 "$WARPMARK" ab 1.so 2.so --budget 2 --metric Version --format json
    expect_equal "$(jq -c '.rows[0] | [.ref.value, .cmp.value]' out)" '[1,2]'
}

test_two_libraries_of_one_name() {
    with_library 1
    with_library 2
    expect_kept_apart
}

test_a_side_that_would_load_another_builds_library_is_refused() {
    make_library new 1
    link_module new/host.bench.a.b.base -Lnew -lwork -Wl,-rpath,"$PWD/new"
    cp -r new old
    make_library new 2
    for command in ab changed; do
        expect_status 2 "$WARPMARK" "$command" old new
        expect_text err "$PWD/new/libwork.so is loaded in place of old/libwork.so"
    done
}

test_exported_statics() {
    need_command g++
    with_static 1
    with_static 2
    expect_kept_apart
}

test_a_rebuilt_library_makes_another_build() {
    with_library 1
    local rows=(run 1.so -a 'Offset=[0,1]' --target-samples 10)
    expect_status 0 "$WARPMARK" "${rows[@]}" --shard 1/2 --json a.json
    expect_status 0 "$WARPMARK" "${rows[@]}" --shard 2/2 --json b.json
    expect_status 0 "$WARPMARK" merge a.json b.json --json all.json
    make_library 1 2
    expect_status 0 "$WARPMARK" "${rows[@]}" --shard 2/2 --json b.json
    expect_status 2 "$WARPMARK" merge a.json b.json --json all.json
}

run_tests
