"""A minimal Debian with systemd, as a disk for QEMU. Making one needs root and a Debian mirror."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from image import HERE, ROOT, run, tool

SUITE = "bookworm"
PACKAGES = "systemd-sysv,udev,dbus,kmod,iproute2,initramfs-tools"
COMPILERS = {"amd64": "x86_64-linux-gnu-gcc", "arm64": "aarch64-linux-gnu-gcc"}
# The second is the processor of a Raspberry Pi 4.
PROCESSORS = {
    "amd64": ("x86_64 -machine q35 -cpu max", "ttyS0"),
    "arm64": ("aarch64 -machine virt -cpu cortex-a72", "ttyAMA0"),
}
# A USB speaker is not the first card on a Raspberry Pi, and so not ALSA's default.
KERNEL = "no_timer_check mitigations=off net.ifnames=0 snd_usb_audio.index=1"

# All that differs from a user's system: a shell and a touchscreen for the checks, on virtual ports.
SERVICE = """[Unit]
DefaultDependencies=no
After=systemd-modules-load.service
[Service]
ExecStart=/bin/sh -c 'until [ -e /dev/virtio-ports/{port} ]; do sleep 0.2; done; {command}'
[Install]
WantedBy=sysinit.target
"""
PORTS = {
    "shell": "exec <>/dev/virtio-ports/shell >&0 2>&0; echo ready; exec sh",
    "panel": "exec touchscreen </dev/virtio-ports/panel",
}
FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults 0 0\n",
    "etc/modules-load.d/checks.conf": "uinput\nvirtio_console\n",
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nCOMPRESS=gzip\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
} | {
    f"etc/systemd/system/{port}.service": SERVICE.format(port=port, command=command)
    for port, command in PORTS.items()
}


@dataclass
class System:
    architecture: str
    folder: Path

    @property
    def disk(self) -> Path:
        return self.folder / "disk"

    def new_card(self, path: Path) -> Path:
        """A disk that begins as the system's, and takes the changes."""
        run(tool("qemu-img"), "create", "-q", "-f", "qcow2", "-b", self.disk, "-F", "raw", path)
        return path

    def options(self, card: Path) -> list[str]:
        """For `machine.booted`."""
        processor, console = PROCESSORS[self.architecture]
        ports = (f"virtserialport,chardev={port},name={port}" for port in PORTS)
        devices = ["virtio-gpu-pci,xres=800,yres=480", "qemu-xhci", "virtio-serial-pci", *ports]
        return [
            *processor.split(),
            *["-m", "1024", "-drive", f"file={card},if=virtio"],
            *["-kernel", str(self.folder / "kernel"), "-initrd", str(self.folder / "ram-disk")],
            *["-append", f"root=/dev/vda rw console={console} quiet panic=-1 {KERNEL}"],
            *(word for device in devices for word in ["-device", device]),
        ]


def dependencies() -> str:
    """What the package needs. It is downloaded beforehand, since the machine has no network."""
    control = (ROOT / "tools/release/debian/tengen-device/control").read_text()
    lists = re.findall(r"^(?:Depends|Recommends): (.*(?:\n .*)*)", control, re.MULTILINE)
    return re.sub(r"\(.*?\)|[,\n]", "", " ".join(lists))


def bootstrap(architecture: str) -> System:
    """The system is kept under target, and never written to."""
    system = System(architecture, ROOT / "target/appliance" / architecture)
    if system.disk.exists():
        return system
    system.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=system.folder) as work:
        extras, root = Path(work) / "extras", Path(work) / "root"
        for name, text in FILES.items():
            (extras / name).parent.mkdir(parents=True, exist_ok=True)
            (extras / name).write_text(text)
        (extras / "usr/local/bin").mkdir(parents=True)
        program = extras / "usr/local/bin/touchscreen"
        run(tool(COMPILERS[architecture]), "-O", "-o", program, HERE / "touchscreen.c")
        download = "APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get -qq -d --install-recommends install"
        run(
            tool("mmdebstrap"),
            *["--variant=apt", f"--architectures={architecture}", "--skip=cleanup/apt"],
            f"--include={PACKAGES},linux-image-{architecture}",
            "--dpkgopt=force-confold",
            f'--essential-hook=cp -r {extras}/. "$1"',
            '--customize-hook=rm -f "$1"/var/cache/apt/archives/*.deb',
            f"--customize-hook={download} {dependencies()}",
            f'--customize-hook=systemctl --root "$1" enable {" ".join(PORTS)}',
            *[SUITE, str(root), "http://deb.debian.org/debian"],
        )
        shutil.copy(next(root.glob("boot/vmlinuz-*")), system.folder / "kernel")
        shutil.copy(next(root.glob("boot/initrd.img-*")), system.folder / "ram-disk")
        run(tool("mkfs.ext4"), "-q", "-d", root, Path(work) / "disk", "2G")
        (Path(work) / "disk").rename(system.disk)
    return system
