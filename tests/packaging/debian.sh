#!/bin/bash
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

test_the_debian_package_installs_and_works() {
    need_command dh
    copy_source checkout
    expect_status 0 checkout/packaging/debian/build packages
    rm -rf checkout
    package=$(echo "$PWD"/packages/warpmark_*.deb)
    dpkg-deb --field "$package" Version Depends >fields
    expect_text fields "Version: $("$WARPMARK" --version | cut -d' ' -f2)"
    expect_text fields libcjson1
    expect_no_text fields cuda
    expect_status 0 apt-get install --simulate "$package"

    # Into a root of its own, so that the test leaves the machine as it was.
    mkdir -p root/var/lib/dpkg/{info,updates}
    touch root/var/lib/dpkg/status
    dpkg=(dpkg --root="$PWD/root" --log=dpkg.log --force-not-root --force-depends --force-bad-path)
    expect_status 0 "${dpkg[@]}" --install "$package"
    ! command -v nvcc || compgen -G 'root/usr/lib/*/warpmark/warpmark-cuda.so'
    expect_working root/usr
    expect_status 0 "${dpkg[@]}" --purge warpmark
    [ ! -e root/usr ]
}

run_tests
