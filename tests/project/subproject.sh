#!/bin/bash
# shellcheck source=example.sh
source "$(dirname "$0")/example.sh"

test_the_example_builds_with_a_subproject_from_a_git_url() {
    need_command git
    copy_source repository
    commit_all repository release
    cp -r "$example" source
    mkdir source/subprojects
    printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$PWD/repository" \
        >source/subprojects/warpmark.wrap
    commit_all source example
    configure build source -Dwarpmark:architectures=90
    expect_targets build/subprojects/warpmark/warpmark source
    ! command -v nvcc || [ -e build/gpu.bench.saxpy.checked.base.so ]
    meson install -C build --destdir "$PWD/staged"
    expect_equal "$(find . -path './staged/*' -type f)" ""

    meson configure build -Dwarpmark:cuda=disabled
    ninja -C build run-all
    expect_text build/results/all.json Elements=2^24
}

run_tests
