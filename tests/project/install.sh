#!/bin/bash
# A release as its users meet it: the tarball installed and moved, and the example built each way.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

release=$(mktemp -d)
trap 'rm -rf "$release"' EXIT
prefix=$release/moved
example=$WARPMARK_SOURCE/examples/saxpy
host=host.bench.saxpy.basic.base
small=(-a 'Elements=[1,1001]')

need_repository() {
    need_command git
    [ ! -d "$release/repository" ] || return 0
    copy_source "$release/repository"
    commit_all "$release/repository" release
}

install_tarball() {
    git clone -q "$release/repository" checkout
    configure checkout/build checkout -Dcuda=disabled
    meson dist -C checkout/build --no-tests --formats gztar
    mkdir unpacked
    tar -C unpacked --strip-components=1 -xf checkout/build/meson-dist/warpmark-*.tar.gz
    configure unpacked/build unpacked --prefix=/opt/elsewhere -Darchitectures=90 \
        -Dthrust=false -Dcub=false -Dnative=false
    ninja -C unpacked/build all-benches packaging/warpmark.1
    meson install -C unpacked/build --no-rebuild --destdir "$PWD/staged"
    rm -rf checkout unpacked
    mv staged/opt/elsewhere "$prefix"
}

need_installation() {
    need_repository
    [ -d "$prefix" ] || install_tarball
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/share/pkgconfig:${PKG_CONFIG_PATH:-}
}

have_gpu() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU'
}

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
    ninja -C build bench-saxpy
    ! command -v nvcc || [ -e build/gpu.bench.saxpy.checked.base.so ]
    ninja -C build all-benches
    expect_modules "$1" build
    expect_status 0 "$1" run "build/$host.so" "${small[@]}" --json stdout
    expect_text out "$(git -C "$2" rev-parse --short=12 HEAD)"
}

test_the_installed_program_does_the_main_job() {
    need_installation
    ref=host.bench.equal.short_circuit.base cmp=host.bench.equal.count.base
    expect_status 0 warpmark run -a Elements=4096 -a T=I32 -b "$ref" -b "$cmp" --json result.json
    expect_status 0 warpmark compare result.json --pair "$ref=$cmp"
    expect_text out "3 matched rows"
    expect_equal "$(warpmark list --names)" "$("$WARPMARK" list --names -b 'host.*')"
    expect_status 0 warpmark-slurm --help
    ! grep -rIF /opt/elsewhere "$prefix" || fail "an installed file names the prefix"
}

test_the_man_page_has_every_command_and_option() {
    need_command groff
    need_installation
    expect_status 0 groff -man -ww -Tascii -P-cbou -rLL=200n "$prefix/share/man/man1/warpmark.1"
    expect_equal "$(cat err)" ""
    for command in list run compare ab merge compile-time; do
        expect_text out "warpmark $command [OPTION]"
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
    expect_equal "$(completions run --js)" "--json --jsonbin"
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
    cmake -G Ninja -S source -B build -DCMAKE_BUILD_TYPE=Release
    expect_targets warpmark source

    cmake -G Ninja -S source -B build-host -DCMAKE_CUDA_COMPILER=NOTFOUND
    ninja -C build-host run-saxpy
    expect_text build-host/results/saxpy.json Elements=2^24
}

test_the_example_builds_with_a_subproject_from_a_git_url() {
    need_repository
    cp -r "$example" source
    mkdir source/subprojects
    printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$release/repository" \
        >source/subprojects/warpmark.wrap
    commit_all source example
    configure build source -Dwarpmark:architectures=90
    expect_targets build/subprojects/warpmark/warpmark source
    meson install -C build --destdir "$PWD/staged"
    expect_equal "$(find . -path './staged/*' -type f)" ""

    meson configure build -Dwarpmark:cuda=disabled
    ninja -C build run-all
    expect_text build/results/all.json Elements=2^24
}

run_tests
