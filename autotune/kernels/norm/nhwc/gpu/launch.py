"""The GPU backend: cut a pass into programs and launch them. No atomics, so results are reproducible."""

import contextlib
import functools
import math
from typing import NamedTuple

import torch
from torch import Tensor
from triton import cdiv, next_power_of_2

from autotune.kernels.norm.nhwc.gpu import backward as backward_pass
from autotune.kernels.norm.nhwc.gpu import forward as forward_pass
from autotune.kernels.norm.nhwc.gpu.settings import SETTINGS
from autotune.kernels.norm.nhwc.spec import Running, Spec

_FINISH_BLOCK = 128
_WIDEST_LOAD = 8  # 128 bits of 16-bit data.
_INTERPRETER_PROCESSORS = 2  # Triton's interpreter runs on CPU tensors.


class Split(NamedTuple):
    programs: int
    sizes: tuple[int, int, int, int]  # Pixels per instance, channels, splits, pixels per split.
    tile: tuple[int, int, int]  # Rows, columns, and the power of two that divides the channels.
    warps: int
    group_size: int


@functools.lru_cache(maxsize=4096)
def split(elements: int, instances: int, channels: int, groups: int, kernel: str, processors: int) -> Split:
    """Split each instance's pixels until even one sample with few channels fills the device."""
    setting = SETTINGS[kernel]
    pixels = elements // (instances * channels)
    columns = min(next_power_of_2(channels), setting.max_channels)
    rows = setting.tile // columns
    unsplit = instances * cdiv(channels, columns)
    wanted = max(1, processors * setting.programs_per_processor // unsplit)
    span = rows * cdiv(pixels, rows * wanted)
    splits = cdiv(pixels, span)
    group_size = channels // groups if groups else 1
    tile = (rows, columns, math.gcd(channels, _WIDEST_LOAD))
    return Split(unsplit * splits, (pixels, channels, splits, span), tile, setting.warps, group_size)


@functools.cache
def _processors(device: torch.device) -> int:
    if device.type == "cpu":
        return _INTERPRETER_PROCESSORS
    return torch.cuda.get_device_properties(device).multi_processor_count


def _split(x: Tensor, stats: Tensor, spec: Spec) -> Split:
    return split(x.numel(), stats.shape[0], x.shape[1], spec.groups, spec.kernel, _processors(x.device))


def _on_device_of(x: Tensor) -> contextlib.AbstractContextManager[object]:
    """Triton launches on the current device, wherever the tensors are."""
    return torch.cuda.device(x.device) if x.is_cuda else contextlib.nullcontext()


def forward(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running: Running | None,
    spec: Spec,
    y: Tensor,
    stats: Tensor,
) -> None:
    programs, sizes, tile, warps, group_size = _split(x, stats, spec)
    pixels, channels, splits, _ = sizes
    instances, count = stats.shape[0], pixels * group_size
    mean, var, momentum = running or (None, None, 0.0)
    numbers = (1 / count, count / max(count - 1, 1), float(spec.eps), float(momentum))
    partials = stats.new_empty((instances, channels, splits, 3))
    with _on_device_of(x):
        forward_pass.sum_splits[(programs,)](x, partials, *sizes, *tile, num_warps=warps)
        forward_pass.finish[(instances * channels // group_size,)](
            partials, stats, mean, var, *sizes, group_size, *numbers, _FINISH_BLOCK, num_warps=1
        )
        forward_pass.normalise[(programs,)](
            x, weight, bias, stats, y, float(spec.slope), *sizes, *tile, spec.activation, num_warps=warps
        )


def backward(
    dy: Tensor,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    stats: Tensor,
    spec: Spec,
    dx: Tensor,
    dweight: Tensor,
    dbias: Tensor,
) -> None:
    programs, sizes, tile, warps, group_size = _split(x, stats, spec)
    pixels, channels, splits, _ = sizes
    instances = stats.shape[0]
    groups = instances * channels // group_size
    dbiases = stats.new_empty((instances, channels, splits))
    dweights, means = torch.empty_like(dbiases), stats.new_empty((groups, 2))
    inputs, slope = (dy, x, weight, bias, stats), float(spec.slope)
    with _on_device_of(x):
        backward_pass.sum_splits[(programs,)](
            *inputs, dbiases, dweights, slope, *sizes, *tile, spec.activation, num_warps=warps
        )
        reciprocal = 1 / (pixels * group_size)
        backward_pass.finish[(groups,)](
            dbiases,
            dweights,
            weight,
            means,
            channels,
            splits,
            group_size,
            reciprocal,
            _FINISH_BLOCK,
            num_warps=1,
        )
        backward_pass.write[(programs,)](
            *inputs, means, dx, slope, group_size, *sizes, *tile, spec.activation, num_warps=warps
        )
    if weight is not None:
        torch.sum(dweights, (0, 2), out=dweight)
    if bias is not None:
        torch.sum(dbiases, (0, 2), out=dbias)
