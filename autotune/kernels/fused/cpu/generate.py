"""The Numba function of a pass.

Each task first computes its coefficients into rows of scratch memory. A pass that only writes then goes
straight through its data. One with reductions goes through tiles column by column, summing in registers.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import jinja2
import numpy as np
import torch

from autotune.kernels.fused.cpu import lines
from autotune.kernels.fused.passes import Pass, Place, outermost, varies
from autotune.kernels.simd import memory, vector
from autotune.kernels.simd.build import ELEMENTS
from autotune.pointwise.expression import Expr, ordered
from autotune.pointwise.source import NUMBA, Writer

_TEMPLATE = jinja2.Environment(line_statement_prefix="%").from_string("""
def {{ name }}(job):
    channels, segments, room, gap = job.channels, job.segments, job.room, job.pitch - job.channels
    line, dy_line = job.folds * channels, job.folds * job.pitch
    % for tensor, element in tensors.items()
    {{ tensor }} = pointer_to(np.{{ element }}, job.{{ tensor }})
    % endfor
    while True:
        task = take_ticket(job, 0)
        if task >= job.tasks:
            return
        segment, split, start, count = locate(job, task)
        begin, end = start * channels, (start + count) * channels
        scratch = job.scratch + task * {{ scratch_rows }} * room * 4
        sums = pointer_to(np.float64, scratch)
        rows = advance(pointer_to(np.float32, scratch), {{ 2 * totals | length }} * room)
        by_pixel = advance(rows, {{ coefficients | length }} * room)
        for c in range(0, channels, LANES):
            left = channels - c
            {{ before | join("\\n            ") }}
            % for value in coefficients
            store(rows, {{ loop.index0 }} * room + c, {{ value }})
            % endfor
            % for condition, place, value in copies
            if {{ condition }}:
                put({{ place }}, left, {{ value }})
            % endfor
        repeat(rows, {{ coefficients | length }}, room, channels, job.folds)
        % if not totals and not stages
        i, j, column, c = begin, start * job.pitch, 0, 0
        while i < end:
            left = end - i
            {{ body | join("\\n            ") }}
            i, column = i + LANES, column + LANES if column + LANES < line else 0
            % if "dy" in tensors
            j, c = (j + LANES, c + LANES) if c + LANES < channels else (j + LANES + gap, 0)
            % endif
        % else
        clear(sums, {{ totals | length }} * room)
        height = {{ "LANES" if stages else "TILE_LINES" }}
        for tile in range(begin, end, height * line):
            ahead = tile + height * line
            stop = ahead if ahead < end else end
            dy_tile = tile + tile // channels * gap if gap else tile
            % for stage in stages
            i, p = tile, 0
            while i < stop:
                {{ stage.means | join(" = ") }} = single(0.0)
                for column in range(0, channels, LANES):
                    j, left = dy_tile + p * dy_line + column, channels - column
                    {{ stage.body | join("\\n                    ") }}
                    i += LANES if LANES < left else left
                % for mean, row in stage.means.items()
                by_pixel[{{ row }} * LANES + p] = lane_sum({{ mean }}) * job.channel_share
                % endfor
                p += 1
            {{ stage.after | join("\\n            ") }}
            % endfor
            for column in range(0, line if line < stop - tile else stop - tile, LANES):
                i, j, p = tile + column, dy_tile + (column + column // channels * gap if gap else column), 0
                % for total in totals
                {{ total }}_lanes = single(0.0)
                % endfor
                while i < stop:
                    left = {{ "channels - column" if stages else "stop - i" }}
                    % for tensor in maps
                    prefetch({{ tensor }}, {{ "j + height * dy_line if gap else " if tensor == "dy" }}ahead)
                    % endfor
                    {{ body | join("\\n                    ") }}
                    i, j, p, ahead = i + line, j + dy_line, p + 1, ahead + LANES
                % for total in totals
                at = {{ loop.index0 }} * room + column
                store(sums, at, load(sums, at) + {{ total }}_lanes)
                % endfor
        % endif
        % if sums
        for column in range(0, line, LANES):
            {{ after | join("\\n            ") }}
            % for value in sums
            put(partials, ({{ loop.index0 }} * job.tasks + task) * line + column, line - column, {{ value }})
            % endfor
        % endif
""")
_OFFSETS = {
    "scalar": "0",
    "sample": "segment",
    "channel": "{row} * channels + c",
    "sample_channel": "({row} * segments + segment) * channels + c",
}


def _where(place: Place) -> str:
    """A pointer and an index."""
    if place.extent == "full":
        return "dy, j" if place.name == "dy" else f"{place.name}, i"
    return f"{place.name}, {_OFFSETS[place.extent].format(row=place.row)}"


def _read(place: Place) -> str:
    if place.extent == "number":
        return f"single(job.{place.name})"
    return (
        f"broadcast({_where(place)})"
        if place.extent in ("scalar", "sample")
        else f"take({_where(place)}, left)"
    )


def _copy(target: Place, source: Place) -> tuple[str, ...]:
    """Which tasks store it, where, and what."""
    value = _read(source)
    if (source.extent, target.extent) == ("sample_channel", "channel"):
        value = f"add_up(job.{source.name}, {source.row} * segments * channels + c, left, channels, segments)"
    return "task == 0" if target.extent == "channel" else "split == 0", _where(target), value


@functools.cache
def _depth(node: Expr) -> int:
    """How many means over a pixel must be taken, one after the other, before the node is known."""
    return (node.op == "mean") + max(map(_depth, node.args), default=0)


class Code:
    """The source of a pass, for any dtypes."""

    def __init__(self, each: Pass) -> None:
        self._pass, self._writer = each, Writer(each.roots, NUMBA)
        self._totals, self._coefficients, means = each.nodes("total"), each.coefficients, each.nodes("mean")
        by_pixel = dict.fromkeys([*means, *outermost(each.roots, lambda node: varies(node) == {"pixel"})])
        self._by_pixel = {node: row for row, node in enumerate(by_pixel)}
        self._reads = {node: _read(node.value) for node in each.nodes("variable")}
        self._known = self._reads | {
            node: f"load(rows, {row} * room + column)" for row, node in enumerate(self._coefficients)
        }
        self._known |= {node: f"single(by_pixel[{row} * LANES + p])" for node, row in self._by_pixel.items()}
        # Each has `room` fp32 numbers, and a total takes two.
        self.scratch_rows = 2 * len(self._totals) + len(self._coefficients) + len(by_pixel)

    def _adding(self, reductions: Iterable[Expr]) -> list[str]:
        names = self._writer.names
        return [
            f"{names[each]}_lanes = {names[each]}_lanes + first_lanes({names[each.args[0]]}, left)"
            for each in reductions
        ]

    def _stage(self, depth: int) -> dict[str, Any]:
        """Take some means for each pixel of a tile. Then find what follows, with a pixel in each lane."""
        writer, names = self._writer, self._writer.names
        nodes = {node: row for node, row in self._by_pixel.items() if _depth(node) == depth}
        means = [node for node in nodes if node.op == "mean"]
        derived = [node for node in nodes if node.op != "mean"]
        stored = {
            node: f"load(by_pixel, {row} * LANES)"
            for node, row in self._by_pixel.items()
            if node not in derived
        }
        return {
            "means": {f"{names[mean]}_lanes": nodes[mean] for mean in means},
            "body": writer.lines([mean.args[0] for mean in means], self._known) + self._adding(means),
            "after": writer.lines(derived, self._reads | stored)
            + [f"store(by_pixel, {nodes[node]} * LANES, {names[node]})" for node in derived],
        }

    def source(self, dtypes: Mapping[str, Any]) -> str:
        each, writer, names, totals = self._pass, self._writer, self._writer.names, self._totals
        body = writer.lines([*each.stores.values(), *(total.args[0] for total in totals)], self._known)
        body += [f"put({tensor}, i, left, {names[value]})" for tensor, value in each.stores.items()]
        summed = {total: f"load(sums, {row} * room + column)" for row, total in enumerate(totals)}
        read_maps = [node.value.name for node in self._reads if node.value.extent == "full"]
        elements = ELEMENTS | {torch.float64: np.float64}
        return _TEMPLATE.render(
            name=each.name,
            tensors={name: elements[dtypes[name]].__name__ for name in each.tensors},
            maps=dict.fromkeys([*read_maps, *each.stores]),
            scratch_rows=self.scratch_rows,
            before=writer.lines(self._coefficients, self._reads),
            coefficients=[names[node] for node in self._coefficients],
            copies=[_copy(target, source.value) for target, source in each.copies.items()],
            stages=[self._stage(depth + 1) for depth in range(max(map(_depth, ordered(each.roots))))],
            body=body + self._adding(totals),
            totals=[names[total] for total in totals],
            after=writer.lines(each.sums, self._known | summed),
            sums=[names[value] for value in each.sums],
        )


def define(name: str, source: str) -> Callable[[Any], None]:
    """Numba keeps its cache beside the file that a function claims to be from."""
    scope = vars(memory) | vars(vector) | vars(lines)
    exec(compile(source, lines.__file__, "exec"), scope)
    return scope[name]
