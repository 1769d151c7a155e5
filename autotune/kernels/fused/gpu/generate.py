"""The Triton program of a pass."""

import functools
import hashlib
import linecache

import jinja2

from autotune.kernels.fused.gpu import tiles
from autotune.kernels.fused.passes import Pass, Place
from autotune.kernels.gpu.build import Program
from autotune.pointwise.expression import Expr
from autotune.pointwise.render import TRITON, Writer

_TEMPLATE = jinja2.Environment(line_statement_prefix="%").from_string("""
def {{ name }}(
    % for tensor in tensors
    {{ tensor }}: tl.tensor,
    % endfor
    pixels: tl.int64, channels: tl.int32, segments: tl.int32, splits: tl.int32, span: tl.int32,
    folds: tl.int32, ROWS: tl.constexpr, COLUMNS: tl.constexpr, VECTOR: tl.constexpr, pitch: tl.int32,
    % for number in numbers
    {{ number }}: tl.float32,
    % endfor
):
    channels, pitch = aligned(channels, VECTOR), aligned(pitch, VECTOR)
    segment, split, fold, c, start, count = locate(pixels, channels, splits, span, folds, COLUMNS)
    % for condition, address, value, tensor in copies
    if {{ condition }}:
        tl.store({{ address }}, {{ value }}.to({{ tensor }}.dtype.element_ty), mask=fold == 0)
    % endfor
    {{ coefficients | join("\\n    ") }}
    % for total in totals
    {{ total }}_lanes = tl.zeros((ROWS, COLUMNS), tl.float32)
    % endfor
    pixel = tl.arange(0, ROWS)[:, None] * folds + fold
    for done in range(0, count, ROWS * folds):
        mask = (pixel < count - done) & (fold < folds)
        {{ body | join("\\n        ") }}
        % for tensor, value in stores.items()
        address = {{ tensor }} + (start + done) * channels + (pixel * channels + c)
        tl.store(address, {{ value }}.to({{ tensor }}.dtype.element_ty), mask=mask)
        % endfor
        % for total, value in totals.items()
        {{ total }}_lanes += tl.where(mask, {{ value }}, 0.0)
        % endfor
    % for total in totals
    {{ total }} = tl.reshape(tl.sum({{ total }}_lanes, 0), (1, COLUMNS))  # Fewer registers than an index.
    % endfor
    {{ after | join("\\n    ") }}
    % for value in sums
    place = partial_sums_of(partials, {{ loop.index0 }}, c, channels, segments, splits * folds)
    tl.store(place + (segment * splits + split) * folds + fold, {{ value }}, mask=fold < folds)
    % endfor
""")
_FORMS = TRITON | {"mean": "tl.sum(tl.where(mask, {}, 0.0), 1)[:, None] * channel_share"}


def _address(place: Place) -> str:
    offsets = {
        "scalar": "",
        "sample": " + segment",
        "channel": f" + {place.row} * channels + c",
        "sample_channel": f" + ({place.row} * segments + segment) * channels + c",
    }
    return place.name + offsets[place.extent]


def _read(place: Place) -> str:
    if place.extent == "number":
        return place.name
    if place.extent == "full":
        pitch = "pitch" if place.name == "dy" else "channels"
        return f"load_tile({place.name}, start + done, pixel, c, {pitch}, mask)"
    return f"tl.load({_address(place)}).to(tl.float32)"


def _copy(target: Place, source: Expr) -> tuple[str, ...]:
    """Which programs store it, where, what, and into which tensor."""
    value = _read(source.value)
    if (source.value.extent, target.extent) == ("sample_channel", "channel"):
        row = f"{source.value.name} + {source.value.row} * segments.to(tl.int64) * channels"
        value = f"add_up({row}, c, channels, segments)"
    return (
        "segment + split == 0" if target.extent == "channel" else "split == 0",
        _address(target),
        value,
        target.name,
    )


def numbers_of(each: Pass) -> list[str]:
    """The arguments of the program after `pitch`."""
    return [*each.numbers, *["channel_share"] * bool(each.nodes("mean"))]


@functools.cache
def program_of(each: Pass) -> Program:
    writer, totals = Writer(each.roots, _FORMS), each.nodes("total")
    names, reads = writer.names, {node: _read(node.value) for node in each.nodes("variable")}
    known = {node: names[node] for node in each.coefficients}
    source = _TEMPLATE.render(
        name=each.name,
        tensors=each.tensors,
        numbers=numbers_of(each),
        copies=[_copy(target, source) for target, source in each.copies.items()],
        coefficients=writer.lines(each.coefficients, reads),
        body=writer.lines([*each.stores.values(), *(total.args[0] for total in totals)], reads | known),
        stores={tensor: names[value] for tensor, value in each.stores.items()},
        totals={names[total]: names[total.args[0]] for total in totals},
        after=writer.lines(each.sums, known | {total: names[total] for total in totals}),
        sums=[names[value] for value in each.sums],
    )
    return _program(each.name, source)


@functools.cache
def _program(name: str, source: str) -> Program:
    """Triton reads a function's source through `linecache`, so it needs no file."""
    path = f"<{name} {hashlib.sha256(source.encode()).hexdigest()[:12]}>"
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    scope = dict(vars(tiles))
    exec(compile(source, path, "exec"), scope)
    return Program(scope[name])
