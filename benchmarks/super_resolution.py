"""ESRGAN's generator, which has no norm: dense blocks and scaled residuals (Wang and others, 2018).

It enlarges an image four times, by pixel shuffles as its predecessor SRGAN does.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

_SLOPE = _RESIDUAL_SCALE = 0.2


def _convolution(inputs: int, outputs: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 3, padding=1)


class _DenseBlock(nn.Module):
    def __init__(self, width: int, growth: int) -> None:
        super().__init__()
        self.growing = nn.ModuleList(_convolution(width + i * growth, growth) for i in range(4))
        self.last = _convolution(width + 4 * growth, width)

    def forward(self, x: Tensor) -> Tensor:
        maps = [x]
        for convolution in self.growing:
            maps.append(F.leaky_relu(convolution(torch.cat(maps, 1) if len(maps) > 1 else x), _SLOPE, True))
        return self.last(torch.cat(maps, 1)) * _RESIDUAL_SCALE + x


class _Group(nn.Sequential):
    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x) * _RESIDUAL_SCALE + x


class Upscaler(nn.Module):
    def __init__(self, width: int, growth: int, groups: int) -> None:
        super().__init__()
        self.first = _convolution(3, width)
        body = [_Group(*(_DenseBlock(width, growth) for _ in range(3))) for _ in range(groups)]
        self.body = nn.Sequential(*body, _convolution(width, width))
        doublings = [
            (_convolution(width, 4 * width), nn.PixelShuffle(2), nn.LeakyReLU(_SLOPE, True)) for _ in range(2)
        ]
        self.tail = nn.Sequential(
            *(layer for layers in doublings for layer in layers), _convolution(width, 3)
        )

    def forward(self, image: Tensor) -> Tensor:
        x = self.first(image)
        return self.tail(x + self.body(x))
