#!/bin/bash
# A release as its users meet it: the tarball installed and moved, and the example built on it.
# shellcheck source=example.sh
source "$(dirname "$0")/example.sh"

release=$(mktemp -d)
trap 'rm -rf "$release"' EXIT
prefix=$release/moved

install_tarball() {
    need_command git
    copy_source checkout
    commit_all checkout release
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
    [ -d "$prefix" ] || install_tarball
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/share/pkgconfig:${PKG_CONFIG_PATH:-}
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

run_tests
