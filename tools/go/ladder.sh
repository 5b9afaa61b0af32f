#!/usr/bin/env bash
# Plays each level against the one below on 9x9, and prints the rows for docs/development/measurements.md.
#
#     tools/go/ladder.sh PROGRAM [LEVEL...]
set -euo pipefail
tengen=${1:?the path of a release build of tengen}
shift

for level in ${*:-2 3 4 5 6 7 8 9 10}; do
    # The cheap levels can afford more games. Only level 10 should ever reach its time.
    games=$((level <= 7 ? 300 : 100))
    seconds=$([ "$level" = 10 ] && echo 0.25 || echo 30)
    "$tengen" match "level:$level" "level:$((level - 1))" --game go --size 9 --games $games --seconds "$seconds" |
        sed -nE "s/^Score .*, ([0-9.]+%) \(95% interval (.*)\)/| $level | \1 | \2 | $games |/p"
done
