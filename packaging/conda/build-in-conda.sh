# shellcheck shell=bash
# Run by rattler-build in the tree that ./build prepared.
set -euo pipefail

export CFLAGS="$CFLAGS -isystem $PWD/bundled/include" NVCC_PREPEND_FLAGS="-ccbin=$CXX"
export LDFLAGS="$LDFLAGS -L$PWD/bundled/lib -Wl,-rpath,$PREFIX/lib/warpmark"
export PKG_CONFIG_PATH=$PWD/bundled/lib:$PREFIX/lib/pkgconfig

# The build runs the program, for its man page.
mkdir -p "$PREFIX/lib/warpmark"
cp bundled/lib/*.so.* "$PREFIX/lib/warpmark"

meson setup build --prefix="$PREFIX" --libdir=lib -Doptimization=2 -Dcatalogue=false -Dtests=false \
    -Dcuda=enabled -Darchitectures=75,80,90
ninja -C build -j "$CPU_COUNT"
meson install -C build
