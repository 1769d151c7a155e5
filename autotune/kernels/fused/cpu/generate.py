"""The CPU function of a pass.

Each task first computes its coefficients into rows of scratch memory. A pass that only writes then goes
straight through its data. One with reductions goes through tiles column by column, summing in registers.
"""

import functools
import hashlib
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch

from autotune.kernels.fused.cpu.lines import TILE_LINES, pixels_of
from autotune.kernels.fused.passes import Pass, Place, outermost, varies
from autotune.kernels.simd.build import ELEMENTS
from autotune.kernels.simd.code import DOUBLES, Array, Function, Sum, Value, compile_function
from autotune.kernels.simd.vector import LANES
from autotune.pointwise.expression import Expr, ordered
from autotune.pointwise.render import evaluate

_Dtypes = Mapping[str, torch.dtype]


def function_of(each: Pass, dtypes: _Dtypes, fields: list[str]) -> Any:
    """`fields` names those of its job."""
    numbers = {node: number for number, node in enumerate(ordered(each.roots))}
    formulas = [(node.op, node.value, [numbers[arg] for arg in node.args]) for node in numbers]
    results = [numbers[root] for root in each.roots]
    identity = repr((formulas, results, list(each.stores), list(each.copies), dtypes, fields))
    variant = f"{each.name}_{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
    return compile_function(partial(_write, each, dtypes), fields, variant)


def scratch_rows(each: Pass) -> int:
    """How many rows of fp32 numbers a task needs. A total is fp64, and takes two."""
    return 2 * len(each.nodes("total")) + len(each.coefficients) + len(_by_pixel(each))


def _by_pixel(each: Pass) -> list[Expr]:
    """The values that are needed for each pixel, and that all its channels share."""
    needed = outermost(each.roots, lambda node: varies(node) == {"pixel"})
    return list(dict.fromkeys([*each.nodes("mean"), *needed]))


@functools.cache
def _depth(node: Expr) -> int:
    """How many means over a pixel must be taken, one after the other, before the node is known."""
    return (node.op == "mean") + max(map(_depth, node.args), default=0)


def _write(each: Pass, dtypes: _Dtypes, code: Function) -> None:
    with code.tasks(code.integer("tasks")) as number:
        task = _Task(each, dtypes, code, number)
        task.prepare()
        if task.totals or task.by_pixel:
            task.go_through_tiles()
        elif each.stores:
            task.go_straight()
        if each.sums:
            task.store_sums()


class _Position(NamedTuple):
    """Where a vector is."""

    i: Value  # Its index in the maps.
    j: Value  # Its index in `dy`.
    line: Value  # Within its tile.
    left: Value | None  # The number of lanes that hold data, unless all do.


def _same(value: Value) -> Value:
    return value


