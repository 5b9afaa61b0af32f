"""Talking to Go engines, for the measuring scripts beside this file."""

import os
import shlex
import subprocess
from pathlib import Path

KATAGO_SETTINGS = (
    "rules=chinese-kgs,numSearchThreads=1,ponderingEnabled=false,lagBuffer=0,"
    "logAllGTPCommunication=false,logSearchInfo=false"
)


class Engine:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines = []
        while (line := self.process.stdout.readline()).strip():
            lines.append(line)
        answer = "".join(lines)
        if not answer.startswith("="):
            raise RuntimeError(f"{command}: {answer or 'the engine has ended'}")
        return answer[1:].strip()

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")")[-1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def katago(program: str, network: Path, visits: int) -> Engine:
    settings = f"{KATAGO_SETTINGS},maxVisits={visits}"
    arguments = ["-model", str(network), "-config", os.devnull, "-override-config", settings]
    return Engine([*shlex.split(program), "gtp", *arguments])
