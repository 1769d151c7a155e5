"""Hear of every module call for a few steps, without putting anything on the model.

A hook would travel with each copy and pickle of the model, and it runs too late to start a recording of the
call that it belongs to. So `nn.Module.__call__` is replaced for as long as anyone listens, as torch.fx does.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import nn

Listener = Callable[[nn.Module, tuple[Any, ...]], None]


@contextlib.contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Within this block, `listener(module, args)` runs ahead of each eager module call of this thread."""
    original, thread = nn.Module.__call__, threading.get_ident()
    is_open = True

    def call(module: nn.Module, /, *args: Any, **kwargs: Any) -> Any:
        if not torch.compiler.is_compiling() and is_open and threading.get_ident() == thread:
            listener(module, args)
        return original(module, *args, **kwargs)

    _originals[call] = original
    nn.Module.__call__ = call  # type: ignore[method-assign]
    try:
        yield
    finally:
        is_open = False
        _closed.add(call)
        # Blocks may end in any order. One that lies under another's replacement goes when that one does.
        while (outermost := nn.Module.__call__) in _closed:
            _closed.remove(outermost)
            nn.Module.__call__ = _originals.pop(outermost)  # type: ignore[method-assign]


def is_training_call(module: nn.Module) -> bool:
    """False in validation, which runs in eval mode and without gradients."""
    return module.training or torch.is_grad_enabled()


_originals: dict[Callable[..., Any], Callable[..., Any]] = {}
_closed: set[Callable[..., Any]] = set()
