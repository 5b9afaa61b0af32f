"""The training loop of both games."""

import argparse
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import torch
from feed import PROGRAM, Batch
from pytorch_optimizer import SOAP
from torch import Tensor, nn
from torch.optim import Optimizer

# Gives a batch's measures by name. The one called "loss" is minimised.
Judge = Callable[[Batch], dict[str, Tensor]]

WARM_UP_STEPS = 100

soap = partial(SOAP, betas=(0.95, 0.99), precondition_frequency=30)


def parser(description: str | None, rate: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("output", type=Path, help="the network, with a checkpoint beside it")
    parser.add_argument("--start", type=Path, help="a network to begin from, not random weights")
    parser.add_argument("--minutes", type=float, required=True, help="for the run, in all")
    parser.add_argument("--report", type=float, default=2, help="minutes between checkpoints")
    parser.add_argument("--rate", type=float, default=rate, help="the first learning rate")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--program", type=Path, default=PROGRAM, help="which makes the positions")
    return parser


def summary(judge: Judge, batches: Iterable[Batch]) -> str:
    measures = defaultdict(list)
    with torch.no_grad():
        for batch in batches:
            for name, value in judge(batch).items():
                measures[name].append(value.item())
    return ", ".join(f"{name} {fmean(values):.4f}" for name, values in measures.items())


def replace(path: Path, write: Callable[[Path], object]) -> None:
    """An interrupted write leaves the old file whole."""
    draft = path.with_name(f"{path.name}.part")
    write(draft)
    draft.replace(path)


def fit(
    options: argparse.Namespace,
    model: nn.Module,
    optimiser: Optimizer,
    steps: Iterator[Sequence[Batch]],
    judge: Judge,
    report: Callable[[], str],
    export: Callable[[], bytes],
    workers: int = 1,
) -> None:
    """Learns from the batches of each step, at a rate that falls to nothing with the time.

    It resumes from the checkpoint, if there is one. The `workers` share a step's batches, which
    suits small ones better than sharing each operation does.
    """
    torch.set_flush_denormal(True)
    if workers > 1:
        torch.set_num_threads(1)
    pool = ThreadPoolExecutor(workers, initializer=torch.set_flush_denormal, initargs=(True,))
    checkpoint = options.output.with_name(f"{options.output.name}.checkpoint")
    parts: list[nn.Module | Optimizer] = [model, optimiser]
    step, minutes, start = 0, 0.0, zlib.crc32(options.start.read_bytes() if options.start else b"")
    if checkpoint.exists():
        step, minutes, its_start, states = torch.load(checkpoint, map_location="cpu")
        if its_start != start:
            raise SystemExit(f"{checkpoint} is of a run with another --start. Name another output.")
        if minutes >= options.minutes:
            raise SystemExit(f"{checkpoint} has finished. Name another output, or raise --minutes.")
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        print(f"Resuming {checkpoint} at minute {minutes:.1f} of {options.minutes:g}.")
    elif options.output.exists():
        raise SystemExit(f"{options.output} is there already. Name another output.")

    def save() -> None:
        if not all(weights.isfinite().all() for weights in model.parameters()):
            raise SystemExit("Learning has diverged. Resume with a lower --rate.")
        state = (step, minutes, start, [part.state_dict() for part in parts])
        # The network comes first, so that a finished checkpoint means a finished network.
        replace(options.output, lambda draft: draft.write_bytes(export()))
        replace(checkpoint, lambda draft: torch.save(state, draft))
        print(f"Held out, at minute {minutes:.1f} and step {step}: {report()}", flush=True)

    # Saving at once shows what the run starts from, and that the output can be written.
    options.output.parent.mkdir(parents=True, exist_ok=True)
    save()
    started, saved = time.monotonic() - 60 * minutes, minutes
    while minutes < options.minutes:
        step += 1
        model.zero_grad()
        list(pool.map(lambda batch: torch.autograd.backward(judge(batch)["loss"]), next(steps)))
        share = min(1, step / WARM_UP_STEPS) * (1 - minutes / options.minutes)
        for group in optimiser.param_groups:
            group["lr"] = share * options.rate
        optimiser.step()
        minutes = (time.monotonic() - started) / 60
        if minutes >= min(saved + options.report, options.minutes):
            save()
            saved = minutes
