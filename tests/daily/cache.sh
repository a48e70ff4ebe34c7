#!/bin/bash
# A cached build is reused only while all that went into it is the same.
# shellcheck source=tests/daily/lib.sh
source "$WARPMARK_SOURCE/tests/daily/lib.sh"

# The one commit is both sides, so that each call builds at most once.
build() {
    in_project 0 changed HEAD HEAD "$@"
}

expect_rebuilt() {
    build "$@"
    expect_equal "$(compiled)" 'other.c.o spin.c.o'
}

expect_reused() {
    build "$@"
    expect_equal "$(compiled)" ''
}

test_whatever_decides_the_build_is_followed() {
    new_project cmake
    mkdir outside
    echo '#define OUTSIDE 1' >outside/outside.h
    echo '#include <outside.h>' >project/other.c
    # shellcheck disable=SC2016
    echo 'add_compile_definitions(TILE=$ENV{TILE})' >>project/CMakeLists.txt
    commit_all project outside
    compiler real/cc -DRELEASE=12
    PATH=$PWD/real:$PATH compiler old/cc "-I$PWD/outside"
    PATH=$PWD/real:$PATH compiler new/cc "-I$PWD/outside" -DNEW
    ln -s old current
    local option=(--configure "-DCMAKE_C_COMPILER=$PWD/current/cc")
    expect_rebuilt "${option[@]}"
    UNRELATED=1 expect_reused "${option[@]}"
    ln -sfn new current
    expect_rebuilt "${option[@]}"
    compiler real/cc -DRELEASE=13
    expect_rebuilt "${option[@]}"
    # A package manager keeps old dates.
    echo '#define OUTSIDE 2' >outside/outside.h
    touch -d @1000 outside/outside.h
    expect_rebuilt "${option[@]}"
    TILE=8 expect_rebuilt "${option[@]}"
}

test_a_header_that_hides_another_a_library_and_a_generators_variable_count() {
    new_project cmake
    mkdir first second libraries
    echo '#define OUTSIDE 1' >second/outside.h
    echo '#include <outside.h>' >project/other.c
    # shellcheck disable=SC2016
    echo 'echo "int tile = ${TILE:-1};" >"$1"' >project/generate.sh
    cat >>project/CMakeLists.txt <<END
include_directories(SYSTEM $PWD/first $PWD/second)
add_custom_command(OUTPUT tile.h COMMAND sh \${CMAKE_SOURCE_DIR}/generate.sh tile.h)
target_sources($MODULE PRIVATE tile.h)
target_link_libraries($MODULE outside)
END
    commit_all project outside
    ar rc libraries/liboutside.a
    export LIBRARY_PATH=$PWD/libraries
    expect_rebuilt
    touch first/notes.txt
    expect_reused
    echo '#define OUTSIDE 2' >first/outside.h
    expect_rebuilt
    cc -c -x c /dev/null -o empty.o
    ar rc libraries/liboutside.a empty.o
    expect_rebuilt
    TILE=8 expect_rebuilt
}

test_a_file_that_an_option_names_counts() {
    new_project cmake
    touch settings.cmake
    expect_rebuilt --configure "-C$PWD/settings.cmake"
    echo 'set(CMAKE_C_FLAGS -DNEW CACHE STRING "")' >settings.cmake
    expect_rebuilt --configure "-C$PWD/settings.cmake"
}

test_another_gpu_counts_unless_the_architecture_is_given() {
    new_project cmake
    mkdir bin
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "$MODEL"\n' >bin/nvidia-smi
    chmod +x bin/nvidia-smi
    export PATH=$PWD/bin:$PATH
    MODEL=8.0 expect_rebuilt
    MODEL=9.0 expect_rebuilt
    MODEL=8.0 expect_rebuilt --configure -DCMAKE_CUDA_ARCHITECTURES=90
    MODEL=9.0 expect_reused --configure -DCMAKE_CUDA_ARCHITECTURES=90
}

test_both_sides_are_configured_against_the_machine_as_it_is() {
    new_project cmake
    cat >>project/CMakeLists.txt <<END
if(EXISTS "$PWD/installed")
  add_compile_definitions(FOUND)
endif()
END
    printf '#ifdef FOUND\nint found = 1;\n#endif\n' >>project/other.c
    commit_all project optional
    build
    touch installed
    in_project 0 changed
}

test_a_moved_repository_is_built_again() {
    new_project cmake
    expect_rebuilt
    mv project elsewhere
    AT=elsewhere expect_rebuilt
}

test_a_benchmark_that_is_gone_or_not_selected_is_not_timed() {
    new_project cmake
    echo 'add_library(host.bench.second.so.base MODULE spin.c)' >>project/CMakeLists.txt
    in_project 1 changed
    expect_equal "$(cat out)" host.bench.second.so.base
    git -C project checkout -q .
    in_project 0 changed
}

test_meson_follows_the_headers_of_cuda_sources() {
    need_nvcc
    new_project meson
    printf '%s\n' "project('spin', 'cuda')" \
        "shared_module('$MODULE', 'kernel.cu', name_prefix: '')" >project/meson.build
    printf '#include "rounds.h"\nint rounds = ROUNDS;\n' >project/kernel.cu
    commit_all project cuda
    in_project 0 changed --configure -Dbuildtype=plain
    set_rounds 2
    in_project 1 changed --configure -Dbuildtype=plain
}

test_shards_built_at_different_paths_merge_but_not_those_of_other_compilers() {
    new_project cmake
    echo 'const char *file = __FILE__;' >project/other.c
    commit_all project 'a path in the code'
    git clone -q project another-runner
    local shard=(ab HEAD HEAD --resolution 100 -q --shard)
    in_project 0 "${shard[@]}" 1/2 --json ../1.json
    AT=another-runner in_project 0 "${shard[@]}" 2/2 --json ../2.json
    expect_status 0 "$WARPMARK" merge 1.json 2.json --json ab.json
    expect_text ab.json "$(git -C project rev-parse HEAD)"
    compiler other/cc -DOTHER
    CC=$PWD/other/cc AT=another-runner in_project 0 "${shard[@]}" 2/2 --json ../2.json
    expect_status 2 "$WARPMARK" merge 1.json 2.json --json ab.json
    expect_text err 'different builds'
}

run_tests
