#!/usr/bin/env python3
"""Compares Tengen's count with the result that the players of each game agreed on.

The collection holds one game a line. Tengen gets each without its result and its territory marks.
"""

import argparse
import re
import statistics
import tempfile
from pathlib import Path

from gtp import Engine

ANSWERS = re.compile(r"\b(RE|TB|TW)(\[[^]]*\])+")
RESULT = re.compile(r"\bRE\[([^]]*)\]")


def black_lead(result: str) -> float:
    winner, _, margin = result.partition("+")
    return float(margin or 0) * (1 if winner == "B" else -1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("collection", type=Path)
    options = parser.parse_args()

    engine = Engine([options.tengen, "gtp"])
    games = options.collection.read_text().splitlines()
    exact = wrong_winners = 0
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "game.sgf"
        for line, game in enumerate(games, start=1):
            (agreed,) = RESULT.findall(game)
            file.write_text(ANSWERS.sub("", game))
            engine.ask(f"loadsgf {file}")
            before = engine.cpu_seconds()
            counted = engine.ask("final_score")
            seconds.append(engine.cpu_seconds() - before)
            if black_lead(counted) == black_lead(agreed):
                exact += 1
            else:
                wrong_winners += black_lead(counted) * black_lead(agreed) <= 0
                print(f"line {line}: {counted}, and the players have {agreed}", flush=True)
    print(
        f"{exact} exact of {len(games)} ({exact / len(games):.1%}), {wrong_winners} wrong winners"
    )
    print(f"processor time: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
