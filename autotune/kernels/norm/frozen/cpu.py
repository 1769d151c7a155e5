"""The two passes in Numba."""

from collections.abc import Callable
from typing import Any

import numpy as np
from torch import Tensor

from autotune.kernels.norm.nhwc.cpu.activations import NONE, activate, pull_back
from autotune.kernels.norm.pixelwise.cpu import STARTED, add_to_sums, launch, pixels_of, scratch_row, vector
from autotune.kernels.norm.pixelwise.function import Spec, Vectors
from autotune.kernels.simd.build import compiled
from autotune.kernels.simd.memory import (
    advance,
    load,
    load_until,
    pointer_to,
    store,
    store_until,
    take_ticket,
)
from autotune.kernels.simd.vector import LANES, fma, single, sqrt

_ROWS = 3  # Of scratch memory: the means, the scales and the biases.


def forward(x: Tensor, residual: Tensor | None, vectors: Vectors, spec: Spec, y: Tensor) -> None:
    launch(_forward, {"x": x, "residual": residual, "out": y}, vectors, spec, _ROWS)


def backward(
    dy: Tensor,
    pitch: int,
    x: Tensor | None,
    y: Tensor | None,
    vectors: Vectors,
    spec: Spec,
    dx: Tensor,
    dz: Tensor | None,
    learns: bool,
) -> Tensor | None:
    data = {"dy": dy, "x": x, "y": y, "out": dx, "dz": dz}
    return launch(_backward, data, vectors, spec, _ROWS, pitch=pitch, learns=learns)


@compiled
def _prepare(job: Any, task: int) -> tuple[Any, Any, Any]:
    """The means, scales and biases, padded to whole vectors."""
    means = scratch_row(job, task, 0)
    scales, biases = advance(means, job.padded), advance(means, 2 * job.padded)
    for c in range(0, job.channels, LANES):
        scale = vector(job, job.weight, c, 1.0)
        store(means, c, vector(job, job.mean, c, 0.0))
        store(scales, c, scale / sqrt(vector(job, job.var, c, 1.0) + job.eps) if job.var else scale)
        store(biases, c, vector(job, job.bias, c, 0.0))
    return means, scales, biases


def _forward(element: type) -> Callable[[Any], None]:
    def frozen_forward(job: Any) -> None:
        channels, activation, slope, adds = job.channels, job.activation, job.slope, job.residual != 0
        x, residual = pointer_to(element, job.x), pointer_to(element, job.residual)
        y = pointer_to(element, job.out)
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            means, scales, biases = _prepare(job, task)
            for pixel in pixels_of(job, task):
                start, end = pixel * channels, (pixel + 1) * channels
                for c in range(0, channels, LANES):
                    z = fma(
                        load_until(x, start + c, end, 0.0) - load(means, c), load(scales, c), load(biases, c)
                    )
                    if adds:
                        z = z + load_until(residual, start + c, end, 0.0)
                    store_until(y, start + c, end, activate(z, activation, slope))

    return frozen_forward


def _backward(element: type) -> Callable[[Any], None]:
    def frozen_backward(job: Any) -> None:
        channels, activation, slope = job.channels, job.activation, job.slope
        has_x, has_y, has_dz, learns = job.x != 0, job.y != 0, job.dz != 0, job.sums != 0
        x, y = pointer_to(element, job.x), pointer_to(element, job.y)
        dx, dz = pointer_to(element, job.out), pointer_to(element, job.dz)
        while True:
            task = take_ticket(job, STARTED)
            if task >= job.tasks:
                return
            means, scales, biases = _prepare(job, task)
            for pixel in pixels_of(job, task):
                start, end = pixel * channels, (pixel + 1) * channels
                dy = advance(pointer_to(element, job.dy), pixel * job.pitch)
                for c in range(0, channels, LANES):
                    gradient, scale = load_until(dy, c, channels, 0.0), load(scales, c)
                    centred = load_until(x, start + c, end, 0.0) - load(means, c) if has_x else single(0.0)
                    if activation != NONE:
                        # A ReLU's output tells its derivative as well as its input does.
                        z = (
                            load_until(y, start + c, end, 0.0)
                            if has_y
                            else fma(centred, scale, load(biases, c))
                        )
                        gradient = pull_back(gradient, z, activation, slope)
                    store_until(dx, start + c, end, gradient * scale)
                    if has_dz:
                        store_until(dz, start + c, end, gradient)
                    if learns:
                        add_to_sums(job, task, c, gradient * centred, gradient)
            if learns and job.var:
                _divide_by_deviations(job, task)

    return frozen_backward


@compiled
def _divide_by_deviations(job: Any, task: int) -> None:
    """Finish the task's part of the weight's gradient."""
    sums = advance(pointer_to(np.float64, job.sums), 2 * task * job.padded)
    for c in range(0, job.channels, LANES):
        store(sums, c, load(sums, c) / sqrt(vector(job, job.var, c, 1.0) + job.eps))
