#!/usr/bin/env python3
"""Types a Chinese name through IBus. Needs Xvfb, xdotool, dbus, ibus and ibus-libpinyin."""

import argparse
import subprocess
import time

from atspi import private_session
from screen import launched, program, running, virtual_screen, wait_for


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tengen", type=program)
    command = [parser.parse_args().tengen]
    with virtual_screen() as screen, private_session(screen.name) as session:
        session |= {"LANG": "C.UTF-8", "XMODIFIERS": "@im=ibus"}
        with running(["ibus-daemon", "--xim", "--panel=disable"], session):
            time.sleep(4)
            with launched(screen, command, "", "(;GM[4];B[hh];W[ii])", **session) as launch:
                screen.focus_top_window()
                screen.type_keys("ctrl+i")
                time.sleep(1)
                subprocess.run(["ibus", "engine", "libpinyin"], env=session, check=False)
                time.sleep(3)
                screen.type_keys("w a n g space")
                wait_for(lambda: "PB[王]" in (launch.home / "current.sgf").read_text("utf-8"))
    print("Black is named 王")


if __name__ == "__main__":
    main()
