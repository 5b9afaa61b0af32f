"""KataGo's convolutional network, version 8, for both the teacher and the student."""

import gzip
from pathlib import Path
from typing import NamedTuple

import torch
from go_layers import Bias, Convolution, Layer, Linear, Norm, Reader, array, line, norm
from torch import Tensor, nn

PLANES, GLOBALS = 22, 19
# The points that a score output of 1 stands for.
SCORE_UNIT = 20
POOLED_CHANNELS, HEAD_CHANNELS, HIDDEN = 16, 32, 64


class Outputs(NamedTuple):
    """As in the engine: logits, except for the score and the lead, which are points."""

    policy: Tensor
    passes: Tensor
    result: Tensor
    score: Tensor
    lead: Tensor
    ownership: Tensor


def has_fast_bfloat16(device: torch.device) -> bool:
    return device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def pool(values: Tensor, *, with_peak: bool) -> Tensor:
    measure = ((values.shape[2] * values.shape[3]) ** 0.5 - 14) / 10
    mean = values.mean((2, 3))
    third = values.amax((2, 3)) if with_peak else mean * (measure**2 - 0.1)
    return torch.cat([mean, mean * measure, third], 1)


class GlobalPooling(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.features = nn.Sequential(Convolution(reader), Norm(reader))
        self.spread = Linear(reader)

    def forward(self, values: Tensor) -> tuple[Tensor, Tensor]:
        """A bias for every point, and the pooled features."""
        pooled = pool(self.features(values), with_peak=True)
        return self.spread(pooled)[:, :, None, None], pooled


class Block(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.heading = Layer(reader, 2)
        self.norm, self.first = Norm(reader), Convolution(reader)
        self.pooling = GlobalPooling(reader) if self.heading.words[0] == "gpool_block" else None
        self.second = nn.Sequential(Norm(reader), Convolution(reader))

    def forward(self, trunk: Tensor) -> Tensor:
        values = self.norm(trunk)
        middle = self.first(values)
        if self.pooling:
            middle = middle + self.pooling(values)[0]
        return trunk.add(self.second(middle))


class Network(nn.Module):
    """Its parts are made in the order of the file, and so are written in that order."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        reader = Reader(data)
        self.heading = Layer(reader, 11)
        if self.heading.words[1] != "8":
            raise ValueError("The network is not of version 8.")
        self.stem, self.globals = Convolution(reader), Linear(reader)
        blocks = [Block(reader) for _ in range(int(self.heading.words[5]))]
        self.trunk = nn.Sequential(*blocks, Norm(reader))

        self.policy_heading = Layer(reader, 1)
        self.policy_features, self.pooling = Convolution(reader), GlobalPooling(reader)
        self.moves, self.passes = nn.Sequential(Norm(reader), Convolution(reader)), Linear(reader)

        self.value_heading = Layer(reader, 1)
        self.value_features = nn.Sequential(Convolution(reader), Norm(reader))
        self.hidden = nn.Sequential(Linear(reader), Bias(reader))
        self.hidden_activation = Layer(reader, 1)
        self.result = nn.Sequential(Linear(reader), Bias(reader))
        self.scores = nn.Sequential(Linear(reader), Bias(reader))
        self.ownership = Convolution(reader)

    @classmethod
    def open(cls, path: Path) -> "Network":
        return cls(gzip.decompress(path.read_bytes()))

    def export(self) -> bytes:
        layers = (part.write() for part in self.modules() if isinstance(part, Layer))
        return gzip.compress(b"".join(layers), mtime=0)

    def forward(self, planes: Tensor, global_features: Tensor) -> Outputs:
        """`planes` has a bit for each plane at each point."""
        bits = planes[..., None] >> torch.arange(PLANES, device=planes.device) & 1
        # Only learning can spare the precision. Labels and reports need it.
        is_rough = torch.is_grad_enabled() and has_fast_bfloat16(planes.device)
        with torch.autocast(planes.device.type, torch.bfloat16, enabled=is_rough):
            start = self.stem(bits.float().permute(0, 3, 1, 2))
            trunk = self.trunk(start + self.globals(global_features)[:, :, None, None]).float()
        bias, pooled = self.pooling(trunk)
        features = self.value_features(trunk)
        hidden = self.hidden(pool(features, with_peak=False)).relu()
        scores = SCORE_UNIT * self.scores(hidden)
        return Outputs(
            policy=self.moves(self.policy_features(trunk) + bias)[:, 0],
            passes=self.passes(pooled)[:, 0],
            result=self.result(hidden),
            score=scores[:, 0],
            lead=scores[:, 2],
            ownership=self.ownership(features)[:, 0],
        )


def random_file(blocks: int, channels: int) -> bytes:
    """A student with random weights. The engine quantises networks whose names begin "tengen-"."""

    def weights(inputs: int, outputs: int, gain: float) -> bytes:
        return array(torch.randn(inputs, outputs) * gain / inputs**0.5)

    def convolution(side: int, inputs: int, outputs: int, gain: float = 1) -> bytes:
        heading = line("conv", side, side, inputs, outputs, 1, 1)
        return heading + weights(side * side * inputs, outputs, gain)

    def linear(inputs: int, outputs: int, gain: float) -> bytes:
        return line("matmul", inputs, outputs) + weights(inputs, outputs, gain)

    def dense(inputs: int, outputs: int, gain: float) -> bytes:
        return linear(inputs, outputs, gain) + line("bias", outputs) + array(torch.zeros(outputs))

    def relu(width: int) -> bytes:
        return norm(torch.ones(width), torch.zeros(width))

    def pooling(outputs: int) -> bytes:
        features = convolution(1, channels, POOLED_CHANNELS) + relu(POOLED_CHANNELS)
        return features + linear(3 * POOLED_CHANNELS, outputs, 0.2)

    def block(pools: bool) -> bytes:
        first = relu(channels) + convolution(3, channels, channels, 1.4)
        second = relu(channels) + convolution(3, channels, channels, blocks**-0.5)
        heading = line("gpool_block" if pools else "ordinary_block", "block")
        return heading + first + (pooling(channels) if pools else b"") + second

    parts = [
        line(f"tengen-b{blocks}c{channels}", 8, PLANES, GLOBALS, "trunk", blocks),
        line(channels, channels, channels, POOLED_CHANNELS, POOLED_CHANNELS),
        convolution(5, PLANES, channels, 2) + linear(GLOBALS, channels, 1),
        *(block(pools=number in (blocks // 3, 2 * blocks // 3)) for number in range(blocks)),
        relu(channels),
        line("policy") + convolution(1, channels, HEAD_CHANNELS) + pooling(HEAD_CHANNELS),
        relu(HEAD_CHANNELS) + convolution(1, HEAD_CHANNELS, 1, 0.3),
        linear(3 * POOLED_CHANNELS, 1, 0.1),
        line("value") + convolution(1, channels, HEAD_CHANNELS) + relu(HEAD_CHANNELS),
        dense(3 * HEAD_CHANNELS, HIDDEN, 1.4) + line("relu"),
        dense(HIDDEN, 3, 0.2) + dense(HIDDEN, 4, 0.2) + convolution(1, HEAD_CHANNELS, 1, 0.3),
    ]
    return b"".join(parts)
