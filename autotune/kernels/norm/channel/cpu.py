"""The two passes in Numba. A few pixels at a time are read from memory once, and kept in scratch rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from torch import Tensor

from autotune.kernels.norm.nhwc.cpu.activations import NONE, activate, pull_back
from autotune.kernels.norm.pixelwise.cpu import STARTED, add_to_sums, launch, pixels_of, scratch_row, vector
from autotune.kernels.norm.pixelwise.function import Spec, Vectors
from autotune.kernels.simd.build import compiled, inlined, intrinsic
from autotune.kernels.simd.memory import (
    advance,
    load,
    load_until,
    pointer_to,
    store,
    store_until,
    take_ticket,
)
from autotune.kernels.simd.vector import LANES, SINGLE, fma, single, sqrt

_BATCH = 8  # Pixels that are worked on together. At most LANES.
# The rows of a task's scratch memory. NumPy integers keep Numba from compiling a function for each of them.
_WEIGHTS, _BIASES, _PRESENT, _NUMBERS, _PIXELS = np.arange(5)
_GRADIENTS = _PIXELS + _BATCH
_ROWS = int(_GRADIENTS) + _BATCH


def forward(x: Tensor, residual: None, vectors: Vectors, spec: Spec, y: Tensor) -> None:
    launch(_forward, {"x": x, "out": y}, vectors, spec, _ROWS, option=spec.kind == "layer")


def backward(
    dy: Tensor,
    pitch: int,
    x: Tensor,
    y: None,
    vectors: Vectors,
    spec: Spec,
    dx: Tensor,
    dz: None,
    learns: bool,
) -> Tensor | None:
    data: dict[str, Tensor | None] = {"dy": dy, "x": x, "out": dx}
    return launch(
        _backward, data, vectors, spec, _ROWS, pitch=pitch, learns=learns, option=spec.kind == "layer"
    )


@intrinsic
def _total(typing: Any, value: Any) -> Any:
    """The sum of a vector's lanes."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = ir.FloatType()
        kind, name = ir.FunctionType(number, [number, args[0].type]), f"llvm.vector.reduce.fadd.v{LANES}f32"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [number(0), args[0]], fastmath=("reassoc",))

    return types.float32(SINGLE), lower


@intrinsic
def _first(typing: Any, value: Any) -> Any:
    """A vector's first lane."""
    lane = ir.IntType(32)(0)
    return types.float32(SINGLE), lambda context, builder, _, args: builder.extract_element(args[0], lane)


@compiled
def _prepare(job: Any, task: int) -> None:
    """Pad the weight and the bias to whole vectors, and mark the lanes that hold a channel."""
    present = scratch_row(job, task, _PRESENT)
    for c in range(job.padded):
        present[c] = c < job.channels
    for c in range(0, job.channels, LANES):
        store(scratch_row(job, task, _WEIGHTS), c, vector(job, job.weight, c, 1.0))
        store(scratch_row(job, task, _BIASES), c, vector(job, job.bias, c, 0.0))


@inlined
def _standardise(job: Any, task: int, x: Any, count: int) -> None:
    """Fill the scratch rows of `count` pixels with their `d`, and find the inverse of each deviation.

    Each step is done for all pixels before the next, so that the processor need not wait for a sum.
    """
    channels, padded, centred, share = job.channels, job.padded, job.option, np.float32(1 / job.channels)
    rows, numbers = scratch_row(job, task, _PIXELS), scratch_row(job, task, _NUMBERS)
    present = scratch_row(job, task, _PRESENT)
    for p in range(count):
        pixel, row = advance(x, p * channels), advance(rows, p * padded)
        # Around one of the pixel's own values, a mean of many deviations keeps its digits.
        origin = single(_first(load_until(pixel, 0, channels, 0.0)) if centred else np.float32(0))
        total = single(0.0)
        for c in range(0, channels, LANES):
            values = load_until(pixel, c, channels, origin) - origin
            store(row, c, values)
            total = total + values if centred else fma(values, values, total)
        numbers[p] = _total(total) * share
    for p in range(count if centred else 0):
        row, mean, total = advance(rows, p * padded), single(numbers[p]), single(0.0)
        for c in range(0, channels, LANES):
            values = (load(row, c) - mean) * load(present, c)
            store(row, c, values)
            total = fma(values, values, total)
        numbers[p] = _total(total) * share
    store(numbers, 0, 1.0 / sqrt(load(numbers, 0) + job.eps))


