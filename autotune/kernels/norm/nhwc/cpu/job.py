"""The record that describes one pass to the compiled code, and how the pass is cut into tasks.

An instance is the memory that shares statistics: one sample, or for BatchNorm the whole batch. It is read
as lines of `width` elements. A line holds a whole number of pixels and of vectors, so a lane always sees the
same channel whatever the channel count, and only an instance's last vector can be incomplete.
"""

import functools
import math
import struct
from typing import NamedTuple

import numba
import numpy as np

from autotune.kernels.norm.nhwc import spec
from autotune.kernels.simd.threads import MIN_TASK
from autotune.kernels.simd.vector import LANES

_MIN_WIDTH = 64  # Shorter lines spend their time on loop overhead.
_EVEN_ENOUGH = 4  # With this many instances per thread, an uneven share costs less than a second phase.

REDUCE, APPLY = 1, 2  # The phases of a pass, as bits.

# Each task's scratch memory is a table with rows of `pitch` fp64 numbers. The fp32 rows use half of theirs.
# The indices are NumPy integers because Numba compiles a function anew for each Python constant passed to it.
SUMS, TOTALS, PARAMETER_SUMS = np.arange(0, 6, 2, dtype=np.int64)  # Two fp64 rows each.
PER_CHANNEL = np.int64(6)  # One fp64 row, for what a step keeps of each channel while it pools the groups.
CENTRES, SCALES, SHIFTS, SLOPES, OFFSETS, SPARE_STATISTICS = np.arange(7, 13, dtype=np.int64)
SCRATCH_ROWS = int(SPARE_STATISTICS) + spec.STATISTICS // 2
CENTRE, REMAINDER, INVERSE_DEVIATION, EXCESS = map(
    np.int64, (spec.CENTRE, spec.REMAINDER, spec.INVERSE_DEVIATION, spec.EXCESS)
)
# A loop that is inlined once with each of these loses the branches that would slow down the usual case.
YES, NO = np.True_, np.False_


class Split(NamedTuple):
    """Either every task has whole instances, or every instance is cut into `chunks` tasks."""

    instances: int
    pixels: int  # Per instance.
    channels: int
    group_size: int
    width: int
    folds: int  # Pixels per line.
    pitch: int
    chunks: int
    tasks: int


@functools.lru_cache(maxsize=4096)
def split(elements: int, instances: int, channels: int, groups: int, threads: int) -> Split:
    pixels = elements // (instances * channels)
    period = math.lcm(channels, LANES)
    folds = min(pixels, period * math.ceil(_MIN_WIDTH / period) // channels)
    width = LANES * math.ceil(folds * channels / LANES)
    threads = max(1, min(threads, elements // MIN_TASK))
    if instances % threads == 0 or instances >= _EVEN_ENOUGH * threads:
        chunks = 1
    else:
        chunks = min(threads // math.gcd(instances, threads), math.ceil(pixels / folds))
        chunks = min(chunks, math.ceil(_EVEN_ENOUGH * threads / instances))
    tasks = min(threads, instances) if chunks == 1 else instances * chunks
    group_size = channels // groups if groups else 1
    return Split(instances, pixels, channels, group_size, width, folds, width + LANES, chunks, tasks)


ADDRESSES = (  # Each is 0 when the tensor is absent. `out` is the output or the input's gradient.
    *("scratch", "x", "weight", "bias", "stats", "out"),
    *("pre", "residual", "running_mean", "running_var"),
    *("dy", "y", "dweight", "dbias", "dpre", "dresidual"),
)
_SETTINGS = ("dy_pitch", "pre_pitch", "activation")
_INTEGERS = ("started", "finished", "phases", *Split._fields, *ADDRESSES, *_SETTINGS)
_REALS = ("slope", "eps", "momentum")

STARTED, FINISHED = _INTEGERS.index("started"), _INTEGERS.index("finished")  # Counters of tasks.
PACKING = struct.Struct(f"{len(_INTEGERS)}q{len(_REALS)}d")
JOB = numba.from_dtype(np.dtype([(name, "i8") for name in _INTEGERS] + [(name, "f8") for name in _REALS]))
