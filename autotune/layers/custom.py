"""Norms that no function of PyTorch computes, so that libraries and users write classes of their own.

Such a module is recognised by what its forward computes, and that whole forward is its op.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import handle_torch_function

from autotune.kernels import NormCall
from autotune.layers.base import NormKind
from autotune.layers.blueprint import Blueprint, Mismatch, blueprint_of
from autotune.layers.formula import Match, match
from autotune.layers.ops import with_tensors
from autotune.torch_utils.tensors import widened


class CustomNorm(NormKind):
    """A kind whose modules are all those that compute its `reference`, whatever their class and names."""

    role_sets: tuple[tuple[str, ...], ...]  # The fields of `NormCall` that a module may have tensors for.
    use_input_stats: bool

    def __init__(self) -> None:
        def op(x: Tensor, call: Any) -> Tensor:
            if torch._C._is_torch_function_mode_enabled():
                return handle_torch_function(op, (x,), x, call)
            return call.own_forward.as_written(x, call)

        op.__name__ = f"{self.name}_norm"
        self._op = op

    def is_op(self, func: Callable[..., Any]) -> bool:
        return func is self._op

    def recognises(self, module: nn.Module) -> bool:
        return isinstance(self._match(blueprint_of(module)), Match)

    def obstacle(self, module: nn.Module) -> str | None:
        found = self._match(blueprint_of(module))
        return found if isinstance(found, str) else None

    def signature(self, module: nn.Module) -> str:
        reader = self.reader(module)
        return f"{(reader and reader.match.channels) or 'any number of'} channels"

    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, NormCall]:
        x, call = args
        return x, call

    def reader(self, module: nn.Module) -> "CustomReader | None":
        blueprint = blueprint_of(module)
        found = self._match(blueprint)
        if blueprint is None or not isinstance(found, Match):
            return None
        settings = {name: vars(module)[name] for name, _ in blueprint.settings}
        return CustomReader(self, found, blueprint.forward, settings, blueprint.absent)

    def forward_as_op(self, module: nn.Module) -> Callable[..., Any] | None:
        reader = self.reader(module)
        if reader is None or "forward" in vars(module):
            return None

        def forward(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            plain = len(args) == 1 and not kwargs and isinstance(args[0], Tensor)
            if not plain or (call := reader(module, args[0])) is None:
                return original(*args, **kwargs)
            y = self._op(args[0], call)
            for child in reader.tail:
                y = getattr(module, child)(y)
            return y

        return forward

    def __reduce__(self) -> tuple[Any, ...]:
        return _registered, (self.name,)

    @functools.lru_cache(maxsize=1024)  # noqa: B019  # Kinds live as long as the process.
    def _match(self, blueprint: Blueprint | None) -> Match | str | None:
        try:
            return None if blueprint is None else match(blueprint, self.reference, self.role_sets)
        except Mismatch as mismatch:
            return str(mismatch)


def _registered(name: str) -> Any:
    from autotune.layers.registry import KINDS

    return KINDS[name]


@dataclass(frozen=True)
class CustomReader:
    """Gives the call that a module stands for, as long as the module is the one that was recognised."""

    kind: CustomNorm
    match: Match
    forward: Callable[..., Any]
    settings: dict[str, Any]
    absent: tuple[str, ...]

    @property
    def tail(self) -> tuple[str, ...]:
        """The children, such as an activation, that the module's forward passes the norm's result through."""
        return self.match.tail

    def __call__(self, module: Any, x: Tensor) -> NormCall | None:
        if torch.compiler.is_compiling():  # The compiler fuses the module's own code.
            return None
        same = type(module).forward is self.forward and self.settings.items() <= vars(module).items()
        if same and all(getattr(module, name) is None for name in self.absent):
            return self._call(module, x)
        changed = self.kind.reader(module)
        return changed._call(module, x) if changed and changed.tail == self.tail else None

    def _call(self, module: nn.Module, x: Tensor) -> NormCall | None:
        names, eps, channels, ranks, _ = self.match
        if x.dim() not in ranks or (channels and x.shape[1] != channels):
            return None
        tensors: Any = [name and _flat(getattr(module, name)) for name in names]
        weight, bias, mean, var = tensors
        kind, own = self.kind, OwnForward(module, self.match)
        return NormCall(kind.name, weight, bias, mean, var, kind.use_input_stats, 0.0, eps, own_forward=own)


def _flat(tensor: Tensor | None) -> Tensor | None:
    return tensor if tensor is None or tensor.dim() == 1 else tensor.flatten()


class OwnForward:
    """The stock kernel of a custom norm: the module's code on the tensors of a call, without its tail."""

    __slots__ = ("_match", "_module")

    def __init__(self, module: nn.Module, found: Match) -> None:
        self._module, self._match = module, found

    def __repr__(self) -> str:
        """Equal for layers that take equal time."""
        return f"{type(self._module).__module__}.{type(self._module).__qualname__}"

    def __call__(self, x: Tensor, call: NormCall) -> Tensor:
        """The output in the dtype of `x`, whatever dtype the module's tensors have."""
        if all(tensor is None or tensor.dtype == x.dtype for tensor in call[1:5]):
            return self.as_written(x, call).to(x.dtype)
        # The module's code expects autocast around such a mixture.
        with torch.autocast(x.device.type, x.dtype if x.itemsize == 2 else None, enabled=x.itemsize == 2):
            return self.as_written(x, with_tensors(call, widened)).to(x.dtype)

    def as_written(self, x: Tensor, call: NormCall) -> Tensor:
        module = self._module
        twin = object.__new__(type(module))
        vars(twin).update(vars(module), **dict.fromkeys(self._match.tail, _unchanged))
        tensors: Any = call[1:5]
        for name, tensor in zip(self._match.names, tensors, strict=True):
            if name and tensor is not (own := getattr(module, name)):
                vars(twin)[name] = tensor.reshape(own.shape)
        return type(module).forward(twin, x)


def _unchanged(x: Tensor) -> Tensor:
    return x
