"""Reads the tensors that the `training` program writes."""

import os
import subprocess
from collections.abc import Generator, Iterable
from pathlib import Path

import safetensors.torch
from torch import Tensor

Batch = dict[str, Tensor]

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / os.environ.get("TENGEN_TRAINING", "target/engine/examples/training")


def feed(
    program: Path, arguments: Iterable[object], device: str = "cpu"
) -> Generator[Batch, None, None]:
    """Runs the program, and yields each set of tensors that it sends. It never ends by itself."""
    with subprocess.Popen([program, *map(str, arguments)], stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            while length := process.stdout.read(8):
                batch = safetensors.torch.load(
                    process.stdout.read(int.from_bytes(length, "little"))
                )
                yield {name: tensor.to(device) for name, tensor in batch.items()}
            raise SystemExit(f"{program} has stopped, with status {process.wait()}.")
        finally:
            process.kill()
