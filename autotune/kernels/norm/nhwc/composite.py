"""The fused norm from ordinary operators: slow, but differentiable any number of times."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.kernels.norm.nhwc.spec import Spec


def spread(term: Tensor, x: Tensor) -> Tensor:
    """A term of shape (C,) or (N, C), shaped so that it can be added to `x`."""
    return term.reshape(*term.shape, *[1] * (x.dim() - 2))


def activate(z: Tensor, activation: str = "none", slope: float = 0.0) -> Tensor:
    if activation == "leaky_relu":
        return F.leaky_relu(z, slope)
    return z if activation == "none" else getattr(F, activation)(z)


def _forward(x: Tensor, weight: Tensor | None, bias: Tensor | None, pre: Tensor | None, spec: Spec) -> Tensor:
    samples, channels = x.shape[:2]
    groups = spec.groups or channels
    rows = (x.float() if pre is None else x.float() + spread(pre, x)).movedim(1, -1)
    grouped = rows.reshape(samples if spec.groups else 1, -1, groups, channels // groups)
    grouped = grouped - grouped.detach().mean((1, 3), keepdim=True)  # Keeps the digits at a large mean.
    var, mean = torch.var_mean(grouped, (1, 3), correction=0, keepdim=True)
    z = ((grouped - mean) * torch.rsqrt(var + spec.eps)).reshape(rows.shape)
    z = z if weight is None else z * weight
    z = z if bias is None else z + bias
    return activate(z, spec.activation, spec.slope).movedim(-1, 1).to(x.dtype)


def backward(
    dy: Tensor, inputs: Sequence[Tensor | None], y: Tensor | None, spec: Spec
) -> list[Tensor | None]:
    """What `passes.backward` gives. `inputs` are x, weight, bias and pre."""
    dz = None
    if y is not None:
        dy = dz = torch.where(y <= 0, 0 if spec.activation == "relu" else dy * spec.slope, dy)
        spec = spec._replace(activation="none")
    create_graph = torch.is_grad_enabled()
    with torch.enable_grad():
        x, weight, bias, pre = aliases = [None if tensor is None else _alias(tensor) for tensor in inputs]
        assert x is not None
        output = _forward(x, weight, bias, pre, spec)
    present = [alias for alias in aliases if alias is not None]
    found = iter(torch.autograd.grad(output, present, dy, create_graph=create_graph))
    return [*(None if alias is None else next(found) for alias in aliases), dz]


def _alias(tensor: Tensor) -> Tensor:
    """Through an alias, the original's hooks stay silent and a shared weight is counted once."""
    return tensor.view_as(tensor) if tensor.requires_grad else tensor.detach().requires_grad_()
