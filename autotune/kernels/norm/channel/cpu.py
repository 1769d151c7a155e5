"""The two passes in Numba. A pixel is read from memory once, and then stays in a row of scratch memory."""

from collections.abc import Callable
from typing import Any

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


def forward(x: Tensor, residual: None, vectors: Vectors, spec: Spec, y: Tensor) -> None:
    launch(_forward, {"x": x, "out": y}, vectors, spec, option=spec.kind == "layer")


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
    return launch(_backward, data, vectors, spec, pitch=pitch, learns=learns, option=spec.kind == "layer")


@intrinsic
def _total(typing: Any, value: Any) -> Any:
    """The sum of a vector's lanes."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = ir.FloatType()
        kind, name = ir.FunctionType(number, [number, args[0].type]), f"llvm.vector.reduce.fadd.v{LANES}f32"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [number(0), args[0]], fastmath=("reassoc",))

    return types.float32(SINGLE), lower


@inlined
def _prepare(job: Any, task: int) -> tuple[Any, Any, Any]:
    """Two rows to work in, and one that is 1 for each channel and 0 in the padding."""
    row = scratch_row(job, task, 0)
    present = advance(row, 2 * job.padded)
    for c in range(job.padded):
        present[c] = c < job.channels
    return row, advance(row, job.padded), present


@compiled
def _centre(job: Any, x: Any, row: Any, present: Any) -> Any:
    """Put the pixel's `d` in `row`, and return the inverse of its deviation."""
    channels, share = job.channels, 1 / job.channels
    total = single(0.0)
    for c in range(0, channels, LANES):
        values = load_until(x, c, channels, 0.0)
        store(row, c, values)
        total = total + values if job.option else fma(values, values, total)
    if job.option:
        # One fp32 number is too coarse for a mean of many deviations, so the mean is taken off twice.
        for step in range(2):
            mean, total = single(_total(total) * share), single(0.0)
            for c in range(0, channels, LANES):
                values = (load(row, c) - mean) * load(present, c)
                store(row, c, values)
                total = fma(values, values, total) if step else total + values
    return 1.0 / sqrt(single(_total(total) * share + job.eps))


def _forward(element: type) -> Callable[[Any], None]:
    def channel_forward(job: Any) -> None:
        channels, activation, slope = job.channels, job.activation, job.slope
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            row, _, present = _prepare(job, task)
            for pixel in pixels_of(job, task):
                inverse = _centre(job, advance(pointer_to(element, job.x), pixel * channels), row, present)
                y = advance(pointer_to(element, job.out), pixel * channels)
                for c in range(0, channels, LANES):
                    z = fma(
                        load(row, c) * inverse, vector(job, job.weight, c, 1.0), vector(job, job.bias, c, 0.0)
                    )
                    store_until(y, c, channels, activate(z, activation, slope))

    return channel_forward


def _backward(element: type) -> Callable[[Any], None]:
    def channel_backward(job: Any) -> None:
        channels, activation, slope = job.channels, job.activation, job.slope
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            row, gradients, present = _prepare(job, task)
            for pixel in pixels_of(job, task):
                inverse = _centre(job, advance(pointer_to(element, job.x), pixel * channels), row, present)
                dy = advance(pointer_to(element, job.dy), pixel * job.pitch)
                plain = weighted = single(0.0)
                for c in range(0, channels, LANES):
                    n, weight = load(row, c) * inverse, vector(job, job.weight, c, 1.0)
                    dz = load_until(dy, c, channels, 0.0)
                    if activation != NONE:
                        dz = pull_back(dz, fma(n, weight, vector(job, job.bias, c, 0.0)), activation, slope)
                    if job.sums:
                        add_to_sums(job, task, c, dz * n, dz)
                    store(gradients, c, dz * weight)
                    plain, weighted = fma(dz, weight, plain), fma(dz * weight, n, weighted)
                offset = single(_total(plain) / channels if job.option else 0.0)
                factor = inverse * (_total(weighted) / channels)
                dx = advance(pointer_to(element, job.out), pixel * channels)
                for c in range(0, channels, LANES):
                    store_until(
                        dx, c, channels, (load(gradients, c) - offset - load(row, c) * factor) * inverse
                    )

    return channel_backward
