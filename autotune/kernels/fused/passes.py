"""The passes over the data as formulas, forward and backward, for any backend.

Besides the pointwise primitives, the formulas have two reductions: the `total` over a segment's pixels, and
the `mean` over one pixel's channels. Whatever is the same for all pixels is computed outside the loop.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch

from autotune.kernels.fused import problem
from autotune.kernels.fused.problem import PER_PIXEL, POOLED, Extent, Spec
from autotune.pointwise import OPS, Pointwise, Step
from autotune.pointwise.expression import (
    ONE,
    ZERO,
    Expr,
    apply,
    gradient,
    ordered,
    rsqrt,
    substitute,
    variable,
)


class Place(NamedTuple):
    """What a variable stands for: a number, a tensor, or one row of a table."""

    name: str
    extent: Extent
    row: int = 0


@functools.cache
def varies(node: Expr) -> frozenset[str]:
    """Whether a value differs by "pixel" and by "channel", and whether it needs a "total"."""
    if node.op == "variable":
        extent = node.value.extent
        return frozenset(
            () if extent == "number" else ("channel", "pixel") if extent == "full" else ["channel"]
        )
    if node.op in ("total", "mean"):
        return frozenset(["total" if node.op == "total" else "pixel"])
    return frozenset().union(*map(varies, node.args))


def outermost(roots: Iterable[Expr], chosen: Callable[[Expr], bool]) -> list[Expr]:
    """The chosen nodes that are roots, or arguments of a node that is not chosen. Constants are left out."""
    nodes = ordered(roots := list(roots))
    used = {*roots, *(arg for node in nodes if not chosen(node) for arg in node.args)}
    return [node for node in nodes if node in used and chosen(node) and node.op != "constant"]


@dataclass(eq=False)
class Pass:
    """One loop over the data."""

    name: str
    stores: dict[str, Expr]  # The maps that it writes.
    sums: Sequence[Expr] = ()  # The rows of the table `partials`. Each part of a segment writes a column.
    # Small tensors that it fills on the side. From a row for each sample to a single row, it adds up.
    copies: Mapping[Place, Expr] = field(default_factory=dict)

    @property
    def roots(self) -> list[Expr]:
        return [*self.stores.values(), *self.sums, *self.copies.values()]

    def nodes(self, op: str) -> list[Expr]:
        return [node for node in ordered(self.roots) if node.op == op]

    @property
    def coefficients(self) -> list[Expr]:
        """The values that the loop and the sums need, and that are the same for all pixels."""
        return outermost([*self.stores.values(), *self.sums], lambda node: varies(node) <= {"channel"})

    @property
    def tensors(self) -> list[str]:
        read = [node.value.name for node in self.nodes("variable") if node.value.extent != "number"]
        written = [*self.stores, *(place.name for place in self.copies), *["partials"] * bool(self.sums)]
        return list(dict.fromkeys([*read, *written]))

    @property
    def numbers(self) -> list[str]:
        return [node.value.name for node in self.nodes("variable") if node.value.extent == "number"]


class Passes(NamedTuple):
    forward: Pass
    backward: list[Pass]  # Two where the statistics are pooled, with the finishing of the sums between them.
    # For each input that learns, the tensor that holds its gradient, or else its row of `partials`.
    gradients: dict[str, str | int]
    # The copies that the backward pass reads in place of the inputs, so that the model may overwrite those.
    kept: dict[str, Place]


_AFFINE = Pointwise("affine", lambda z, scale, shift: z * scale + shift, torch.addcmul, ())
_Stage = tuple[Pointwise, Sequence[Expr]]


def _variable(name: str, extent: Extent, row: int = 0) -> Expr:
    return variable(Place(name, extent, row))


_EPS, _PIXEL_SHARE = _variable("eps", "number"), _variable("pixel_share", "number")
_total, _mean = functools.partial(apply, "total"), functools.partial(apply, "mean")


def _stages(steps: Iterable[Step]) -> list[_Stage]:
    """Each run of multipliers and summands that all pixels share becomes one scale and one shift."""
    stages: list[_Stage] = [(_AFFINE, (ONE, ZERO))]
    for name, operands, _ in steps:
        op = OPS[name]
        if op.is_affine and not any("pixel" in varies(each) for each in operands):
            scale, shift = stages.pop()[1] if stages[-1][0] is _AFFINE else (ONE, ZERO)
            arguments = (shift, *operands)
            op, operands = _AFFINE, (op.gradient(arguments, 0, scale), op.value(arguments))
        stages.append((op, operands))
    return stages


class _Formulas:
    """`values` has the input of each stage, and then the output. The first is the centred input."""

    def __init__(self, spec: Spec) -> None:
        self.spec, named = spec, list(zip(spec.names, spec.inputs, strict=True))
        self.inputs = {name: _variable(name, operand.extent) for name, operand in named if operand}
        self.learners = [self.inputs[name] for name, operand in named if operand and operand.learns]
        self.table: Extent = "sample_channel" if spec.statistics == "group" else "channel"
        start, steps = self._standardise(self.inputs["x"], self.inputs.get("pre", ZERO))
        steps += [
            Step("mul", (self.inputs.get("weight", ONE),)),
            Step("add", (self.inputs.get("bias", ZERO),)),
        ]
        self.stages = _stages([*steps, *spec.with_operands([self.inputs.get(name) for name in spec.names])])
        self.values = [start]
        for op, operands in self.stages:
            self.values.append(op.value((self.values[-1], *operands)))

    def _standardise(self, x: Expr, pre: Expr) -> tuple[Expr, list[Step]]:
        """The mean is subtracted in the loop. In the shift, a large one would cost the data its digits."""
        statistics = self.spec.statistics
        if statistics in POOLED:  # `pre` only moves each channel's mean, so the statistics have it already.
            self.remainder = _variable("stats", self.table, problem.REMAINDER)
            self.inverse = _variable("stats", self.table, problem.INVERSE_DEVIATION)
            steps = [Step("sub", (self.remainder,)), Step("mul", (self.inverse,))]
            return x - _variable("stats", self.table, problem.CENTRE), steps
        if statistics in PER_PIXEL:
            self.distance = x + pre if statistics == "rms" else x - _mean(x + pre) + pre
            self.remainder = ZERO if statistics == "rms" else _mean(self.distance)
            self.inverse = rsqrt(
                _mean(self.distance * self.distance) - self.remainder * self.remainder + _EPS
            )
            return (self.distance - self.remainder) * self.inverse, []
        if statistics == "given":
            inverse = rsqrt(_variable("stats", "channel", problem.VARIANCE) + _EPS)
            return x - _variable("stats", "channel", problem.CENTRE), [
                Step("add", (pre,)),
                Step("mul", (inverse,)),
            ]
        return x, [Step("add", (pre,))]

    def pull_back(self, variables: Sequence[Expr]) -> tuple[Expr, Expr, dict[Expr, Expr]]:
        """The gradients of the first stage's input and output, and those of the `variables` in the stages."""
        spec, found = self.spec, defaultdict[Expr, Expr](lambda: ZERO)
        upstream = dz = _variable("dy", "full")
        if spec.mean:
            upstream += _variable("dmean", "sample_channel") * _PIXEL_SHARE
        values = [*self.values[:-2], _variable("y", "full")] if spec.reads_output else self.values[:-1]
        for (op, operands), z in zip(reversed(self.stages), reversed(values), strict=True):
            for position, operand in enumerate(operands, 1):
                share = op.gradient((z, *operands), position, upstream)
                for each in variables:
                    found[each] += gradient(
                        operand, each, share if "pixel" in varies(operand) else _total(share)
                    )
            dz, upstream = upstream, op.gradient((z, *operands), 0, upstream)
        return upstream, dz, found

    def through_pixel_statistics(self, dn: Expr) -> Expr:
        """The input's gradient, from that of the standardised values."""
        level = ZERO if self.spec.statistics == "rms" else _mean(dn)
        trend = (_mean(dn * self.distance) - self.remainder * level) * self.inverse
        return (dn - level - self.values[0] * trend) * self.inverse


