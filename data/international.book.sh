#!/usr/bin/env bash
# The command that made international.book.
#
# Usage: data/international.book.sh DIRECTORY. The new international.book goes there; nothing in data/ is changed.
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../build"):$PATH
mkdir -p "${1:?give a directory to work in}"
cd "$1"

lasker book build --game international --plies 2 --drop-out 0.25 --positions 24000 --nodes 50000 --work book \
    --out international.book
