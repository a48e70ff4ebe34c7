#!/bin/bash
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

test_the_conda_package_installs_and_works() {
    need_command rattler-build
    need_command micromamba
    copy_source checkout
    expect_status 0 checkout/packaging/conda/build packages
    rm -rf checkout
    expect_status 0 micromamba create --yes --prefix "$PWD/environment" --override-channels \
        --channel "$PWD/packages" --channel conda-forge warpmark
    ls environment/conda-meta >installed
    expect_text installed "warpmark-$("$WARPMARK" --version | cut -d' ' -f2)"
    expect_no_text installed cuda

    # Only the C library may come from the machine.
    ldd environment/bin/warpmark environment/lib/warpmark/warpmark-*.so >libraries
    expect_text libraries warpmark-cuda.so
    expect_equal "$(grep ' => ' libraries | grep -vF "$PWD/environment" |
        grep -vE 'lib(c|m|dl|rt|pthread)\.so')" ""
    expect_working environment
}

run_tests
