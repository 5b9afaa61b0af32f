#!/usr/bin/env python3
"""Fills a home folder with invented players and results, for pictures and measurements."""

import argparse
import json
import random
from datetime import date, timedelta
from pathlib import Path

COLOURS = ["#8fc7e8", "#f0b5a3", "#b5d89b", "#f2d078"]
OPENINGS = ["D4", "D6", "I7", "D11"]
LAST_DAY = date(2026, 12, 1)
DAYS = 120


def player_id(number: int) -> str:
    return f"{number + 1:012x}"


def invent_results(home: Path, players: int, games: int) -> None:
    """The first player is in every other game, and slowly improves."""
    draw = random.Random(1)
    roster = [
        {"id": player_id(it), "name": f"Player {it + 1}" if it else "", "colour": COLOURS[it % 4]}
        for it in range(players)
    ]
    (home / "players.json").write_text(json.dumps({"version": 1, "players": roster}))
    lines: list[object] = [{"imported": {"version": 1}}]
    for game in range(games):
        skill = 2.5 + 2 * game / games
        level = round(skill + draw.uniform(-1, 1))
        own, other = draw.sample(["black", "white"], 2)
        result = {
            "id": f"2026-01-01-000000-{game:06x}",
            "date": str(LAST_DAY - timedelta(days=DAYS - DAYS * game // games)),
            "conditions": {"game": "gomoku", "size": 15, "head_start": 1.0},
            "sides": {
                own: {"player": player_id(game % 2 * draw.randrange(players))},
                other: {"level": level},
            },
            "winner": own if draw.random() < 0.5 + (skill - level) / 3 else other,
            "moves": 31,
            "opening": draw.choice(OPENINGS),
        }
        percent = {own: round(40 + 8 * skill + draw.uniform(-7, 7)), other: 70}
        lines += [{"result": result}, {"accuracy": {"id": result["id"], "percent": percent}}]
    (home / "results.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path, help="a folder that does not exist yet")
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--games", type=int, default=100_000)
    arguments = parser.parse_args()
    arguments.home.mkdir(parents=True)
    invent_results(arguments.home, arguments.players, arguments.games)


if __name__ == "__main__":
    main()
