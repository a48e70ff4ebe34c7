#!/bin/bash
# A module's source keeps compiling, and a binary of another ABI version is told to rebuild.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

frozen=$WARPMARK_SOURCE/tests/project/abi
flags=(-shared -fPIC -Wall -Werror -I"$WARPMARK_SOURCE/harness/include" -o module.so)

test_the_source_of_a_first_release_module_builds_and_runs() {
    cc -std=c11 "${flags[@]}" "$frozen/source.c"
    expect_status 0 "$WARPMARK" run module.so -a Elements=100
    expect_equal "$(grep -c passed out)" 14
    expect_text out "no such mode"
    grep -E '^\| +I8 .* 1\.5 .* 3 \| +passed' out
    grep -E '^\| +F64 .* 1\.5 .* 1\.5 \| +passed' out
}

# Nothing but the version may be read from such a module, so this one holds nothing else.
test_a_module_of_another_abi_version_is_told_to_rebuild() {
    for version in 0 1 3; do
        echo "const unsigned warpmark_benchmark = $version;" | cc "${flags[@]}" -x c -
        expect_status 2 "$WARPMARK" run module.so
        expect_text err "module.so: built for module ABI version $version"
        expect_text err "rebuild it"
    done
}

test_a_suite_of_another_abi_version_is_told_to_rebuild() {
    cc -I"$WARPMARK_SOURCE/harness/include" -o suite -x c - -ldl <<'END'
#include <dlfcn.h>
#include <stdlib.h>
#include <warpmark_suite.h>
__attribute__((section(WM_SUITE_SECTION), used)) static char mark[] = "test";
int main(void)
{
    static const uint32_t version = 48;
    wm_suite_server *serve = dlsym(dlopen(getenv(WM_SUITE_WORKER), RTLD_NOW), WM_SUITE_SERVE);
    return serve((const wm_suite *)&version);
}
END
    LD_PRELOAD=$(ldd "$WARPMARK" | awk '/libasan/ { print $3 }') expect_status 2 "$WARPMARK" run suite
    expect_text err "suite: built for another release of warpmark; rebuild it"
}

# If a size changes, raise WM_ABI_VERSION. Otherwise old binaries would be loaded and misread.
test_the_layout_is_that_of_its_abi_version() {
    cc -I"$WARPMARK_SOURCE/harness/include" -x c - <<'END'
#include <stdio.h>
#include <warpmark_suite.h>
int main(void)
{
    printf("%d: %zu %zu %zu %zu %zu %zu %zu %zu", WM_ABI_VERSION, sizeof(wm_benchmark),
           sizeof(wm_problem), sizeof(wm_axis), sizeof(wm_row), sizeof(wm_services),
           sizeof(wm_buffer), sizeof(wm_tuned), sizeof(wm_stamp));
    printf(", %zu %zu %zu %zu %zu", sizeof(wm_suite), sizeof(wm_suite_row), sizeof(wm_suite_call),
           sizeof(wm_suite_services), sizeof(wm_suite_times));
}
END
    expect_equal "$(./a.out)" "2: 128 72 40 128 120 80 80 24, 80 48 48 72 184"
}

test_a_benchmark_without_a_problem_is_refused() {
    printf '#include <warpmark.h>\nstatic void run(wm_row *row) {}\nWM_BENCHMARK(.run = run);\n' |
        cc "${flags[@]}" -x c -
    expect_status 2 "$WARPMARK" run module.so
    expect_text err "WM_BENCHMARK needs .run, and a .problem with .describe"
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
