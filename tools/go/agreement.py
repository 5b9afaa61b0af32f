#!/usr/bin/env python3
"""How many of KataGo's five largest point losses in each game `tengen review` remarks on."""

import argparse
import json
import subprocess
import time
from pathlib import Path

from gtp import Engine, katago

LARGEST = 5


def black_lead(engine: Engine, colour: str) -> float:
    """The engine's move is only thought about, and not made."""
    words = engine.ask(f"kata-search_analyze {colour} rootInfo true").split()
    lead = float(words[words.index("scoreLead", words.index("rootInfo")) + 1])
    return lead if colour == "black" else -lead


def losses(engine: Engine, game: Path, moves: list[dict[str, str]]) -> list[float]:
    engine.ask(f"loadsgf {game} 1")
    leads = []
    for move in moves:
        leads.append(black_lead(engine, move["colour"]))
        engine.ask(f"play {move['colour']} {move['played']}")
    leads.append(black_lead(engine, "white" if moves[-1]["colour"] == "black" else "black"))
    signs = [1 if move["colour"] == "black" else -1 for move in moves]
    return [sign * (leads[at] - leads[at + 1]) for at, sign in enumerate(signs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("katago")
    parser.add_argument("network", type=Path)
    parser.add_argument("cache", type=Path, help="a folder for KataGo's figures")
    parser.add_argument("games", type=Path, nargs="+", help="plain SGF files")
    parser.add_argument("--visits", type=int, default=50)
    options = parser.parse_args()

    kata = katago(options.katago, options.network, options.visits)
    found = flagged = played = 0
    for game in options.games:
        started = time.monotonic()
        command = [options.tengen, "review", "--json", game]
        report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        moves = report["moves"]
        seconds = time.monotonic() - started
        cached = options.cache / f"{game.stem}-{options.visits}.json"
        if not cached.exists():
            cached.write_text(json.dumps(losses(kata, game, moves)))
        lost = json.loads(cached.read_text())
        largest = sorted(range(len(moves)), key=lost.__getitem__)[-LARGEST:]
        errors = {number - 1 for number in report["remarks"]}
        hits = len(errors.intersection(largest))
        print(f"{game.name}: {hits}, flagging {len(errors)} of {len(moves)} in {seconds:.1f} s")
        found, flagged, played = found + hits, flagged + len(errors), played + len(moves)
    print(
        f"{found} of {LARGEST * len(options.games)}, flagging {flagged / played:.1%} of the moves"
    )


if __name__ == "__main__":
    main()
