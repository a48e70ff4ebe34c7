#!/bin/bash
# The scripts in $WARPMARK_SHARED/faults, each of which exits 0 if an installation is free of its fault.
# shellcheck source=lib.sh
source "$(dirname "$0")/lib.sh"

faults=${WARPMARK_SHARED:-}/faults
if [ ! -d "${WARPMARK_SHARED:-}" ]; then
    printf '1..1\nok 1 - faults # SKIP WARPMARK_SHARED is not set\n'
    exit
fi

set -e
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
copy_source tree
install_tree tree prefix -Dcuda=disabled

mapfile -t scripts < <(printf '%s\n' "$faults"/{runs/*.sh,files/*/check.sh} | grep -v '/lib\.sh$' |
    grep -- "${ONLY:-}")
echo "1..${#scripts[@]}"
for i in "${!scripts[@]}"; do
    if timeout 300 bash "${scripts[i]}" "$scratch/prefix/bin/warpmark" >log 2>&1 </dev/null; then
        echo "ok $((i + 1)) - ${scripts[i]#"$faults/"}"
    else
        echo "not ok $((i + 1)) - ${scripts[i]#"$faults/"}"
        tail -n 20 log | sed 's/^/# /'
    fi
done
