# shellcheck shell=bash
# Completion for warpmark. Commands, options and benchmarks all come from the program itself.

_warpmark_candidates() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]}
    if [ "$COMP_CWORD" = 1 ]; then
        "$program" --help | awk '/^  [a-z]/ { print $1 }'
    elif [[ $current == -* ]]; then
        "$program" "$command" --help-all | sed -nE 's/^ +(-., )?(--[^ ]+).*/\2/p'
    elif [[ $previous == -b || $previous == --benchmark || $command$current == ab*.* ]]; then
        "$program" list --names
    fi
}

_warpmark() {
    local candidate
    COMPREPLY=()
    while read -r candidate; do
        [[ $candidate != "$2"* ]] || COMPREPLY+=("$candidate")
    done < <(_warpmark_candidates "$@" 2>/dev/null)
}

complete -o default -F _warpmark warpmark
