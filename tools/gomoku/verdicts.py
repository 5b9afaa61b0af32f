#!/usr/bin/env python3
"""Checks `tengen review` on positions with a forced win.

The table has a header and, between tabs, the columns `rule`, `moves`, `winning` and `complete`.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from pathlib import Path

SIDE = 15
POINTS = [f"{column}{row}" for column in "abcdefghijklmno" for row in range(1, SIDE + 1)]


def record(rule: str, moves: list[str]) -> str:
    """The earlier moves are set up, so that only the last is reviewed."""

    def value(name: str) -> str:
        return f"[{name[0]}{chr(ord('a') + SIDE - int(name[1:]))}]"

    black, white = ("".join(map(value, moves[first:-1:2])) for first in (0, 1))
    mover = "WB"[len(moves) % 2]
    return f"(;GM[4]SZ[{SIDE}]RU[{rule}]AB{black}AW{white}PL[{mover}];{mover}{value(moves[-1])})"


def verdict(tengen: str, rule: str, moves: list[str]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".sgf") as file:
        print(record(rule, moves), file=file, flush=True)
        run = subprocess.run(
            [tengen, "review", "--json", file.name], capture_output=True, check=True
        )
    return str(json.loads(run.stdout)["moves"][-1]["verdict"])


def distance(one: str, other: str) -> int:
    return max(abs(ord(one[0]) - ord(other[0])), abs(int(one[1:]) - int(other[1:])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("table", type=Path)
    parser.add_argument("--others", type=int, default=12, help="losing moves to try in a row")
    options = parser.parse_args()

    wins: list[str] = []
    losses: list[str] = []
    for row in csv.DictReader(options.table.read_text().splitlines(), delimiter="\t"):
        moves, winning = row["moves"].split(), row["winning"].split()
        wins += [verdict(options.tengen, row["rule"], [*moves, move]) for move in winning]
        if row["complete"] == "yes":
            # Near the stones, where a player might try them.
            near = [it for it in POINTS if min(distance(it, stone) for stone in moves) == 1]
            others = [it for it in near if it not in winning]
            tried = random.Random(1).sample(others, min(options.others, len(others)))
            losses += [verdict(options.tengen, row["rule"], [*moves, move]) for move in tried]
    for title, verdicts in (("winning", wins), ("losing", losses)):
        print(title, {it: verdicts.count(it) for it in sorted(set(verdicts))})


if __name__ == "__main__":
    main()
