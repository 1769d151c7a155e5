"""A 1x1 convolution as a matrix product: in NHWC, the input already is a matrix of pixels by channels.

Every product writes into a tensor of its own. So the output is no view, which would make an in-place
activation copy its gradient, and autocast leaves a backward pass alone.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from autotune.kernels.context import is_eager
from autotune.kernels.conv.base import ConvKernel, Geometry, Gradients, stock_forward
from autotune.kernels.tensors import empty_nhwc


def _takes(weight: Sequence[int], geometry: Geometry) -> bool:
    return geometry.groups == 1 and max(weight[2:]) == 1 and not any(geometry.padding)


def _rows(tensor: Tensor) -> Tensor:
    return tensor.movedim(1, -1).reshape(-1, tensor.shape[1])


def _sampled(x: Tensor, geometry: Geometry) -> Tensor:
    if max(geometry.stride) == 1:
        return x
    return x[tuple(slice(None, None, step) for step in (1, 1, *geometry.stride))]


def _forward(x: Tensor, weight: Tensor, bias: Tensor | None, geometry: Geometry) -> Tensor:
    if not is_eager(x, weight, bias):  # Selective checkpointing may skip an op, and so never write its `out`.
        return stock_forward(x, weight, bias, geometry)
    x, matrix = _sampled(x, geometry), weight.flatten(1).t()
    y = empty_nhwc((x.shape[0], weight.shape[0], *x.shape[2:]), x)
    if bias is None:
        torch.mm(_rows(x), matrix, out=_rows(y))
    else:
        torch.addmm(bias, _rows(x), matrix, out=_rows(y))
    return y


def _backward(dy: Tensor, x: Tensor, weight: Tensor, geometry: Geometry, wanted: Sequence[bool]) -> Gradients:
    rows, sampled = _rows(dy), _sampled(x, geometry)
    dx = dweight = None
    if wanted[0]:
        dx = dense = empty_nhwc(sampled.shape, x)
        torch.mm(rows, weight.flatten(1), out=_rows(dense))
        if sampled is not x:
            dx = empty_nhwc(x.shape, x).zero_()
            _sampled(dx, geometry).copy_(dense)
    if wanted[1]:
        dweight = torch.empty_like(weight)
        torch.mm(rows.t(), _rows(sampled), out=dweight.flatten(1))
    return dx, dweight, rows.sum(0, dtype=dy.dtype) if wanted[2] else None


KERNEL = ConvKernel("matmul", _forward, _backward, _takes)
