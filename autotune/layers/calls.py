"""Find the ops of layers among the functions that a forward pass calls."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from torch import nn

from autotune.layers.base import Kind
from autotune.layers.registry import KINDS, kind_of
from autotune.torch_utils.modules import wrapped


def bind(
    func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Kind, Any, Any] | None:
    """The kind, the input and the call, if `func` is the op of a kind of layer."""
    for kind in KINDS.values():
        if kind.is_op(func):
            return kind, *kind.arguments(func, args, kwargs)
    return None


@contextlib.contextmanager
def as_ops(modules: Iterable[nn.Module]) -> Iterator[None]:
    """Within this block, a `TorchFunctionMode` sees the work of every layer among `modules` as one op."""
    with contextlib.ExitStack() as stack:
        for module in modules:
            if (kind := kind_of(module)) and (forward := kind.forward_as_op(module)):
                stack.enter_context(wrapped(module, "forward", forward))
        yield
