"""The Gomoku network in floats. docs/development/gomoku-engine.md tells how it works."""

from collections.abc import Iterator
from typing import cast

import torch
from feed import Batch
from torch import Tensor, nn
from torch.autograd.function import FunctionCtx, NestedIOFunction
from torch.nn import functional

CHANNELS, LOCAL, HIDDEN = 64, 16, 32
# A channel counts by its square up to this value, and in proportion beyond.
KNEE = 4
# A sum over the board is scaled by this before the first layer.
POOLING = 1 / 8
# The nats that a policy output of 1 stands for.
POLICY_UNIT = 4
# The binary places of the file's numbers.
ROW_PLACES, BIAS_PLACES, WEIGHT_PLACES, TAP_PLACES = 10, 7, 12, 15


class ByTable(nn.Module):
    """Weights for each table. Most of each is shared, so rules with few games do well too."""

    def __init__(self, tables: int, start: Tensor) -> None:
        super().__init__()
        self.shared = nn.Parameter(start)
        self.own = nn.Parameter(torch.zeros(tables, *start.shape))

    def forward(self) -> Tensor:
        return self.shared + self.own


class Dense(nn.Module):
    def __init__(self, tables: int, inputs: int, outputs: int, spread: float = 0) -> None:
        super().__init__()
        self.bias = ByTable(tables, spread * torch.randn(outputs))
        self.weight = ByTable(tables, torch.randn(inputs, outputs) / (3 * inputs) ** 0.5)

    def forward(self, values: Tensor, tables: Tensor) -> Tensor:
        under_all: Tensor = values @ self.weight() + self.bias()[:, None]
        return under_all[tables, torch.arange(len(tables))]


def sparse_product(rows: Tensor, entries: Tensor, bags: Tensor, count: int) -> Tensor:
    """Adds the row of each entry to its bag. `bags` must be in order."""
    sizes = bags.bincount(minlength=count)
    return functional.embedding_bag(entries, rows, sizes.cumsum(0) - sizes, mode="sum")


class SparseProduct(torch.autograd.Function):
    """On a processor, this gradient is several times as fast as `embedding_bag`'s own."""

    @staticmethod
    def forward(
        context: FunctionCtx, rows: Tensor, entries: Tensor, bags: Tensor, count: int
    ) -> Tensor:
        context.save_for_backward(rows, entries, bags)
        return sparse_product(rows, entries, bags, count)

    @staticmethod
    def backward(context: NestedIOFunction, *errors: Tensor) -> tuple[Tensor, None, None, None]:
        rows, entries, bags = context.saved_tensors
        entries, order = entries.int().sort()
        return (
            sparse_product(errors[0].contiguous(), bags[order], entries, len(rows)),
            None,
            None,
            None,
        )


def sums(rows: Tensor, chosen: Tensor) -> Tensor:
    """For each line of `chosen`, the sum of the rows that it names. Row 0 is left out."""
    [places] = chosen.flatten().nonzero(as_tuple=True)
    entries, bags = chosen.take(places).long(), places // chosen.shape[1]
    return cast(Tensor, SparseProduct.apply(rows, entries, bags, len(chosen)))


