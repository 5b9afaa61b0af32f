#!/usr/bin/env python3
"""Distils a Go network from a teacher, which labels positions as they stream in."""

import random
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import fit
import torch
from feed import Batch, feed
from go_network import POOLED_CHANNELS, SCORE_UNIT, Network, Outputs, random_file
from torch import Tensor
from torch.nn import functional

# The policy is also compared at this temperature, where the lesser moves count for more.
WARM = 2.5
WEIGHTS = {"policy": 1, "warm policy": 3, "result": 4, "ownership": 6, "lead": 1.6, "score": 0.4}
# For the ownership of a point with a stone, which is a matter of life and death.
LIFE_WEIGHT = 2.7
STONE_PLANES = 0b110
# The threshold of the Huber loss on the score, in points.
HUBER_POINTS = 6
BATCHES_PER_STEP = 3
REPLAY_BATCHES = 500
HELD_OUT_BATCHES = 60


def turned(boards: Tensor, symmetry: int) -> Tensor:
    """The boards under one of the eight symmetries."""
    flipped = boards.flip([axis for axis in (1, 2) if symmetry & axis])
    return flipped.transpose(1, 2) if symmetry & 4 else flipped


def upright(boards: Tensor, symmetry: int) -> Tensor:
    return turned(turned(boards, symmetry & 4), symmetry & 3)


@torch.no_grad()
def labelled(teacher: Network, batch: Batch) -> Batch:
    """The teacher sees another symmetry than the student, so its own bias averages out."""
    symmetry = random.randrange(1, 8)
    taught: Outputs = teacher(turned(batch["planes"], symmetry), batch["globals"])
    labels = taught._asdict()
    return batch | labels | {it: upright(labels[it], symmetry) for it in ("policy", "ownership")}


def replayed(batches: Iterator[Batch], uses: int) -> Iterator[Batch]:
    """Each batch, and then earlier ones in any symmetry, since labels cost more than learning."""
    recent: deque[Batch] = deque(maxlen=REPLAY_BATCHES)
    for batch in batches:
        yield batch
        recent.append(batch)
        for earlier in random.choices(recent, k=uses - 1):
            symmetry = random.randrange(8)
            yield {
                name: turned(it, symmetry) if it.ndim == 3 else it for name, it in earlier.items()
            }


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


def optimisers(student: Network, rate: float) -> list[torch.optim.Optimizer]:
    """Muon for the large matrices, and Adam for the rest."""

    def is_large(weights: Tensor) -> bool:
        return weights.ndim == 2 and min(weights.shape) >= POOLED_CHANNELS

    large = [it for it in student.parameters() if is_large(it)]
    rest = [it for it in student.parameters() if not is_large(it)]
    return [
        torch.optim.Muon(large, rate, weight_decay=0.03, momentum=0.93),
        torch.optim.Adam(rest, 0.35 * rate, betas=(0.93, 0.99)),
    ]


def main() -> None:
    parser = fit.parser(__doc__, rate=0.004)
    parser.add_argument("--teacher", type=Path, required=True, help="in KataGo's version 8")
    parser.add_argument("--blocks", type=int, default=6, help="without --start")
    parser.add_argument("--channels", type=int, default=48, help="without --start")
    parser.add_argument("--points", type=int, default=4000, help="in a batch")
    parser.add_argument("--uses", type=int, default=4, help="of each labelled batch, on average")
    parser.add_argument("--threads", type=int, default=1, help="that make positions")
    parser.add_argument("--branches", type=int, default=1, help="for each move of a game")
    options = parser.parse_args()

    teacher = Network.open(options.teacher).to(options.device)
    if options.start:
        student = Network.open(options.start).to(options.device)
    else:
        student = Network(random_file(options.blocks, options.channels)).to(options.device)

    def stream(*flags: str) -> Iterator[Batch]:
        for batch in feed(options.program, ["go-feed", *flags], options.device):
            yield labelled(teacher, batch)

    held_out = list(islice(stream("--shuffle=30"), HELD_OUT_BATCHES))
    flags = [f"--{name}={vars(options)[name]}" for name in ("points", "threads", "branches")]
    batches = replayed(stream(*flags, f"--seed={random.randrange(1, 2**32)}"), options.uses)

    def measures(batch: Batch) -> dict[str, Tensor]:
        return judge(student, batch)

    def on(side: int) -> str:
        boards = (it for it in held_out if it["planes"].shape[1:] == (side, side))
        return f"\n  {side}x{side}: {fit.summary(measures, boards)}"

    steps = iter(lambda: list(islice(batches, BATCHES_PER_STEP)), None)
    learners = optimisers(student, options.rate)
    fit.fit(options, student, learners, steps, measures, lambda: on(9) + on(19), student.export)


if __name__ == "__main__":
    main()
