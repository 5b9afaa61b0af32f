"""A screen reader's view of a program, on buses of its own."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from jeepney import DBusAddress, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from screen import running

ATSPI = "org.a11y.atspi"
FOCUSED = 1 << 12


def ask(bus: DBusConnection, message: object) -> Any:  # noqa: ANN401
    return next(iter(unwrap_msg(bus.send_and_get_reply(message, timeout=20))), None)


@dataclass(frozen=True)
class Node:
    bus: DBusConnection
    owner: str
    path: str

    def address(self, interface: str) -> DBusAddress:
        return DBusAddress(self.path, self.owner, f"{ATSPI}.{interface}")

    def name(self) -> str:
        return str(ask(self.bus, Properties(self.address("Accessible")).get("Name"))[1])

    def role(self) -> int:
        return int(ask(self.bus, new_method_call(self.address("Accessible"), "GetRole")))

    def is_focused(self) -> bool:
        states = ask(self.bus, new_method_call(self.address("Accessible"), "GetState"))
        return bool(states[0] & FOCUSED)

    def children(self) -> list["Node"]:
        found = ask(self.bus, new_method_call(self.address("Accessible"), "GetChildren"))
        return [Node(self.bus, owner, path) for owner, path in found]

    def descendants(self) -> Iterator["Node"]:
        for child in self.children():
            yield child
            yield from child.descendants()

    def activate(self) -> None:
        ask(self.bus, new_method_call(self.address("Action"), "DoAction", "i", (0,)))


class Reader:
    def __init__(self, session: str, bus: DBusConnection, stack: ExitStack) -> None:
        self.session = session
        self.desktop = Node(bus, f"{ATSPI}.Registry", "/org/a11y/atspi/accessible/root")
        rule = MatchRule(interface=f"{ATSPI}.Event.Object", member="Announcement")
        ask(bus, message_bus.AddMatch(rule))
        self.announcements = stack.enter_context(bus.filter(rule, bufsize=1000))

    def heard(self) -> list[str]:
        # An answer comes after the signals that were sent before it.
        self.desktop.children()
        return [str(signal.body[3][1]) for signal in self.announcements]


@contextmanager
def private_session(display: str) -> Iterator[dict[str, str]]:
    """Yields the environment of a desktop session with a bus of its own."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": display,
            "HOME": folder,
            "XDG_RUNTIME_DIR": folder,
            "GSETTINGS_BACKEND": "memory",
        }
        command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={folder}"]
        with running(command, environment) as daemon:
            assert daemon.stdout
            address = daemon.stdout.readline().decode().strip()
            yield environment | {"DBUS_SESSION_BUS_ADDRESS": address}


@contextmanager
def screen_reader(display: str) -> Iterator[Reader]:
    with ExitStack() as stack:
        address = stack.enter_context(private_session(display))["DBUS_SESSION_BUS_ADDRESS"]
        session = stack.enter_context(open_dbus_connection(address))
        launcher = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
        own = ask(session, new_method_call(launcher, "GetAddress"))
        status = Properties(launcher.with_interface("org.a11y.Status"))
        for name in ("IsEnabled", "ScreenReaderEnabled"):
            ask(session, status.set(name, "b", True))
        yield Reader(address, stack.enter_context(open_dbus_connection(own)), stack)
