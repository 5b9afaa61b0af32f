#!/usr/bin/env python3
"""Installs the device's package on Debian in QEMU, and uses it by touch from boot to power-off.

Needs root, mmdebstrap, qemu-system-x86 or qemu-system-arm, qemu-utils, dosfstools, mtools,
tesseract-ocr and zbar-tools. To make the system for arm64, it also needs qemu-user-static,
arch-test and gcc-aarch64-linux-gnu. The machines have no network but a cable to each other.
"""

import argparse
import re
import socket
import tempfile
from pathlib import Path

import figures
from image import run, tool
from machine import until
from owner import DATA, Machines, Owner
from player import (
    ACCENT,
    BACK,
    BLACK_STONE,
    BOARD_MARGIN,
    GENERAL_TAB,
    HOME,
    MORE,
    SCREEN_TAB,
    SETTINGS,
    SIZE_9,
    SLATE,
    SLATE_COLOUR,
)

RECORD = "棋譜.sgf"
# Places on an 800x480 panel.
NEW_GAME, FRIEND, START, QR_CODE = (530, 454), (700, 122), (520, 454), (640, 395)
HOST, JOIN, FIRST_NEARBY, ACCEPT = (615, 177), (730, 177), (560, 69), (540, 454)
OPEN, DRIVES, FIRST_FILE, SAVE = (395, 220), (442, 60), (560, 113), (732, 220)
ONE_MINUTE, ABOUT_DEVICE, POWER_OFF, YES = (385, 297), (560, 113), (230, 454), (490, 255)
DIGITS = {digit: (44 + 79 * place, 313) for place, digit in enumerate("1234567890")}
# The release's own layout.
OLD_MENU, OLD_SETTINGS, OLD_SLATE, OLD_CLOSE = (720, 445), (611, 96), (591, 253), (762, 34)


def the_board_appears_with_no_login_prompt(owner: Owner) -> None:
    owner.find_board(15)
    assert owner.machine.run("systemctl is-active getty@tty1") == "inactive"
    assert owner.machine.run("stat -c %U /proc/$(pidof tengen)") == "tengen"
    owner.shoot("first-boot")


def a_game_is_played_and_heard_on_a_usb_speaker(owner: Owner) -> None:
    owner.play("hh")
    until("the computer's reply", lambda: len(owner.saved_moves()) == 2)
    until("a sound", lambda: any((owner.machine.work / "sound.wav").read_bytes()[44:]))

    owner.tap(NEW_GAME, FRIEND)
    owner.shoot("new-game")
    owner.tap(START)
    until("the new game", lambda: not owner.saved_moves())
    for name in ["cc", "cd", "dc", "dd", "ec", "ed", "fc", "fd", "gc"]:
        owner.play(name)
    owner.shoot("result")
    owner.tap(QR_CODE)
    owner.shoot("qr-code")
    game = run(tool("zbarimg"), "--quiet", "--raw", "--nodbus", owner.shots / "qr-code.png")
    assert "RE[B+]" in game and game.strip().endswith("W[fd];B[gc])"), game
    owner.tap(BACK)


def size_and_background_change(owner: Owner) -> None:
    owner.tap(HOME, SETTINGS, SIZE_9, BACK)
    owner.find_board(9)
    owner.tap(HOME, SETTINGS, SLATE, BACK)
    owner.see(BOARD_MARGIN, SLATE_COLOUR, tolerance=0)


def the_device_describes_itself(owner: Owner) -> None:
    owner.tap(HOME, SETTINGS, GENERAL_TAB, ABOUT_DEVICE)
    wanted = r"Virtual.*Median.*Test panel.*USB Audio.*\d [MG]B"
    until("the facts", lambda: re.search(wanted, owner.read_screen(), re.DOTALL))
    owner.shoot("about-this-device")
    owner.tap(BACK, BACK)


def a_record_is_opened_from_a_stick_and_saved_to_it(owner: Owner) -> None:
    stick, record = owner.machine.work / "stick", owner.machine.work / RECORD
    record.write_text("(;GM[4]SZ[9]RU[Freestyle]PB[美玲];B[ee])", encoding="utf-8")
    run(tool("mkfs.vfat"), "-C", stick, "8192")
    run(tool("mcopy"), "-i", stick, record, "::")
    with owner.plugged(stick):
        until("the stick", lambda: "/media/USB" in owner.read("/proc/mounts"))
        owner.tap(MORE)
        owner.shoot("more")
        owner.tap(OPEN, DRIVES, FIRST_FILE)
        until("the mount", lambda: re.search("vfat.*utf8", owner.read("/proc/mounts")))
        owner.shoot("stick")
        owner.tap(FIRST_FILE)
        until("the record", lambda: "美玲" in owner.read(f"{DATA}/current.sgf"))
        owner.play("cc")
        owner.tap(MORE)
        owner.shoot("more-in-a-record")
        owner.tap(SAVE)
        until("the notice", lambda: "Saved as" in owner.read_screen((480, 0, 800, 480)))
    saved = run(tool("mtype"), "-i", stick, f"::{RECORD}")
    assert "PB[美玲]" in saved and "W[cc]" in saved, saved


def the_screen_blanks_and_wakes(owner: Owner) -> None:
    owner.tap(HOME, SETTINGS, SCREEN_TAB, ONE_MINUTE)
    owner.shoot("screen-settings")
    owner.tap(BACK)
    until("a dark screen", lambda: owner.picture().getbbox() is None)
    owner.tap(owner.point("gg"))
    owner.see(BOARD_MARGIN, SLATE_COLOUR, tolerance=0)
    assert owner.saved_moves() == ["ee", "cc"]


