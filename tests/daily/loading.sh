#!/bin/bash
# Whatever a program could load counts as its code.
# shellcheck source=tests/daily/lib.sh
source "$WARPMARK_SOURCE/tests/daily/lib.sh"

# module FOLDER NAME [OPTION]... <SOURCE
module() {
    mkdir -p "$1"
    cc -O2 -shared -fPIC -include stdio.h -include dlfcn.h -x c - -o "$1/$2.so" "${@:3}"
}

test_any_file_in_the_folder_counts_for_a_program_that_opens_files() {
    local side
    for side in old new; do
        module $side host.bench.opening <<<'void *f(char *name) { return dlopen(name, 2); }'
        module $side host.bench.alone <<<'int alone;'
        module $side/deep libbackend <<<'int factor = 7;'
        echo "see $PWD/$side/deep" >$side/table
        echo $side >$side/README.md
    done
    expect_status 0 "$WARPMARK" changed old new
    module new/deep libbackend <<<'int factor = 8;'
    expect_status 1 "$WARPMARK" changed old new
    expect_equal "$(cat out)" host.bench.opening
    cp old/deep/libbackend.so new/deep
    echo more >>new/table
    expect_status 1 "$WARPMARK" changed old new
    rm new/table
    expect_status 1 "$WARPMARK" changed old new
    # Here both lie within one build folder.
    touch CMakeCache.txt
    expect_status 1 "$WARPMARK" changed old new
}

test_only_the_builds_own_folder_is_masked() {
    module old host.bench.a <<<"const char *path = \"$PWD/old/scan.cu\";"
    module new host.bench.a <<<"const char *path = \"$PWD/new/scan.cu\";"
    expect_status 0 "$WARPMARK" changed old new
    module old host.bench.a <<<"const char *path = \"$PWD/old-jit/scan.cu\";"
    module new host.bench.a <<<"const char *path = \"$PWD/new-jit/scan.cu\";"
    expect_status 1 "$WARPMARK" changed old new
}

test_another_search_path_for_libraries_counts() {
    module old host.bench.a -Wl,-rpath,/opt/v1 <<<'int a;'
    module new host.bench.a -Wl,-rpath,/opt/v2 <<<'int a;'
    expect_status 1 "$WARPMARK" changed old new
}

# edit FILE STATUS: one more line in the file gives that status, and is then undone.
edit() {
    echo '/* more */' >>"project/$1"
    in_project "$2" changed
    git -C project checkout -q .
}

test_sources_count_as_far_as_the_programs_paths_lead() {
    new_project cmake
    # shellcheck disable=SC2016
    echo 'add_compile_definitions(ROOT="${CMAKE_SOURCE_DIR}")' >>project/CMakeLists.txt
    touch project/{sizes.txt,jit.cu,README.md}
    printf '#include <stdio.h>\nFILE *f(void) { return fopen(__FILE__, "r"); }\n' >project/other.c
    # These are in every suite: the front end's call of execv, and a path from libm's own build.
    printf '#include <unistd.h>\nint g(char **a) { return execv("../sysdeps/k.c", a); }\n' \
        >>project/other.c
    commit_all project 'a path of a source'
    edit other.c 0
    edit jit.cu 0
    edit sizes.txt 1
    sed -i 's/__FILE__/ROOT/' project/other.c
    commit_all project 'the path of all sources'
    edit jit.cu 1
    edit README.md 0
    sed -i 's|ROOT|"../source/jit"|' project/other.c
    commit_all project 'a relative path'
    edit jit.cu 1
}

test_a_plugin_or_a_list_of_paths_leads_into_the_sources() {
    new_project cmake
    touch project/sizes.txt
    printf '#include <dlfcn.h>\nvoid *f(char *name) { return dlopen(name, 2); }\n' >project/other.c
    commit_all project 'opens files'
    edit sizes.txt 0
    echo 'const char *root = ROOT;' >project/plugin.c
    cat >>project/CMakeLists.txt <<END
add_library(plugin MODULE plugin.c)
target_compile_definitions(plugin PRIVATE ROOT="\${CMAKE_SOURCE_DIR}")
add_dependencies($MODULE plugin)
END
    commit_all project plugin
    in_project 0 changed
    edit sizes.txt 1
    git -C project reset -q --hard HEAD~
    # shellcheck disable=SC2016
    echo 'file(WRITE ${CMAKE_BINARY_DIR}/paths.ini "root=${CMAKE_SOURCE_DIR}")' >>project/CMakeLists.txt
    commit_all project 'a list of paths'
    in_project 0 changed
    edit sizes.txt 1
}

test_a_program_within_its_sources_may_read_their_data() {
    new_project cmake
    printf '#include <stdio.h>\nFILE *f(char *name) { return fopen(name, "r"); }\n' >project/other.c
    cp -r project second
    local side
    for side in project second; do
        expect_status 0 cmake -G Ninja -S $side -B $side/build
        expect_status 0 ninja -C $side/build
    done
    expect_status 0 "$WARPMARK" changed project/build second/build
    touch second/sizes.txt
    expect_status 1 "$WARPMARK" changed project/build second/build
}

test_a_comment_changes_nothing_in_a_cuda_suite() {
    need_nvcc
    need_command cuobjdump
    nvcc --help | grep -e -frandom-seed >/dev/null || skip 'nvcc takes no random seed'
    new_project cmake
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(suite CXX CUDA)' \
        'find_package(nvbench REQUIRED)' 'add_executable(suite suite.cu)' \
        'target_link_libraries(suite nvbench::main)' >project/CMakeLists.txt
    cat >project/suite.cu <<END
#include <nvbench/nvbench.cuh>
namespace {
__global__ void kernel() {}
void launch(nvbench::state &state) { state.exec([](nvbench::launch &) { kernel<<<1, 1>>>(); }); }
}
NVBENCH_BENCH(launch);
END
    printf 'configure -DCMAKE_%s\n' BUILD_TYPE=None CUDA_ARCHITECTURES=75 >project/warpmark.policy
    commit_all project suite
    edit suite.cu 0
    # Either of these would make the answer depend on chance: nvcc's process id in a name, and data
    # that the code refers to lying after the packed GPU code.
    local suite=(project/.git/warpmark/working-tree-*/build-*/suite)
    strings "${suite[0]}" >names
    expect_text names _suite_cu_
    expect_equal "$(grep -E '_suite_cu_[0-9a-f]{8}_[0-9]' names)" ''
    expect_equal "$(readelf -SW "${suite[0]}" | grep -A 1 ' .nv_fatbin ' | grep -c eh_frame)" 1
}

run_tests
