"""Reads the tensors that the `training` program writes."""

import subprocess
from collections.abc import Generator, Iterable
from pathlib import Path

import safetensors.torch
from torch import Tensor

Batch = dict[str, Tensor]

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "target/engine/examples/training"


def feed(
    program: Path, arguments: Iterable[object], device: str = "cpu"
) -> Generator[Batch, None, None]:
    """Runs the program, and yields each set of tensors that it sends."""
    with subprocess.Popen([program, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            while length := process.stdout.read(8):
                batch = safetensors.torch.load(
                    process.stdout.read(int.from_bytes(length, "little"))
                )
                yield {name: tensor.to(device) for name, tensor in batch.items()}
            if process.wait():
                raise SystemExit(f"{program} failed.")
        finally:
            process.kill()
