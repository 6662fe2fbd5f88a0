#!/usr/bin/env bash
# The commands that made puzzles.pdn, from games of random moves, which hold many short wins.
#
# Usage: data/puzzles.pdn.sh DIRECTORY. The work and the new puzzles.pdn go there; nothing in data/ is changed.
# Another network or search picks other candidates, so a new run may give a different set. Add the new ones to those
# in data/, and drop none: the page remembers by its position that a puzzle was solved.
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../build"):$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"

lasker match --engine "lasker engine" --engine "lasker engine" --option Hash=1 --seed 1 \
    --games 40000 --opening-plies 36 --max-plies 1 --depth 1 --out games.pdn
lasker puzzles games.pdn --kind win --nodes 250 --out puzzles.pdn
