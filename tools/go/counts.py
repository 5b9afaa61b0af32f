#!/usr/bin/env python3
"""Checks Tengen's dead stones on the counted games of `tengen match`.

A game is taken as cleanly finished if GNU Go and KataGo mark the same stones in it.
"""

import argparse
from pathlib import Path

from gtp import Engine, katago


def dead_stones(engine: Engine, game: Path) -> set[str]:
    engine.ask(f"loadsgf {game}")
    return set(engine.ask("final_status_list dead").split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("gnugo")
    parser.add_argument("katago")
    parser.add_argument("network", type=Path)
    parser.add_argument("games", type=Path, nargs="+")
    options = parser.parse_args()

    ours = Engine([options.tengen, "gtp"])
    gnugo = Engine([options.gnugo, "--mode", "gtp"])
    kata = katago(options.katago, options.network, visits=20)
    counted = [game for game in options.games if "TGDEAD[" in game.read_text()]
    clean = right = 0
    for game in counted:
        agreed = dead_stones(gnugo, game)
        if agreed == dead_stones(kata, game):
            clean += 1
            if difference := agreed ^ dead_stones(ours, game):
                print(f"{game}: {' '.join(sorted(difference))}")
            else:
                right += 1
    print(f"{right} right of {clean} cleanly finished, of {len(counted)} counted")


if __name__ == "__main__":
    main()
