#!/usr/bin/env bash
# The commands that made laska.book.
#
# Usage: data/laska.book.sh DIRECTORY. The new laska.book goes there; nothing in data/ is changed. How much is proven in
# the time depends on the machine.
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../build"):$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"

lasker book build --plies 10 --positions 70000 --nodes 20000 --out laska.book
lasker book prove --time 150 --threads 1 --book laska.book --out laska.book
lasker solve --campaign third-ply --moves "c3-d4 e5xc3 d2xb4"
lasker book prove --campaign third-ply --time 45 --threads 1 --book laska.book --out laska.book
