"""Running a Numba pass on all threads. Each task takes a run of whole pixels."""

import ctypes
import math
import struct
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor

from autotune.kernels.norm.nhwc.spec import ACTIVATIONS
from autotune.kernels.norm.pixelwise.function import Spec, Vectors
from autotune.kernels.simd import threads
from autotune.kernels.simd.build import converts, inlined, worker_for
from autotune.kernels.simd.memory import advance, load, load_until, pointer_to, store
from autotune.kernels.simd.vector import LANES, single
from autotune.kernels.tensors import memory_format

_INPUTS, _OUTPUTS = (
    ("x", "residual", "dy", "y"),
    ("out", "dz"),
)  # `out` is the output or the input's gradient.
_ADDRESSES = (*_INPUTS, *_OUTPUTS, "weight", "bias", "mean", "var", "scratch", "sums")  # 0 when absent.
_SIZES = ("tasks", "pixels", "channels", "padded", "rows", "pitch")
_INTEGERS = ("started", *_SIZES, "activation", "option", *_ADDRESSES)
_REALS = ("slope", "eps")
STARTED = _INTEGERS.index("started")  # The counter of tasks.
_PACKING = struct.Struct(f"{len(_INTEGERS)}q{len(_REALS)}d")
_JOB = numba.from_dtype(np.dtype([(name, "i8") for name in _INTEGERS] + [(name, "f8") for name in _REALS]))


def launch(
    worker: Callable[[type], Any],
    data: dict[str, Tensor | None],
    vectors: Vectors,
    spec: Spec,
    rows: int,
    *,
    pitch: int = 0,
    learns: bool = False,
    option: int = 0,
) -> Tensor | None:
    """Run `worker` on the tensors in `data`, with `rows` rows of fp32 scratch memory for each task.

    `pitch` is that of `dy`, and `option` is the worker's own.
    """
    out = data["out"]
    assert out is not None
    channels = out.shape[1]
    if not converts(out.dtype):
        wide = {
            name: None if t is None else t.to(torch.float32, memory_format=memory_format(t))
            for name, t in data.items()
        }
        sums = launch(worker, wide, vectors, spec, rows, pitch=channels, learns=learns, option=option)
        for name in _OUTPUTS:
            if (target := data.get(name)) is not None and (result := wide[name]) is not None:
                target.copy_(result)
        return sums
    count, padded = threads.count(), LANES * math.ceil(channels / LANES)
    tasks = max(1, min(count, out.numel() // threads.MIN_TASK))
    scratch = out.new_empty((tasks, rows, padded), dtype=torch.float32)
    sums = out.new_zeros((tasks, 2, padded), dtype=torch.float64) if learns else None
    floats = [None if vector is None else vector.float() for vector in vectors]
    tensors = (*map(data.get, _INPUTS + _OUTPUTS), *floats, scratch, sums)
    sizes = (tasks, out.numel() // channels, channels, padded, rows, pitch)
    settings = (ACTIVATIONS.index(spec.activation), option)
    addresses = (0 if tensor is None else tensor.data_ptr() for tensor in tensors)
    record = ctypes.create_string_buffer(
        _PACKING.pack(0, *sizes, *settings, *addresses, spec.slope, spec.eps)
    )
    threads.run(worker_for(worker, _JOB, out.dtype), record, count if tasks > 1 else 1)
    return sums


@inlined
def pixels_of(job: Any, task: int) -> Any:
    return range(task * job.pixels // job.tasks, (task + 1) * job.pixels // job.tasks)


@inlined
def scratch_row(job: Any, task: int, index: int) -> Any:
    return advance(pointer_to(np.float32, job.scratch), (task * job.rows + index) * job.padded)


@inlined
def vector(job: Any, address: int, c: int, default: float) -> Any:
    """The channels from `c` on of the weight, the bias or a statistic, which may be absent."""
    return load_until(pointer_to(np.float32, address), c, job.channels, 1.0) if address else single(default)


@inlined
def add_to_sums(job: Any, task: int, c: int, dweight: Any, dbias: Any) -> None:
    sums = advance(pointer_to(np.float64, job.sums), 2 * task * job.padded)
    store(sums, c, load(sums, c) + dweight)
    store(sums, job.padded + c, load(sums, job.padded + c) + dbias)
