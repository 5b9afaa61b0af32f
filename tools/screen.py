"""A virtual X display, and programs on it."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext import damage, xtest
from Xlib.xobject.drawable import Window

FULL_WINDOW = "window.width = 1280\nwindow.height = 800\n"
BOARD_EDGE = 786


class Screen:
    def __init__(self, name: str) -> None:
        self.name = name
        self.display = Display(name)
        self.root = self.display.screen().root

    def strip(self, x: int, y: int, width: int, height: int) -> bytes:
        return bytes(self.root.get_image(x, y, width, height, X.ZPixmap, 0xFFFFFF).data)

    def is_painted(self) -> bool:
        """Whether a column near the left edge shows more than a window's bare background."""
        column = self.strip(30, 0, 1, 200)
        return len({column[i : i + 3] for i in range(0, len(column), 4)}) > 3

    def top_window(self) -> Window:
        windows = self.root.query_tree().children
        return [w for w in windows if w.get_attributes().map_state == X.IsViewable][-1]

    def title(self) -> bytes:
        name = self.display.intern_atom("_NET_WM_NAME")
        return bytes(self.top_window().get_full_property(name, X.AnyPropertyType).value)

    def focus_top_window(self) -> None:
        self.top_window().set_input_focus(X.RevertToParent, X.CurrentTime)
        self.display.damage_query_version()
        self.top_window().damage_create(damage.DamageReportRawRectangles)
        self.display.sync()

    def await_board_frame(self) -> None:
        """Sleeps until the focused window draws on its board, which a clock's tick does not."""
        while getattr(self.display.next_event(), "area", {"x": BOARD_EDGE})["x"] >= BOARD_EDGE:
            pass

    def forget_frames(self) -> None:
        while self.display.pending_events():
            self.display.next_event()

    def press(self, key: str) -> None:
        code = self.display.keysym_to_keycode(XK.string_to_keysym(key))
        xtest.fake_input(self.display, X.KeyPress, code)
        xtest.fake_input(self.display, X.KeyRelease, code)
        self.display.flush()

    def type_keys(self, keys: str) -> None:
        """Slower than `press`, but it takes several keys, and chords such as ctrl+n."""
        command = ["xdotool", "key", "--delay", "30", *keys.split()]
        subprocess.run(command, env={"PATH": os.environ["PATH"], "DISPLAY": self.name}, check=True)


@contextmanager
def running(
    command: list[str], environment: dict[str, str], folder: Path | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=environment, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen(size: str = "1280x800") -> Iterator[Screen]:
    options = f"-displayfd 1 -nolisten tcp -noreset -screen 0 {size}x24"
    with running(["Xvfb", *options.split()], dict(os.environ)) as server:
        assert server.stdout
        yield Screen(f":{server.stdout.readline().decode().strip()}")


@dataclass
class Launch:
    pid: int
    home: Path
    milliseconds: float

    def moves(self) -> list[str]:
        return saved_moves(self.home)


def saved_moves(home: Path) -> list[str]:
    """Those of the game in progress, which must have no variations."""
    path = home / "current.sgf"
    return re.findall(r";([BW]\[\w*])", path.read_text(encoding="utf-8")) if path.exists() else []


def program(name: str) -> str:
    """For an argument, since a launched program runs in its own home."""
    return str(Path(name).absolute()) if "/" in name else name


@contextmanager
def launched(
    screen: Screen, command: list[str], settings: str = "", game: str = "", **variables: str
) -> Iterator[Launch]:
    with tempfile.TemporaryDirectory() as home:
        for name, text in [("settings.toml", settings), ("current.sgf", game)]:
            if text:
                Path(home, name).write_text(text, encoding="utf-8")
        with launched_in(screen, command, Path(home), **variables) as launch:
            yield launch


@contextmanager
def launched_in(
    screen: Screen, command: list[str], home: Path, **variables: str
) -> Iterator[Launch]:
    wait_for(lambda: not screen.is_painted())
    environment = {
        "DISPLAY": screen.name,
        "PATH": os.environ["PATH"],
        "LANG": os.environ.get("LANG", "C"),
        "HOME": str(home),
        "TENGEN_HOME": str(home),
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/no-bus",
        "WINIT_X11_SCALE_FACTOR": "1",
    }
    start = time.perf_counter()
    with running(command, environment | variables, home) as process:
        wait_for(screen.is_painted)
        yield Launch(process.pid, home, (time.perf_counter() - start) * 1e3)


def wait_for(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 20
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError("the screen never changed as expected")
        time.sleep(0.0002)


def report(label: str, times: list[float]) -> None:
    print(
        f"{label:<38} median {statistics.median(times):6.1f} ms,"
        f" {min(times):.1f} to {max(times):.1f}, {len(times)} samples"
    )
