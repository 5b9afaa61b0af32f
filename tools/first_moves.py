#!/usr/bin/env python3
"""Starts a program on a virtual display, away from the source, and plays a move of each game."""

import argparse
import time

from screen import Screen, launched, program, virtual_screen, wait_for


def play(screen: Screen, command: list[str], game: str) -> None:
    with launched(screen, command, f"game = '{game}'") as launch:
        screen.focus_top_window()
        time.sleep(1)
        screen.press("Return")
        wait_for(lambda: len(launch.moves()) == 2)
        print(f"{game}: {' '.join(launch.moves())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", type=program)
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_args()
    command = [options.tengen, *options.arguments]
    with virtual_screen() as screen:
        for game in ("gomoku", "go"):
            play(screen, command, game)


if __name__ == "__main__":
    main()
