"""A device in QEMU, with no network: a shell to command, a panel to touch and a screen to read."""

import json
import socket
import struct
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from image import tool
from PIL import Image as Pictures
from PIL.Image import Image as Picture

T = TypeVar("T")
Place = tuple[float, float]
Event = tuple[int, int, int]

# Emulation is slow, and CI's machines are shared.
PATIENCE = 300
PANEL = (800, 480)
SYNC, KEY, ABSOLUTE = 0, 1, 3
TOUCHING, SLOT, X, Y, TOOL, CONTACT = 0x14A, 0x2F, 0x35, 0x36, 0x37, 0x39
PALM = 2


def until(what: str, probe: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.2)
    return found


class Machine:
    def __init__(
        self, qemu: subprocess.Popen[bytes], ends: list[socket.socket], work: Path
    ) -> None:
        shell, self.panel, monitor = ends
        self.shell = shell.makefile("rw", encoding="utf-8", newline="\n")
        self.qemu, self.monitor, self.work = qemu, monitor.makefile("rw"), work
        self.size = PANEL
        self.contacts = 0
        self.ask_qemu("qmp_capabilities")
        while self.shell.readline() not in ("ready\n", ""):
            pass

    def run(self, command: str) -> str:
        """Runs a command as root, and returns what it printed."""
        print(f"{{ {command}\n}} </dev/null; echo; echo @end", file=self.shell, flush=True)
        output = ""
        while (line := self.shell.readline()) != "@end\n":
            if not line:
                raise ConnectionError(f"the machine stopped during: {command}")
            output += line
        return output.strip()

    def ask_qemu(self, command: str, **arguments: object) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.monitor)
        self.monitor.flush()
        while "return" not in (reply := json.loads(self.monitor.readline())):
            if "error" in reply:
                raise RuntimeError(f"QEMU refused {command}: {reply}")

    def type_keys(self, *keys: str) -> None:
        """Each is one key, or a chord such as ctrl+z, by its place on a US keyboard."""
        for chord in keys:
            codes = [{"type": "qcode", "data": key} for key in chord.split("+")]
            self.ask_qemu("send-key", keys=codes)
            time.sleep(0.3)

    def await_touchscreen(self) -> None:
        until("udev", lambda: self.run("grep -ls ID_INPUT_TOUCHSCREEN /run/udev/data/c*"))

    def await_power_off(self) -> None:
        until("the machine to stop", lambda: self.qemu.poll() is not None)
        assert self.qemu.returncode == 0

    def screen(self) -> Picture:
        self.ask_qemu("screendump", filename=str(self.work / "screen.ppm"))
        return Pictures.open(self.work / "screen.ppm").convert("RGB")

    def press(self, finger: int, place: Place, is_palm: bool = False) -> None:
        self.contacts += 1
        landing = [(ABSOLUTE, CONTACT, self.contacts), (ABSOLUTE, TOOL, PALM if is_palm else 0)]
        self.report(finger, [*landing, *self.position(place), (KEY, TOUCHING, 1)])

    def slide(self, finger: int, place: Place) -> None:
        self.report(finger, self.position(place))

    def lift(self, finger: int) -> None:
        """Fingers lift in the reverse of the order in which they landed."""
        # libinput would take the next contact in this slot for a palm too.
        gone = [(ABSOLUTE, CONTACT, -1), (ABSOLUTE, TOOL, 0)]
        self.report(finger, [*gone, (KEY, TOUCHING, int(finger > 0))])

    def position(self, place: Place) -> list[Event]:
        x, y = (int(part * 10_000 / side) for part, side in zip(place, self.size, strict=True))
        return [(ABSOLUTE, X, x), (ABSOLUTE, Y, y)]

    def report(self, finger: int, events: list[Event]) -> None:
        frame = [(ABSOLUTE, SLOT, finger), *events, (SYNC, 0, 0)]
        self.panel.sendall(b"".join(struct.pack("16xHHi", *event) for event in frame))
        time.sleep(0.05)


@contextmanager
def booted(options: list[str], work: Path, cables: Sequence[int] = ()) -> Iterator[Machine]:
    """Leaving the block cuts the power.

    `options` begin with the processor's name, and connect the character devices "shell" and
    "panel". `cables` are the sockets that they name.
    """
    command = [
        str(tool(f"qemu-system-{options[0]}")),
        *["-accel", "tcg", "-nodefaults", "-no-reboot", "-nic", "none", "-display", "none"],
        *["-serial", f"file:{work / 'kernel.log'}", "-mon", "monitor,mode=control"],
        *options[1:],
    ]
    with ExitStack() as stack:
        pairs = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(3)]
        for name, (ours, theirs) in zip(["shell", "panel", "monitor"], pairs, strict=True):
            ours.settimeout(PATIENCE)
            command += ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]
        passed = [*cables, *(theirs.fileno() for _, theirs in pairs)]
        qemu = stack.enter_context(subprocess.Popen(command, pass_fds=passed))
        stack.callback(qemu.kill)
        for _, theirs in pairs:
            theirs.close()
        yield Machine(qemu, [ours for ours, _ in pairs], work)
