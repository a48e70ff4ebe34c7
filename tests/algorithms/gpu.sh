#!/bin/bash
# Every Thrust and CUB benchmark at awkward sizes and addresses. Small rows also test each
# checking kernel against its C reference.
source "$WARPMARK_SOURCE/tests/lib.sh"
source "$WARPMARK_SOURCE/tests/algorithms/outcomes.sh"

# The probes cover the other positions.
one_case=(-a CommonPrefixRatio=0.999 -a MatchPosition=0.999 -a Selectivity=0.9 -a BufferSize=1000003)

# check_all OPTION...: leaves out the benchmarks whose names match $except.
check_all() {
    local modules
    need_gpu
    mapfile -t modules < <(compgen -G "$WARPMARK_BUILD/algorithms/*.so" |
        grep -E '/(thrust|cub)\.bench\.' | grep -vF "${except:-.none.}")
    [ ${#modules[@]} -gt 0 ] || skip "no Thrust or CUB benchmark is built"
    expect_status 0 "$WARPMARK" run "${modules[@]}" -d 0 --profile -q --json rows.json "$@"
    if grep -q 'does not fit in memory' rows.json; then
        skip "nothing was wrong, but this GPU is too small for some rows"
    fi
    expect_checks rows.json passed
}

test_small_and_odd_sizes() {
    check_all -a 'Elements=[0,1,2,33,70001]'
}

test_arrays_off_a_16_byte_boundary() {
    check_all -a 'Elements=[5,300007]' -a Offset=1 -a 'Skew=[0,2]' "${one_case[@]}"
}

test_more_than_2_to_the_32_bytes() {
    check_all -a T=F64 -a Elements=$((2 ** 29 + 3)) "${one_case[@]}"
}

test_more_than_2_to_the_32_elements() {
    except=.equal_epsilon. check_all -a T=I8 -a Elements=$((2 ** 32 + 5)) "${one_case[@]}"
}

run_tests
