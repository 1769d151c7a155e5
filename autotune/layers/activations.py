"""The activations that a norm kernel can absorb: recognising, naming and computing them."""

from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.kernels import Activation

_NAMES: dict[Callable[..., Any], str] = {
    F.relu: "relu",
    torch.relu: "relu",
    torch.relu_: "relu",
    Tensor.relu: "relu",
    Tensor.relu_: "relu",
    F.relu6: "relu6",
    F.hardtanh: "relu6",
    F.leaky_relu: "leaky_relu",
    F.silu: "silu",
    F.hardswish: "hardswish",
}
# Where each function's derivative jumps.
KINKS = {"relu": (0.0,), "relu6": (0.0, 6.0), "leaky_relu": (0.0,), "silu": (), "hardswish": (-3.0, 3.0)}
_METADATA = frozenset({"shape", "size", "dim", "ndim", "numel", "__len__", "dtype", "device", "layout"}) | {
    f"is_{what}" for what in ("cpu", "cuda", "meta", "nested", "sparse", "quantized", "floating_point")
}


def op_name(func: Callable[..., Any]) -> str:
    """The plain name of a function or property that `__torch_function__` reports."""
    name = getattr(func, "__name__", "")
    return getattr(getattr(func, "__self__", None), "__name__", name) if name == "__get__" else name


def reads_only_metadata(func: Callable[..., Any]) -> bool:
    return op_name(func) in _METADATA


def recognise(func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Activation | None:
    name = _NAMES.get(func)
    if name is None or len(args) != 1:
        return None
    if func is F.hardtanh and (kwargs.get("min_val"), kwargs.get("max_val")) != (0, 6):
        return None
    return Activation(name, float(kwargs.get("negative_slope", 0.01)) if name == "leaky_relu" else 0.0)


def is_in_place(func: Callable[..., Any], kwargs: dict[str, Any]) -> bool:
    return bool(kwargs.get("inplace")) or op_name(func).endswith("_")


def compute(activation: Activation | None, x: Tensor) -> Tensor:
    if activation is None:
        return x
    if activation.name == "leaky_relu":
        return F.leaky_relu(x, activation.slope)
    return {"relu": F.relu, "relu6": F.relu6, "silu": F.silu, "hardswish": F.hardswish}[activation.name](x)


def to_text(activation: Activation) -> str:
    return f"leaky_relu {activation.slope}" if activation.name == "leaky_relu" else activation.name


def from_text(text: str) -> Activation | None:
    name, _, slope = text.partition(" ")
    try:
        return Activation(name, float(slope or 0)) if name in KINKS else None
    except ValueError:
        return None
