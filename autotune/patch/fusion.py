"""Hand a fused norm's result to the activation that follows, and to nobody else.

The trace shows that the activation is the only reader of the norm's output, but untraced code might read it
too. So the norm returns a stand-in. The expected activation receives the finished result from it. Any other
use gets the plain norm, computed on demand.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from autotune.errors import AutotuneError
from autotune.kernels import Activation, NormCall
from autotune.layers import activations
from autotune.layers.ops import run_norm
from autotune.torch_utils.modules import has_hooks
from autotune.torch_utils.tensors import map_tensors


def can_fuse(module: nn.Module) -> bool:
    """The compiler cannot follow a stand-in, and hooks must never see one."""
    hooks = nn.modules.module
    watched = hooks._global_forward_hooks or hooks._global_backward_hooks or hooks._global_backward_pre_hooks
    return not (torch.compiler.is_compiling() or watched or has_hooks(module))


def run_fused(kernel: str, x: Tensor, call: NormCall, activation: Activation) -> Tensor:
    activated = run_norm(kernel, x, call, activation)
    stand_in = Tensor._make_wrapper_subclass(NormOutput, x.shape, dtype=x.dtype, device=x.device)
    stand_in.state = _State(kernel, x, call, activation, activated, torch.is_grad_enabled())
    return stand_in


class _State:
    def __init__(
        self, kernel: str, x: Tensor, call: NormCall, activation: Activation, activated: Tensor, grad: bool
    ) -> None:
        self.kernel, self.x, self.call, self.grad = kernel, x, call, grad
        self.activation = activation
        self.activated: Tensor | None = activated
        self.value: Tensor | None = None

    def resolve(self) -> Tensor:
        if self.grad and not torch._C._is_fwd_grad_enabled() and not torch.is_inference_mode_enabled():
            raise _unreachable("a custom autograd.Function")  # Its gradient would be lost.
        if self.value is None:
            call = self.call
            if call.use_input_stats:  # The fused call has updated the running statistics.
                call = call._replace(running_mean=None, running_var=None)
            with torch.set_grad_enabled(self.grad):
                self.value = run_norm(self.kernel, self.x, call)
            self.activated = None
        return self.value


class NormOutput(Tensor):
    """The stand-in. It has a shape and a dtype, but no data."""

    state: _State

    @classmethod
    def __torch_function__(
        cls,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if args and isinstance(args[0], NormOutput):
            state = args[0].state
            ready = state.activated is not None and state.grad == torch.is_grad_enabled()
            if ready and activations.recognise(func, args, kwargs) == state.activation:
                result, state.activated = state.activated, None
                if activations.is_in_place(func, kwargs):
                    state.value = result
                return result
            if activations.reads_only_metadata(func):
                return func(state.x, *args[1:], **kwargs)
        args, kwargs = map_tensors(_resolved, (args, kwargs))
        return func(*args, **kwargs)

    @classmethod
    def __torch_dispatch__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # type: ignore[override]
        raise _unreachable(f"compiled code ({func})")


def _resolved(tensor: Tensor) -> Tensor:
    return tensor.state.resolve() if isinstance(tensor, NormOutput) else tensor


def _unreachable(reader: str) -> AutotuneError:
    return AutotuneError(
        f"The output of a fused norm went to {reader}, on a path that tuning did not see. "
        "Remove `fuse: true` from that site in the recipe, or tune with pin={'*': {'fuse': False}}."
    )
