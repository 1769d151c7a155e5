"""What a convolution kernel is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from autotune.kernels.base import KernelBase
from autotune.kernels.tensors import memory_format

Gradients = tuple[Tensor | None, Tensor | None, Tensor | None]  # Of the input, the weight and the bias.


class Geometry(NamedTuple):
    """A convolution's settings, with one number for each spatial dimension."""

    stride: Sequence[int]
    padding: Sequence[int]
    dilation: Sequence[int]
    groups: int

    def output_shape(self, x: Sequence[int], weight: Sequence[int]) -> tuple[int, ...]:
        axes = zip(x[2:], weight[2:], self.stride, self.padding, self.dilation, strict=True)
        return x[0], weight[0], *[(size + 2 * p - d * (k - 1) - 1) // s + 1 for size, k, s, p, d in axes]


def geometry_of(x: Sequence[int], weight: Sequence[int], settings: Sequence[Any]) -> Geometry | None:
    """None unless the shapes and settings make a valid 2D or 3D batched convolution with even padding."""
    rank = len(weight) - 2
    stride, padding, dilation, groups = settings
    if rank not in (2, 3) or len(x) != len(weight) or x[1] != weight[1] * groups:
        return None
    stride, dilation = _each(stride, rank), _each(dilation, rank)
    if padding == "same":
        reaches = [d * (k - 1) for d, k in zip(dilation, weight[2:], strict=False)]
        if any(reach % 2 for reach in reaches) or any(s != 1 for s in stride):
            return None
        padding = [reach // 2 for reach in reaches]
    padding = _each(0 if padding == "valid" else padding, rank)
    if isinstance(padding, str) or not len(stride) == len(padding) == len(dilation) == rank:
        return None
    if min(stride) < 1 or min(dilation) < 1 or min(padding) < 0:
        return None
    geometry = Geometry(stride, padding, dilation, groups)
    return geometry if all(size > 0 for size in (*x, *weight, *geometry.output_shape(x, weight))) else None


def _each(setting: Any, rank: int) -> Any:
    if isinstance(setting, list | tuple):
        return tuple(setting) * rank if len(setting) == 1 else setting
    return setting if isinstance(setting, str) else (setting,) * rank


def stock_forward(x: Tensor, weight: Tensor, bias: Tensor | None, geometry: Geometry) -> Tensor:
    y = (torch.conv2d if x.dim() == 4 else torch.conv3d)(x, weight, bias, *geometry)
    return y.contiguous(memory_format=memory_format(x))  # Small inputs take a backend that gives NCHW.


@dataclass(frozen=True)
class ConvKernel(KernelBase):
    """One way to compute a convolution whose input, weight and bias have one dtype.

    `takes(weight_shape, geometry)` says whether it computes this convolution. The weight is contiguous, and
    the input and the output's gradient are dense in NHWC. `backward(dy, x, weight, geometry, wanted)` gives
    the input's gradient in NHWC and the weight's in the weight's strides.

    `operator(x, weight, bias, stride, padding, dilation)` stands in for both under `torch.compile`. Without
    one, the compiler gets stock's convolution.
    """

    forward: Callable[[Tensor, Tensor, Tensor | None, Geometry], Tensor]
    backward: Callable[[Tensor, Tensor, Tensor, Geometry, Sequence[bool]], Gradients]
    takes: Callable[[Sequence[int], Geometry], bool]
    operator: Callable[..., Tensor] | None = None
