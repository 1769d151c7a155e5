"""The front end: from a call to a backend, with autograd and with ordinary operators as the fallback."""

import contextlib
import functools
import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor

from autotune.kernels import context, gpu
from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.norm.nhwc.composite import activate, spread
from autotune.kernels.norm.nhwc.passes import DTYPES
from autotune.kernels.tensors import as_nhwc, empty_nhwc, pitched

Vectors = Sequence[Tensor | None]  # The weight, the bias, the mean and the variance, by channel.


@dataclass(frozen=True, eq=False)
class Method:
    """One way to normalise. Its package has the backends `cpu` and `gpu`, which fill what they are given:

    `forward(x, residual, vectors, spec, y)` and `backward(dy, pitch, x, y, vectors, spec, dx, dz, learns)`.
    `dz` takes the gradient of the activation's input, if it is given. With `learns`, `backward` returns the
    gradients of the weight and the bias in parts, as a tensor of shape (parts, 2, at least the channels).
    """

    package: str
    computes: Callable[[Tensor, NormCall], bool]
    standardise: Callable[[Tensor, Vectors, "Spec"], Tensor]  # In ordinary operators, on channels-last fp32.
    is_linear: bool = False  # The input's gradient needs no input, and the backends can add a residual.


class Spec(NamedTuple):
    """Everything about a call that is not a tensor."""

    method: Method
    backend: str
    kind: str
    eps: float
    activation: str = "none"
    slope: float = 0.0


@functools.cache
def backend(method: Method, name: str) -> Any:
    return importlib.import_module(f"{method.package}.{name}")


def kernels(suffix: str, method: Method) -> tuple[Kernel, Kernel]:
    """The method as the kernels `numba_<suffix>` and `triton_<suffix>`."""

    def kernel(compiler: str, name: str, **options: Any) -> Kernel:
        run, takes = functools.partial(_run, method, name), functools.partial(_takes, method, name)
        if method.is_linear:  # The patch hands sums only to a kernel that has this entry.
            options["try_run"] = functools.partial(_try_run, method, name)
        return Kernel(f"{compiler}_{suffix}", run, takes, layouts=("nhwc",), fuses=True, **options)

    numba_missing = functools.partial(context.missing, "numba")
    triton_missing = functools.partial(gpu.unavailable, package=method.package)
    return (
        kernel("numba", "cpu", device_types=("cpu",), unavailable=numba_missing),
        kernel("triton", "gpu", device_types=gpu.DEVICE_TYPES, unavailable=triton_missing),
    )


def _takes(method: Method, name: str, x: Tensor, call: NormCall) -> bool:
    if x.dim() not in (4, 5) or x.dtype not in DTYPES or not x.numel() or not method.computes(x, call):
        return False
    shape, device = x.shape[1:2], x.device
    return (
        (x.is_cpu if name == "cpu" else gpu.takes(x))
        and all(v is None or (v.shape == shape and v.device == device) for v in call[1:5])
        and not context.needs_stock_operators()
    )


def _try_run(method: Method, name: str, x: Tensor, call: NormCall, *rest: Any) -> Tensor | None:
    return _run(method, name, x, call, *rest) if _takes(method, name, x, call) else None


def _run(
    method: Method,
    name: str,
    x: Tensor,
    call: NormCall,
    activation: Activation | None = None,
    pre: Tensor | None = None,
    residual: Tensor | None = None,
) -> Tensor:
    """`activation(norm(x + pre) + residual)`. Ordinary operators do what the backends cannot fuse."""
    if context.is_subclass(x) or context.is_subclass(residual):
        return context.through_subclass(_run, method, name, x, call, activation, pre, residual)
    if pre is not None:
        x = x + spread(pre, x).to(x.dtype)
    spec, vectors = Spec(method, name, call.kind, call.eps, *(activation or ())), call[1:5]
    if residual is not None:
        fits = method.is_linear and residual.shape == x.shape and residual.device == x.device
        if not (fits and residual.dtype == x.dtype and spec.activation in ("none", "relu")):
            return activate(_run(method, name, x, call) + residual, spec.activation, spec.slope).to(x.dtype)
    if context.is_eager(x, residual, *vectors):
        try:
            return _Norm.apply(x, residual, *vectors, spec)
        except gpu.BuildError:
            pass
    return _composite(x, residual, vectors, spec)


