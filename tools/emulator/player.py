"""Someone at the device, who looks at the screen and touches it."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

from machine import Machine, Place, until
from PIL.Image import Image as Picture

Colour = tuple[int, int, int]
ACCENT, SLATE_COLOUR, BLACK_STONE = (233, 162, 59), (70, 80, 94), (30, 32, 36)

# Places on an 800x480 panel.
HOME, BACK, MORE, BIG_BUTTON = (774, 454), (722, 454), (640, 454), (780, 300)
SETTINGS, SCREEN_TAB, GENERAL_TAB = (688, 386), (500, 60), (585, 60)
SIZE_9, SLATE, BOARD_MARGIN = (370, 140), (595, 255), (240, 10)


def is_near(colour: Colour, wanted: Colour, tolerance: int = 24) -> bool:
    return all(abs(own - other) <= tolerance for own, other in zip(colour, wanted, strict=True))


def pixel(picture: Picture, place: Place) -> Colour:
    red, green, blue = picture.crop((*place, place[0] + 1, place[1] + 1)).tobytes()
    return red, green, blue


class Player:
    """Places are those of the picture as the player sees it, whichever way it is turned."""

    def __init__(self, machine: Machine, shots: Path, home: str = "/data") -> None:
        self.machine, self.shots, self.home = machine, shots, home
        self.rotation = 0
        self.lines: list[int] = []

    def perform(self, check: Callable[[Self], None]) -> None:
        """Runs a check, and leaves a picture and the log if it fails."""
        start = time.monotonic()
        try:
            check(self)
        except (AssertionError, TimeoutError):
            self.machine.screen().save(self.shots / "failure.png")
            print(self.log())
            raise
        print(f"{check.__name__}: passed in {time.monotonic() - start:.0f} s", flush=True)

    def log(self) -> str:
        return self.machine.run("journalctl --boot --unit tengen --output short-monotonic")

    def read(self, path: str) -> str:
        return self.machine.run(f"cat {path} 2>/dev/null")

    def saved_moves(self) -> list[str]:
        return re.findall(r";[BW]\[(\w*)\]", self.read(f"{self.home}/current.sgf"))

    def picture(self) -> Picture:
        return self.machine.screen().rotate(self.rotation, expand=True)

    def settled(self) -> Picture:
        """The picture once Tengen has gone to sleep, and so has drawn all that it had to."""
        is_busy = "grep -ls '^State:.R' /proc/$(pidof tengen)/task/*/status"
        for _ in range(3):
            until("Tengen to rest", lambda: not self.machine.run(is_busy))
            time.sleep(0.1)
        return self.picture()

    def shoot(self, name: str) -> None:
        self.settled()
        self.machine.screen().save(self.shots / f"{name}.png")

    def see(self, place: Place, colour: Colour, tolerance: int = 24) -> None:
        until(
            f"{colour} at {place}",
            lambda: is_near(pixel(self.picture(), place), colour, tolerance),
        )

    def find_board(self, lines: int) -> None:
        """Waits for an empty edge of the board with this many lines each way."""

        def crossings(picture: Picture) -> list[int]:
            side = min(picture.size)
            levels = picture.convert("L")
            for across in range(side * 4 // 5, side * 9 // 10):
                strip = levels.crop((0, across, side, across + 1)).tobytes()
                dark = [
                    x
                    for x in range(20, side - 8)
                    if min(strip[x - 2], strip[x + 2]) - strip[x] > 50
                ]
                pitches = {after - before for before, after in zip(dark, dark[1:], strict=False)}
                if len(dark) == lines and len(pitches) == 1:
                    return dark
            return []

        # The board is square and lies in the corner, so its rows fall like its columns.
        self.lines = until(f"{lines} lines", lambda: crossings(self.picture()))
        self.settled()

    def point(self, name: str) -> Place:
        """The place of a point in SGF's notation."""
        return self.lines[ord(name[0]) - ord("a")], self.lines[ord(name[1]) - ord("a")]

    def on_panel(self, place: Place) -> Place:
        (x, y), (width, height) = place, self.machine.size
        turned = {0: (x, y), 90: (width - y, x), 180: (width - x, height - y), 270: (y, height - x)}
        return turned[self.rotation]

    def tap(self, *places: Place) -> None:
        for place in places:
            self.machine.press(0, self.on_panel(place))
            self.machine.lift(0)
            self.settled()
            # The next tap must not pass for the second half of this one.
            time.sleep(0.2)

    def play(self, name: str) -> None:
        before = len(self.saved_moves())
        self.tap(self.point(name), self.point(name))
        until(f"{name} to be saved", lambda: self.saved_moves()[before : before + 1] == [name])


class Operator(Player):
    """A player at the bare system of `image.py`, who also plugs things in and starts Tengen."""

    def plug(self, device: str) -> None:
        modules = f"/modules/{device}/*"
        self.machine.run(f"for module in {modules}; do insmod $module; done; udevadm settle")

    def plug_touchscreen(self) -> None:
        self.machine.run("touchscreen <&3 >/dev/null &")
        self.machine.await_touchscreen()

    def start(self, user: str = "tengen", environment: str = "TENGEN_HOME=/data") -> None:
        program = f"su {user} -c '{environment} exec tengen'"
        self.machine.run("rm -f /tmp/status /tmp/log")
        self.machine.run(f"( {program} >/tmp/log 2>&1; echo $? >/tmp/status ) &")

    def start_afresh(self, settings: str, variables: str = "") -> None:
        """The file is given to Tengen's user, who could not change one of root's."""
        self.machine.run(f'rm -r /data/*; echo "{settings}" >/data/settings.toml')
        self.machine.run("chown tengen /data/settings.toml")
        self.start(environment=f"TENGEN_HOME=/data {variables}")

    def outcome(self) -> tuple[int, str]:
        """Waits for the program to end, and returns its status and what it printed."""
        status = until("Tengen to end", lambda: self.machine.run("cat /tmp/status 2>/dev/null"))
        return int(status), self.log()

    def stop(self) -> tuple[int, str]:
        self.machine.run("kill -TERM $(pidof tengen)")
        return self.outcome()

    def log(self) -> str:
        return self.read("/tmp/log")