def _store(spec: Spec, maps: Mapping[str, Expr]) -> tuple[dict[str, Expr], dict[str, str | int]]:
    """What to write for the gradients `maps`, and where each is then. Equal ones share a tensor."""
    dtypes = {name: operand.dtype for name, operand in zip(spec.names, spec.inputs, strict=True) if operand}
    written: dict[tuple[Expr, object], str] = {(_variable("dy", "full"), spec.dtype): "dy"}
    places: dict[str, str | int] = {
        name: written.setdefault((value, dtypes[name]), f"d{name}") for name, value in maps.items()
    }
    return {name: value for (value, _), name in written.items() if name != "dy"}, places


def _split(found: Mapping[Expr, Expr], wanted: Iterable[Expr]) -> tuple[dict[str, Expr], dict[str, Expr]]:
    """The gradients of the maps among `wanted`, and those of the small tensors."""
    maps: dict[str, Expr] = {}
    small: dict[str, Expr] = {}
    for each in wanted:
        (maps if each.value.extent == "full" else small)[each.value.name] = found[each]
    return maps, small


def _one_backward_pass(formulas: _Formulas) -> tuple[list[Pass], dict[str, str | int]]:
    dx, _, found = formulas.pull_back(formulas.learners)
    if formulas.spec.statistics in PER_PIXEL:
        dx = formulas.through_pixel_statistics(dx)
        if "pre" in formulas.inputs:
            found[formulas.inputs["pre"]] = _total(dx)
    found[formulas.inputs["x"]] = dx
    maps, small = _split(found, formulas.learners)
    stores, places = _store(formulas.spec, maps)
    places |= {name: row for row, name in enumerate(small)}
    return [Pass("norm_gradient", stores, list(small.values()))] if stores or small else [], places


