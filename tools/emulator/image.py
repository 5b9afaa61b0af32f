"""The emulated device's software: Debian's kernel, and a RAM disk with busybox, udev and Tengen.

It has no fonts, no fontconfig and no sound.
"""

import lzma
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MODULES = ["evdev", "uinput", "virtio_pci", "virtio_blk", "crc32c_generic", "ext4"]
# These are loaded later, as if plugged in.
PLUGS = {"display": "bochs", "mouse": "psmouse"}

INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /dev /proc /sys /run /tmp /data /media
mount -t devtmpfs dev /dev; mount -t proc proc /proc; mount -t sysfs sys /sys
chmod 777 /tmp /data
for module in /modules/boot/*; do insmod $module; done
/lib/systemd/systemd-udevd --daemon 2>/dev/null
udevadm trigger --action=add --subsystem-match=input --subsystem-match=graphics; udevadm settle
exec 3<>/dev/ttyS2 </dev/ttyS1 >/dev/ttyS1 2>&1
stty raw -echo; stty raw -echo <&3
echo ready
exec sh /dev/ttyS1
"""

FILES = {
    "init": INIT,
    "etc/passwd": "root:x:0:0::/:/bin/sh\ntengen:x:900:900::/data:/bin/sh\n"
    "guest:x:901:901::/data:/bin/sh\nviewer:x:902:902::/data:/bin/sh\n",
    "etc/group": "root:x:0:\nvideo:x:44:tengen,viewer\ninput:x:104:tengen\n",
    "etc/udev/rules.d/50-groups.rules": 'SUBSYSTEM=="input", GROUP="input", MODE="0660"\n'
    'SUBSYSTEM=="drm|graphics", GROUP="video", MODE="0660"\n',
}


@dataclass
class Image:
    kernel: Path
    ram_disk: Path

    def options(
        self, display: str = "bochs-display,xres=800,yres=480", boot: str = ""
    ) -> list[str]:
        """For `machine.booted`."""
        return [
            *["x86_64", "-cpu", "max", "-m", "512", "-device", display],
            *["-kernel", str(self.kernel), "-initrd", str(self.ram_disk)],
            *["-append", f"console=ttyS0 quiet panic=-1 no_timer_check mitigations=off {boot}"],
            *["-serial", "chardev:shell", "-serial", "chardev:panel"],
        ]


def run(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, text=True, stdout=subprocess.PIPE).stdout


def tool(name: str) -> Path:
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin")
    if not found:
        raise SystemExit(f"{name} is not installed; this script's --help or .ci/run names it")
    return Path(found)


def kernel_folder() -> Path:
    """Debian's current kernel package, unpacked and not installed."""
    folder = ROOT / "target/kernel"
    if not list(folder.glob("boot/vmlinuz-*")):
        folder.mkdir(parents=True, exist_ok=True)
        package = re.findall(r"Depends: (\S+)", run("apt-cache", "depends", "linux-image-amd64"))[0]
        run("apt-get", "download", "-qq", package, folder=folder)
        run("dpkg-deb", "--extract", next(folder.glob("*.deb")), folder)
    return folder


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target)
    else:
        shutil.copy(source, target)


def libraries(program: Path) -> list[Path]:
    listing = subprocess.run(["ldd", program], text=True, capture_output=True).stdout
    return [Path(word) for word in listing.split() if word.startswith("/")]


def add_program(source: Path, root: Path, name: str) -> None:
    copy(source, root / name)
    for library in libraries(source):
        copy(library, root / library.relative_to("/"))


def add_modules(kernel: Path, names: list[str], folder: Path, added: set[str]) -> None:
    """Numbers the files so that each module sorts after those that it needs."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        file = next(kernel.rglob(f"{re.sub('[-_]', '[-_]', name)}.ko*"), None)
        if file and file.name not in added:
            code = lzma.decompress(file.read_bytes()) if file.suffix == ".xz" else file.read_bytes()
            needs = re.findall(rb"\0depends=([^\0]+)", code)
            add_modules(
                kernel, b",".join(needs).decode().split(",") if needs else [], folder, added
            )
            added.add(file.name)
            (folder / f"{len(added):02}-{name}.ko").write_bytes(code)


def build(tengen: Path, work: Path) -> Image:
    kernel, root = kernel_folder(), work / "root"
    run(tool("gcc"), "-O", "-o", work / "touchscreen", HERE / "touchscreen.c")
    run(tool("strip"), "-o", work / "tengen", tengen)
    for program in [tool("busybox"), tool("udevadm"), work / "touchscreen", work / "tengen"]:
        add_program(program, root, f"bin/{program.name}")
    add_program(Path("/lib/systemd/systemd-udevd"), root, "lib/systemd/systemd-udevd")
    copy(Path("/usr/share/X11/xkb"), root / "spare/xkb")
    for data in ["/usr/share/libinput", "/lib/udev/rules.d/60-input-id.rules"]:
        copy(Path(data), root / data[1:])
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "init").chmod(0o755)

    # Fontconfig waits aside, as the key maps do, for the check that needs it.
    fontconfig = next(Path("/usr/lib").glob("*/libfontconfig.so.1"))
    add_program(fontconfig, root, "spare/libfontconfig.so.1")
    added: set[str] = set()
    add_modules(kernel, MODULES, root / "modules/boot", added)
    for plug, module in PLUGS.items():
        add_modules(kernel, [module], root / "modules" / plug, added)

    names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
    with (work / "ram-disk").open("wb") as archive:
        pack: list[str | Path] = [tool("busybox"), "cpio", "-o", "-H", "newc", "-R", "0:0"]
        subprocess.run(pack, cwd=root, input=names.encode(), stdout=archive, check=True)
    return Image(next(kernel.glob("boot/vmlinuz-*")), work / "ram-disk")
