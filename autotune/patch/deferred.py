"""Let a layer wait for the ops that follow it, so that one kernel computes them all.

Such a layer returns a stand-in: a tensor that holds no data. A sum or an activation
that meets a stand-in joins its work. Any other reader makes it compute, so code that the trace never saw
still gets stock's values. `scopes.py` confines stand-ins to one call of the layer's parent.
"""

import weakref
from collections.abc import Callable
from typing import Any, Protocol, cast

import torch
from torch import Tensor

from autotune.errors import AutotuneError
from autotune.kernels import Activation, NormCall, add_bias
from autotune.layers import activations
from autotune.patch.frames import Frame
from autotune.rewrites.joins import Join, join_of
from autotune.torch_utils.tensors import map_tensors

_NO_DATA = torch.empty(0, device="cpu")


class Norm(Protocol):
    def run_kernel(
        self,
        x: Tensor,
        call: NormCall,
        activation: Activation | None,
        pre: Tensor | None,
        residual: Tensor | None,
    ) -> Tensor: ...


class Work:
    """`norm(x + pre) + residual`, of which any part but `x` may be absent."""

    __slots__ = ("call", "frame", "fused", "grad", "norm", "pre", "residual", "sums", "value", "version", "x")

    def __init__(
        self,
        frame: Frame,
        sums: bool,
        x: Tensor,
        pre: Tensor | None,
        norm: Norm | None = None,
        call: list[NormCall] | None = None,
        residual: Tensor | None = None,
    ) -> None:
        self.frame, self.sums = frame, sums
        self.x, self.pre, self.norm, self.residual = x, pre, norm, residual
        self.call = call  # All work on one call of a norm shares this list, which grows with each run.
        self.grad = torch.is_grad_enabled()
        self.version = self._version()
        self.value: Tensor | None = None
        self.fused = False  # Whether it has been computed as a part of later work.

    def _version(self) -> int:
        try:
            return self.x._version if self.residual is None else self.x._version + self.residual._version
        except RuntimeError:  # Tensors of inference mode have none.
            return 0

    def stand_in(self) -> Tensor:
        frame = self.frame
        if self.norm is not None:
            frame.waiting[self.norm] = self
        # A subclass may pass a stand-in on to PyTorch's C++ code, as a custom `autograd.Function` does.
        if self.grad and (frame.tracking or type(self.x) is not Tensor):
            weights = self.call[0][1:3] if self.call else (None, None)
            made = _Tracked.apply(self, self.x, self.pre, self.residual, *weights)
            made.tracked = self
        else:
            made = Tensor._make_subclass(StandIn, _NO_DATA)
        made.work = self
        frame.made.append(weakref.ref(made))
        return made

    def compute(self, activation: Activation | None = None) -> Tensor:
        if self._version() != self.version:
            raise _unseen("was computed after its input had been overwritten")
        calls = self.call
        if self.norm is None or calls is None:
            if self.pre is not None and self.pre.dim() == 1:
                return add_bias(self.x, self.pre, self.residual)
            return add(add(self.x, self.pre), self.residual)
        self.frame.waiting.pop(self.norm, None)
        calls.append(calls[0] if len(calls) == 1 else _without_updates(calls[0]))
        return self.norm.run_kernel(self.x, calls[-1], activation, self.pre, self.residual)

    def result(self) -> Tensor:
        if self.value is None and self.is_open():
            self.value = self.compute()
        elif self.value is None:
            with (
                self.frame.outside_checkpoints(),
                torch.inference_mode(self.x.is_inference()),
                torch.set_grad_enabled(self.grad),
            ):
                self.value = self.compute()
        return self.value

    def is_open(self) -> bool:
        """Whether an op that is called now can join."""
        return self.value is None and torch.is_grad_enabled() is self.grad and self.frame.is_innermost()

    def is_bias(self) -> bool:
        return self.norm is None and self.residual is None and self.is_open()

    def plus(self, other: Any) -> "Work | None":
        """The work that also adds `other`, if a kernel can do that."""
        if not self.sums or self.residual is not None or not isinstance(other, Tensor) or not self.is_open():
            return None
        x, pre = self.x, self.pre
        term = other.work.x if type(other) is StandIn else other
        if type(term) is not type(x) or term.dtype is not x.dtype or term.device != x.device:
            return None
        if term.shape != x.shape:
            if self.norm is not None or term.shape[1:] != (x.shape[1], *[1] * (x.dim() - 2)):
                return None
            if len(term) not in (1, len(x)):
                return None
            embedding = real(other).flatten(1).expand(len(x), -1)
            return Work(self.frame, True, x, embedding if pre is None else pre + embedding)
        if self.norm is None and type(other) is StandIn and other.work.is_bias():
            other.work.fused, bias = True, other.work.pre
            return Work(self.frame, True, x, bias if pre is None else add(pre, bias), residual=term)
        return Work(self.frame, True, x, pre, self.norm, self.call, real(other))


def add(x: Tensor, term: Tensor | None) -> Tensor:
    """`x + term` in the dtype of `x`. A term of lower rank has a value for each channel."""
    if term is None:
        return x
    if x.dim() > 2 and term.dim() < 3:
        term = term.to(x.dtype).reshape(*term.shape, *[1] * (x.dim() - 2))
    return x + term


