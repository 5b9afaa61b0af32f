#!/usr/bin/env python3
"""Boots the device build of Tengen in QEMU, and uses it with real touch events."""

import argparse
import re
import tempfile
from pathlib import Path

import image
from machine import booted, until
from player import (
    ACCENT,
    BACK,
    BIG_BUTTON,
    BLACK_STONE,
    BOARD_MARGIN,
    HOME,
    SCREEN_TAB,
    SETTINGS,
    SIZE_9,
    SLATE,
    SLATE_COLOUR,
    Operator,
    is_near,
    pixel,
)

QUARTER_TURN, WHITE = (573, 113), (255, 255, 255)


def what_is_missing_is_named_with_its_remedy(player: Operator) -> None:
    player.start()
    status, log = player.outcome()
    assert status == 1 and "dtoverlay" in log, log

    player.plug("display")
    player.start(user="guest")
    status, log = player.outcome()
    assert status == 1 and "video group" in log, log


def a_touchscreen_that_comes_late_plays_the_computer(player: Operator) -> None:
    player.start()
    player.find_board(15)
    assert "Plug one in" in player.log()
    player.shoot("no-touchscreen")

    player.plug_touchscreen()
    player.settled()
    player.tap(player.point("hh"))
    player.see(BIG_BUTTON, ACCENT)
    assert not player.saved_moves()
    player.shoot("aiming")
    player.tap(BIG_BUTTON)
    until("the computer's reply", lambda: len(player.saved_moves()) == 2)
    assert player.saved_moves()[0] == "hh"
    player.see(player.point("hh"), BLACK_STONE)


def a_pinch_and_a_palm_place_nothing(player: Operator) -> None:
    machine, aimed = player.machine, player.point("cc")
    player.tap(aimed)
    machine.press(0, aimed)
    machine.press(1, player.point("ee"))
    machine.slide(1, player.point("gg"))
    machine.lift(1)
    machine.lift(0)
    player.tap(aimed)
    machine.press(0, aimed, is_palm=True)
    machine.lift(0)
    player.play("mm")
    assert "cc" not in player.saved_moves()


def sigterm_saves_the_clocks_and_gives_the_console_back(player: Operator) -> None:
    until("the computer's reply", lambda: len(player.saved_moves()) == 4)
    before = player.read("/data/current.sgf")
    status, log = player.stop()
    assert status == 0, log
    assert player.read("/data/current.sgf") != before and len(player.saved_moves()) == 4
    player.see(player.point("cm"), (0, 0, 0))


def friends_change_the_board_and_play_to_the_end(player: Operator) -> None:
    player.start_afresh("gomoku.opponent = 'friend'")
    player.find_board(15)
    player.tap(HOME, SETTINGS, SIZE_9)
    player.shoot("settings")
    player.tap(BACK)
    player.find_board(9)
    player.tap(HOME, SETTINGS, SLATE, BACK)
    player.see(BOARD_MARGIN, SLATE_COLOUR, tolerance=0)

    for name in ["cc", "cd", "dc", "dd", "ec", "ed", "fc", "fd", "gc"]:
        player.play(name)
    player.shoot("won")
    [game] = player.machine.run("ls /data/games").split()
    assert re.search(r"SZ\[9\].*RE\[B\+\]", player.read(f"/data/games/{game}"))
    assert 'background = "slate"' in player.read("/data/settings.toml")


def a_rotation_that_is_not_kept_goes_back(player: Operator) -> None:
    player.tap(HOME, SETTINGS, SCREEN_TAB)
    player.shoot("screen-settings")
    player.tap(QUARTER_TURN)
    player.see((790, 240), SLATE_COLOUR, tolerance=0)
    player.shoot("rotation-on-trial")
    player.see(BIG_BUTTON, ACCENT)
    assert 'rotation = "0"' in player.read("/data/settings.toml")
    assert len(player.saved_moves()) == 9
    assert player.log().count("showing on") == 1, "it has started again"
    player.stop()


def touch_follows_each_rotation(player: Operator) -> None:
    for rotation in [90, 180, 270]:
        settings = f"gomoku.opponent = 'friend'\nscreen.rotation = {rotation}"
        player.rotation = rotation
        player.start_afresh(settings)
        player.find_board(15)
        player.play("db")
        player.play("kc")
        player.see(player.point("db"), BLACK_STONE)
        player.shoot(f"turned-{rotation}")
        player.stop()
    player.rotation = 0


def no_permission_for_input_is_named(player: Operator) -> None:
    player.start(user="viewer", environment="TENGEN_HOME=/tmp/viewer")
    until("the message", lambda: "input group" in player.log())
    player.find_board(15)
    player.stop()


