#!/bin/bash
# A release as its users meet it: installed from a git URL and moved, and the example built on it.
# shellcheck source=example.sh
source "$(dirname "$0")/example.sh"

release=$(mktemp -d)
trap 'rm -rf "$release"' EXIT
prefix=$release/moved

install_from_a_git_url() {
    need_command git
    copy_source repository
    commit_all repository release
    git clone -q "file://$PWD/repository" clone
    rm -rf repository
    install_tree clone "$prefix"
}

need_installation() {
    [ -d "$prefix" ] || install_from_a_git_url
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/share/pkgconfig:${PKG_CONFIG_PATH:-}
}

test_the_installed_program_does_the_main_job() {
    need_installation
    expect_working "$prefix"
    expect_equal "$(warpmark list --names)" "$("$WARPMARK" list --names -b 'host.*')"
    expect_status 0 warpmark-slurm --help
    ! grep -rIF /opt/elsewhere "$prefix" || fail "an installed file names the prefix"
}

test_the_tarball_is_the_whole_tree() {
    need_command git
    copy_source checkout
    find checkout -type d -empty -delete # Git keeps no empty folder.
    commit_all checkout release
    configure_tree checkout -Dcuda=disabled
    meson dist -C checkout/build --no-tests --formats gztar
    mkdir unpacked
    tar -C unpacked --strip-components=1 -xf checkout/build/meson-dist/warpmark-*.tar.gz
    diff -r --exclude=build --exclude=.git checkout unpacked
}

test_the_man_page_has_every_command_and_option() {
    need_command groff
    need_installation
    expect_status 0 groff -man -ww -Tascii -P-cbou -rLL=200n "$prefix/share/man/man1/warpmark.1"
    expect_equal "$(cat err)" ""
    for command in $(warpmark --help | awk '/^  [a-z]/ { print $1 }'); do
        expect_text out "warpmark $command "
        for option in $(warpmark "$command" --help | grep -oE -- '--[a-z-]+'); do
            expect_text out "$option"
        done
    done
}

# completions WORD...: of the last word.
completions() {
    COMP_WORDS=(warpmark "$@") COMP_CWORD=$#
    _warpmark warpmark "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_completion_offers_commands_options_and_benchmarks() {
    need_installation
    # shellcheck source=../../packaging/completion.bash
    source "$prefix/share/bash-completion/completions/warpmark"
    expect_equal "$(completions comp)" "compare compile-time"
    expect_equal "$(completions run --jsonl)" "--jsonlist-benches --jsonlist-devices"
    expect_equal "$(completions run -b host.bench.equal.sh)" host.bench.equal.short_circuit.base
    expect_equal "$(completions compare ref)" ""
}

test_the_guide_shows_the_example_as_it_is() {
    guide=$(<"$WARPMARK_SOURCE/docs/own-benchmarks.md")
    for file in first.cu problem.h checked.cu meson.build; do
        [[ $guide == *"$(<"$example/$file")"* ]] || fail "the guide's copy of $file differs"
    done
}

test_the_example_builds_with_pkg_config_and_cc() {
    need_installation
    read -ra flags < <(pkg-config --cflags --libs warpmark)
    cc -O3 -shared -fPIC "${flags[@]}" "$example/host.c" -o "$host.so"
    expect_modules warpmark .
}

test_the_example_builds_with_one_nvcc_line() {
    need_nvcc
    need_installation
    read -ra flags < <(pkg-config --cflags --libs warpmark)
    nvcc -O3 -shared -Xcompiler -fPIC "${flags[@]}" "$example/first.cu" \
        -o gpu.bench.saxpy.first.base.so
    expect_modules warpmark .
}

test_the_example_builds_with_cmake() {
    need_command cmake
    need_installation
    cp -r "$example" source
    commit_all source example
    cmake -G Ninja -S source -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_COMPILER=NOTFOUND
    expect_targets warpmark source
    ninja -C build run-saxpy
    expect_text build/results/saxpy.json Elements=2^24
}

# cmake_project LINE...
cmake_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' "$@" >CMakeLists.txt
    rm -rf build
    cmake -G Ninja -B build
}

test_cmake_honours_both_ends_of_a_version_range() {
    need_command cmake
    need_installation
    now=$(warpmark --version | cut -d' ' -f2)
    for wanted in 0.1 "$now EXACT" "0.1...$now" '0.1...<99'; do
        expect_status 0 cmake_project 'project(p NONE)' "find_package(warpmark $wanted REQUIRED)"
    done
    for wanted in 99 '0.1 EXACT' 0.0.1...0.0.5 "0.1...<$now" 98...99; do
        expect_status 1 cmake_project 'project(p NONE)' "find_package(warpmark $wanted REQUIRED)"
    done
}

test_cmake_takes_names_of_any_number_of_parts() {
    need_command cmake
    need_installation
    names=(a.bench.short b.bench.long.multi.even.base plain)
    expect_status 0 cmake_project 'project(p C)' 'find_package(warpmark REQUIRED)' \
        "foreach(name ${names[*]})" "warpmark_add_benchmark(\${name} $example/host.c)" 'endforeach()'
    expect_text err "plain lacks .bench."
    ninja -C build a.all.benches bench-long
    expect_equal "$(warpmark list --names build | xargs)" "${names[*]:0:2}"
    ninja -C build all-benches
    expect_equal "$(warpmark list --names build/plain.so)" plain
}

run_tests
