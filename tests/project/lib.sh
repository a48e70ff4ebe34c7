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
        --exclude='./.*' -cf - . | tar -C "$1" -xf -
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