def a_killed_program_comes_back(owner: Owner) -> None:
    killed = owner.process()
    owner.machine.run(f"kill -KILL {killed}")
    until("a new picture", lambda: owner.log().count("showing on") == 2)
    assert owner.process() not in ["", killed]
    owner.see(owner.point("ee"), BLACK_STONE)


def power_off_ends_the_machine(owner: Owner) -> None:
    owner.settled()
    owner.tap(HOME, POWER_OFF)
    owner.shoot("power-off")
    owner.machine.press(0, YES)
    owner.machine.lift(0)
    owner.machine.await_power_off()


def the_game_is_there_after_the_next_boot(owner: Owner) -> None:
    owner.see(BOARD_MARGIN, SLATE_COLOUR, tolerance=0)
    owner.see((240, 240), BLACK_STONE)
    assert owner.saved_moves() == ["ee", "cc"]


def removal_gives_the_console_back(owner: Owner) -> None:
    owner.apt("remove tengen-device")
    until("a login prompt", lambda: "login" in owner.read_screen())
    assert not owner.process() and owner.saved_moves()


def the_earlier_release_is_played(owner: Owner) -> None:
    owner.find_board(15)
    owner.play("hh")
    until("the computer's reply", lambda: len(owner.saved_moves()) == 2)
    owner.tap(OLD_MENU, OLD_SETTINGS, OLD_SLATE, OLD_CLOSE)
    owner.see(BOARD_MARGIN, SLATE_COLOUR, tolerance=0)


def an_upgrade_keeps_the_game_and_the_settings(owner: Owner) -> None:
    until("the new program", lambda: "showing on" in owner.log())
    owner.see(BOARD_MARGIN, SLATE_COLOUR, tolerance=0)
    owner.see(owner.point("hh"), BLACK_STONE)
    assert len(owner.saved_moves()) == 2
    owner.play("cc")


def two_devices_find_each_other_and_play(host: Owner, guest: Owner) -> None:
    for owner, last in [(host, 1), (guest, 2)]:
        owner.machine.run(f"ip address add 192.0.2.{last}/24 dev eth0; ip link set eth0 up")
        owner.find_board(15)
    host.tap(NEW_GAME, FRIEND, HOST, START)
    code = until("the code", lambda: re.search(r"\b(\d{3}) ?(\d{3})\b", host.read_screen()))
    host.shoot("hosting")
    guest.tap(NEW_GAME, FRIEND, JOIN)
    until("the host", lambda: "Gomoku" in guest.read_screen((330, 0, 800, 480)))
    guest.shoot("joining")
    guest.tap(FIRST_NEARBY, *(DIGITS[digit] for digit in code[1] + code[2]))
    guest.see(ACCEPT, ACCENT)
    guest.tap(ACCEPT)
    for turn, name in enumerate(["cc", "cd", "dc", "dd", "ec", "ed", "fc", "fd", "gc"]):
        mover = [host, guest][turn % 2]
        until("the turn", lambda: len(mover.saved_moves()) == turn)  # noqa: B023
        mover.play(name)
    for owner in [host, guest]:
        until("the result", lambda: "RE[B+]" in owner.read(f"{DATA}/games/*"))  # noqa: B023


def check_life(machines: Machines, installed: Path) -> None:
    card = machines.copy(installed, "used")
    with machines.powered(card) as owner:
        for check in [
            the_board_appears_with_no_login_prompt,
            a_game_is_played_and_heard_on_a_usb_speaker,
            size_and_background_change,
            the_device_describes_itself,
            a_record_is_opened_from_a_stick_and_saved_to_it,
            the_screen_blanks_and_wakes,
            a_killed_program_comes_back,
            power_off_ends_the_machine,
        ]:
            owner.perform(check)
    with machines.powered(card) as owner:
        owner.perform(the_game_is_there_after_the_next_boot)
        owner.perform(removal_gives_the_console_back)


def check_network(machines: Machines, card: Path) -> None:
    near, far = socket.socketpair()
    with (
        near,
        far,
        machines.powered(machines.copy(card, "host"), [near.fileno()]) as host,
        machines.powered(machines.copy(card, "guest"), [far.fileno()]) as guest,
    ):
        two_devices_find_each_other_and_play(host, guest)
        print("two_devices_find_each_other_and_play: passed", flush=True)


def check_upgrade(machines: Machines, earlier: Path, package: Path) -> None:
    with machines.powered(machines.card_with(earlier, "earlier")) as owner:
        owner.perform(the_earlier_release_is_played)
        owner.install(package)
        owner.perform(an_upgrade_keeps_the_game_and_the_settings)


# The last takes long, and runs only if it is named.
PARTS = {
    "life": check_life,
    "network": check_network,
    "figures": figures.start_and_memory,
    "instructions": figures.instructions,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="of tengen-device, for amd64 or arm64")
    parser.add_argument("--earlier", type=Path, help="the last release's package, to upgrade from")
    parser.add_argument("--only", nargs="*", choices=list(PARTS), default=list(PARTS)[:-1])
    arguments = parser.parse_args()

    architecture = run("dpkg-deb", "--field", arguments.package, "Architecture").strip()
    with tempfile.TemporaryDirectory() as work:
        machines = Machines(architecture, Path(work))
        if arguments.only:
            card = machines.card_with(arguments.package, "installed")
            for part in arguments.only:
                PARTS[part](machines, card)
        if arguments.earlier:
            check_upgrade(machines, arguments.earlier, arguments.package)
        else:
            print("the upgrade was not checked, since --earlier names no package")


if __name__ == "__main__":
    main()