def _composite(x: Tensor, residual: Tensor | None, vectors: Vectors, spec: Spec) -> Tensor:
    """The same result from ordinary operators, which can be compiled and differentiated twice."""
    z = spec.method.standardise(x.float().movedim(1, -1), vectors, spec)
    weight, bias = vectors[:2]
    z = z if weight is None else z * weight
    z = (z if bias is None else z + bias).movedim(-1, 1)
    return activate(z if residual is None else z + residual, spec.activation, spec.slope).to(x.dtype)


class _Norm(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, residual: Tensor | None, *rest: Any) -> Tensor:
        *vectors, spec = rest
        y = empty_nhwc(x.shape, x)
        summand = None if residual is None else as_nhwc(residual)
        backend(spec.method, spec.backend).forward(as_nhwc(x), summand, _contiguous(vectors), spec, y)
        # Save no more than stock does: a frozen norm keeps nothing, and a ReLU keeps only its output.
        by_output = spec.method.is_linear and spec.activation == "relu"
        needs_input = not (spec.method.is_linear and (by_output or spec.activation == "none"))
        needs_input = needs_input or any(ctx.needs_input_grad[2:4])
        ctx.save_for_backward(x if needs_input else None, y if by_output else None, *vectors)
        ctx.spec = spec
        return y

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor | None, ...]:
        x, y, *vectors = ctx.saved_tensors
        wanted = ctx.needs_input_grad[:4]
        found = None
        if not context.needs_stock_backward(dy) and context.is_eager(dy, x, y):
            with contextlib.suppress(gpu.BuildError):
                found = _backward(dy, x, y, vectors, ctx.spec, wanted)
        found = found or _composite_backward(dy, x, y, vectors, ctx.spec)
        return (
            *(gradient if needed else None for gradient, needed in zip(found, wanted, strict=True)),
            None,
            None,
            None,
        )


def _contiguous(vectors: Vectors) -> Vectors:
    return [None if vector is None else vector.contiguous() for vector in vectors]


def _backward(
    dy: Tensor, x: Tensor | None, y: Tensor | None, vectors: Vectors, spec: Spec, wanted: Sequence[bool]
) -> tuple[Tensor | None, ...]:
    dx = empty_nhwc(dy.shape, dy)
    dz = torch.empty_like(dx) if wanted[1] and y is not None else None
    x, y = (None if tensor is None else as_nhwc(tensor) for tensor in (x, y))
    run = backend(spec.method, spec.backend).backward
    parts = run(*pitched(dy), x, y, _contiguous(vectors), spec, dx, dz, wanted[2] or wanted[3])
    dweight, dbias = (None, None) if parts is None else parts[:, :, : dy.shape[1]].sum(0)
    return dx, dy if dz is None else dz, dweight, dbias


def _composite_backward(
    dy: Tensor, x: Tensor | None, y: Tensor | None, vectors: Vectors, spec: Spec
) -> tuple[Tensor | None, ...]:
    if y is not None:
        dy, spec = dy.masked_fill(y <= 0, 0), spec._replace(activation="none")
    if x is None:  # The gradient is the same at any input.
        x = torch.zeros(dy.shape, dtype=dy.dtype, device=dy.device)
    weight, bias, *statistics = vectors
    weight = x.new_ones(x.shape[1]) if weight is None else weight
    bias = x.new_zeros(x.shape[1]) if bias is None else bias
    create_graph = torch.is_grad_enabled()
    with torch.enable_grad():
        # Through aliases, so that the originals' hooks stay silent and a shared weight is counted once.
        inputs = [t.view_as(t) if t.requires_grad else t.detach().requires_grad_() for t in (x, weight, bias)]
        output = _composite(inputs[0], None, (*inputs[1:], *statistics), spec)
    dx, dweight, dbias = torch.autograd.grad(output, inputs, dy, create_graph=create_graph)
    return dx, dy, dweight, dbias
