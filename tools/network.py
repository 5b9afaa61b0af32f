#!/usr/bin/env python3
"""Two real programs find each other over a virtual cable, and finish a game of each kind.

Each runs in a network namespace that this script makes, and is killed once. It also times a move
from the key on one screen to the pixels on the other.
Needs Xvfb, xdotool, iproute2 and python-xlib.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from Xlib.error import XError

from screen import FULL_WINDOW, Screen, report, running, virtual_screen, wait_for

SMALL_WINDOW = 'window.width = 800\nwindow.height = 480\ntouch.mode = "on"\n'
INSIDE = "TENGEN_IN_NAMESPACE"


class Player:
    def __init__(self, command: list[str], screen: Screen, home: Path, stack: ExitStack) -> None:
        self.command, self.screen, self.home, self.stack = command, screen, home, stack
        self.environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": screen.name,
            "TENGEN_HOME": str(home),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/no-bus",
            "WINIT_X11_SCALE_FACTOR": "1",
        }
        self.launch()

    def launch(self) -> None:
        wait_for(lambda: not self.screen.is_painted())
        self.process = self.stack.enter_context(running(self.command, self.environment))
        wait_for(self.screen.is_painted)
        self.screen.focus_top_window()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def title(self) -> str:
        with suppress(XError, IndexError):
            return self.screen.title().decode()
        return ""

    def await_title(self, start: str) -> None:
        wait_for(lambda: self.title().startswith(start))

    def keys(self, keys: str) -> None:
        self.screen.type_keys(keys)
        time.sleep(0.3)

    def photograph(self, path: Path | None, name: str) -> None:
        if path:
            command = ["import", "-window", "root", "-trim", str(path / f"{name}.png")]
            subprocess.run(command, env=self.environment, check=True)

    def games(self) -> list[str]:
        return [path.read_text() for path in sorted(self.home.glob("games/*.sgf"))]


def is_up(prefix: list[str], link: str) -> bool:
    return b"state UP" in subprocess.check_output([*prefix, "ip", "link", "show", link])


@contextmanager
def other_namespace() -> Iterator[list[str]]:
    """Yields the words that run a command at the far end of the cable."""
    with running(["unshare", "--net", "sleep", "infinity"], dict(os.environ)) as keeper:
        own = Path("/proc/self/ns/net").readlink()
        wait_for(lambda: Path(f"/proc/{keeper.pid}/ns/net").readlink() != own)
        there = ["nsenter", "--net", "--target", str(keeper.pid)]
        cable = f"ip link add near type veth peer name far netns {keeper.pid}"
        subprocess.run(cable.split(), check=True)
        for prefix, name, last in [([], "near", 1), (there, "far", 2)]:
            address = f"address add 192.0.2.{last}/24 dev {name}"
            for words in [address, f"link set {name} up", "link set lo up"]:
                subprocess.run([*prefix, "ip", *words.split()], check=True)
        # A link takes up to a second to come up, and discovery would not look again for five.
        wait_for(lambda: is_up([], "near") and is_up(there, "far"))
        yield there


def pair(host: Player, guest: Player, pictures: Path | None, kind: str) -> None:
    started = time.monotonic()
    host.keys("ctrl+shift+h")
    host.keys("Return")
    host.await_title("The code is")
    code = " ".join(filter(str.isdigit, host.title()))
    guest.keys("ctrl+j")
    time.sleep(1.5)
    host.photograph(pictures, f"{kind}-hosting")
    guest.photograph(pictures, f"{kind}-joining")
    guest.keys(code)
    wait_for(lambda: not host.title().startswith("The code is"))
    time.sleep(0.3)
    guest.photograph(pictures, f"{kind}-terms")
    guest.keys("Return")
    guest.await_title("Thinking")
    print(f"{kind}: seated after {time.monotonic() - started:.1f} s, with the script's pauses")


def move(mover: Player, other: Player, steps: str) -> float:
    mover.await_title("Your move")
    other.await_title("Thinking")
    mover.keys(steps)
    other.screen.forget_frames()
    started = time.perf_counter()
    mover.screen.press("Return")
    other.screen.await_board_frame()
    return (time.perf_counter() - started) * 1e3


def play_gomoku(host: Player, guest: Player) -> list[float]:
    times = []
    for turn in range(5):
        times.append(move(host, guest, "Right" if turn else "Left Left"))
        if turn < 4:
            times.append(move(guest, host, "Right" if turn else "Down Down"))
    return times


def play_go(host: Player, guest: Player) -> list[float]:
    times = []
    for victim, steps in [(host, "Up"), (guest, "Up Up"), (None, "Left Left Left")]:
        times += [move(host, guest, f"{steps} Up"), move(guest, host, f"Down {steps} Right")]
        if victim:
            host.await_title("Your move")
            victim.kill()
            (guest if victim is host else host).await_title("Reconnecting")
            victim.launch()
    for player in (host, guest):
        player.await_title("Your move")
        player.keys("p")
    for player in (host, guest):
        player.await_title("Check the dead stones")
    time.sleep(3)
    for player in (host, guest):
        player.keys("ctrl+Return")
    return times


def run_game(tengen: str, there: list[str], kind: str, small: bool, pictures: Path | None) -> None:
    with ExitStack() as stack:
        players = []
        for name, prefix in [("Mei", []), ("Ana", there)]:
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            window = SMALL_WINDOW if small and name == "Mei" else FULL_WINDOW
            settings = f'game = "{kind}"\ngo.size = 9\nplayers.name = "{name}"\n{window}'
            (home / "settings.toml").write_text(settings)
            screen = stack.enter_context(virtual_screen())
            players.append(Player([*prefix, tengen], screen, home, stack))
        host, guest = players
        pair(host, guest, pictures, kind)
        report(
            f"{kind}: key to the other board",
            (play_go if kind == "go" else play_gomoku)(host, guest),
        )
        wait_for(lambda: len(host.games()) == 1 and host.games() == guest.games())
        host.photograph(pictures, f"{kind}-host")
        guest.photograph(pictures, f"{kind}-guest")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen")
    parser.add_argument("--small", action="store_true", help="the host at 800x480, by touch")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots; needs ImageMagick")
    options = parser.parse_args()

    if INSIDE not in os.environ:
        command = ["unshare", "--map-root-user", "--net", sys.executable, *sys.argv]
        os.execvpe(command[0], command, os.environ | {INSIDE: "1"})
    with other_namespace() as there:
        for kind in ("gomoku", "go"):
            run_game(options.tengen, there, kind, options.small, options.pictures)
    print("both libraries hold the same records")


if __name__ == "__main__":
    main()
