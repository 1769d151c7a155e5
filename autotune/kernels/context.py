"""Whether a kernel of this package may run where it is called."""

import importlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.errors import cause
from autotune.torch_utils import private

PLAIN = frozenset({Tensor, torch.nn.Parameter, type(None)})


def is_eager(*tensors: Tensor | None) -> bool:
    """Whether the tensors' memory may be used directly: no compiler, mode or subclass has to see the call."""
    if torch.compiler.is_compiling():
        return False
    if (modes := private.dispatch_modes()) and not _only_observed(modes):
        return False
    return PLAIN.issuperset(map(type, tensors))


def _only_observed(modes: int) -> bool:
    """A mode that only watches the clock must meet the same code as a real step runs."""
    return all(getattr(private.dispatch_mode_at(i), "observes_only", False) for i in range(modes))


def is_subclass(x: Any) -> bool:
    """Whether `x` is an ordinary tensor under a subclass that adds metadata, such as MONAI's `MetaTensor`."""
    if type(x) in PLAIN or not isinstance(x, Tensor) or torch.compiler.is_compiling():
        return False
    return type(x).__torch_dispatch__ is Tensor.__torch_dispatch__


def plain(x: Any) -> Any:
    """`x` without such a subclass. Gradients flow through to it."""
    if not is_subclass(x):
        return x
    with private.without_subclasses():
        return x.as_subclass(Tensor)


def through_subclass(function: Callable[..., Any], *args: Any) -> Any:
    """`function` on the plain data of `args`. Their subclass gives the result its type and metadata."""

    def on_plain(*tensors: Tensor) -> Any:
        return function(*map(plain, args))

    tensors = [each for each in args if is_subclass(each) and torch.overrides.has_torch_function((each,))]
    if not tensors:
        return on_plain()
    return type(tensors[0]).__torch_function__(on_plain, (type(tensors[0]),), tuple(tensors), {})


def is_transformed() -> bool:
    """Whether an export or a `torch.func` transform is running.

    An exported graph must hold stock's operators only, and `vmap` cannot even change a memory format.
    """
    return private.is_exporting() or torch.jit.is_tracing() or private.is_under_torch_func()


def needs_stock_operators() -> bool:
    """The kernels have no forward-mode rule either."""
    return is_transformed() or private.is_in_forward_mode()


def needs_stock_backward(dy: Tensor) -> bool:
    """Whether the backward pass is itself differentiated, or gets a batch of gradients.

    Such a batch, from `is_grads_batched` or a vectorised Jacobian, has no storage.
    """
    return torch.is_grad_enabled() or (type(dy) is Tensor and not private.has_storage(dy))


def missing(module: str, device: torch.device) -> str | None:
    try:
        importlib.import_module(module)
    except (ImportError, OSError) as error:
        return f"{module} cannot be imported ({cause(error)})"
    return None
