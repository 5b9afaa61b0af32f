#!/usr/bin/env python3
"""Measures a release build on a virtual X display: launch, input latency, memory and idle CPU.

Launches alternate with those of Debian's quarry and bovo, so that all meet the same load.
Needs Xvfb, dbus and tools/requirements.txt.
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path

from atspi import private_session
from invented_results import invent_results
from screen import (
    FULL_WINDOW,
    Screen,
    launched,
    launched_in,
    program,
    report,
    virtual_screen,
    wait_for,
)

ROOT = Path(__file__).resolve().parent.parent
EMPTY_BOARD = "(;GM[1]FF[4]SZ[15])"


def measure_launch(screen: Screen, tengen: str, earlier: str | None, runs: int) -> None:
    with (
        tempfile.NamedTemporaryFile("w", suffix=".sgf") as record,
        private_session(screen.name) as session,
    ):
        print(EMPTY_BOARD, file=record, flush=True)
        commands = {"tengen": [tengen]} | ({"the earlier build": [earlier]} if earlier else {})
        for name, file, arguments in [
            ("quarry's start menu", "quarry", []),
            ("quarry's board", "quarry", [record.name]),
            ("bovo", "bovo", []),
        ]:
            if path := shutil.which(file, path=f"{os.environ['PATH']}:/usr/games"):
                commands[name] = [path, *arguments]
            else:
                print(f"skipped {name}: it is not installed")
        # Bovo alone does not start without a bus.
        variables = {"bovo": session}
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(runs + 1):
            for name, command in commands.items():
                with launched(screen, command, **variables.get(name, {})) as launch:
                    times[name].append(launch.milliseconds)
        for name, command in commands.items():
            # The first run only warms the file cache.
            report(f"launch, {name}", times[name][1:])
            with launched(screen, command, **variables.get(name, {})) as launch:
                time.sleep(2)
                report_memory(name, launch.pid)


def measure_club(screen: Screen, tengen: str, runs: int) -> None:
    """Launches take turns between a new player's files and a large club's."""
    with tempfile.TemporaryDirectory() as folder:
        times: dict[Path, list[float]] = {}
        for players, games in [(1, 0), (50, 100_000)]:
            home = Path(folder, f"{games} results")
            home.mkdir()
            invent_results(home, players, games)
            times[home] = []
        for _ in range(runs + 1):
            for home, samples in times.items():
                with launched_in(screen, [tengen], home) as launch:
                    samples.append(launch.milliseconds)
        for home, samples in times.items():
            report(f"launch, {home.name}", samples[1:])


def key_to_pixels(screen: Screen, key: str) -> float:
    screen.forget_frames()
    start = time.perf_counter()
    screen.press(key)
    screen.await_board_frame()
    elapsed = (time.perf_counter() - start) * 1e3
    # Long enough for a stone to finish fading in.
    time.sleep(0.2)
    return elapsed


def nearly_full_go_board() -> str:
    """Black above White, with the middle row left to play in."""
    letters = "abcdefghijklmnopqrs"
    moves = (f";B[{x}{letters[y]}];W[{x}{letters[18 - y]}]" for y in range(9) for x in letters)
    return f"(;GM[1]SZ[19]RU[Chinese]{''.join(moves)})"


def measure_play(screen: Screen, tengen: str, name: str, game: str, steps: list[str]) -> None:
    cursor: list[float] = []
    stone: list[float] = []
    with launched(screen, [tengen], FULL_WINDOW, game) as launch:
        screen.focus_top_window()
        time.sleep(0.5)
        for key in steps:
            stone.append(key_to_pixels(screen, "Return"))
            cursor.append(key_to_pixels(screen, key))
        report_memory(name, launch.pid)
    report(f"key to pixels, cursor, {name}", cursor)
    report(f"key to pixels, stone, {name}", stone)


def measure_latency(screen: Screen, tengen: str) -> None:
    # Four rows of seven hold no five.
    rows = (["Right"] * 6 + ["Down"] + ["Left"] * 6 + ["Down"]) * 2
    measure_play(screen, tengen, "Gomoku", "(;GM[4])", rows)
    measure_play(screen, tengen, "full Go board", nearly_full_go_board(), ["Right"] * 9)

    thinking: list[float] = []
    for _ in range(5):
        with launched(screen, [tengen], FULL_WINDOW + "gomoku.level = 10") as launch:
            screen.focus_top_window()
            time.sleep(0.5)
            key_to_pixels(screen, "Return")
            times = [key_to_pixels(screen, key) for key in ["Left", "Right"] * 3]
            if ";W[" not in (launch.home / "current.sgf").read_text(encoding="utf-8"):
                thinking += times
    report("key to pixels, while level 10 thinks", thinking)


def measure_huge_record(screen: Screen, tengen: str) -> None:
    letters = "abcdefghijklmnopqrs"
    places = (turn * 97 % 361 for turn in range(999_999))
    moves = (f";{'BW'[n % 2]}[{letters[p % 19]}{letters[p // 19]}]" for n, p in enumerate(places))
    with tempfile.NamedTemporaryFile("w", prefix="huge", suffix=".sgf") as record:
        print(f"(;RU[Chinese]{''.join(moves)})", file=record, flush=True)
        with launched(screen, [tengen, record.name], FULL_WINDOW) as launch:
            start = time.perf_counter()
            wait_for(lambda: screen.title().startswith(b"huge"))
            opening = launch.milliseconds + (time.perf_counter() - start) * 1e3
            screen.focus_top_window()
            time.sleep(2)
            steps = [key_to_pixels(screen, "Prior") for _ in range(30)]
            report("launch with a million moves", [opening])
            report("key to pixels, a step back in them", steps)
            report_memory("a million moves", launch.pid)


def cpu_milliseconds(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e6


def report_idle(label: str, pid: int) -> None:
    time.sleep(6)
    before = cpu_milliseconds(pid)
    time.sleep(10)
    print(f"{label:<38} {cpu_milliseconds(pid) - before:.1f} ms of CPU in 10 s")


def report_memory(label: str, pid: int) -> None:
    status = Path(f"/proc/{pid}/status").read_text().splitlines()
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    print(f"{f'peak resident memory, {label}':<38} {peak * 1024 / 1e6:.1f} MB")


def measure_footprint(screen: Screen, tengen: str) -> None:
    with launched(screen, [tengen], FULL_WINDOW) as launch:
        pid = launch.pid
        screen.focus_top_window()
        report_idle("idle before the first move", pid)
        for key in ["Return", "Left", "Up"] * 3:
            screen.press(key)
            time.sleep(0.4)
        report_idle("idle with a clock running", pid)
        report_memory("level 3", pid)
    for side in (9, 19):
        settings = f'{FULL_WINDOW}game = "go"\ngo.level = 10\ngo.size = {side}'
        with launched(screen, [tengen], settings) as launch:
            screen.focus_top_window()
            for key in ["Left", "Up", "Up", "Right", "Right", "Down"] * 3:
                screen.type_keys(f"Return {key}")
                time.sleep(2)
            report_memory(f"Go {side}, {len(launch.moves())} moves", launch.pid)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tengen", nargs="?", type=program, default=str(ROOT / "target/release/tengen")
    )
    parser.add_argument("--beside", type=program, help="an earlier build to launch in turn")
    parser.add_argument("--runs", type=int, default=20, help="launches of each program")
    arguments = parser.parse_args()

    with virtual_screen() as screen:
        measure_launch(screen, arguments.tengen, arguments.beside, arguments.runs)
        measure_club(screen, arguments.tengen, arguments.runs)
        measure_latency(screen, arguments.tengen)
        measure_huge_record(screen, arguments.tengen)
        measure_footprint(screen, arguments.tengen)


if __name__ == "__main__":
    main()
