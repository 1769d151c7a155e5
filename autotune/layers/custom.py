"""Norms that no function of PyTorch computes, so that libraries and users write classes of their own.

Such a module is recognised by what its forward computes, and that whole forward is its op.
"""

import functools
import operator
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.overrides import handle_torch_function

from autotune.kernels import NormCall
from autotune.layers.base import NormKind
from autotune.layers.blueprint import Blueprint, blueprint_of, is_simple
from autotune.layers.formula import Match, match
from autotune.layers.guard import Guard, Reads
from autotune.layers.ops import with_tensors
from autotune.layers.probe import Mismatch, Probe, undisturbed
from autotune.layers.setting import Behaviour, Setting, autocast_around, behaviour
from autotune.plan import Layout
from autotune.torch_utils import private
from autotune.torch_utils.tensors import widened

# Trying out code takes milliseconds, so a layer that keeps changing is soon left to its own code.
_MOST_VERSIONS = 8  # Of the code and its settings.
_MOST_SETTINGS = 256


class Finding(NamedTuple):
    """What trying out a forward method has shown. It is true for as long as its guard holds."""

    result: Match | Behaviour | str  # Text says why the method is not the norm.
    guard: Guard
    reads: Reads
    read_a_shape: bool


class CustomNorm(NormKind):
    """A kind whose modules are all those that compute its `reference`, whatever their class and names."""

    role_sets: tuple[tuple[str, ...], ...]  # The fields of `NormCall` that a module may have tensors for.
    use_input_stats: bool

    def __init__(self) -> None:
        def op(x: Tensor, call: Any) -> Tensor:
            if private.is_function_mode_on():
                return handle_torch_function(op, (x,), x, call)
            return call.own_forward.as_written(x, call)

        op.__name__ = f"{self.name}_norm"
        self._op = op
        # Why the last traced call of a module was no call of the op.
        self._refusals: weakref.WeakKeyDictionary[nn.Module, str | None] = weakref.WeakKeyDictionary()

    def is_op(self, func: Callable[..., Any]) -> bool:
        return func is self._op

    def recognises(self, module: nn.Module) -> bool:
        return isinstance(self._match(module), Match)

    def obstacle(self, module: nn.Module) -> str | None:
        if (blueprint := blueprint_of(module)) is None:
            return None
        found = self.find(blueprint)
        if isinstance(found.result, str):
            return found.result
        return found.guard.obstacle or self._refusals.get(module)

    def signature(self, module: nn.Module) -> str:
        found = self._match(module)
        return f"{(found and found.channels) or 'any number of'} channels"

    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, NormCall]:
        x, call = args
        return x, call

    def reader(self, module: nn.Module) -> "CustomReader | None":
        found = self._match(module)
        return found and CustomReader(self, found)

    def forward_as_op(self, module: nn.Module) -> Callable[..., Any] | None:
        reader = self.reader(module)
        if reader is None or "forward" in vars(module):
            return None

        def forward(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            plain = len(args) == 1 and not kwargs and isinstance(args[0], Tensor)
            call = reader(module, args[0]) if plain else None
            self._refusals[module] = reader.refusal
            if call is None:
                return original(*args, **kwargs)
            y = self._op(args[0], call)
            for child in reader.tail:
                y = getattr(module, child)(y)
            return y

        return forward

    def find(self, blueprint: Blueprint, channels: int | None = None) -> Finding:
        """Whether the code computes this norm in fp32 on the CPU."""

        def attempt(probe: Probe) -> Match:
            return match(probe, self.reference, self.role_sets, channels)

        return _finding((self, blueprint, channels), Probe(blueprint), attempt)

    def _match(self, module: nn.Module) -> Match | None:
        found = (blueprint := blueprint_of(module)) and self.find(blueprint).result
        return found if isinstance(found, Match) else None


@functools.lru_cache(maxsize=4096)
def _findings(question: tuple[object, ...]) -> list[Finding]:
    """The answers so far, one for each version of the code. Like layers share them."""
    return []


def _finding(question: tuple[object, ...], probe: Probe, attempt: Callable[[Probe], Any]) -> Finding:
    def result() -> Any:
        try:
            return attempt(probe)
        except Mismatch as mismatch:
            return str(mismatch)

    known = _findings(question)
    if (found := next((each for each in known if each.guard.holds()), None)) is None:
        found = Finding(undisturbed(result), probe.guard(), probe.reads, probe.read_a_shape)
        if isinstance(found.result, Behaviour) and undisturbed(result) and not found.guard.holds():
            found = found._replace(guard=probe.guard(), result="its forward changes state outside the module")
        known[:] = [found, *known[: _MOST_VERSIONS - 1]]
    return found


class CustomReader:
    """Gives the call that a module stands for, while all that its code reads is as it was when tried out.

    After a change the code is tried out again. A reader holds no module.

    Attributes:
        tail: The children, such as an activation, that the module's forward passes the norm's result through.
        refusal: Why the last call was left to the module's own code.
    """

    def __init__(self, kind: CustomNorm, found: Match) -> None:
        self.kind, self.match, self.tail = kind, found, found.tail
        self.refusal: str | None = None
        self._names: tuple[str, ...] = ("training",)  # The attributes that the code names.
        self._reads_shape = False
        self._known: dict[tuple[object, ...], list[tuple[Guard, Behaviour | str]]] = {}
        self._versions: set[Guard] = set()

    def __call__(self, module: Any, x: Tensor) -> NormCall | None:
        if torch.compiler.is_compiling():  # The compiler fuses the module's own code.
            return None
        held = {**module._modules, **module._buffers, **module._parameters, **module.__dict__}
        for guard, found in self._known.get(self._key(module, held, x), ()):  # noqa: B007
            if guard.holds():
                break
        else:
            found = self._recognise(module, held, x)
        if isinstance(found, str):
            self.refusal = found
            return None
        self.refusal, kind, eps = None, self.kind, found.match.eps
        weight, bias, mean, var = [_flat(held[name]) if name else None for name in found.match.names]
        own = OwnForward(kind, module, found)
        return NormCall(kind.name, weight, bias, mean, var, kind.use_input_stats, 0.0, eps, own_forward=own)

    def _key(self, module: nn.Module, held: dict[str, Any], x: Tensor) -> tuple[object, ...]:
        """All that the code can read from the module and from its input."""
        shape, device = x.shape, x.device
        return (
            type(module),
            shape if self._reads_shape else len(shape) > 1 and (len(shape), shape[1]),
            x.dtype,
            device,
            autocast_around(device.type),
            *[
                (name, _FACTS.get(type(held[name]), _facts)(held[name]))
                for name in self._names
                if name in held
            ],
        )

    def _recognise(self, module: nn.Module, held: dict[str, Any], x: Tensor) -> Behaviour | str:
        versions = max(len(self._versions), len(self._known.get(self._key(module, held, x), ())))
        if versions >= _MOST_VERSIONS or len(self._known) >= _MOST_SETTINGS:
            return "its code, its settings or its input's shape change too often"
        if (blueprint := blueprint_of(module)) is None:
            return "it is no longer built like a norm"
        found = self.kind.find(blueprint)
        self._versions.add(found.guard)
        if isinstance(found.result, Match):
            found = self._in_setting(blueprint, found, held, x)
        names = {*self._names, *found.guard.names, *dict(blueprint.shapes)} - {"forward"}
        if len(names) > len(self._names) or found.read_a_shape > self._reads_shape:
            self._known = {}  # Their keys are too short.
            self._names, self._reads_shape = tuple(names), self._reads_shape or found.read_a_shape
        result: Any = found.guard.obstacle or found.result
        self._known.setdefault(self._key(module, held, x), []).append((found.guard, result))
        return result

    def _in_setting(self, blueprint: Blueprint, found: Finding, held: dict[str, Any], x: Tensor) -> Finding:
        matched: Any = found.result
        if matched.tail != self.tail:
            return found._replace(result="it passes its result through other children than it did")
        if (
            x.dim() not in matched.ranks
            or matched.channels not in (None, x.shape[1])
            or not x.dtype.is_floating_point
        ):
            return found._replace(result="its input is not a feature map of its size")
        if matched.channels is None:  # Its steps may hold the number of channels.
            found = self.kind.find(blueprint, x.shape[1])
            if not isinstance(matched := found.result, Match):
                return found
        tensors = tuple((name, held[name].dtype, held[name].requires_grad) for name, _ in blueprint.shapes)
        form = (x.dtype, x.device, autocast_around(x.device.type), held["training"], tensors)

        def tried(shape: Sequence[int]) -> Finding:
            setting, probe = Setting(tuple(shape), *form), Probe(blueprint, found.reads.copy())
            return _finding((found.guard, setting), probe, lambda probe: behaviour(probe, matched, setting))

        for_any_size = tried((2, x.shape[1], *[2] * (x.dim() - 2)))
        return tried(x.shape)._replace(read_a_shape=True) if for_any_size.read_a_shape else for_any_size


def _facts(value: Any) -> object:
    """What code that passed a probe can learn from an attribute."""
    if isinstance(value, Tensor):
        return _OF_A_TENSOR(value)
    if is_simple(value):
        return type(value), tuple(value) if isinstance(value, list) else value
    return type(value)


_OF_A_TENSOR = operator.attrgetter("dtype", "shape", "requires_grad")
# The same for the usual classes, without a call of Python code.
_FACTS: dict[type, Callable[[Any], object]] = {Tensor: _OF_A_TENSOR, nn.Parameter: _OF_A_TENSOR}
_FACTS |= {bool: bool, float: float.hex}


def _flat(tensor: Tensor) -> Tensor:
    return tensor if tensor.dim() == 1 else tensor.flatten()


class OwnForward:
    """The stock kernel of a custom norm: the module's code on the tensors of a call, without its tail."""

    __slots__ = ("_behaviour", "_kind", "_module")

    def __init__(self, kind: CustomNorm, module: nn.Module, found: Behaviour) -> None:
        self._kind, self._module, self._behaviour = kind, module, found

    def gives(self, layout: Layout) -> tuple[torch.dtype, Layout]:
        """The dtype and the layout of stock's output, where stock's input has `layout`."""
        return self._behaviour.outputs[layout]

    def __repr__(self) -> str:
        """Equal for layers that take equal time."""
        return f"{type(self._module).__module__}.{type(self._module).__qualname__}"

    def __call__(self, x: Tensor, call: NormCall) -> Tensor:
        """The output in the dtype of `x`, whatever dtype the module's tensors have."""
        if self._behaviour.reads_precision:
            return self._as_in_stocks_precision(x, call).to(x.dtype)
        if all(tensor is None or tensor.dtype == x.dtype for tensor in call[1:5]):
            return self.as_written(x, call).to(x.dtype)
        # The module's code expects autocast around such a mixture.
        with torch.autocast(x.device.type, x.dtype if x.itemsize == 2 else None, enabled=x.itemsize == 2):
            return self.as_written(x, with_tensors(call, widened)).to(x.dtype)

    def _as_in_stocks_precision(self, x: Tensor, call: NormCall) -> Tensor:
        setting, device = self._behaviour.setting, x.device.type
        dtypes = {name: dtype for name, dtype, _ in setting.tensors}
        tensors: Any = zip(self._behaviour.match.names, call[1:5], strict=True)
        if x.dtype != setting.dtype or any(name and each.dtype != dtypes[name] for name, each in tensors):
            return self._kind.reference(widened(x), with_tensors(call, widened))
        dtype = dict(setting.autocast).get(device)
        with torch.autocast(device, dtype, enabled=dtype is not None):
            return self.as_written(x, call)

    def as_written(self, x: Tensor, call: NormCall) -> Tensor:
        module, found = self._module, self._behaviour.match
        twin = object.__new__(type(module))
        vars(twin).update(vars(module), **dict.fromkeys(found.tail, _unchanged))
        tensors: Any = call[1:5]
        for name, tensor in zip(found.names, tensors, strict=True):
            if name and tensor is not (own := getattr(module, name)):
                vars(twin)[name] = tensor.reshape(own.shape)
        return type(module).forward(twin, x)


def _unchanged(x: Tensor) -> Tensor:
    return x
