"""The forward and the backward pass on plain tensors: allocate the results and call a backend."""

import functools
import importlib
from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor

from autotune.errors import cause, warn
from autotune.kernels.base import Activation, NormCall
from autotune.kernels.calls import well_formed
from autotune.kernels.gpu import BuildError
from autotune.kernels.norm.nhwc.spec import ACTIVATIONS, STATISTICS, Backend, NormPasses, Problem, Spec
from autotune.kernels.tensors import MAX_PITCH, memory_format, pitch_in_place

MAX_PROBLEMS = 4096  # Bounds the caches where the input's shape changes at every step.
NOT_RUNNING = (None, None, None)
DTYPES = (torch.float32, torch.bfloat16, torch.float16)


@functools.cache
def backend(kernel: str) -> Backend:
    package = "cpu" if kernel == "numba" else "gpu"
    try:
        return cast(Backend, importlib.import_module(f"autotune.kernels.norm.nhwc.{package}.launch"))
    except (ImportError, OSError) as error:  # The model may have moved here after its recipe was applied.
        warn(
            reason := f"The {kernel} kernel cannot be imported ({cause(error)}), so stock runs in its place."
        )
        raise BuildError(reason) from error


def problem_of(
    spec: Spec,
    x: Tensor,
    pre: Tensor | None,
    has_residual: bool,
    others: Sequence[Tensor | None],
    momentum: float = 0.0,
) -> Problem:
    """`others` are the optional tensors besides `pre`."""
    if spec.activation not in ACTIVATIONS:
        raise ValueError(f"the activation must be one of {', '.join(ACTIVATIONS)}; got {spec.activation!r}")
    dtypes = tuple(None if tensor is None else tensor.dtype for tensor in (x, pre, *others))
    per_sample, reads_output = pre is not None and pre.dim() == 2, has_residual and spec.activation != "none"
    return Problem(spec, x.shape, x.device, dtypes, momentum, per_sample, reads_output)


@functools.lru_cache(maxsize=MAX_PROBLEMS)
def passes_for(problem: Problem) -> NormPasses:
    return backend(problem.spec.kernel).Norm(problem)


def statistics_shape(x: Tensor, groups: int) -> tuple[int, int, int]:
    return x.shape[0] if groups else 1, STATISTICS, x.shape[1]


def forward_outputs(x: Tensor, groups: int) -> tuple[Tensor, Tensor]:
    """Room for the output and the statistics."""
    stats = torch.empty(*statistics_shape(x, groups), dtype=torch.float32, device=x.device)
    return torch.empty_like(x, memory_format=memory_format(x)), stats


def backward_outputs(
    dx: Tensor, weight: Tensor | None, bias: Tensor | None, pre: Tensor | None, y: Tensor | None
) -> list[Tensor | None]:
    """`dx`, and room for the other gradients."""
    return [
        dx,
        None if weight is None else torch.empty_like(weight),
        None if bias is None else torch.empty_like(bias),
        None if pre is None else pre.new_empty(pre.shape),
        None if y is None else torch.empty_like(dx),
    ]


def backward(
    passes: NormPasses,
    dy: Tensor,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    pre: Tensor | None,
    y: Tensor | None,
    stats: Tensor,
) -> list[Tensor | None]:
    """The gradients of x, weight, bias and pre, and that of the residual if `y` is given."""
    # A hook on saved tensors may have given them back in other strides.
    nhwc = memory_format(x)
    x, y = x.contiguous(memory_format=nhwc), None if y is None else y.contiguous(memory_format=nhwc)
    weight, bias = readable(weight), readable(bias)
    dx = torch.empty_like(x, memory_format=nhwc)
    gradients = backward_outputs(dx, weight, bias, pre, y)
    if passes.problem.traced:
        dy, pitch = dy.to(x.dtype).contiguous(memory_format=nhwc), x.shape[1]
    elif dy.dtype is not x.dtype or not (pitch := pitch_in_place(dy)):
        dy, pitch = dx.copy_(dy), x.shape[1]  # The backends can work in place, so this needs no temporary.
    passes.backward(dy, pitch, x, weight, bias, y, stats.contiguous(), gradients)
    return gradients


def readable(parameter: Tensor | None) -> Tensor | None:
    """The parameter as the backends read it."""
    if parameter is None or (parameter.dtype is torch.float32 and parameter.is_contiguous()):
        return parameter
    return parameter.float().contiguous()


def folds(x: Tensor, pre: Tensor | None, groups: int) -> bool:
    """Whether the backends can add `pre`. It must be constant over all that a channel's mean is taken of."""
    if pre is None:
        return True
    fits = pre.shape == x.shape[1:2] or (groups > 0 and pre.shape == x.shape[:2])
    return fits and pre.dtype in DTYPES and pre.device == x.device


def joins(x: Tensor, residual: Tensor | None, activation: str = "none", slope: float = 0.0) -> bool:
    """Whether the backends can add `residual`. The activation's slope must follow from its output's sign."""
    if residual is None:
        return True
    fits = residual.shape == x.shape and residual.dtype == x.dtype and residual.device == x.device
    return fits and activation in ("none", "relu", "leaky_relu") and slope >= 0


def computes(x: Tensor, call: NormCall) -> bool:
    """Whether the backends compute this norm, on whichever device they run."""
    return (
        (call.kind == "group" or (call.kind in ("batch", "instance") and call.use_input_stats))
        and takes_data(x)
        and well_formed(x, call)
    )


def takes_data(x: Tensor) -> bool:
    return x.dim() in (4, 5) and x.dtype in DTYPES and x.numel() > 0 and x.shape[1] <= MAX_PITCH


def spec_of(kernel: str, x: Tensor, call: NormCall, activation: Activation | None) -> Spec:
    groups = {"batch": 0, "instance": x.shape[1], "group": call.groups}[call.kind]
    return Spec(kernel, groups, call.eps, *(activation or ()))
