#!/usr/bin/env python3
"""Reads the real window over AT-SPI, wins a game through it, and follows the focus in dialogs.

Needs Xvfb, xdotool, dbus and at-spi2-core.
"""

import argparse
import time
from collections.abc import Callable

from jeepney import DBusErrorResponse

from atspi import Node, Reader, screen_reader
from screen import Screen, launched, program, virtual_screen, wait_for

# AT-SPI's numbers for a list item, a tab, a button, a radio button, a slider, a switch, a field.
CONTROLS = {32, 37, 43, 44, 51, 62, 79}
UNKNOWN = 67
DIALOGS = {
    "ctrl+n": "New game",
    "ctrl+comma": "Settings",
    "ctrl+l": "Library",
    "ctrl+shift+n": "Start from a Renju opening",
    "F1": "Keyboard shortcuts",
    "F2": "Learn",
}


def find(root: Node, is_wanted: Callable[[Node], bool]) -> Node:
    """The first that fits. The tree may change while it is read."""
    found: list[Node] = []

    def look() -> bool:
        try:
            found.extend(filter(is_wanted, root.descendants()))
        except DBusErrorResponse:
            found.clear()
        return bool(found)

    wait_for(look)
    return found[0]


def named(root: Node, name: str) -> Node:
    return find(root, lambda node: node.name().startswith(name))


def check_names(root: Node) -> int:
    nodes = [(node.role(), node.name()) for node in root.descendants()]
    faulty = [it for it in nodes if it[0] == UNKNOWN or (it[0] in CONTROLS and not it[1])]
    assert not faulty, f"without a role or a name: {faulty}"
    return sum(role in CONTROLS for role, _ in nodes)


def win_a_game(reader: Reader) -> None:
    board = named(reader.desktop, "Board")
    for turn, point in enumerate(["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"]):
        named(board, f"{point}, empty").activate()
        named(board, f"{point}, {('black', 'white')[turn % 2]}")
    wait_for(lambda: any("wins" in words for words in reader.heard()))
    assert any("k8" in words for words in reader.heard()), "a move was not announced"
    print("heard:", " | ".join(reader.heard()[-3:]))


def check_dialog(screen: Screen, root: Node, keys: str, title: str) -> None:
    screen.type_keys(keys)
    sheet = find(root, lambda node: node.name() == title and len(node.children()) > 1)
    controls, stops = check_names(sheet), set()
    for _ in range(controls + 2):
        time.sleep(0.1)
        stops.add(find(sheet, Node.is_focused))
        screen.type_keys("Tab")
    screen.type_keys("Escape")
    wait_for(named(root, "Board").is_focused)
    print(f"{title}: {controls} controls, {len(stops)} stops for Tab, all within it")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", type=program)
    command, settings = [parser.parse_args().tengen], "gomoku.opponent = 'friend'"
    with (
        virtual_screen() as screen,
        screen_reader(screen.name) as reader,
        launched(screen, command, settings, DBUS_SESSION_BUS_ADDRESS=reader.session),
    ):
        screen.focus_top_window()
        win_a_game(reader)
        print(f"{check_names(reader.desktop)} controls, each with a role and a name")
        for keys, title in DIALOGS.items():
            check_dialog(screen, reader.desktop, keys, title)


if __name__ == "__main__":
    main()
