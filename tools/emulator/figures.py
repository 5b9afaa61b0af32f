"""What the installed package takes: time to start, memory, and instructions."""

import re
import time
from pathlib import Path

from machine import until
from owner import DATA, Machines, Owner


def restart(owner: Owner) -> float:
    """The seconds from the start of the service to its first frame, by the machine's clock."""
    before = owner.log().count("showing on")
    owner.machine.run("systemctl restart tengen")
    # Asking sooner would slow the start.
    time.sleep(8)
    until("the picture", lambda: owner.log().count("showing on") > before)
    start, end = re.findall(r"\[ *([\d.]+)\].*(?:Started|showing on)", owner.log())[-2:]
    return float(end) - float(start)


def start_and_memory(machines: Machines, card: Path) -> None:
    with machines.powered(machines.copy(card, "measured")) as owner:
        owner.find_board(15)
        owner.machine.run(f"""echo "gomoku.opponent = 'friend'" >{DATA}/settings.toml""")
        owner.machine.run(f"chown tengen {DATA}/settings.toml")
        print(
            "seconds from the start to the picture:", *(f"{restart(owner):.2f}" for _ in range(3))
        )
        for name in ["hh", "hi", "ii", "gg"]:
            owner.play(name)
        print(owner.machine.run("grep -E 'VmHWM|Rss' /proc/$(pidof tengen)/status"), flush=True)


def instructions(machines: Machines, card: Path) -> None:
    """The machine's clock advances a nanosecond with each instruction, so its times are counts."""
    with machines.powered(machines.copy(card, "counted"), extra=["-icount", "shift=0"]) as owner:
        owner.find_board(15)
        print("Each ms below is a million instructions.")
        print(f"from the start to the picture: {restart(owner) * 1e3:.0f} ms", flush=True)
        owner.machine.run("systemctl stop tengen; cat /usr/bin/tengen >/dev/null")
        owner.machine.run("(tengen bench --device; echo done) >/tmp/counts 2>&1 &")
        shown = ""
        while not shown.endswith("done"):
            time.sleep(30)
            counts = owner.read("/tmp/counts")
            print(counts.removeprefix(shown).removesuffix("done"), end="", flush=True)
            shown = counts
