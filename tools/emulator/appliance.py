#!/usr/bin/env python3
"""Installs the device's package on Debian in QEMU, and uses it by touch from boot to power-off.

Needs root, mmdebstrap, qemu-system-x86 or qemu-system-arm, qemu-utils, dosfstools, mtools,
tesseract-ocr and zbar-tools. To make the system for arm64, it also needs qemu-user-static, arch-test
and gcc-aarch64-linux-gnu. The machines have no network but a cable to each other.
"""

import argparse
import re
import shutil
import socket
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import debian
from image import ROOT, run, tool
from machine import booted, until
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
    Player,
)

DATA, RECORD = "/var/lib/tengen", "棋譜.sgf"
# Places on an 800x480 panel.
NEW_GAME, FRIEND, START, QR_CODE = (530, 454), (700, 122), (520, 454), (598, 395)
HOST, JOIN, FIRST_NEARBY, ACCEPT = (600, 175), (720, 175), (560, 100), (520, 454)
OPEN, SAVE_AS, DRIVES, FIRST_FILE, SAVE = (0, 0), (0, 0), (0, 0), (0, 0), (0, 0)
ONE_MINUTE, ABOUT_DEVICE, SOUND_TEST = (385, 300), (560, 113), (430, 454)
POWER_OFF, YES = (230, 454), (490, 265)
# The release's own layout.
OLD_MENU, OLD_SETTINGS, OLD_SLATE, OLD_CLOSE = (720, 445), (611, 96), (591, 253), (762, 34)


class Owner(Player):
    """A player who also has a shell, a USB stick and a speaker."""

    def read_screen(self, box: tuple[int, int, int, int] = (0, 0, 800, 480)) -> str:
        path, part = self.machine.work / "text.png", self.picture().crop(box).convert("L")
        part.point(lambda level: 255 - level).resize((2 * part.width, 2 * part.height)).save(path)
        return run(tool("tesseract"), path, "-", "--psm", "6")

    def apt(self, words: str) -> None:
        command = f"DEBIAN_FRONTEND=noninteractive apt-get -y --no-download {words}"
        output = self.machine.run(f"{command} && echo succeeded")
        assert output.endswith("succeeded"), output

    def install(self, package: Path) -> None:
        """The package comes on a disk of its own, which is taken out again."""
        disk = self.machine.work / "package"
        shutil.copy(package, disk)
        with disk.open("ab") as file:
            file.write(bytes(-disk.stat().st_size % 512))
        with self.plugged(disk):
            size = package.stat().st_size
            until("the disk", lambda: self.machine.run("ls /dev/sda 2>/dev/null"))
            self.machine.run(f"head -c {size} /dev/sda >/var/tmp/tengen.deb")
        self.apt("install --reinstall /var/tmp/tengen.deb")

    @contextmanager
    def plugged(self, stick: Path) -> Iterator[None]:
        """Leaving the block pulls the stick out, with no warning to the system."""
        name, ask = f"stick{time.monotonic_ns()}", self.machine.ask_qemu
        ask("blockdev-add", driver="file", filename=str(stick), **{"node-name": name})
        ask("device_add", driver="usb-storage", drive=name, id=name, removable=True)
        yield
        ask("device_del", id=name)
        until("the stick to go", lambda: not self.machine.run("ls /dev/sda 2>/dev/null"))
        ask("blockdev-del", **{"node-name": name})

    def process(self) -> str:
        return self.machine.run("pidof tengen")

    def shut_down(self) -> None:
        self.machine.ask_qemu("system_powerdown")
        self.machine.await_power_off()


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
    wanted = ["Virtual", "Test panel", "USB Audio", "GB", "Median"]
    until("the facts", lambda: all(map(owner.read_screen().__contains__, wanted)))
    owner.shoot("about-this-device")
    owner.tap(BACK, BACK)


def a_record_is_opened_from_a_stick_and_saved_to_it(owner: Owner) -> None:
    stick, record = owner.machine.work / "stick", owner.machine.work / RECORD
    record.write_text("(;GM[4]SZ[9]PB[美玲];B[ee])", encoding="utf-8")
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


DIGITS = {digit: (44 + 79 * place, 310) for place, digit in enumerate("1234567890")}


