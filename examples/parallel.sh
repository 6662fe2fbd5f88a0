#!/usr/bin/env bash
# Runs a job as N shards with GNU parallel and merges them. Run it again after a stop: it does only what is left.
#   examples/parallel.sh DIRECTORY N perft 24
# For other machines, which must see the same directory and lasker: PARALLEL='--sshlogin one,two' examples/parallel.sh ...
set -euo pipefail

directory=$(realpath -m "$1")
count=$2
shift 2
lasker=${LASKER:-lasker}
mkdir -p "$directory"

{ "$lasker" merge "$directory" --missing 2>/dev/null || seq "$count"; } |
    parallel --no-run-if-empty --halt soon,fail=1 --workdir "$PWD" \
        "$(printf '%q ' "$lasker" "$@" --work "$directory/work") --shard {}/$count >$(printf %q "$directory")/{}.json"
"$lasker" merge "$directory"
