#!/usr/bin/env bash
# The commands that made international.network.
#
# Usage: data/international.network.sh DIRECTORY. The work and the new international.network go there; nothing in data/ is changed.
# Any change to the search, to self-play or to a hand-written evaluation changes the games, so a new run gives a
# network made in the same way, not the same bytes. The shipped one's first step was done by Lasker 0.1.0.
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../build"):$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"

lasker learn --game international --evaluation hand-written --generations 3 --games 30000 --nodes 500 --epochs 4 \
    --foresight 0.8 --test-nodes 2000 --test-games 400 --work start --out 0.network
lasker selfplay --game international --network 0.network --games 80000 --nodes 600 --seed 201 --out 1.selfplay
lasker train 1.selfplay --from 0.network --epochs 4 --rate 0.012 --foresight 0.8 --out 1.network
lasker selfplay --game international --network 1.network --games 90000 --nodes 600 --seed 202 --out 2.selfplay
lasker train {1,2}.selfplay --from 1.network --epochs 5 --rate 0.01 --foresight 0.8 --out international.network
