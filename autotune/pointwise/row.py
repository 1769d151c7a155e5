"""What one row of the table holds."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.pointwise.expression import ONE, Expr, gradient, ordered, substitute, variable


class Spelling(NamedTuple):
    """One way in which a model calls an op."""

    function: Callable[..., Any]
    settings: Mapping[str, Any]  # Keywords that the call must have.
    in_place: bool


def spelled(name: str, **settings: Any) -> tuple[Spelling, ...]:
    """Every function and method of PyTorch with this name, and those that work in place."""
    forms = {name: False, f"{name}_": True, f"__{name}__": False, f"__i{name}__": True}
    return tuple(
        Spelling(getattr(owner, form), settings, in_place)
        for owner in (F, torch, Tensor)
        for form, in_place in forms.items()
        if hasattr(owner, form)
    )


@dataclass(frozen=True, eq=False)
class Pointwise:
    """An op whose first argument is a feature map. Its other arguments, the operands, are tensors or numbers.

    The formula names the operands as PyTorch does, with the same defaults. Its derivative is generated, so at
    a kink its comparisons decide which side holds. They must choose as PyTorch does.
    """

    name: str
    formula: Callable[..., Expr]
    reference: Callable[..., Tensor]  # PyTorch's own function. A generated one would share a mistake.
    spellings: tuple[Spelling, ...]
    _: KW_ONLY
    kinks: tuple[float, ...] = ()  # Where the derivative jumps.
    swapped: str | None = None  # The row for a call whose map is the second argument.
    by_channel: bool = False  # Its operand is a vector along the channels, and is not broadcast.
    # Given `in_place` and the operands: whether stock takes the derivative at the output, which it saves.
    saves_output: Callable[..., bool] = lambda *call: False

    @functools.cached_property
    def operands(self) -> dict[str, Any]:
        """Their names and their defaults."""
        _, *parameters = inspect.signature(self.formula).parameters.values()
        return {each.name: None if each.default is each.empty else each.default for each in parameters}

    @functools.cached_property
    def _arguments(self) -> list[Expr]:
        return [variable(position) for position in range(1 + len(self.operands))]

    def value(self, arguments: Sequence[Expr]) -> Expr:
        return substitute(self.formula(*self._arguments), dict(zip(self._arguments, arguments, strict=True)))

    def gradient(self, arguments: Sequence[Expr], position: int, upstream: Expr) -> Expr:
        """The gradient of the argument at `position`, given that of the result."""
        dy = variable("upstream")
        found = gradient(self.formula(*self._arguments), self._arguments[position], dy)
        return substitute(found, dict(zip((dy, *self._arguments), (upstream, *arguments), strict=True)))

    @functools.cached_property
    def is_affine(self) -> bool:
        """Whether it only scales and shifts the map."""
        return self._arguments[0] not in ordered([self.gradient(self._arguments, 0, ONE)])

    @functools.cached_property
    def is_sum(self) -> bool:
        """Whether its derivatives are constants, so that stock saves nothing for it."""
        slopes = (self.gradient(self._arguments, position, ONE) for position in range(len(self._arguments)))
        return all(slope.op == "constant" for slope in slopes)
