#!/usr/bin/env python3
"""Counts the mistakes and blunders that `tengen review` gives a theme, in games of levels 2 to 6.

The games and their searches are kept in the folder, so a second run only explains them again.
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path

PAIRINGS = [(2, 3), (3, 4), (4, 5), (5, 6), (2, 6)]


def play(tengen: str, folder: Path, rule: str, size: int, games: int) -> list[Path]:
    # The usual openings of a match have stones that no level would play.
    folder.mkdir(parents=True, exist_ok=True)
    opening = folder / f"centre-{size}.txt"
    opening.write_text(f"{chr(ord('a') + size // 2)}{size // 2 + 1}\n")
    for levels in PAIRINGS:
        players = [f"level:{level}" for level in levels]
        output = folder / f"{rule}-{size}-{levels[0]}-{levels[1]}"
        board = ["--rule", rule, "--size", str(size), "--openings", str(opening)]
        length = ["--games", str(games // len(PAIRINGS)), "--seed", str(sum(levels))]
        command = [tengen, "match", *players, *board, *length, "--output", str(output)]
        subprocess.run(command, check=True, capture_output=True)
    return sorted(folder.glob(f"{rule}-{size}-*/?????.sgf"))


def themes(tengen: str, game: Path) -> list[str]:
    kept = game.with_suffix(".reviewed.sgf")
    files = [str(kept)] if kept.exists() else [str(game), "--output", str(kept)]
    command = [tengen, "review", "--json", "--threads", "1", *files]
    report = subprocess.run(command, check=True, capture_output=True).stdout
    game.with_suffix(".json").write_bytes(report)
    moves = json.loads(report)["moves"]
    return [move["theme"] or "none" for move in moves if move["verdict"] in ("mistake", "blunder")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("folder", type=Path)
    parser.add_argument("rule")
    parser.add_argument("size", type=int)
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()

    games = play(options.tengen, options.folder, options.rule, options.size, options.games)
    counts = Counter(theme for game in games for theme in themes(options.tengen, game))
    share = 1 - counts["none"] / counts.total()
    print(f"{len(games)} games, {counts.total()} errors, {share:.1%} with a theme")
    print(", ".join(f"{theme} {count}" for theme, count in counts.most_common()))


if __name__ == "__main__":
    main()
