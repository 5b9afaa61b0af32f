#!/usr/bin/env python3
"""Measures the resident memory of the real window: after large things close, and under random use.

Needs Xvfb, xdotool and tools/requirements.txt. The random input confirms nothing in a dialog that
could reach a file, a program or the network.
"""

import argparse
import random
import re
import time
from collections.abc import Callable
from pathlib import Path

from screen import Launch, Screen, launched, program, virtual_screen, wait_for

LETTERS = "abcdefghijklmnopqrs"
SIZES = [(640, 400), (800, 600), (1200, 800), (1280, 800), (1920, 1080), (3000, 1800)]
ON_BOARD = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Return",
    "Prior",
    "Next",
    "Home",
    "End",
    "p",
    "e",
    "h",
    "l",
    "r",
    "n",
    "t",
    "a",
    "F5",
    "F6",
]
ON_BOARD += [f"ctrl+{key}" for key in "zyetbrkp"]
LOOKED_AT = ["F1", "F2", "F10", *(f"ctrl+{key}" for key in ["l", "o", "i", "g", "shift+n"])]


def resident_megabytes(launch: Launch) -> float:
    status = Path(f"/proc/{launch.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6


def at_rest(launch: Launch) -> float:
    time.sleep(5)
    return resident_megabytes(launch)


def game(number: int) -> str:
    points = ((number + turn * 97) % 361 for turn in range(200))
    moves = (f";{'BW'[n % 2]}[{LETTERS[p % 19]}{LETTERS[p // 19]}]" for n, p in enumerate(points))
    return f"(;GM[1]PB[Player {number}]{''.join(moves)})\n"


def resize(screen: Screen, size: tuple[int, int]) -> None:
    screen.top_window().configure(width=size[0], height=size[1])
    screen.display.sync()


def open_library(screen: Screen, launch: Launch) -> Callable[[], None]:
    (launch.home / "games").mkdir(exist_ok=True)
    for number in range(10_000):
        (launch.home / f"games/{number}.sgf").write_text(game(number))
    screen.type_keys("ctrl+l")
    return lambda: screen.type_keys("Escape")


def open_collection(screen: Screen, launch: Launch) -> Callable[[], None]:
    path = launch.home / "many.sgf"
    path.write_text("".join(map(game, range(4_500))))
    screen.type_keys("ctrl+o")
    time.sleep(2)
    names = {"/": "slash", ".": "period", "_": "underscore", "-": "minus"}
    screen.type_keys(" ".join(names.get(letter, letter) for letter in str(path)) + " Return")
    wait_for(lambda: screen.title().startswith(b"many"))
    return lambda: screen.type_keys("ctrl+n Return")


def enlarge_window(screen: Screen, _: Launch) -> Callable[[], None]:
    for width in range(1200, 3801, 200):
        resize(screen, (width, width * 9 // 16))
        time.sleep(0.3)
    return lambda: resize(screen, (1200, 800))


def measure_closing(screen: Screen, tengen: str) -> None:
    for name, start in [
        ("a library of 10,000 games", open_library),
        ("a collection of 4,500 games", open_collection),
        ("a window of 3800x2137", enlarge_window),
    ]:
        with launched(screen, [tengen]) as launch:
            screen.focus_top_window()
            before = at_rest(launch)
            close = start(screen, launch)
            during = at_rest(launch)
            close()
            print(f"{name:<30} {before:.0f} MB, open {during:.0f}, closed {at_rest(launch):.0f}")


def act(screen: Screen, chance: random.Random) -> None:
    kind = chance.randrange(100)
    if kind < 85:
        screen.type_keys(" ".join(chance.choices(ON_BOARD, k=4)))
    elif kind < 92:
        screen.type_keys(f"{chance.choice(LOOKED_AT)} Tab Down Escape Escape")
    elif kind < 95:
        # The first choice in the dialog is the game, and the focus starts on its last button.
        screen.type_keys(f"Escape ctrl+n Tab Tab {chance.choice(['Left', 'Right'])} Return")
    elif kind < 97:
        screen.type_keys("ctrl+comma Right Right Right Escape Escape")
    else:
        resize(screen, chance.choice(SIZES))


def measure_random_use(screen: Screen, tengen: str, minutes: int) -> None:
    chance = random.Random(1)
    with launched(screen, [tengen]) as launch:
        screen.focus_top_window()
        print(f"random use, at launch: {at_rest(launch):.0f} MB")
        for minute in range(1, minutes + 1):
            end = time.monotonic() + 55
            while time.monotonic() < end:
                act(screen, chance)
                screen.forget_frames()
            screen.type_keys("Escape Escape Escape Escape")
            resize(screen, (1200, 800))
            games = len(list(launch.home.glob("games/*.sgf")))
            print(f"minute {minute}: {at_rest(launch):.0f} MB, {games} games kept", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", type=program)
    parser.add_argument("--minutes", type=int, default=30, help="of random use")
    arguments = parser.parse_args()

    with virtual_screen("3840x2160") as screen:
        measure_closing(screen, arguments.tengen)
        measure_random_use(screen, arguments.tengen, arguments.minutes)


if __name__ == "__main__":
    main()
