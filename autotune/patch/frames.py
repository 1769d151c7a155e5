"""One call of a scope: the stand-ins that were made in it, and the autograd context in which it began."""

import contextlib
import weakref
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import torch

if TYPE_CHECKING:
    from autotune.patch.deferred import Norm, StandIn, Work

_autograd = torch._C._autograd
_saved_tensor_hooks = _autograd._top_saved_tensors_default_hooks
_is_differentiable = torch._C._is_fwd_grad_enabled  # False within the forward of an `autograd.Function`.


class Frame:
    """One call of a scope, and the stand-ins that were made in it."""

    __slots__ = ("deferring", "differentiable", "hooks", "made", "name", "outer", "tracking", "waiting")

    def __init__(self, name: str, outer: "Frame | None", deferring: bool, tracking: bool) -> None:
        self.name, self.outer, self.deferring, self.tracking = name, outer, deferring, tracking
        self.differentiable, self.hooks = _is_differentiable(), _saved_tensor_hooks(True)
        self.made: list[weakref.ref[StandIn]] = []
        self.waiting: dict[Norm, Work] = {}  # The norms that have yet to run.

    def is_innermost(self) -> bool:
        """False inside a checkpoint that began within this call, which will be recomputed without it."""
        if _is_differentiable() is not self.differentiable:
            return False
        hooks = _saved_tensor_hooks(True)
        return hooks == self.hooks or _is_our_own(hooks)

    def finish(self) -> "list[StandIn]":
        """Compute all that is still waiting. Gives the stand-ins that something still holds."""
        alive = [stand_in for reference in self.made if (stand_in := reference()) is not None]
        for work in [*self.waiting.values(), *(stand_in.work for stand_in in alive)]:
            work.result()
        return alive

    def has_entered_a_function(self) -> bool:
        return self.differentiable and not _is_differentiable() and not torch.is_inference_mode_enabled()

    @contextlib.contextmanager
    def outside_checkpoints(self) -> Iterator[None]:
        """Step out of the checkpoints that have begun within this call."""
        entered = []
        while (hooks := _saved_tensor_hooks(True)) not in (None, self.hooks):
            entered.append(hooks)
            _autograd._pop_saved_tensors_default_hooks()
        try:
            yield
        finally:
            for hooks in reversed(entered):
                _autograd._push_saved_tensors_default_hooks(*hooks)


def _is_our_own(hooks: Any) -> bool:
    """The accuracy check has saved-tensor hooks too, and must see the same kernels as training."""
    pack = hooks and getattr(hooks[0], "func", hooks[0])
    return (getattr(pack, "__module__", None) or "").startswith("autotune.")