def _forward(element: type) -> Callable[[Any], None]:
    def channel_forward(job: Any) -> None:
        channels, padded, activation, slope = job.channels, job.padded, job.activation, job.slope
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            _prepare(job, task)
            weights, biases = scratch_row(job, task, _WEIGHTS), scratch_row(job, task, _BIASES)
            rows, inverses = scratch_row(job, task, _PIXELS), scratch_row(job, task, _NUMBERS)
            pixels = pixels_of(job, task)
            for first in range(pixels.start, pixels.stop, _BATCH):
                count = min(_BATCH, pixels.stop - first)
                _standardise(job, task, advance(pointer_to(element, job.x), first * channels), count)
                for p in range(count):
                    y = advance(pointer_to(element, job.out), (first + p) * channels)
                    row, inverse = advance(rows, p * padded), single(inverses[p])
                    for c in range(0, channels, LANES):
                        z = fma(load(row, c) * inverse, load(weights, c), load(biases, c))
                        store_until(y, c, channels, activate(z, activation, slope))

    return channel_forward


def _backward(element: type) -> Callable[[Any], None]:
    def channel_backward(job: Any) -> None:
        channels, padded, share = job.channels, job.padded, np.float32(1 / job.channels)
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            _prepare(job, task)
            rows, inverses = scratch_row(job, task, _PIXELS), scratch_row(job, task, _NUMBERS)
            gradients = scratch_row(job, task, _GRADIENTS)
            pixels = pixels_of(job, task)
            for first in range(pixels.start, pixels.stop, _BATCH):
                count = min(_BATCH, pixels.stop - first)
                _standardise(job, task, advance(pointer_to(element, job.x), first * channels), count)
                _pull_back(job, task, advance(pointer_to(element, job.dy), first * job.pitch), count)
                for p in range(count):
                    n, g = advance(rows, p * padded), advance(gradients, p * padded)
                    plain = weighted = single(0.0)
                    for c in range(0, channels, LANES):
                        plain, weighted = plain + load(g, c), fma(load(g, c), load(n, c), weighted)
                    offset = single(_total(plain) * share if job.option else np.float32(0))
                    factor, inverse = single(_total(weighted) * share), single(inverses[p])
                    dx = advance(pointer_to(element, job.out), (first + p) * channels)
                    for c in range(0, channels, LANES):
                        store_until(dx, c, channels, (load(g, c) - offset - load(n, c) * factor) * inverse)

    return channel_backward


@inlined
def _pull_back(job: Any, task: int, dy: Any, count: int) -> None:
    """Turn the pixels' `d` into `n`, fill their rows of `g`, and add them to the parameters' gradients."""
    channels, padded, pitch, activation, slope = (
        job.channels,
        job.padded,
        job.pitch,
        job.activation,
        job.slope,
    )
    rows, inverses = scratch_row(job, task, _PIXELS), scratch_row(job, task, _NUMBERS)
    gradients = scratch_row(job, task, _GRADIENTS)
    for c in range(0, channels, LANES):
        weight, bias = load(scratch_row(job, task, _WEIGHTS), c), load(scratch_row(job, task, _BIASES), c)
        dweight = dbias = single(0.0)
        for p in range(count):
            n, dz = (
                load(rows, p * padded + c) * inverses[p],
                load_until(advance(dy, p * pitch), c, channels, 0.0),
            )
            if activation != NONE:
                dz = pull_back(dz, fma(n, weight, bias), activation, slope)
            store(rows, p * padded + c, n)
            store(gradients, p * padded + c, dz * weight)
            dweight, dbias = fma(dz, n, dweight), dbias + dz
        if job.sums:
            add_to_sums(job, task, c, dweight, dbias)
