"""The forward and the backward pass on plain tensors: allocate the results and call a backend."""

import functools
import importlib
from typing import cast

import torch
from torch import Tensor

from autotune.kernels.norm.nhwc.spec import ACTIVATIONS, STATISTICS, Backend, Running, Spec
from autotune.kernels.tensors import memory_format


@functools.cache
def backend(kernel: str) -> Backend:
    package = "cpu" if kernel == "numba" else "gpu"
    return cast(Backend, importlib.import_module(f"autotune.kernels.norm.nhwc.{package}.launch"))


def statistics_shape(x: Tensor, groups: int) -> tuple[int, int, int]:
    return x.shape[0] if groups else 1, STATISTICS, x.shape[1]


def forward_outputs(x: Tensor, groups: int) -> tuple[Tensor, Tensor]:
    """Room for the output and the statistics."""
    stats = x.new_empty(statistics_shape(x, groups), dtype=torch.float32)
    return torch.empty_like(x, memory_format=memory_format(x)), stats


def backward_outputs(x: Tensor, stats: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Room for the gradients of the input, the weight and the bias."""
    dweight = stats.new_empty(x.shape[1])
    return torch.empty_like(x, memory_format=memory_format(x)), dweight, torch.empty_like(dweight)


def _readable(parameter: Tensor | None) -> Tensor | None:
    if parameter is None or (parameter.dtype == torch.float32 and parameter.is_contiguous()):
        return parameter
    return parameter.float().contiguous()


def forward(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, running: Running | None, spec: Spec
) -> tuple[Tensor, Tensor]:
    if spec.activation not in ACTIVATIONS:
        raise ValueError(f"the activation must be one of {', '.join(ACTIVATIONS)}; got {spec.activation!r}")
    x = x.contiguous(memory_format=memory_format(x))
    y, stats = forward_outputs(x, spec.groups)
    backend(spec.kernel).forward(x, _readable(weight), _readable(bias), running, spec, y, stats)
    return y, stats


def backward(
    dy: Tensor, x: Tensor, weight: Tensor | None, bias: Tensor | None, stats: Tensor, spec: Spec
) -> tuple[Tensor, Tensor, Tensor]:
    nhwc = memory_format(x)
    x = x.contiguous(memory_format=nhwc)
    dx, dweight, dbias = backward_outputs(x, stats)
    # Autograd's symbolic zero has no memory to read.
    if dy.dtype != x.dtype or dy._is_zerotensor() or not dy.is_contiguous(memory_format=nhwc):
        dy = dx.copy_(dy)  # The backends can work in place, so another layout needs no temporary.
    weight, bias = _readable(weight), _readable(bias)
    backend(spec.kernel).backward(dy, x, weight, bias, stats.contiguous(), spec, dx, dweight, dbias)
    return dx, dweight, dbias
