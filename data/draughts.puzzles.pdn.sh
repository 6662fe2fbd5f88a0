#!/usr/bin/env bash
# The commands that made international.puzzles.pdn, russian.puzzles.pdn and english.puzzles.pdn. The games are Lasker's
# against itself, at a depth at which it keeps a sound position but still walks into some shots.
#
# Usage: data/draughts.puzzles.pdn.sh DIRECTORY [GAME]... The work and the new files go there; nothing in data/ is changed.
# Another network or search plays other games, so a new run may give a different set.
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../build"):$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"
shift
(($# > 0)) || set -- international russian english
declare -A games=([international]=120 [russian]=400 [english]=800)

for game; do
    lasker match --game "$game" --engine "lasker engine --no-book" --engine "lasker engine --no-book --seed 2" \
        --option Hash=1 --seed 1 --games $((2 * games[$game])) --opening-plies 6 --max-plies 80 --depth 3 --out "$game.games.pdn"
    lasker puzzles "$game.games.pdn" --kind combination --traps 5 --nodes 1000 --out "$game.all.pdn"
    # At most 120 of each grade. A game is two paragraphs: its tags and its moves.
    awk -v RS= -v ORS='\n\n' 'match($0, /Difficulty "./) { keeps = ++count[substr($0, RSTART, RLENGTH)] <= 120 } keeps' \
        "$game.all.pdn" >"$game.puzzles.pdn"
done
