# shellcheck shell=bash
# Shared by the command-line tests. A test file defines functions named test_*, then calls
# run_tests. Each runs under `set -e` in its own empty folder, and the report is TAP.
# Meson sets WARPMARK (the program), WARPMARK_BUILD and WARPMARK_SOURCE.

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

need_shared() {
    [ -d "${WARPMARK_SHARED:-}" ] || skip "WARPMARK_SHARED is not set"
}

have_gpu() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU'
}

need_gpu() {
    have_gpu || skip "no GPU"
    [ -e "$WARPMARK_BUILD/harness/worker/device/warpmark-cuda.so" ] || skip "built without CUDA"
}

need_command() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# expect_status STATUS COMMAND...: leaves the command's output in the files out and err.
expect_status() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || fail "exit status $status, not $wanted: $* $(tail -n 40 out err)"
}

# expect_text FILE TEXT
expect_text() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -n 40 "$1")"
}

expect_no_text() {
    [ -f "$1" ] || fail "$1 does not exist"
    ! grep -qF -- "$2" "$1" || fail "$1 holds '$2': $(grep -F -- "$2" "$1" | head -n 5)"
}

# expect_equal ACTUAL WANTED
expect_equal() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

# poll TRIES SECONDS COMMAND...: fails if the command never succeeds.
poll() {
    for _ in $(seq "$1"); do
        ! "${@:3}" || return 0
        sleep "$2"
    done
    return 1
}

run_tests() {
    local names name number=0 scratch
    mapfile -t names < <(compgen -A function test_ | grep -- "${ONLY:-}")
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        number=$((number + 1))
        scratch=$(mktemp -d)
        mkdir "$scratch/work"
        (
            set -e
            cd "$scratch/work"
            "$name"
        ) >"$scratch/log" 2>&1
        case $? in
        0) echo "ok $number - $name" ;;
        77) echo "ok $number - $name # SKIP $(tail -n 1 "$scratch/log")" ;;
        *)
            echo "not ok $number - $name"
            sed 's/^/# /' "$scratch/log"
            ;;
        esac
        rm -rf "$scratch"
    done
}
