"""Calls of the table's ops: recognising one, and computing it with PyTorch's own function."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from torch import Tensor

from autotune.pointwise.row import Pointwise, Spelling
from autotune.pointwise.table import OPS


class Step(NamedTuple):
    """One call of an op, less the feature map that it works on."""

    op: str
    operands: tuple[Any, ...] = ()  # Tensors and numbers.
    in_place: bool = False  # How the model spelled it. The kernels never overwrite their input.

    def reference(self, z: Tensor) -> Tensor:
        row = OPS[self.op]
        if row.by_channel:  # Such an op does not promote its dtypes.
            return row.reference(z, *(each.to(z.dtype) for each in self.operands))
        return row.reference(z, *self.operands)

    def is_activation(self) -> bool:
        """Whether it is an activation with no operand but a number, which a site's `fuse` decides on."""
        return not OPS[self.op].is_affine and all(type(each) in (int, float) for each in self.operands)

    def saves_output(self) -> bool:
        return OPS[self.op].saves_output(self.in_place, *self.operands)


SPELLINGS: dict[Callable[..., Any], list[tuple[Pointwise, Spelling]]] = {}
for _row in OPS.values():
    for _spelling in _row.spellings:
        SPELLINGS.setdefault(_spelling.function, []).append((_row, _spelling))


def match(
    func: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any], position: int = 0
) -> Step | None:
    """The step that `func(*args, **kwargs)` applies to `args[position]`, if the table has one."""
    if len(args) == 1 and all(type(each) is bool for each in kwargs.values()):  # Most calls are of this kind.
        return _match_unary(func, *kwargs.items())
    return _match(func, args, kwargs, position)


@functools.cache
def _match_unary(func: Callable[..., Any], *kwargs: tuple[str, Any]) -> Step | None:
    return _match(func, [None], dict(kwargs), 0)


def _match(
    func: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any], position: int
) -> Step | None:
    for row, spelling in SPELLINGS.get(func, ()):
        if not position < len(args) <= 1 + len(row.operands):
            continue
        given = dict(zip(row.operands, (*args[:position], *args[position + 1 :]), strict=False), **kwargs)
        in_place = bool(given.pop("inplace", False)) or spelling.in_place
        operands = tuple([given.pop(name, default) for name, default in row.operands.items()])
        if given != spelling.settings:
            continue
        if position == 0:
            return Step(row.name, operands, in_place)
        if row.swapped and not in_place:
            return Step(row.swapped, operands)
    return None