def play_goes_on_with_no_home_fonts_or_key_maps_and_by_mouse(player: Operator) -> None:
    machine = player.machine
    player.plug("mouse")
    player.start(environment="TENGEN_HOME=/proc/none LD_LIBRARY_PATH=/spare")
    player.find_board(15)
    assert machine.run("grep -c libfontconfig /proc/$(pidof tengen)/maps") != "0"
    machine.type_keys("a")
    player.tap(player.point("cc"), player.point("cc"))
    player.see(player.point("cc"), BLACK_STONE)

    # The pointer starts in the middle of the screen.
    body = (404, 249)
    assert not is_near(pixel(player.settled(), body), WHITE)
    until("the mouse", lambda: machine.run("grep -ls ID_INPUT_MOUSE /run/udev/data/c*"))
    for step in [1, -1]:
        motion = {"type": "rel", "data": {"axis": "x", "value": step}}
        machine.ask_qemu("input-send-event", events=[motion])
        player.settled()
    player.see(body, WHITE)
    player.shoot("bare-system")
    assert player.stop()[0] == 0


def a_keyboard_has_the_layout_of_the_system(player: Operator) -> None:
    player.machine.run("""mkdir -p /etc/default; echo 'XKBLAYOUT="de"' >/etc/default/keyboard""")
    player.start_afresh("gomoku.opponent = 'friend'", "XKB_CONFIG_ROOT=/spare/xkb")
    player.find_board(15)
    player.machine.type_keys("ret", "up", "kp_enter")
    until("two moves", lambda: player.saved_moves() == ["hh", "hg"])
    # A German keyboard has its Z where a US one has Y.
    player.machine.type_keys("ctrl+y", "left", "ret")
    until("another move by White", lambda: ";W[gg]" in player.read("/data/current.sgf"))
    player.stop()


def the_picture_follows_from_the_firmware_to_the_driver(player: Operator) -> None:
    """The firmware has 16 bits a pixel, as an SPI panel does. The driver's buffer has padding."""
    player.plug_touchscreen()
    player.start_afresh("gomoku.opponent = 'friend'")
    until("the framebuffer", lambda: "showing on fb0, 800×600" in player.log())
    player.machine.size = player.settled().size
    player.shoot("firmware")
    player.tap((250, 300), (250, 300))
    until("a move", player.saved_moves)

    player.plug("display")
    until("the driver", lambda: "showing on Virtual-1, 856×480" in player.log())
    player.find_board(15)
    player.machine.size = (856, 480)
    player.see(player.point(player.saved_moves()[0]), BLACK_STONE)
    player.play("cc")
    player.shoot("driver")


def the_picture_returns_with_a_display_that_was_taken_away(player: Operator) -> None:
    driver = "/sys/bus/pci/drivers/bochs-drm"
    slot = player.machine.run(f"basename {driver}/0000:*")
    player.machine.run(f"echo {slot} >{driver}/unbind; udevadm settle")
    player.machine.run(f"echo {slot} >{driver}/bind; udevadm settle")
    until("the display", lambda: player.log().count("showing on Virtual") == 2)
    player.find_board(15)
    player.play("dd")
    player.see(player.point("dd"), BLACK_STONE)
    assert player.stop()[0] == 0


def the_better_display_is_taken_once_it_may_be_opened(player: Operator) -> None:
    player.plug("display")
    player.machine.run("chmod 600 /dev/dri/card1")
    player.start_afresh("")
    until("the other display", lambda: "showing on Virtual-1" in player.log())
    player.machine.run("chmod 660 /dev/dri/card1")
    until("the better display", lambda: "showing on Virtual-2" in player.log())
    assert player.stop()[0] == 0


# Each goes on from where the last one of its list left the machine.
ON_A_PANEL = [
    what_is_missing_is_named_with_its_remedy,
    a_touchscreen_that_comes_late_plays_the_computer,
    a_pinch_and_a_palm_place_nothing,
    sigterm_saves_the_clocks_and_gives_the_console_back,
    friends_change_the_board_and_play_to_the_end,
    a_rotation_that_is_not_kept_goes_back,
    touch_follows_each_rotation,
    no_permission_for_input_is_named,
    play_goes_on_with_no_home_fonts_or_key_maps_and_by_mouse,
    a_keyboard_has_the_layout_of_the_system,
]
WITH_FIRMWARE = [
    the_picture_follows_from_the_firmware_to_the_driver,
    the_picture_returns_with_a_display_that_was_taken_away,
]
WITH_TWO_DISPLAYS = [the_better_display_is_taken_once_it_may_be_opened]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="built for x86-64 with the kms feature")
    program = parser.parse_args().program
    linked = " ".join(library.name for library in image.libraries(program))
    assert not re.search("libX|xcb|wayland|GL|gbm|vulkan", linked), linked

    shots = image.ROOT / "target/emulator"
    shots.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        software = image.build(program, Path(folder))
        for options, checks in [
            (software.options(), ON_A_PANEL),
            (software.options("VGA,xres=856,yres=480", boot="vga=788"), WITH_FIRMWARE),
            ([*software.options(), "-device", "bochs-display"], WITH_TWO_DISPLAYS),
        ]:
            with booted(options, Path(folder)) as machine:
                player = Operator(machine, shots)
                for check in checks:
                    player.perform(check)


if __name__ == "__main__":
    main()
