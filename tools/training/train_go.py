#!/usr/bin/env python3
"""Distils a Go network from a teacher, which labels positions as they stream in."""

import argparse
import random
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import fit
import torch
from feed import Batch, feed
from go_network import SCORE_UNIT, Network, Outputs, random_file
from torch import Tensor
from torch.nn import functional

# The policy is also compared at this temperature, where the lesser moves count for more.
WARM = 2.5
# A position has one result and one lead, so their gradients are noisy. With four times these
# weights, every output learns more slowly, even those two.
WEIGHTS = {"policy": 1, "warm policy": 3, "result": 1, "ownership": 24, "lead": 0.75, "score": 0.15}
# For the ownership of a point with a stone, which is a matter of life and death.
LIFE_WEIGHT = 2.7
STONE_PLANES = 0b110
# The threshold of the Huber loss on the score, in points.
HUBER_POINTS = 6
BATCHES_PER_STEP = 6
HELD_OUT_BATCHES = 150
# The points of the labelled positions that are kept for further uses, at 13 bytes each.
REPLAY_POINTS = 25_000_000


def turned(batch: Batch, symmetry: int) -> Batch:
    """The positions and their labels under one of the eight symmetries."""

    def turn(boards: Tensor) -> Tensor:
        flipped = boards.flip([axis for axis in (1, 2) if symmetry & axis])
        return flipped.transpose(1, 2) if symmetry & 4 else flipped

    return {name: turn(it) if it.ndim == 3 else it for name, it in batch.items()}


@torch.no_grad()
def labelled(options: argparse.Namespace, flags: list[str]) -> Iterator[Batch]:
    """Positions with the teacher's outputs. On a CPU, the engine is faster at them than PyTorch."""
    if options.device == "cpu":
        yield from feed(options.program, ["go-feed", "--answers", options.teacher, *flags])
    else:
        teacher = Network.open(options.teacher).to(options.device)
        for batch in feed(options.program, ["go-feed", *flags], options.device):
            yield batch | teacher(batch["planes"], batch["globals"])._asdict()


def replayed(batches: Iterator[Batch], uses: int, kept: int) -> Iterator[Batch]:
    """Each batch and some earlier ones, never in the teacher's symmetry: its bias averages out."""
    recent: deque[Batch] = deque(maxlen=kept)
    for batch in batches:
        recent.append(batch)
        for used in [batch, *random.choices(recent, k=uses - 1)]:
            yield turned(used, random.randrange(1, 8))


def divergence(found: Tensor, taught: Tensor) -> Tensor:
    logarithms = found.log_softmax(1), taught.log_softmax(1)
    return functional.kl_div(*logarithms, reduction="batchmean", log_target=True)


def judge(student: Network, batch: Batch) -> dict[str, Tensor]:
    found: Outputs = student(batch["planes"], batch["globals"])
    taught = Outputs(*(batch[name] for name in Outputs._fields))

    def moves(outputs: Outputs) -> Tensor:
        points = outputs.policy.masked_fill(batch["legal"] == 0, -1e3).flatten(1)
        return torch.cat([points, outputs.passes[:, None]], 1)

    def miss(points: Tensor, right: Tensor) -> Tensor:
        return functional.huber_loss(points, right, delta=HUBER_POINTS) / SCORE_UNIT**2

    ours, theirs = moves(found), moves(taught)
    stakes = torch.where(batch["planes"] & STONE_PLANES != 0, LIFE_WEIGHT, 1)
    owners = functional.binary_cross_entropy_with_logits(
        2 * found.ownership, (2 * taught.ownership).sigmoid(), stakes
    )
    losses = {
        "policy": divergence(ours, theirs),
        "warm policy": divergence(ours / WARM, theirs / WARM),
        "result": divergence(found.result, taught.result),
        "ownership": owners,
        "lead": miss(found.lead, taught.lead),
        "score": miss(found.score, taught.score),
    }
    return {
        "loss": torch.stack([WEIGHTS[name] * loss for name, loss in losses.items()]).sum(),
        "policy": losses["policy"],
        "same move": (ours.argmax(1) == theirs.argmax(1)).float().mean(),
        "result": losses["result"],
        "lead": (found.lead - taught.lead).abs().mean(),
        "ownership": (found.ownership.tanh() - taught.ownership.tanh()).abs().mean(),
    }


def main() -> None:
    parser = fit.parser(__doc__, rate=0.0015)
    parser.add_argument("--teacher", type=Path, required=True, help="in KataGo's version 8")
    parser.add_argument("--blocks", type=int, default=6, help="without --start")
    parser.add_argument("--channels", type=int, default=48, help="without --start")
    parser.add_argument("--points", type=int, default=4000, help="in a batch")
    parser.add_argument("--uses", type=int, default=4, help="of each labelled batch, on average")
    parser.add_argument("--threads", type=int, default=1, help="that make positions")
    parser.add_argument("--workers", type=int, default=1, help="threads that learn, on a CPU")
    parser.add_argument("--density", type=float, default=0.4, help="positions for each move")
    options = parser.parse_args()

    if options.start:
        student = Network.open(options.start).to(options.device)
    else:
        student = Network(random_file(options.blocks, options.channels)).to(options.device)

    held_out = list(islice(labelled(options, ["--shuffle=30"]), HELD_OUT_BATCHES))
    flags = [f"--{name}={vars(options)[name]}" for name in ("points", "threads", "density")]
    fresh = labelled(options, [*flags, f"--seed={random.randrange(1, 2**32)}"])
    batches = replayed(fresh, options.uses, REPLAY_POINTS // options.points)

    def measures(batch: Batch) -> dict[str, Tensor]:
        return judge(student, batch)

    def report() -> str:
        def on(side: int) -> Iterator[Batch]:
            return (it for it in held_out if it["planes"].shape[1:] == (side, side))

        return "".join(f"\n  {side}x{side}: {fit.summary(measures, on(side))}" for side in (9, 19))

    steps = iter(lambda: list(islice(batches, BATCHES_PER_STEP)), None)
    soap = fit.soap(student.parameters(), options.rate, weight_decay=0.1)
    fit.fit(options, student, soap, steps, measures, report, student.export, options.workers)


if __name__ == "__main__":
    main()