class StandIn(Tensor):
    """The output of work that may not have been done yet."""

    work: Work
    tracked: Work | None = None  # The work that autograd knows this tensor to stand for.

    def activated(self, activation: Activation, in_place: bool) -> Tensor | None:
        """The result of the work and the activation together. None if the activation cannot join."""
        work = self.work
        if work.norm is None or not work.is_open():
            return None
        if work.residual is not None and activation.name == "leaky_relu" and not in_place:
            return None  # The kernel would save its output, which the model is free to overwrite.
        result = work.compute(activation)
        if in_place:
            work.value, self.tracked = result, None
        else:
            work.fused = True
        return result

    @classmethod
    def __torch_function__(
        cls, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        kwargs = kwargs or {}
        first = args[0] if args else None
        if type(first) is StandIn:
            work = first.work
            activation = work.norm and activations.recognise(func, args, kwargs)
            if (
                activation
                and (result := first.activated(activation, activations.is_in_place(func, kwargs))) is not None
            ):
                return result
            if activations.reads_only_metadata(func):
                return func(work.x if work.value is None else work.value, *args[1:], **kwargs)
        if (join := join_of(func, args, kwargs)) and (joined := _joined(join, *args[:2])) is not None:
            return joined
        args, kwargs = map_tensors(real, (args, kwargs))
        return func(*args, **kwargs)

    @classmethod
    def __torch_dispatch__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # type: ignore[override]
        def detached(tensor: Tensor) -> Tensor:
            if type(tensor) is StandIn and tensor.tracked is not tensor.work and tensor.work.grad:
                raise _unseen(f"went to compiled code ({func})")
            return tensor.work.result().detach() if type(tensor) is StandIn else tensor

        args, kwargs = map_tensors(detached, (args, kwargs or {}))
        return func(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        """Attributes such as the metadata of a tensor subclass."""
        if name == "work" or not hasattr(self.work.x, name):
            raise AttributeError(f"'Tensor' object has no attribute {name!r}")
        return getattr(real(self), name)


def _joined(join: Join, first: Any, second: Any = None) -> Tensor | None:
    """The result of a sum or of an op that changes nothing, if the work can go on waiting."""
    if join.name == "same":
        if join.in_place:
            return first
        if not first.work.is_open():
            return None
        old = first.work
        old.fused = True
        return Work(old.frame, old.sums, old.x, old.pre, old.norm, old.call, old.residual).stand_in()
    terms = [(first, second)] if join.in_place else [(first, second), (second, first)]
    # A norm has more to gain from taking the sum than a bias has.
    terms.sort(key=lambda pair: type(pair[0]) is not StandIn or pair[0].work.norm is None)
    for term, other in terms:
        if type(term) is StandIn and other is not term and (work := term.work.plus(other)):
            term.work.fused = True
            if not join.in_place:
                return work.stand_in()
            term.work = work
            if work.norm is not None:
                work.frame.waiting[work.norm] = work
            return work.stand_in() if term.tracked else term
    return None


def real(x: Any) -> Any:
    """The tensor that `x` stands for. Anything but a stand-in is returned as it is."""
    if type(x) is not StandIn:
        return x
    work = x.work
    if work.grad and x.tracked is not work and work.frame.has_entered_a_function():
        raise _unseen("went to a custom autograd.Function")  # Its gradient would be lost.
    return work.result()


class _Tracked(torch.autograd.Function):
    """Makes a stand-in that has a gradient of its own, for readers that bypass `__torch_function__`."""

    @staticmethod
    def forward(ctx: Any, work: Work, x: Tensor, *others: Tensor | None) -> Tensor:
        ctx.norm, ctx.frame = work.norm, work.frame
        ctx.call = work.call and _without_updates(work.call[0])
        # Not `save_for_backward`, which a checkpoint would count, and few of these nodes ever run.
        ctx.inputs = x, *others
        return Tensor._make_wrapper_subclass(StandIn, x.shape, dtype=x.dtype, device=x.device)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        inputs = [t if t is None else t.detach().requires_grad_(t.requires_grad) for t in ctx.inputs]
        x, pre, residual, weight, bias = inputs
        call = ctx.call and [ctx.call._replace(weight=weight, bias=bias)]
        with torch.enable_grad():
            output = Work(ctx.frame, False, cast(Tensor, x), pre, ctx.norm, call, residual).compute()
        learning = [t for t in inputs if t is not None and t.requires_grad]
        found = iter(torch.autograd.grad(output, learning, gradient))
        return None, *(next(found) if t is not None and t.requires_grad else None for t in inputs)


def _without_updates(call: NormCall) -> NormCall:
    """A second run of a call must not move the running statistics again."""
    return call._replace(running_mean=None, running_var=None, batches=None) if call.use_input_stats else call


def _unseen(event: str) -> AutotuneError:
    return AutotuneError(
        f"The output of a fused layer {event}, on a path that tuning did not see. Tune on an example that "
        "takes this path, or pass the layer to exclude=."
    )
