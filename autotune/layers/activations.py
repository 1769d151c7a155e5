"""The activations that a norm kernel can absorb: recognising, naming and computing them."""

from collections.abc import Callable
from typing import Any

from torch import Tensor

from autotune import pointwise
from autotune.kernels import Activation

KINKS = {name: row.kinks for name, row in pointwise.OPS.items() if not (row.is_affine or row.by_channel)}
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
    step = pointwise.match(func, args, kwargs)
    return Activation(step.op, *map(float, step.operands)) if step and step.is_activation() else None


def compute(activation: Activation | None, x: Tensor) -> Tensor:
    return x if activation is None else activation.step().reference(x)


def to_text(activation: Activation) -> str:
    return " ".join(map(str, (activation.name, *activation.step().operands)))


def from_text(text: str) -> Activation | None:
    name, _, slope = text.partition(" ")
    try:
        return Activation(name, float(slope or 0)) if name in KINKS else None
    except ValueError:
        return None
