#!/usr/bin/env bash
# The commands that made the networks of the draughts variants other than international.
#
# Usage: data/variants.network.sh DIRECTORY. The work and the new networks go there; nothing in data/ is changed.
# Any change to the search, to self-play or to a hand-written evaluation changes the games, so a new run gives
# networks made in the same way, not the same bytes.
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../build"):$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"

# play GAME GENERATION GAMES NODES: by the generation before, or at first by the hand-written evaluation.
play() {
    local player=(--evaluation hand-written)
    (($2 == 0)) || player=(--network "$1-$(($2 - 1)).network")
    lasker selfplay --game "$1" "${player[@]}" --games "$3" --nodes "$4" --seed $(($2 + 1)) --out "$1-$2.selfplay"
}

# fit NETWORK EPOCHS RATE OTHER-ARGUMENT...
fit() { lasker train "${@:4}" --epochs "$2" --rate "$3" --foresight 0.8 --out "$1.network"; }

for game in russian english frisian; do
    play $game 0 12000 200
    fit $game-0 8 0.01 $game-0.selfplay
done

play russian 1 25000 300
fit russian-1 4 0.012 russian-1.selfplay --from russian-0.network
play russian 2 45000 400
fit russian-2 4 0.008 russian-{1,2}.selfplay --from russian-1.network
play russian 3 40000 600
fit russian 4 0.008 russian-{1,2,3}.selfplay --from russian-2.network

play brazilian 0 12000 200
fit brazilian-0 2 0.003 brazilian-0.selfplay --from russian-2.network
play brazilian 1 45000 400
fit brazilian 3 0.004 brazilian-{0,1}.selfplay --from russian.network

play english 1 20000 300
fit english 4 0.012 english-1.selfplay --from english-0.network

play frisian 1 15000 300
fit frisian-1 4 0.012 frisian-1.selfplay --from frisian-0.network
play frisian 2 30000 400
fit frisian 4 0.008 frisian-{1,2}.selfplay --from frisian-1.network

play losing 0 6000 200
fit losing-0 6 0.01 losing-0.selfplay
play losing 1 14000 250
fit losing 4 0.01 losing-1.selfplay --from losing-0.network
