#!/usr/bin/env python3
"""Compares `tengen solve --defences` with a table of positions whose winning moves are all known.

The table has the columns `rule`, `moves`, `winning` and `complete`, separated by tabs.
"""

import argparse
import csv
import json
import subprocess
import tempfile
import time
from pathlib import Path


def record(rule: str, moves: list[str]) -> str:
    points = [move[0] + chr(ord("a") + 15 - int(move[1:])) for move in moves]
    nodes = "".join(f";{'BW'[number % 2]}[{point}]" for number, point in enumerate(points))
    return f"(;GM[4]SZ[15]RU[{rule}]{nodes})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("table", type=Path)
    arguments = parser.parse_args()
    table = csv.DictReader(arguments.table.read_text().splitlines(), delimiter="\t")
    rows = [row for row in table if row["complete"] == "yes"]
    exact, incomplete, slowest = 0, 0, 0.0
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "position.sgf")
        for row in rows:
            file.write_text(record(row["rule"], row["moves"].split()))
            started = time.monotonic()
            command = [arguments.tengen, "solve", str(file), "--defences", "--json"]
            found = set(json.loads(subprocess.check_output(command))["defences"])
            slowest = max(slowest, time.monotonic() - started)
            exact += found == set(row["winning"].split())
            incomplete += not found.issuperset(row["winning"].split())
    print(f"exact: {exact} of {len(rows)}; a winning move left out: {incomplete}")
    print(f"slowest: {slowest:.1f} s")


if __name__ == "__main__":
    main()