def _two_backward_passes(formulas: _Formulas, parks: bool) -> tuple[list[Pass], dict[str, str | int]]:
    """The first two sums are those of `dn` and `dn * n`, where `n` are the standardised values."""
    remainder, inverse, table = formulas.remainder, formulas.inverse, formulas.table
    learners = [each for each in formulas.learners if each.value.name not in ("x", "pre")]
    direct, dz, found = formulas.pull_back([remainder, inverse, *learners])
    maps, small = _split(found, learners)
    stores, places = _store(formulas.spec, maps)
    if parks and dz.op != "variable" and dz not in stores.values():
        stores["dx"] = dz
    for name, value in stores.items():
        if value is dz:
            direct = substitute(direct, {dz: _variable(name, "full")})
    sums = [-found[remainder] / inverse, found[inverse] * inverse, *small.values()]
    places |= {name: row for row, name in enumerate(small, 2)} | {"x": "dx"}
    copies, rows = {}, {"pre": problem.DPRE} | {name: row for row, name in enumerate(small, problem.FINISHED)}
    for each in formulas.learners:
        if (place := each.value).extent in ("channel", table):
            places[place.name] = f"d{place.name}"
            copies[place._replace(name=f"d{place.name}")] = _variable("totals", table, rows[place.name])
    tilt, offset = _variable("totals", table, problem.TILT), _variable("totals", table, problem.OFFSET)
    dx = direct + (formulas.values[0] * tilt + offset)
    return [
        Pass("norm_gradient_sums", stores, sums),
        Pass("norm_gradient_write", {"dx": dx}, (), copies),
    ], places


_COPIED_ROWS = {"pre": problem.PRE, "weight": problem.WEIGHT, "bias": problem.BIAS}


@functools.cache
def copying_pass(names: tuple[str, ...]) -> Pass:
    """Fills `stats` with the parameters `names` of a norm that has no pass for its statistics."""
    rows = _COPIED_ROWS | {"running_mean": problem.CENTRE, "running_var": problem.VARIANCE}
    copies = {Place("stats", "channel", rows[name]): _variable(name, "channel") for name in names}
    return Pass("norm_parameters", {}, (), copies)


@functools.cache
def passes_of(spec: Spec, parks: bool) -> Passes:
    """With `parks`, the first backward pass stores the activation's gradient, and the second reads it."""
    formulas = _Formulas(spec)
    backward: list[Pass] = []
    gradients: dict[str, str | int] = {}
    if formulas.learners and spec.statistics in POOLED:
        backward, gradients = _two_backward_passes(formulas, parks)
    elif formulas.learners:
        backward, gradients = _one_backward_pass(formulas)

    kept = {name: Place("stats", formulas.table, row) for name, row in _COPIED_ROWS.items()}
    kept = {
        name: place for name, place in kept.items() if name in formulas.inputs and spec.statistics != "none"
    }
    y = substitute(
        formulas.values[-1], {formulas.inputs[name]: variable(place) for name, place in kept.items()}
    )
    stores, copies = {"y": y}, dict[Place, Expr]()
    terms = {each for op, operands in formulas.stages if op.is_sum for each in operands}
    read = {node for each in backward for node in each.nodes("variable")}
    for name, node in formulas.inputs.items():
        if node in read and node in terms:  # Stock saves a full-size factor too, but no term of a sum.
            kept[name] = Place(f"{name}_copy", "full")
            stores[f"{name}_copy"] = node
        elif node in read and name not in kept and node.value.extent not in ("number", "full"):
            kept[name] = Place("constants", "sample_channel", len(copies))
            copies[kept[name]] = node
    replacements = {formulas.inputs[name]: variable(place) for name, place in kept.items()}
    for each in backward:
        each.stores = {name: substitute(value, replacements) for name, value in each.stores.items()}
        each.sums = [substitute(value, replacements) for value in each.sums]
    sums = [_total(y) * _PIXEL_SHARE] if spec.mean else []
    return Passes(Pass("norm_write", stores, sums, copies), backward, gradients, kept)
