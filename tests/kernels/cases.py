"""Norm problems, and their solution by a kernel and in fp64."""

import functools
import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F

from autotune.kernels import KERNELS, Activation, NormCall, fused
from autotune.kernels.fused.problem import problem_of
from autotune.kernels.tensors import as_nhwc
from autotune.pointwise import Step

KINDS = ("batch", "instance", "group")
DTYPES = (torch.float32, torch.bfloat16, torch.float16)
ACTIVATIONS = (
    Activation("relu"),
    Activation("relu6"),
    Activation("leaky_relu", 0.2),
    Activation("silu"),
    Activation("hardswish"),
)


def nhwc(x):
    return as_nhwc(x)


def activate(z, activation):
    if activation is None:
        return z
    slope = (activation.slope,) if activation.name == "leaky_relu" else ()
    return getattr(F, activation.name)(z, *slope)


def run(x, call, activation=None, pre=None, residual=None):
    """`activation(norm(x + pre) + residual)` by the fused kernel of the device."""
    steps = [] if residual is None else [Step("add", (residual,))]
    return fused.run(x, call, steps if activation is None else [*steps, activation.step()], pre)


def add_bias(x, bias, residual=None):
    return run(x, None, None, bias, residual)


def textbook(x, call):
    """The definition, sharing no code with any kernel, PyTorch's included."""
    shape = (-1,) + (1,) * (x.dim() - 2)
    if call.use_input_stats:
        groups = call.groups if call.kind == "group" else x.shape[1]
        grouped = x.reshape(x.shape[0], groups, -1)
        over = (0, 2) if call.kind == "batch" else (2,)
        mean = grouped.mean(over, keepdim=True)
        var = (grouped - mean).square().mean(over, keepdim=True)
        y = ((grouped - mean) / (var + call.eps).sqrt()).reshape(x.shape)
        if call.running_mean is not None:
            count = math.prod(grouped.shape[d] for d in over)
            call.running_mean.lerp_(mean.detach().mean((0, 2)), call.momentum)
            call.running_var.lerp_(var.detach().mean((0, 2)) * count / (count - 1), call.momentum)
    else:
        y = (x - call.running_mean.view(shape)) / (call.running_var.view(shape) + call.eps).sqrt()
    y = y if call.weight is None else y * call.weight.view(shape)
    return y if call.bias is None else y + call.bias.view(shape)


@dataclass(frozen=True)
class Case:
    kind: str = "batch"
    shape: tuple = (3, 6, 5, 7)
    dtype: torch.dtype = torch.float32
    activation: Activation | None = None
    groups: int = 2
    weight: bool = True
    bias: bool = True
    running: bool = True
    training: bool = True
    mean: float = 0.5
    parameters: torch.dtype = torch.float32
    device: str = "cpu"
    pre: str | None = None  # "channel" or "sample": one number for each channel, or for each of each sample.
    residual: bool = False
    sliced: bool = False  # The gradient is a slice of channels.

    def _draw(self, random, wide, shape, dtype, mean=0.0, scale=1.0):
        values = (torch.randn(shape, generator=random) * scale + mean).to(dtype)
        values = values.double() if wide else values.to(self.device)
        return nhwc(values) if values.dim() > 2 else values

    def terms(self, wide=False):
        """`pre` and the residual. `pre` is so large that an fp32 sum with the input would lose digits."""
        draw = functools.partial(self._draw, torch.Generator().manual_seed(1), wide)
        pre = draw(self.shape[self.pre == "channel" : 2], torch.float32, 3 * self.mean).requires_grad_()
        residual = draw(self.shape, self.dtype).requires_grad_()
        return pre if self.pre else None, residual if self.residual else None

    def tensors(self, wide=False):
        """The input, the output's gradient and the call. With `wide`, the same values in fp64."""
        draw = functools.partial(self._draw, torch.Generator().manual_seed(0), wide)
        x, dy = draw(self.shape, self.dtype, self.mean), draw(self.shape, self.dtype, 0.5)
        if self.sliced:
            filler = dy.new_full((self.shape[0], 16, *self.shape[2:]), math.nan)
            dy = nhwc(torch.cat([filler, dy, filler], 1))[:, 16:-16]
        weight, bias, mean, var = (
            draw(self.shape[1], self.parameters, *moments)
            for moments in ((1, 2), (0, 1), (self.mean, 0.2), (1, 0.1))
        )
        running = self.running and self.kind != "group"
        call = NormCall(
            self.kind,
            weight.requires_grad_() if self.weight else None,
            bias.requires_grad_() if self.bias else None,
            *((mean, var) if running else (None, None)),
            *(self.training, 0.3, 1e-3, self.groups),
        )
        return x.requires_grad_(), dy, call

    def solve(self, kernel):
        (x, dy, call), terms = self.tensors(), self.terms()
        assert KERNELS[kernel].takes(x, call) or not KERNELS[kernel].is_for(x.device)
        has_terms = self.pre or self.residual
        y = (
            run(x, call, self.activation, *terms)
            if has_terms
            else KERNELS[kernel].run(x, call, self.activation)
        )
        assert y.dtype == x.dtype
        return results(y, x, dy, call, *terms)

    def definition(self, x, call, pre=None, residual=None):
        z = textbook(x if pre is None else x + pre[(..., *[None] * (x.dim() - 2))], call)
        return activate(z if residual is None else z + residual, self.activation)

    def exact(self):
        (x, dy, call), terms = self.tensors(wide=True), self.terms(wide=True)
        return results(self.definition(x, call, *terms), x, dy, call, *terms)

    def check(self, kernel):
        assert_matches(self.solve(kernel), self.exact(), self.dtype)


def problem(shape, kind="batch", dtype=torch.bfloat16):
    """Of a plain norm on data that need not fit the memory."""
    x, call = torch.empty(shape, dtype=dtype, device="meta"), NormCall(kind, *[None] * 4, True, 0.1, 1e-5)
    return problem_of(x, call, (), None, dtype, False, learns=lambda tensor: True)


def check_add_bias(case):
    def solve(add, wide):
        (x, dy, call), (_, residual) = case.tensors(wide), case.terms(wide)
        y = add(x, call.bias, residual)
        assert wide or "Fused" in y.grad_fn.name()
        return results(y, x, dy, call._replace(weight=None, running_mean=None), None, residual)

    def definition(x, bias, residual):
        return (x.movedim(1, -1) + bias).movedim(-1, 1) + (0 if residual is None else residual)

    assert_matches(solve(add_bias, wide=False), solve(definition, wide=True), case.dtype)


def results(y, x, dy, call, pre=None, residual=None):
    inputs = {"dx": x, "dweight": call.weight, "dbias": call.bias, "dpre": pre, "dresidual": residual}
    inputs = {name: tensor for name, tensor in inputs.items() if tensor is not None}
    found = dict(zip(inputs, torch.autograd.grad(y, list(inputs.values()), dy), strict=True))
    if call.running_mean is not None:
        found |= {"running_mean": call.running_mean, "running_var": call.running_var}
    return {"y": y.detach(), **found}


def error(actual, exact):
    """The largest error, against the largest value or, where the values cancel, against one."""
    return ((actual.cpu().double() - exact).abs().max() / exact.abs().max().clamp(min=1)).item()


def assert_matches(actual, exact, dtype):
    """Data may be off by a few roundings in its dtype. Running statistics, by a few in their own."""
    assert actual.keys() == exact.keys()
    for name, value in actual.items():
        coarsest = max(torch.finfo(value.dtype).eps, 0 if "running" in name else torch.finfo(dtype).eps)
        assert error(value, exact[name]) <= max(2 * coarsest, 5e-6), name
