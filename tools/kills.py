#!/usr/bin/env python3
"""Kills the window at random moments of play, and checks that no saved move is ever lost."""

import argparse
import os
import random
import signal
import tempfile
import time
from pathlib import Path

from screen import Screen, launched_in, program, saved_moves, virtual_screen

KILLS_IN_A_GAME = 10


def play_until_killed(screen: Screen, tengen: str, home: Path, luck: random.Random) -> list[str]:
    """Returns the moves that had been saved at the last look before the kill."""
    with launched_in(screen, [tengen], home) as launch:
        screen.focus_top_window()
        end = time.monotonic() + luck.uniform(0, 0.4)
        seen = launch.moves()
        while time.monotonic() < end:
            for arrows in (["Left", "Right"], ["Up", "Down"]):
                for key in [luck.choice(arrows)] * luck.randrange(5):
                    screen.press(key)
            screen.press("Return")
            time.sleep(luck.uniform(0, 0.03))
            seen = launch.moves()
        os.kill(launch.pid, signal.SIGKILL)
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", type=program)
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()

    luck, total = random.Random(1), 0
    with virtual_screen() as screen:
        for number in range(options.kills // KILLS_IN_A_GAME):
            with tempfile.TemporaryDirectory() as folder:
                home, game = Path(folder), ("go", "gomoku")[number % 2]
                settings = f"game = '{game}'\n{game}.opponent = 'friend'"
                (home / "settings.toml").write_text(settings)
                kept: list[str] = []
                for _ in range(KILLS_IN_A_GAME):
                    seen = play_until_killed(screen, options.tengen, home, luck)
                    before, kept = kept, saved_moves(home)
                    assert seen[: len(before)] == before, f"a restart lost moves: {before} {seen}"
                    assert kept[: len(seen)] == seen, f"a kill lost moves: {seen} {kept}"
                    assert not list(home.glob("**/*.damaged-*")), "a file was damaged"
                assert kept, "no move was played"
                total += len(kept)
    print(f"{options.kills} kills lost none of {total} moves")


if __name__ == "__main__":
    main()
