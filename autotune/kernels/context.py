"""Whether a kernel of this package may run where it is called."""

import importlib
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from autotune.errors import cause

_PLAIN = (Tensor, torch.nn.Parameter, type(None))


def is_eager(*tensors: Tensor | None) -> bool:
    """Whether the tensors' memory may be used directly: no compiler, mode or subclass has to see the call."""
    if torch.compiler.is_compiling() or torch._C._len_torch_dispatch_stack():
        return False
    return all(type(tensor) in _PLAIN for tensor in tensors)


def is_subclass(x: Tensor) -> bool:
    """Whether `x` wants to see each function that it is given to, as MONAI's `MetaTensor` does."""
    return type(x) not in _PLAIN and torch._C._is_torch_function_enabled() and _has_torch_function(x)


def _has_torch_function(x: Tensor) -> bool:
    return type(x).__torch_function__ is not torch._C._disabled_torch_function_impl


def through_subclass(function: Callable[..., Any], x: Tensor, *args: Any) -> Any:
    """`function(x, *args)` on the plain data of `x`. The subclass gives the result its type and metadata."""

    def on_plain(x: Tensor) -> Any:
        with torch._C.DisableTorchFunctionSubclass():
            return function(x.as_subclass(Tensor), *args)

    return type(x).__torch_function__(on_plain, (type(x),), (x,), {})


def is_transformed() -> bool:
    """Whether an export or a `torch.func` transform is running.

    An exported graph must hold stock's operators only, and `vmap` cannot even change a memory format.
    """
    return (
        torch.compiler._is_exporting_flag  # In torch 2.11, `is_exporting()` also holds under `torch.compile`.
        or torch.jit.is_tracing()
        or torch._C._are_functorch_transforms_active()
    )


def needs_stock_operators() -> bool:
    """The kernels have no forward-mode rule either."""
    return is_transformed() or forward_ad._current_level >= 0


def needs_stock_backward(dy: Tensor) -> bool:
    """Whether the backward pass is itself differentiated, or gets a batch of gradients.

    Such a batch, from `is_grads_batched` or a vectorised Jacobian, has no storage.
    """
    return torch.is_grad_enabled() or (is_eager(dy) and not torch._C._has_storage(dy))


def missing(module: str, device: torch.device) -> str | None:
    try:
        importlib.import_module(module)
    except (ImportError, OSError) as error:
        return f"{module} cannot be imported ({cause(error)})"
    return None