class _Task:
    """Emits the code of one task."""

    def __init__(self, each: Pass, dtypes: _Dtypes, code: Function, number: Value) -> None:
        self.each, self.code, self.number = each, code, number
        self.totals, self.coefficients, self.by_pixel = (
            each.nodes("total"),
            each.coefficients,
            _by_pixel(each),
        )
        elements: dict[torch.dtype, type] = {**ELEMENTS, torch.float64: np.float64}
        self.arrays = {name: Array(code.integer(name), elements[dtype]) for name, dtype in dtypes.items()}
        self.numbers = {
            node: partial(_same, code.number(node.value.name))
            for node in each.nodes("variable")
            if node.value.extent == "number"
        }
        self.channels, self.segments, self.folds, self.pitch, self.room, splits = map(
            code.integer, ("channels", "segments", "folds", "pitch", "room", "splits")
        )
        self.line, self.gap = self.folds * self.channels, self.pitch - self.channels
        self.height = LANES if self.by_pixel else TILE_LINES
        self.segment, self.split = number // splits, number % splits
        self.start, stop = pixels_of(code, number)
        self.end = stop * self.channels
        scratch = code.integer("scratch") + number * self.room * (4 * scratch_rows(each))
        self.sums = Array(scratch, np.float64)
        self.rows = Array(scratch + self.room * (8 * len(self.totals)), np.float32)
        self.pixel_rows = Array(self.rows.address + self.room * (4 * len(self.coefficients)), np.float32)

    def _evaluate(self, roots: Iterable[Expr], given: Mapping[Expr, Any]) -> dict[Expr, Value]:
        return evaluate(roots, {**self.numbers, **given}, self.code.constant)

    def _index(self, place: Place, c: Value) -> Value:
        if place.extent == "channel":
            return self.channels * place.row + c
        return (self.segments * place.row + self.segment) * self.channels + c

    def _load_small(self, place: Place, c: Value) -> Value:
        if place.extent in ("scalar", "sample"):
            return self.arrays[place.name].broadcast(0 if place.extent == "scalar" else self.segment)
        return self.arrays[place.name].load(self._index(place, c), self.channels - c)

    def prepare(self) -> None:
        """Compute the coefficients of each channel, and repeat them until they fill a line."""
        code, channels, room = self.code, self.channels, self.room
        small = [node for node in self.each.nodes("variable") if varies(node) == {"channel"}]
        with code.loop(0, channels, LANES) as (c, _):
            values = self._evaluate(
                self.coefficients, {node: partial(self._load_small, node.value, c) for node in small}
            )
            for row, node in enumerate(self.coefficients):
                self.rows.store(room * row + c, values[node])
            for target, source in self.each.copies.items():
                with code.when((self.number if target.extent == "channel" else self.split).equals(0)):
                    self._copy(target, source.value, c)
        with (
            code.loop(0, room * len(self.coefficients), room) as (start, _),
            code.loop(channels, self.line, channels) as (fold, _),
            code.loop(0, channels, LANES) as (c, _),
        ):
            self.rows.store(start + fold + c, self.rows.load(start + c))

    def _copy(self, target: Place, source: Place, c: Value) -> None:
        left = self.channels - c
        if (source.extent, target.extent) == ("sample_channel", "channel"):
            total = Sum(self.code.builder, DOUBLES)
            with self.code.loop(0, self.segments) as (segment, _):
                total.add(
                    self.arrays[source.name].load(self._index(source, c) + segment * self.channels, left)
                )
            value = total.value
        else:
            value = self._load_small(source, c)
        self.arrays[target.name].store(self._index(target, c), value, left)

    def _of_column(self, column: Value) -> dict[Expr, Any]:
        return {
            node: partial(self.rows.load, self.room * row + column)
            for row, node in enumerate(self.coefficients)
        }

    def _at(self, roots: Iterable[Expr], at: _Position, rows: Mapping[Expr, Any]) -> dict[Expr, Value]:
        """Compute one vector of each of `roots`. `rows` can fetch the coefficients."""
        given = dict(rows)
        for row, node in enumerate(self.by_pixel):
            given[node] = partial(self.pixel_rows.broadcast, at.line + row * LANES)
        for node in self.each.nodes("variable"):
            if (place := node.value).extent == "full":
                given[node] = partial(
                    self.arrays[place.name].load, at.j if place.name == "dy" else at.i, at.left
                )
        return self._evaluate(roots, given)

    def _step(self, at: _Position, rows: Mapping[Expr, Any], sums: Iterable[Sum] = ()) -> None:
        values = self._at([*self.each.stores.values(), *(total.args[0] for total in self.totals)], at, rows)
        for name, node in self.each.stores.items():
            self.arrays[name].store(at.i, values[node], at.left)
        for total, lanes in zip(self.totals, sums, strict=True):
            lanes.add(values[total.args[0]], at.left)

    def go_straight(self) -> None:
        """Where the pixels of `dy` have gaps between them, each is a line of its own."""
        code, line = self.code, self.gap.equals(0).choose(self.line, self.channels)
        with code.loop(self.start * self.channels, self.end, line) as (first, lines):
            skipped = (self.start + lines) * self.gap
            for i, turn, left in code.vectors(first, (first + line).at_most(self.end), LANES):
                self._step(_Position(i, i + skipped, lines, left), self._of_column(turn * LANES))

    def go_through_tiles(self) -> None:
        code, line = self.code, self.line
        with code.loop(0, self.room * len(self.totals), LANES) as (column, _):
            self.sums.store(column, code.constant(0.0))
        with code.loop(self.start * self.channels, self.end, line * self.height) as (tile, tiles):
            stop = (tile + line * self.height).at_most(self.end)
            dy_tile = (self.start + tiles * self.folds * self.height) * self.pitch
            for depth in range(max(map(_depth, self.by_pixel), default=0)):
                self._take_means(depth + 1, tile, stop, dy_tile)
            with code.loop(0, line.at_most(stop - tile), LANES) as (column, _):
                self._go_down(column, tile, stop, dy_tile + column + column // self.channels * self.gap)

    def _go_down(self, column: Value, tile: Value, stop: Value, dy_column: Value) -> None:
        """Go through one column of a tile. Meanwhile, ask for the next tile in its order in memory."""
        code, line, dy_line = self.code, self.line, self.folds * self.pitch
        rows = {node: partial(_same, fetch()) for node, fetch in self._of_column(column).items()}
        read = [node.value.name for node in self.each.nodes("variable") if node.value.extent == "full"]
        sums, next_tile = [Sum(code.builder) for _ in self.totals], tile + (line + column) * self.height
        in_pixel = self.channels - column if self.by_pixel else None
        for i, lines, left in code.vectors(tile + column, stop, line, in_pixel):
            j, ahead = dy_column + lines * dy_line, next_tile + lines * LANES
            for name in dict.fromkeys([*read, *self.each.stores]):
                dy_ahead = self.gap.equals(0).choose(ahead, j + dy_line * self.height)
                self.arrays[name].prefetch(dy_ahead if name == "dy" else ahead)
            self._step(_Position(i, j, lines, left), rows, sums)
        for row, lanes in enumerate(sums):
            place = self.room * row + column
            self.sums.store(place, self.sums.load(place) + lanes.value)

    def _take_means(self, depth: int, tile: Value, stop: Value, dy_tile: Value) -> None:
        """Take some means for each pixel of a tile. Then find what follows, with a pixel in each lane."""
        code, channels = self.code, self.channels
        rows = {node: row * LANES for row, node in enumerate(self.by_pixel)}
        means = [node for node in rows if _depth(node) == depth and node.op == "mean"]
        derived = [node for node in rows if _depth(node) == depth and node.op != "mean"]
        share = code.number("channel_share")
        with code.loop(tile, stop, channels) as (first, pixel):
            sums = [Sum(code.builder) for _ in means]
            for i, turn, left in code.vectors(first, first + channels, LANES):
                at = _Position(i, dy_tile + pixel * self.pitch + turn * LANES, pixel, left)
                values = self._at([mean.args[0] for mean in means], at, self._of_column(turn * LANES))
                for mean, lanes in zip(means, sums, strict=True):
                    lanes.add(values[mean.args[0]], left)
            for mean, lanes in zip(means, sums, strict=True):
                self.pixel_rows.store_one(pixel + rows[mean], lanes.value.lane_sum() * share)
        known = {
            node: partial(self.pixel_rows.load, row) for node, row in rows.items() if node not in derived
        }
        values = self._evaluate(derived, known)
        for node in derived:
            self.pixel_rows.store(rows[node], values[node])

    def store_sums(self) -> None:
        code, line = self.code, self.line
        with code.loop(0, line, LANES) as (column, _):
            totals = {
                node: partial(self.sums.load, self.room * row + column)
                for row, node in enumerate(self.totals)
            }
            values = self._evaluate(self.each.sums, self._of_column(column) | totals)
            for row, node in enumerate(self.each.sums):
                place = (code.integer("tasks") * row + self.number) * line + column
                self.arrays["partials"].store(place, values[node], line - column)
