"""The backward pass from ordinary operators: slow, but differentiable in its turn."""

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.kernels.norm.nhwc.spec import Spec


def _forward(x: Tensor, weight: Tensor, bias: Tensor, spec: Spec) -> Tensor:
    samples, channels = x.shape[:2]
    groups = spec.groups or channels
    rows = x.float().movedim(1, -1)
    grouped = rows.reshape(samples if spec.groups else 1, -1, groups, channels // groups)
    grouped = grouped - grouped.detach().mean((1, 3), keepdim=True)  # Keeps the digits at a large mean.
    var, mean = torch.var_mean(grouped, (1, 3), correction=0, keepdim=True)
    z = ((grouped - mean) * torch.rsqrt(var + spec.eps)).reshape(rows.shape) * weight + bias
    if spec.activation == "leaky_relu":
        z = F.leaky_relu(z, spec.slope)
    elif spec.activation != "none":
        z = getattr(F, spec.activation)(z)
    return z.movedim(-1, 1).to(x.dtype)


def backward(
    dy: Tensor, x: Tensor, weight: Tensor | None, bias: Tensor | None, spec: Spec
) -> tuple[Tensor, ...]:
    weight = x.new_ones(x.shape[1]) if weight is None else weight
    bias = x.new_zeros(x.shape[1]) if bias is None else bias
    create_graph = torch.is_grad_enabled()
    with torch.enable_grad():
        # Through aliases, so that the originals' hooks stay silent and a shared weight is counted once.
        inputs = [t.view_as(t) if t.requires_grad else t.detach().requires_grad_() for t in (x, weight, bias)]
        y = _forward(inputs[0], inputs[1], inputs[2], spec)
    return torch.autograd.grad(y, inputs, dy, create_graph=create_graph)
