#!/usr/bin/env python3
"""Lets a Gomocup engine play itself, and appends the games to a file for `train-gomoku`.

    tools/gomoku/selfplay.py games.txt --nodes 4000 -- target/release/pbrain-tengen

The engine must honour `INFO max_node`, and report `INFO WINRATE` under `INFO show_detail 2`.
A line holds a rule, a side and the moves. `7,7` is a random stone of the opening, `7,7=415` the
engine's move with the mover's chances in thousandths, and `7,7=415>8,8` one replaced by a slip.
"""

import argparse
import os
import random
import re
import select
import subprocess
from dataclasses import dataclass
from pathlib import Path

Point = tuple[int, int]

RULE_CODES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9}
USUAL_MIX = "freestyle:15:40,renju:15:42,standard:15:8,freestyle:20:7,freestyle:11:3"
# Slips show the network the poor moves that a search is full of.
SLIP_CHANCE = 0.03
# Games that last longer are drawn out by filling the board, which teaches little.
LONGEST_GAME = 110
# The search finds shorter wins than this without the network.
SHORTEST_WIN = 7
LEAST_CHANCES = 120


@dataclass
class Verdict:
    best: Point
    chances: int
    plies_to_five: int | None


class Engine:
    def __init__(self, command: list[str], nodes: int) -> None:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout
        self.nodes = nodes

    def start(self, rule: str, side: int) -> None:
        self.send(f"START {side}")
        self.read_until(rb"^OK\s")
        settings = {
            "rule": RULE_CODES[rule],
            "show_detail": 2,
            "max_node": self.nodes,
            "thread_num": 1,
            "timeout_turn": 30_000,
            "timeout_match": 0,
        }
        self.send(*(f"INFO {key} {value}" for key, value in settings.items()))

    def judge(self, moves: list[Point]) -> Verdict | None:
        stones = (f"{x},{y},{1 + (len(moves) - ply) % 2}" for ply, (x, y) in enumerate(moves))
        self.send("BOARD", *stones, "DONE")
        output, move = self.read_until(rb"^(\d+),(\d+)\s")
        self.wait_until_idle()
        rates = re.findall(rb"INFO WINRATE (\S+)", output)
        if not rates:
            return None
        forced = re.match(rb"[+-]M(\d+)", re.findall(rb"INFO EVAL (\S+)", output)[-1])
        best = (int(move[1]), int(move[2]))
        return Verdict(best, round(1000 * float(rates[-1])), int(forced[1]) if forced else None)

    def wait_until_idle(self) -> None:
        """Some engines drop a command that comes just after their move."""
        self.send("ABOUT")
        while not select.select([self.output], [], [], 0.001)[0]:
            self.send("ABOUT")

    def send(self, *lines: str) -> None:
        self.input.write("".join(f"{line}\r\n" for line in lines).encode())
        self.input.flush()

    def read_until(self, pattern: bytes) -> tuple[bytes, re.Match[bytes]]:
        output = b""
        while not (found := re.search(pattern, output, re.MULTILINE)):
            more = os.read(self.output.fileno(), 1 << 16)
            if not more:
                raise SystemExit("The engine has ended.")
            output += more
        return output, found


def near(centre: Point, reach: int, side: int, taken: list[Point]) -> Point | None:
    offsets = range(-reach, reach + 1)
    around = ((centre[0] + dx, centre[1] + dy) for dx in offsets for dy in offsets)
    free = [it for it in around if min(it) >= 0 and max(it) < side and it not in taken]
    return random.choice(free) if free else None


def opening(side: int) -> list[Point]:
    margin = random.choice([0, 2, 3, 4])
    centre = (random.randrange(margin, side - margin), random.randrange(margin, side - margin))
    reach = random.choice([2, 2, 3, 3, 4, 6])
    moves: list[Point] = []
    for _ in range(random.randint(2, 8)):
        moves += filter(None, [near(centre, reach, side, moves)])
    return moves


def play(engine: Engine, rule: str, side: int) -> str | None:
    """One game as a line, unless its opening was lopsided."""
    engine.start(rule, side)
    moves = opening(side)
    words = [f"{x},{y}" for x, y in moves]
    opening_length = len(moves)
    while len(moves) < min(LONGEST_GAME, side * side * 2 // 3) and (verdict := engine.judge(moves)):
        is_level = LEAST_CHANCES <= verdict.chances <= 1000 - LEAST_CHANCES
        if len(moves) == opening_length and not is_level:
            return None
        slips = is_level and random.random() < SLIP_CHANCE
        slip = near(verdict.best, 2, side, [*moves, verdict.best]) if slips else None
        word = f"{verdict.best[0]},{verdict.best[1]}={verdict.chances}"
        words.append(f"{word}>{slip[0]},{slip[1]}" if slip else word)
        moves.append(slip or verdict.best)
        if verdict.plies_to_five is not None and verdict.plies_to_five <= SHORTEST_WIN:
            break
    return " ".join([rule, str(side), *words]) if len(moves) > opening_length else None


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", type=Path)
    parser.add_argument("engine", nargs="+")
    parser.add_argument("--games", type=int, default=100_000, help="how many the file should hold")
    parser.add_argument("--nodes", type=int, default=4000, help="for each move")
    parser.add_argument("--mix", default=USUAL_MIX, help="rule:side:share, separated by commas")
    arguments = parser.parse_args()

    mix = [part.split(":") for part in arguments.mix.split(",")]
    engine = Engine(arguments.engine, arguments.nodes)
    with arguments.output.open("a+", buffering=1) as output:
        output.seek(0)
        games = sum(1 for _ in output)
        while games < arguments.games:
            [(rule, side, _)] = random.choices(mix, [float(share) for _, _, share in mix])
            if game := play(engine, rule, int(side)):
                print(game, file=output)
                games += 1
    engine.send("END")


if __name__ == "__main__":
    main()
