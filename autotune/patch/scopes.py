"""The patches that rewrites ask for: on a parent whose ops they change, or on a module such as a pool."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.autograd import forward_ad

from autotune.kernels.context import is_subclass, through_subclass
from autotune.patch.activations import is_sequence, run_sequence
from autotune.patch.deferred import StandIn, real
from autotune.patch.frames import Frame
from autotune.patch.norms import NormPatch
from autotune.patch.source import STOCK_METHODS
from autotune.patch.wrappers import Args, Inner, Kwargs, OwnCallsMode, Patch
from autotune.rewrites.base import Handler
from autotune.torch_utils.tensors import replace_tensors

Handlers = dict[Callable[..., Any], list[Handler]]  # For each function, in the order in which to try them.


@dataclass(eq=False)
class Scope(Patch):
    """One module's method, within which layers may return stand-ins and functions may be replaced."""

    name: str
    defers: bool = False
    handlers: Handlers = field(default_factory=dict)
    fusable: dict[str, NormPatch] = field(default_factory=dict)  # If the module is a plain sequence.

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        if torch.compiler.is_compiling():  # The compiler cannot follow a stand-in, and fuses by itself.
            return self.stock(module, inner, args, kwargs)
        state, calls = self.switch.current(), self.switch.calls
        if not state.on:
            return self.stock(module, inner, args, kwargs)
        # After a graph break this frame may run eagerly, while its children are still compiled.
        eager = torch._C._dynamo.eval_frame.get_eval_frame_callback() is None
        deferring = eager and self.name in state.deferring and forward_ad._current_level < 0
        outer = calls.frame
        frame = calls.frame = Frame(self.name, outer, deferring, self.name in state.tracking)
        try:
            if self.handlers and eager:
                with _Replacing(self.handlers, frame):
                    output = self.stock(module, inner, args, kwargs)
            elif (
                self.fusable and frame.deferring and inner is None and len(args) == 1 and is_sequence(module)
            ):
                output = run_sequence(module, self.fusable, args[0])
            else:
                output = self.stock(module, inner, args, kwargs)
        finally:
            calls.frame = outer
        if type(output) is StandIn and output.work.frame is frame:
            output = self._leaving(output)
        if frame.made and frame.finish():  # They are in a container that is returned, or were stored.
            attributes = [vars(each) for each in module.modules()]
            output, *_ = replace_tensors(
                lambda x: self._leaving(x) if type(x) is StandIn and x.work.frame is frame else x,
                (output, args, kwargs, attributes),
            )
        return output

    def _leaving(self, stand_in: StandIn) -> Tensor:
        if stand_in.work.fused:  # Its values are right, but the gradient of what was fused bypasses it.
            self.switch.unsafe_scopes |= {self.name}
            self.switch.say(
                f"The layers of {self.name or 'the network'} are no longer fused, because it keeps or "
                "returns a tensor from between them, which tuning did not see."
            )
        return real(stand_in)


class _Replacing(OwnCallsMode):
    def __init__(self, handlers: Handlers, frame: Frame) -> None:
        super().__init__()
        self._handlers, self._frame = handlers, frame

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Args = (), kwargs: Kwargs | None = None
    ) -> Any:
        kwargs = kwargs or {}
        if func in self._handlers and args and self._frame.is_innermost():
            for handler in self._handlers[func]:
                if (result := offer(handler, *args, **kwargs)) is not None:
                    return result
        return func(*args, **kwargs)


@dataclass(eq=False)
class Replacement(Patch):
    """Offers the calls of one of PyTorch's own modules to a handler."""

    forward: str  # The name of the method that the handler replaces.
    handler: Handler

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        state = self.switch.current()
        unchanged = STOCK_METHODS.get(type(module).forward) == self.forward
        if state.on and unchanged and len(args) == 1 and not kwargs:
            result = offer(lambda x: self.handler(module, x), args[0])
            if result is not None:
                return result
        return self.stock(module, inner, args, kwargs)


def offer(handler: Handler, x: Any, /, *args: Any, **kwargs: Any) -> Any:
    """What `handler` makes of a call, given the plain data of its input."""
    x = real(x)
    if type(x) is Tensor or not isinstance(x, Tensor) or not is_subclass(x):
        return handler(x, *args, **kwargs)
    return through_subclass(lambda plain: handler(plain, *args, **kwargs), x)
