"""Find the ops of layers among the functions that a forward pass calls."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from autotune.layers.base import Kind
from autotune.layers.registry import KINDS, kind_of
from autotune.torch_utils.modules import wrapped

OnCall = Callable[[str, Kind, Tensor, Any, Tensor], None]  # The layer, its kind, input, call and output.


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


@contextlib.contextmanager
def watching(layers: Mapping[str, nn.Module], on_call: OnCall) -> Iterator[None]:
    """Within this block, `on_call` follows each op that one of `layers` runs as its own."""
    watcher = _Watcher(on_call)
    with contextlib.ExitStack() as stack:
        stack.enter_context(as_ops(layers.values()))
        for name, module in layers.items():
            stack.enter_context(wrapped(module, "forward", partial(watcher.around, name, kind_of(module))))
        with watcher:
            yield


class _Watcher(TorchFunctionMode):
    def __init__(self, on_call: OnCall) -> None:
        super().__init__()
        self._on_call = on_call
        self._layer: tuple[str, Kind | None] = ("", None)

    def around(
        self, name: str, kind: Kind | None, original: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Any:
        outer, self._layer = self._layer, (name, kind)
        try:
            return original(*args, **kwargs)
        finally:
            self._layer = outer

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        result = func(*args, **kwargs)
        name, kind = self._layer
        if kind and (bound := bind(func, args, kwargs)) and bound[0] is kind:
            self._on_call(name, *bound, result)
        return result
