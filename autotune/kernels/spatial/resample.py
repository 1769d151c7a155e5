"""A `Resampling` as a function that can be differentiated any number of times."""

import functools
import importlib
import itertools
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import gpu
from autotune.kernels.context import is_eager, missing, needs_stock_operators
from autotune.kernels.spatial.resampling import Declined, Mode, Resampling
from autotune.kernels.tensors import ALIGNMENT, DTYPES, empty_nhwc, memory_format
from autotune.torch_utils import private

CACHED_LAUNCHES = 2048

_PACKAGE = __name__.rpartition(".")[0]

# Takes the input, the output, and the winners or None.
Launcher = Callable[[Tensor, Tensor, Tensor | None], None]


def unavailable(device: torch.device) -> str | None:
    """Why the kernels cannot run on `device` at all."""
    if gpu.takes(device):
        return gpu.unavailable(device, _PACKAGE)
    return missing("numba", device) if device.type == "cpu" else f"there is no kernel for {device.type}"


def _takes(x: Tensor) -> bool:
    """Whether `x` is a plain tensor in NHWC, and nothing has to see stock's operators."""
    if not is_eager(x) or needs_stock_operators():
        return False
    if x.dtype not in DTYPES or x.layout is not torch.strided or x.is_nested:
        return False
    strides = x.stride()
    return 4 <= len(strides) <= 5 and strides[1] == 1 and strides[2] > 1 and x.numel() > 0


def run(describe: Callable[..., Resampling | None], x: Tensor, /, *args: Any, **kwargs: Any) -> Tensor | None:
    """The op that `describe(x.shape, *args, **kwargs)` gives, or None if no kernel takes the call."""
    if not _takes(x) or (resampling := describe(x.shape, *args, **kwargs)) is None:
        return None
    try:
        return _apply(x, resampling, None)
    except (Declined, gpu.BuildError):
        return None


class _Resample(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, resampling: Resampling, winners: Tensor | None) -> Tensor:
        if resampling.mode is Mode.MAX:
            winners = empty_nhwc(resampling.output_shape, x, torch.uint8)
        ctx.resampling = resampling
        if winners is not None:
            ctx.save_for_backward(winners)
        return _compute(x, resampling, winners)

    @staticmethod
    def backward(ctx: Any, dy: Tensor) -> tuple[Tensor, None, None]:
        transposed, winners = ctx.resampling.transposed, None
        if transposed.mode is not Mode.SUM:  # A hook on saved tensors may have changed their strides.
            winners = ctx.saved_tensors[0].contiguous(memory_format=memory_format(dy))
        # A batch of gradients, as `is_grads_batched` makes, has no storage.
        if is_eager(dy) and private.has_storage(dy) and not needs_stock_operators():
            try:
                compute = _apply if torch.is_grad_enabled() else _compute
                return compute(dy, transposed, winners), None, None
            except (Declined, gpu.BuildError):
                pass
        return with_stock_operators(dy, transposed, winners), None, None


# `Function.apply` spends several microseconds on `torch.func`, whose transforms never get here.
_apply = super(torch.autograd.Function, _Resample).apply


def _compute(x: Tensor, resampling: Resampling, winners: Tensor | None) -> Tensor:
    strides, address = x.stride(), x.data_ptr()
    if strides[1] != 1 or not address or address % ALIGNMENT:  # Autograd's symbolic zero has no address.
        x = empty_nhwc(resampling.shape, x).copy_(x)
        strides = x.stride()
    launch = _launcher(backend(x), resampling, strides, x.dtype, x.device)
    y = empty_nhwc(resampling.output_shape, x)
    launch(x, y, winners)
    return y


def backend(x: Tensor) -> str:
    """The module that holds the kernel for `x`."""
    return "gpu" if gpu.takes(x.device) else "cpu"


@functools.lru_cache(CACHED_LAUNCHES)
def _launcher(
    name: str, resampling: Resampling, strides: tuple[int, ...], dtype: torch.dtype, device: torch.device
) -> Launcher:
    try:
        module = importlib.import_module(f"{_PACKAGE}.{name}")
    except (ImportError, OSError) as error:
        raise Declined from error
    return module.launcher(resampling, strides, dtype, device)


def with_stock_operators(x: Tensor, resampling: Resampling, winners: Tensor | None) -> Tensor:
    """A backward pass made of ordinary ops, for a gradient that the kernels cannot take. It is slow."""
    axes = resampling.axes[2 - x.dim() :]
    wide = x.float()
    total = zero = torch.zeros((), dtype=torch.float32, device=x.device)
    for chosen in itertools.product(*(range(axis.width) for axis in axes)):
        values, won, used, weight, place = wide, winners, zero == 0, zero + 1, zero
        for dim, (axis, tap) in enumerate(zip(axes, chosen, strict=True), 2):
            along = (-1, *[1] * (x.dim() - dim - 1))
            index = torch.tensor(axis.index[:, tap], dtype=torch.int64, device=x.device)
            share = torch.tensor(axis.weight[:, tap], device=x.device).view(along)
            values = values.index_select(dim, index.clamp(min=0))
            if won is not None and resampling.mode is Mode.SCATTER:
                won = won.index_select(dim, index.clamp(min=0))
            used = (index >= 0).view(along) & used
            weight, place = share * weight, share + place * resampling.window[dim - x.dim()]
        if won is None:
            total = total + torch.where(used, values * weight, 0)
        else:
            total = total + torch.where((won == place) & used, values, 0)
    return total.to(x.dtype)
