#!/usr/bin/env python3
"""Retakes the pictures in docs/manual/images from a build of Tengen. Needs xvfb and xdotool."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PIL import Image

from invented_results import invent_results
from screen import Screen, launched_in, program, running

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs/manual/images"
LIBRARY = ROOT / "tests/fixtures/v1/home/games"
REVIEWED_GAME = LIBRARY / "2026-12-29-160945-fae303.sgf"

GOMOKU = """(;GM[4]SZ[15]RU[Freestyle]PW[Tengen]TGLEVELW[4]TGCLOCKB[94]TGCLOCKW[2]
;B[hh];W[ih];B[ig];W[gi];B[hg];W[hi];B[ii];W[gg];B[jg];W[gh];B[gj];W[kg];B[if];W[fh])"""
# Level 7 against itself, up to the first of the two passes that start the count.
GO_BEFORE_COUNT = """(;GM[1]SZ[9]RU[Chinese]KM[7.5]PB[Ann]PW[Bo]TGV[1]TGCLOCKB[312]TGCLOCKW[287]
;B[fe];W[de];B[eg];W[dg];B[dh];W[ef];B[ff];W[eh];B[fg];W[ch];B[dd];W[cd];B[dc];W[cc];B[ee]
;W[df];B[cb];W[bb];B[db];W[fh];B[gh];W[gg];B[hh];W[hf];B[he];W[hd];B[ge];W[fc];B[gc];W[gd]
;B[gb];W[fd];B[fb];W[ed];B[ie];W[id];B[hg];W[if];B[ba];W[bc];B[hc];W[ec];B[eb];W[gf];B[ic]
;W[ab];B[];W[aa];B[ca];W[])"""


@dataclass(frozen=True)
class Picture:
    name: str
    game: str = GOMOKU
    record: Path | None = None
    xdotool_commands: tuple[str, ...] = ()
    settings: str = ""
    size: tuple[int, int] = (1200, 800)
    has_results: bool = False


PICTURES = [
    Picture("gomoku"),
    Picture("new-game", xdotool_commands=("key ctrl+n",)),
    Picture("count", game=GO_BEFORE_COUNT, xdotool_commands=("key p",)),
    Picture("study", record=REVIEWED_GAME, xdotool_commands=("key Prior Prior", "key ctrl+t")),
    Picture(
        "analyse",
        xdotool_commands=("key ctrl+e Home Next Next Next Next l", "key Next", "key Next"),
    ),
    Picture("library", xdotool_commands=("key ctrl+l",)),
    Picture("players", xdotool_commands=("key ctrl+u",), has_results=True),
    Picture("review", record=REVIEWED_GAME, xdotool_commands=("key r", "key w")),
    Picture(
        "touch",
        xdotool_commands=("mousemove 298 268 mousedown 1",),
        settings='touch.mode = "on"\n',
        size=(800, 480),
    ),
    Picture("learn", xdotool_commands=("key F2",)),
    Picture(
        "home",
        xdotool_commands=("mousemove 774 454 click 1",),
        settings='touch.mode = "on"\n',
        size=(800, 480),
    ),
]


def fill_home(home: Path, picture: Picture) -> None:
    width, height = picture.size
    settings = f"window.width = {width}\nwindow.height = {height}\nsound = false\n"
    (home / "settings.toml").write_text(settings + picture.settings, encoding="utf-8")
    if not picture.record:
        (home / "current.sgf").write_text(picture.game, encoding="utf-8")
    if picture.has_results:
        invent_results(home, players=3, games=60)
    (home / "games").mkdir()
    for game in LIBRARY.iterdir():
        # The library sorts by a file's time, which a checkout does not keep, but its name has.
        written = datetime.strptime(game.name[:17], "%Y-%m-%d-%H%M%S").timestamp()
        os.utime(shutil.copy(game, home / "games"), (written, written))


def xdotool(screen: Screen, command: str) -> None:
    environment = {"PATH": os.environ["PATH"], "DISPLAY": screen.name}
    subprocess.run(["xdotool", *command.split()], env=environment, check=True)


def capture(screen: Screen, size: tuple[int, int]) -> Image.Image:
    return Image.frombytes("RGB", size, screen.strip(0, 0, *size), "raw", "BGRX")


def take(screen: Screen, tengen: str, picture: Picture, pause: float) -> Image.Image:
    # The pointer starts off the window, so that nothing is drawn as hovered.
    xdotool(screen, "mouseup 1 mousemove 1279 799")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        fill_home(home, picture)
        record = [str(shutil.copy(picture.record, home / "game.sgf"))] if picture.record else []
        with launched_in(screen, [tengen, *record], home, LANG="C.UTF-8"):
            screen.focus_top_window()
            time.sleep(pause)
            for command in picture.xdotool_commands:
                xdotool(screen, command)
                time.sleep(pause)
            return capture(screen, picture.size)


def save(image: Image.Image, path: Path) -> None:
    """Saves with a palette of 256 colours, which keeps the file small."""
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=program)
    parser.add_argument("--display", default="", help="such as :79; by default, a free one")
    parser.add_argument("--pause", type=float, default=2, help="seconds to wait after each input")
    arguments = parser.parse_args()

    options = f"{arguments.display} -displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24"
    with running(["Xvfb", *options.split()], dict(os.environ)) as server:
        assert server.stdout
        number = server.stdout.readline().decode().strip()
        if not number:
            raise SystemExit("Xvfb did not start. Is the display in use?")
        screen = Screen(f":{number}")
        for picture in PICTURES:
            path = IMAGES / f"{picture.name}.png"
            save(take(screen, arguments.program, picture, arguments.pause), path)
            print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
