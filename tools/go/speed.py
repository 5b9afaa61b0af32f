#!/usr/bin/env python3
"""Visits a CPU-second of Tengen and KataGo, on one thread, one network and the same positions."""

import argparse
from pathlib import Path

from gtp import Engine, katago

STAGES = 5


def positions(tengen: str, side: int) -> list[list[str]]:
    """The commands that lead to each stage of one game."""
    player = Engine([tengen, "gtp", "--level", "7", "--no-resign"])
    commands = [f"boardsize {side}", "clear_board", "komi 7.5"]
    for command in commands:
        player.ask(command)
    stages = []
    for _ in range(STAGES):
        for colour in "bw" * (side * side // 20):
            commands.append(f"play {colour} {player.ask(f'genmove {colour}')}")
        stages.append(commands.copy())
    return stages


def search_seconds(engine: Engine, commands: list[str]) -> float:
    for command in commands:
        engine.ask(command)
    before = engine.cpu_seconds()
    engine.ask("genmove b")
    return engine.cpu_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("katago")
    parser.add_argument("network", type=Path)
    parser.add_argument("--visits", type=int, default=400)
    options = parser.parse_args()

    visits, network = options.visits, options.network
    ours = Engine([options.tengen, "gtp", "--network", str(network), "--visits", str(visits)])
    theirs = katago(options.katago, network, visits)
    for side in (9, 19):
        our_time = their_time = 0.0
        for commands in positions(options.tengen, side):
            our_time += search_seconds(ours, commands)
            their_time += search_seconds(theirs, ["clear_cache", *commands])
        print(
            f"{side}x{side}: Tengen {STAGES * visits / our_time:.0f},"
            f" KataGo {STAGES * visits / their_time:.0f}, {their_time / our_time:.2f} times"
        )


if __name__ == "__main__":
    main()
