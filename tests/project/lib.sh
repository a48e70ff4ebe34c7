# shellcheck shell=bash
# For tests that make builds of their own.
# shellcheck source=../lib.sh
source "$WARPMARK_SOURCE/tests/lib.sh"

need_nvcc() {
    command -v nvcc >/dev/null || skip "no nvcc"
}

# copy_source FOLDER
copy_source() {
    mkdir -p "$1"
    tar -C "$WARPMARK_SOURCE" --anchored --exclude='./build' --exclude='./build-*' \
        --exclude='./.*' -cf - . | tar -C "$1" --no-same-owner -xf -
}

# commit_all FOLDER MESSAGE
commit_all() {
    [ -d "$1/.git" ] || git init -q "$1"
    git -C "$1" add -A
    git -C "$1" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit -q --allow-empty -m "$2"
}

# configure BUILD SOURCE [OPTION]...: unoptimised, which builds sooner.
configure() {
    expect_status 0 meson setup -Dbuildtype=plain "$@"
}

exported_symbols() {
    nm -D --defined-only "$1" | awk '{ print $NF }'
}

# rows_of FILE: one line for each row, with its benchmark.
rows_of() {
    jq -r '.benchmarks[] | .name + " " + .states[].name' "$1"
}

# spin_module FILE.so [COMPILER OPTION]...
spin_module() {
    cc -O1 -shared -fPIC -I"$WARPMARK_SOURCE/harness/include" "${@:2}" \
        "$WARPMARK_SOURCE/tests/project/spin.c" -o "$1"
}

# spin_project meson|cmake ROUNDS: build files for a spin benchmark, and one that cannot compile.
spin_project() {
    cp "$WARPMARK_SOURCE"/{tests/project/spin.c,harness/include/warpmark.h} .
    echo '#error only what is selected may be built' >broken.c
    if [ "$1" = meson ]; then
        cat >meson.build <<END
project('spin', 'c')
foreach name : ['spin', 'broken']
  shared_module('host.bench.@0@.basic.base'.format(name), name + '.c', name_prefix: '',
    c_args: '-DROUNDS=$2')
endforeach
END
    else
        cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(spin C)
set(CMAKE_SHARED_MODULE_PREFIX "")
include_directories(.)
add_compile_definitions(ROUNDS=$2)
add_library(host.bench.spin.basic.base MODULE spin.c)
add_library(host.bench.broken.basic.base MODULE broken.c)
END
    fi
}
