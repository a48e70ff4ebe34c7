#!/bin/bash
# What was written or compiled against release 0.1 must go on working.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

frozen=$WARPMARK_SOURCE/tests/project/abi1
flags=(-shared -fPIC -Wall -Werror -I"$WARPMARK_SOURCE/harness/include" -o module.so)

test_the_source_of_a_first_release_module_builds_and_runs() {
    cc -std=c11 "${flags[@]}" "$frozen/source.c"
    expect_status 0 "$WARPMARK" run module.so -a Elements=100
    expect_equal "$(grep -c passed out)" 14
    expect_text out "no such mode"
    grep -E '^\| +I8 .* 1\.5 .* 3 \| +passed' out
    grep -E '^\| +F64 .* 1\.5 .* 1\.5 \| +passed' out
}

test_a_module_compiled_for_the_first_release_runs() {
    cc "${flags[@]}" "$frozen/binary.c"
    expect_status 0 "$WARPMARK" run module.so
    expect_equal "$(grep -cE ' 0\.1 \| +passed' out)" 2
}

test_a_module_of_another_abi_is_refused() {
    cc "${flags[@]}" -DABI_VERSION=999 "$frozen/binary.c"
    expect_status 2 "$WARPMARK" run module.so
    expect_text err "module.so: built for module ABI version 999"
}

test_the_cpp_header_maps_types_and_turns_exceptions_into_error_rows() {
    need_command c++
    c++ -std=c++17 "${flags[@]}" "$frozen/typed.cpp"
    expect_status 0 "$WARPMARK" run module.so
    expect_equal "$(grep passed out | awk '{ print $2 }' | xargs)" "I8 F64"
    expect_text out "not built for this type"

    # AddressSanitizer finds the C++ runtime only if it is there from the start.
    preload=$(ldd "$WARPMARK" | awk '/libasan/ { print $3, "libstdc++.so.6" }')
    LD_PRELOAD=$preload expect_status 1 "$WARPMARK" run module.so -a T=I8 -a 'Throw=[1,2,0]'
    expect_text out "thrown in prepare"
    expect_text out "thrown in run"
    expect_equal "$(grep -c passed out)" 1
}

run_tests
