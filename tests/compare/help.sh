#!/bin/bash
# --help and --help-all, of every command.
# shellcheck source=tests/lib.sh
source "$WARPMARK_SOURCE/tests/lib.sh"

commands() {
    "$WARPMARK" --help | awk '/^  [a-z]/ { print $1 }'
}

# options COMMAND HELP_OPTION
options() {
    "$WARPMARK" "$1" "$2" | sed -nE 's/^ +(-., )?(--[^ ]+).*/\2/p' | sort
}

test_the_short_help_is_a_small_part_of_the_whole() {
    for command in $(commands); do
        options "$command" --help >short
        options "$command" --help-all >all
        [ "$(wc -l <short)" -le 25 ] || fail "$command --help has $(wc -l <short) options"
        expect_text short --help-all
        expect_equal "$(comm -23 short all)" ''
    done
    expect_text <(options ab --help) --fail-above
    expect_text <(options ab --help-all) --confidence
    expect_equal "$("$WARPMARK" ab --help | grep -c '^  warpmark ab ')" 3
}

# The help is printed only if all the options before it are sound.
test_every_example_has_sound_options() {
    for command in $(commands); do
        "$WARPMARK" "$command" --help | sed -n 's/ > .*//; s/^  warpmark //p'
    done >examples
    [ "$(wc -l <examples)" -ge 10 ] || fail "there are only these examples: $(cat examples)"
    while read -r example; do
        eval "set -- $example"
        expect_status 0 "$WARPMARK" "$@" --help
    done <examples
}

test_completion_offers_the_options_that_the_short_help_leaves_out() {
    # shellcheck source=packaging/completion.bash
    source "$WARPMARK_SOURCE/packaging/completion.bash"
    COMP_WORDS=(warpmark ab --confid) COMP_CWORD=2
    _warpmark "$WARPMARK" --confid ab
    expect_equal "${COMPREPLY[*]}" --confidence
}

test_the_man_page_has_examples_and_all_options() {
    bash "$WARPMARK_SOURCE/packaging/write-man-page" "$WARPMARK" | tr -d '\134' >page
    expect_text page '.B --confidence PERCENT'
    expect_text page '.B warpmark ab --fail-above 5'
}

run_tests