class Bench:
    """The machines of one architecture, and their cards."""

    def __init__(self, architecture: str, work: Path) -> None:
        self.system, self.work = debian.bootstrap(architecture), work
        self.shots = ROOT / "target/emulator" / architecture
        self.shots.mkdir(parents=True, exist_ok=True)

    def card_with(self, package: Path, name: str) -> Path:
        card = self.system.new_card(self.work / name)
        with self.powered(card) as owner:
            owner.install(package)
            owner.shut_down()
        return card

    def copy(self, card: Path, name: str) -> Path:
        return Path(shutil.copy(card, self.work / name))

    @contextmanager
    def powered(self, card: Path, cables: Sequence[int] = ()) -> Iterator[Owner]:
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            options = self.system.options(card)
            options += ["-audiodev", f"wav,id=air,path={folder}/sound.wav"]
            options += ["-device", "usb-audio,audiodev=air"]
            for cable in cables:
                # Each needs an address of its own.
                adapter = f"virtio-net-pci,netdev=cable,romfile=,mac=52:54:00:00:00:{cable:02x}"
                options += ["-netdev", f"socket,id=cable,fd={cable}", "-device", adapter]
            with booted(options, Path(folder), cables) as machine:
                machine.run("systemctl is-system-running --wait")
                machine.await_touchscreen()
                yield Owner(machine, self.shots, DATA)


def check_life(bench: Bench, card: Path) -> None:
    with bench.powered(card) as owner:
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
    with bench.powered(card) as owner:
        owner.perform(the_game_is_there_after_the_next_boot)
        owner.perform(removal_gives_the_console_back)


def check_network(bench: Bench, card: Path) -> None:
    near, far = socket.socketpair()
    with (
        near,
        far,
        bench.powered(bench.copy(card, "host"), [near.fileno()]) as host,
        bench.powered(bench.copy(card, "guest"), [far.fileno()]) as guest,
    ):
        two_devices_find_each_other_and_play(host, guest)
        print("two_devices_find_each_other_and_play: passed", flush=True)


def check_upgrade(bench: Bench, earlier: Path, package: Path) -> None:
    with bench.powered(bench.card_with(earlier, "earlier")) as owner:
        owner.perform(the_earlier_release_is_played)
        owner.install(package)
        owner.perform(an_upgrade_keeps_the_game_and_the_settings)


def measure(bench: Bench, card: Path) -> None:
    """Five starts of the service, and then four moves by two friends."""
    with bench.powered(bench.copy(card, "measured")) as owner:
        settings = f"{DATA}/settings.toml"
        owner.machine.run(f"""echo "gomoku.opponent = 'friend'" >{settings}""")
        owner.machine.run(f"chown tengen {settings}")
        for start in range(1, 6):
            until("the picture", lambda: owner.log().count("showing on") == start)  # noqa: B023
            owner.machine.run("systemctl restart tengen")
        owner.find_board(15)
        times = re.findall(r"\[ *([\d.]+)\].*(?:Started|showing on)", owner.log())
        delays = [float(end) - float(start) for start, end in zip(*[iter(times)] * 2, strict=False)]
        print("seconds from the start to the picture:", *(f"{delay:.2f}" for delay in delays))
        for name in ["hh", "hi", "ii", "gg"]:
            owner.play(name)
        print(owner.machine.run("grep -E 'VmHWM|Rss' /proc/$(pidof tengen)/status"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="of tengen-device, for amd64 or arm64")
    parser.add_argument("--earlier", type=Path, help="the last release's package, to upgrade from")
    parts = ["life", "network", "figures"]
    parser.add_argument("--only", nargs="*", choices=parts, default=parts)
    arguments = parser.parse_args()

    architecture = run("dpkg-deb", "--field", arguments.package, "Architecture").strip()
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(architecture, Path(work))
        if arguments.only:
            card = bench.card_with(arguments.package, "installed")
        if "life" in arguments.only:
            check_life(bench, bench.copy(card, "used"))
        if "network" in arguments.only:
            check_network(bench, card)
        if "figures" in arguments.only:
            measure(bench, card)
        if arguments.earlier:
            check_upgrade(bench, arguments.earlier, arguments.package)
        else:
            print("the upgrade was not checked, since --earlier names no package")


if __name__ == "__main__":
    main()
