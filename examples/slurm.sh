#!/usr/bin/env bash
# Runs a job as a Slurm array of N shards, waits, and merges them. Run it again after a stop: it submits only what is left.
#   SBATCH_PARTITION=long SBATCH_TIMELIMIT=12:00:00 examples/slurm.sh DIRECTORY N perft 28
# The nodes must see the same directory and lasker.
set -euo pipefail

directory=$(realpath -m "$1")
count=$2
shift 2
lasker=${LASKER:-lasker}
mkdir -p "$directory"

left=$({ "$lasker" merge "$directory" --missing 2>/dev/null || seq "$count"; } | paste -sd,)
if [[ -n $left ]]; then
    # If a shard fails, merge names it.
    sbatch --wait --job-name lasker --array "$left" --cpus-per-task 1 --mem "${SBATCH_MEM_PER_NODE:-512M}" \
        --output "$directory/%a.json" --error "$directory/%a.log" --open-mode truncate \
        --wrap "exec $(printf '%s ' "${lasker@Q}" "${@@Q}")--work ${directory@Q}/work --shard \$SLURM_ARRAY_TASK_ID/$count" >&2 || true
fi
"$lasker" merge "$directory"
