#!/usr/bin/env bash
# The commands that made laska.network, laska.attack.network and laska.defence.network.
#
# Usage: data/laska.network.sh DIRECTORY. The work and the new networks go there; nothing in data/ is changed.
# Any change to the search, to self-play or to a hand-written evaluation changes the games, so a new run gives a
# network made in the same way, not the same bytes. The networks up to 5.network had no inputs for crosses.
set -euo pipefail
build=$(realpath "$(dirname "$0")/../build")
PATH=$build:$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"

lasker selfplay --evaluation hand-written --games 25000 --nodes 500 --out 0.selfplay
lasker train 0.selfplay --epochs 6 --out 0.network
lasker selfplay --network 0.network --games 50000 --nodes 600 --seed 2 --out 1.selfplay
lasker train 0.selfplay 1.selfplay --from 0.network --epochs 5 --out 1.network
lasker learn --network 1.network --generations 2 --games 40000 --nodes 600 --epochs 5 --foresight 0.8 --rate 0.002 \
    --test-nodes 2000 --test-games 600 --work laska --out 2.network

# 3.network begins again from random weights, so the networks from here on learn only from the games below.
lasker selfplay --network 2.network --games 30000 --nodes 400 --seed 101 --out 3.selfplay
lasker train 3.selfplay --epochs 8 --rate 0.003 --out 3.network
lasker selfplay --network 3.network --games 80000 --nodes 400 --seed 102 --out 4.selfplay
lasker train {3,4}.selfplay --from 3.network --epochs 6 --rate 0.003 --out 4.network
lasker selfplay --network 4.network --games 110000 --nodes 400 --seed 103 --out 5.selfplay
lasker train {3,4,5}.selfplay --from 4.network --epochs 5 --rate 0.003 --out 5.network

lasker selfplay --network 5.network --games 112741 --nodes 200 --seed 201 --out 6.selfplay
lasker train 6.selfplay --from 5.network --epochs 3 --foresight 0.8 --out 6.network
lasker selfplay --network 6.network --games 270947 --nodes 120 --seed 202 --out 7.selfplay
lasker train {6,7}.selfplay --from 6.network --epochs 2 --foresight 0.8 --memory 10G --out 7.network
lasker train {6,7}.selfplay --from 7.network --epochs 1 --foresight 0.3 --rate 0.002 --memory 10G --out 7.network.again
lasker selfplay --network 7.network.again --games 113626 --nodes 450 --seed 203 --out 8.selfplay
lasker train {6,7,8}.selfplay --from 7.network.again --epochs 1 --foresight 0.6 --memory 10G --out 8.network
lasker train 8.selfplay --from 8.network --epochs 2 --foresight 0.6 --rate 0.001 --out 9.network
lasker selfplay --network 9.network --games 78414 --nodes 450 --seed 204 --out 9.selfplay
lasker train {8,9}.selfplay --from 9.network --epochs 3 --foresight 0.6 --rate 0.0015 --memory 10G --out laska.network

cmake --build "$build" --target train_proof_costs
"$build/train_proof_costs" 6.selfplay 6.network 400 laska.attack.network laska.defence.network