@torch.compile(dynamic=True)
def activations(channels: Tensor, bias: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """What a point gives to its own rank, to the board's sum, and to its neighbours."""
    active = (channels + bias).relu()
    return active, active * active.clamp(max=KNEE) / KNEE, active[:, :LOCAL] - active[:, -LOCAL:]


class Network(nn.Module):
    def __init__(self, motifs: Tensor) -> None:
        """`motifs` has the table, the shape and the layout of each row."""
        super().__init__()
        table, shape, layout = motifs.long().unbind(1)
        self.row_counts: list[int] = table.bincount().tolist()
        tables, shapes = len(self.row_counts), int(shape.max()) + 1

        # A row is the sum of parts for its shape, its shape in its table, and its layout.
        layout = shapes * (1 + tables) + layout.unique(return_inverse=True)[1]
        self.parts_of = nn.Buffer(torch.stack([shape, shapes * (1 + table) + shape, layout], 1))
        self.parts = nn.Parameter(torch.zeros(int(layout.max()) + 1, CHANNELS))
        nn.init.uniform_(self.parts[:shapes], -0.2, 0.2)
        self.loaded_rows = nn.Buffer(torch.zeros(len(motifs), CHANNELS))
        self.is_blank = nn.Buffer(table.diff(prepend=torch.tensor([-1])) != 0)

        self.bias = nn.Parameter(torch.zeros(CHANNELS // 2))
        # The weight of the nine points around a point, the extra one of the middle, and a bias.
        self.taps = nn.Parameter(torch.tensor([[0.2], [0.1], [0.0]]).repeat(1, LOCAL))
        self.first = Dense(tables, CHANNELS + LOCAL, HIDDEN)
        self.second = Dense(tables, HIDDEN, HIDDEN)
        self.value = Dense(tables, HIDDEN, 1)
        self.policy = Dense(tables, HIDDEN, CHANNELS + LOCAL, spread=0.2)

    def rows(self) -> Tensor:
        rows = self.loaded_rows + functional.embedding_bag(self.parts_of, self.parts, mode="sum")
        return rows.masked_fill(self.is_blank[:, None], 0)

    @torch.no_grad()
    def constrain(self) -> None:
        """A point far from all stones must add nothing, and weights must fit their integers."""
        self.bias.clamp_(max=0)
        self.taps[2].clamp_(max=0)
        self.taps[:2].clamp_(-0.999, 0.999)
        for weights, unit in self._layers():
            most = (2**15 - 1) / unit
            weights.own.clamp_(-most - weights.shared, most - weights.shared)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The log-odds of winning, and a logit for each point that is a move."""
        rows, tables, points = self.rows(), batch["tables"], batch["points"]
        # The opponent's rows come after the mover's, and add to the other half of the channels.
        channels = sums(torch.cat([rows, rows.roll(CHANNELS // 2, 1)]), batch["kinds"])
        active, squared, spread = activations(channels, self.bias.repeat(2))

        around, middle, bias = self.taps
        kernel = around[:, None, None] + functional.pad(middle[:, None, None], [1] * 4)
        board = sums(spread, points.view(-1, 1)).view(*points.shape, LOCAL).permute(0, 3, 1, 2)
        local = functional.conv2d(board, kernel[:, None], bias, padding=1, groups=LOCAL)
        local = local.permute(0, 2, 3, 1).flatten(1, 2).relu()

        points = points.flatten(1)
        total = torch.cat([sums(squared, points), local.sum(1)], 1)
        summary = self.first(POOLING * total, tables).relu()
        value = self.value(self.second(summary, tables).relu(), tables)[:, 0]

        boards, places = batch["moves"].flatten(1).nonzero(as_tuple=True)
        own, near = (POLICY_UNIT * self.policy(summary, tables)).split([CHANNELS, LOCAL], 1)
        of_moves = (sums(active, points[boards, places, None]) * own.index_select(0, boards)).sum(1)
        logits = of_moves.new_full(points.shape, -1e4).index_put((boards, places), of_moves)
        return value, logits + (local @ near[:, :, None])[:, :, 0]

    def _layers(self) -> Iterator[tuple[ByTable, float]]:
        """The head's weights in the order of the file, each with the integer that 1 becomes."""
        for layer in self.first, self.second, self.value, self.policy:
            yield layer.bias, 2**BIAS_PLACES
            yield layer.weight, 2**WEIGHT_PLACES * (POOLING if layer is self.first else 1)

    def _tap_units(self) -> Tensor:
        return 2 ** self.taps.new_tensor([[TAP_PLACES], [TAP_PLACES], [BIAS_PLACES]])

    @torch.no_grad()
    def export(self) -> bytes:
        parts = [self.bias.repeat(2) * 2**ROW_PLACES, self.taps * self._tap_units()]
        for table, rows in enumerate(self.rows().split(self.row_counts)):
            parts += [rows.new_tensor([len(rows)]), rows * 2**ROW_PLACES]
            parts += [weights()[table] * unit for weights, unit in self._layers()]
        numbers = torch.cat([part.flatten() for part in parts]).round()
        if numbers.abs().max() >= 2**15:
            raise OverflowError("A weight does not fit in 16 bits.")
        return numbers.cpu().numpy().astype("<i2").tobytes()

    @torch.no_grad()
    def load(self, data: bytes) -> None:
        """Takes the weights of a file that `export` made."""
        rest = torch.frombuffer(bytearray(data), dtype=torch.int16).float()

        def take(like: Tensor) -> Tensor:
            nonlocal rest
            if len(rest) < like.numel():
                raise ValueError("The network ends too soon.")
            taken, rest = rest[: like.numel()], rest[like.numel() :]
            return taken.view_as(like)

        for parameter in self.parameters():
            parameter.zero_()
        self.bias.copy_(take(self.bias.repeat(2))[: len(self.bias)] / 2**ROW_PLACES)
        self.taps.copy_(take(self.taps) / self._tap_units())
        for table, rows in enumerate(self.loaded_rows.split(self.row_counts)):
            if take(torch.zeros(1)).item() != len(rows):
                raise ValueError("The network was made for other motifs.")
            rows.copy_(take(rows) / 2**ROW_PLACES)
            for weights, unit in self._layers():
                weights.own[table] = take(weights.shared) / unit
