"""Machines with Debian and the device's package, and someone who owns one."""

import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import debian
from image import ROOT, run, tool
from machine import booted, until
from player import Player

DATA = "/var/lib/tengen"


class Owner(Player):
    """A player who also has a shell, a USB stick and a speaker."""

    def read_screen(self, box: tuple[int, int, int, int] = (0, 0, 800, 480)) -> str:
        path, part = self.machine.work / "text.png", self.picture().crop(box).convert("L")
        part.point(lambda level: 255 - level).resize((2 * part.width, 2 * part.height)).save(path)
        return run("env", "OMP_THREAD_LIMIT=1", tool("tesseract"), path, "-", "--psm", "6")

    def apt(self, words: str) -> None:
        command = f"DEBIAN_FRONTEND=noninteractive apt-get -y {words}"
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


class Machines:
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
    def powered(
        self, card: Path, cables: Sequence[int] = (), extra: Sequence[str] = ()
    ) -> Iterator[Owner]:
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            options = [*self.system.options(card), *extra]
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
