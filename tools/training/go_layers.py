"""The layers of KataGo's file format, version 8. Each reads itself, and can write itself again."""

import re

import torch
from torch import Tensor, nn
from torch.nn import functional

MARK = b"@BIN@"


def array(values: Tensor) -> bytes:
    """Rounded to half precision, which is plenty and leaves a smaller file after gzip."""
    return MARK + values.detach().cpu().half().numpy().astype("<f4").tobytes() + b"\n"


def line(*words: object) -> bytes:
    return "".join(f"{word}\n" for word in words).encode()


class Reader:
    WORD = re.compile(rb"\s*(@BIN@|\S+)")

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def word(self) -> str:
        if not (found := self.WORD.match(self.data, self.at)):
            raise ValueError("The network ends too soon.")
        self.at = found.end()
        return found[1].decode()

    def array(self, *shape: int) -> Tensor:
        if self.word() != MARK.decode():
            raise ValueError("The network is not in KataGo's binary format, version 8.")
        start, self.at = self.at, self.at + 4 * torch.Size(shape).numel()
        data = bytearray(self.data[start : self.at])
        return torch.frombuffer(data, dtype=torch.float32).view(shape)


class Layer(nn.Module):
    """So many words of the file. A layer with weights has them as its heading."""

    def __init__(self, reader: Reader, words: int) -> None:
        super().__init__()
        self.words = [reader.word() for _ in range(words)]

    def write(self) -> bytes:
        return line(*self.words)


class Convolution(Layer):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader, 7)
        self.side, _, self.inputs, outputs = map(int, self.words[1:5])
        # As a matrix, the optimiser sees how the inputs of different taps vary together.
        self.weight = nn.Parameter(reader.array(self.side**2 * self.inputs, outputs).T.contiguous())

    def forward(self, values: Tensor) -> Tensor:
        weight = self.weight.view(-1, self.side, self.side, self.inputs).permute(0, 3, 1, 2)
        return functional.conv2d(values, weight, padding=self.side // 2)

    def write(self) -> bytes:
        return super().write() + array(self.weight.T)


class Linear(Layer):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader, 3)
        self.weight = nn.Parameter(reader.array(*map(int, self.words[1:])).T.contiguous())

    def forward(self, values: Tensor) -> Tensor:
        return functional.linear(values, self.weight)

    def write(self) -> bytes:
        return super().write() + array(self.weight.T)


class Bias(Layer):
    def __init__(self, reader: Reader) -> None:
        super().__init__(reader, 2)
        self.bias = nn.Parameter(reader.array(int(self.words[1])))

    def forward(self, values: Tensor) -> Tensor:
        return values + self.bias

    def write(self) -> bytes:
        return super().write() + array(self.bias)


class Norm(Layer):
    """A batch norm and a ReLU. The norm's statistics are folded into its scale and shift."""

    def __init__(self, reader: Reader) -> None:
        super().__init__(reader, 5)
        channels, epsilon = int(self.words[1]), float(self.words[2])
        mean, variance = reader.array(channels), reader.array(channels)
        scale = reader.array(channels) if self.words[3] == "1" else torch.ones(channels)
        shift = reader.array(channels) if self.words[4] == "1" else torch.zeros(channels)
        reader.word()
        scale = scale / (variance + epsilon).sqrt()
        self.scale, self.shift = nn.Parameter(scale), nn.Parameter(shift - mean * scale)

    def forward(self, values: Tensor) -> Tensor:
        scale, shift = (it.to(values.dtype)[:, None, None] for it in (self.scale, self.shift))
        return torch.addcmul(shift, values, scale).relu_()

    def write(self) -> bytes:
        return norm(self.scale, self.shift)


def norm(scale: Tensor, shift: Tensor) -> bytes:
    """Its means are zero, and its variances and its epsilon add up to one."""
    statistics = array(torch.zeros(len(scale))) + array(torch.full([len(scale)], 0.5))
    heading = line("norm", len(scale), 0.5, 1, 1)
    return heading + statistics + array(scale) + array(shift) + line("relu")
