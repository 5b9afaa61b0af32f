#!/usr/bin/env python3
"""Cuts the emulated device's power during play, again and again, with its files on ext4.

After each cut the game and the settings must open, with every move but perhaps the last.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import image
from machine import Machine, booted
from player import BOARD_MARGIN, HOME, SETTINGS, Operator, Player

CHOICES = "gomoku.opponent = 'friend'\ntouch.direct = true\nboard.background = 'cream'"
CREAM = (245, 245, 220)
COORDINATES = (757, 395)
# Black and White take turns along rows of an odd length, with a gap that breaks the diagonals.
POINTS = [f"{x}{y}" for y in "abcdfghiklmn" for x in "abcdefghijklmno"]


def power_on(machine: Machine, is_first: bool, shots: Path) -> Player:
    assert machine.run("mount /dev/vda /data && chmod 777 /data") == ""
    if is_first:
        machine.run(f'echo "{CHOICES}" >/data/settings.toml')
        machine.run("chown tengen /data/settings.toml; sync")
    player = Operator(machine, shots)
    player.plug("display")
    player.plug_touchscreen()
    player.start()
    player.find_board(15)
    return player


def verify(player: Player, played: int) -> int:
    """Returns the number of moves that outlived the cut."""
    player.see(BOARD_MARGIN, CREAM, tolerance=0)
    files, moves = player.machine.run("ls /data"), player.saved_moves()
    assert "damaged" not in files, files
    assert moves == POINTS[: len(moves)] and played - 1 <= len(moves) <= played, (moves, played)
    assert "direct = true" in player.read("/data/settings.toml")
    return len(moves)


def play_until_cut(player: Player, played: int, dice: random.Random) -> int:
    """Returns the number of moves made. Nothing waits for them to be saved."""
    ends_in_settings = dice.random() < 0.3
    *earlier, last = POINTS[played : played + dice.randint(2, 5)]
    player.tap(*map(player.point, earlier))
    place = player.point(last)
    if ends_in_settings:
        player.tap(place, HOME, SETTINGS)
        place = COORDINATES
    player.machine.press(0, place)
    player.settled()
    player.machine.lift(0)
    # Most cuts fall before or within the write.
    time.sleep(dice.random() ** 2 * 0.5)
    return played + len(earlier) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="built for x86-64 with the kms feature")
    parser.add_argument("--cuts", type=int, default=20, choices=range(1, 37), metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice, played, lost = random.Random(arguments.seed), 0, 0

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        software, disk = image.build(arguments.program, work), work / "card"
        image.run(image.tool("mkfs.ext4"), "-q", disk, "64M")
        card = f"file={disk},format=raw,if=virtio"
        for cuts in range(arguments.cuts + 1):
            with booted([*software.options(), "-drive", card], work) as machine:
                player = power_on(machine, cuts == 0, work)
                kept = verify(player, played)
                lost += played - kept
                print(f"after {cuts} cuts: {kept} of {played} moves", flush=True)
                played = play_until_cut(player, kept, dice)
    print(f"Everything opened after each of {arguments.cuts} cuts; {lost} lost their last move.")


if __name__ == "__main__":
    main()
