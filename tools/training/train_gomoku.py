#!/usr/bin/env python3
"""Trains the Gomoku network on games of self-play."""

import random
from itertools import islice
from pathlib import Path

import fit
from feed import Batch, feed
from gomoku_network import CHANNELS, LOCAL, Network
from torch import Tensor
from torch.nn import functional

# Relative to the value's loss, which matters more to the search.
POLICY_WEIGHT = 0.15
HELD_OUT_BATCHES = 25
# SOAP leaves longer axes alone, which spares it the hundreds of motifs.
WIDEST_LAYER = CHANNELS + LOCAL


def judge(network: Network, batch: Batch) -> dict[str, Tensor]:
    odds, logits = network(batch)
    targets, best = batch["targets"], batch["best"].long()
    value = functional.binary_cross_entropy_with_logits(odds, targets)
    value = value - functional.binary_cross_entropy(targets, targets)
    policy = functional.cross_entropy(logits, best, ignore_index=-1, reduction="sum")
    choices = (best >= 0).sum().clamp(min=1)
    return {
        "loss": value + POLICY_WEIGHT * policy / choices,
        "value": value,
        "policy": policy / choices,
        "same move": (logits.argmax(1) == best).sum() / choices,
    }


def main() -> None:
    parser = fit.parser(__doc__, rate=0.005)
    parser.add_argument("games", type=Path, nargs="+", help="files from gomoku-play")
    options = parser.parse_args()

    arguments = ["gomoku-feed", *options.games]
    held = feed(options.program, [*arguments, "--held-out"], options.device)
    first, *held_out = islice(held, 1 + HELD_OUT_BATCHES)
    held.close()
    network = Network(first["motifs"].cpu())
    if options.start:
        network.load(options.start.read_bytes())
    network.to(options.device)

    optimiser = fit.soap(
        network.parameters(),
        options.rate,
        weight_decay=0.02,
        max_precondition_dim=WIDEST_LAYER,
        eps=1e-6,
    )
    optimiser.register_step_post_hook(lambda *_: network.constrain())
    arguments.append(f"--seed={random.randrange(2**32)}")
    steps = ([batch] for batch in islice(feed(options.program, arguments, options.device), 1, None))

    def measures(batch: Batch) -> dict[str, Tensor]:
        return judge(network, batch)

    def report() -> str:
        return fit.summary(measures, held_out)

    fit.fit(options, network, optimiser, steps, measures, report, network.export)


if __name__ == "__main__":
    main()
