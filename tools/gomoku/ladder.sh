#!/usr/bin/env bash
# Plays each level against the one below, and prints the table of docs/development/measurements.md.
#
#     tools/gomoku/ladder.sh PROGRAM [LEVEL...]
set -euo pipefail
tengen=${1:?the path of a release build of tengen}
shift

echo "| levels | score | games | 95% interval |"
echo "|---|---|---|---|"
for level in ${*:-2 3 4 5 6 7 8 9 10}; do
    # The cheap levels can afford more games. Only level 10 should ever reach its time.
    games=$((level <= 7 ? 400 : 100))
    seconds=$([ "$level" = 10 ] && echo 0.3 || echo 30)
    "$tengen" match "level:$level" "level:$((level - 1))" --games $games --seconds "$seconds" --draw-after 120 |
        sed -nE "s/^Score .*, ([0-9.]+%) \(95% interval (.*)\)/| $level v $((level - 1)) | \1 | $games | \2 |/p"
done
