"""What a plan asks of the CPU backend. A launch hands a record, the job, to a C function on all threads."""

import ctypes
import functools
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numba
import numpy as np
import torch
from torch import Tensor

from autotune.kernels.fused.cpu import generate
from autotune.kernels.fused.cpu import statistics as functions
from autotune.kernels.fused.cpu.lines import Tiling, tiling
from autotune.kernels.fused.passes import Pass
from autotune.kernels.fused.plan import Buffer
from autotune.kernels.fused.problem import Problem
from autotune.kernels.gpu import BuildError
from autotune.kernels.simd import threads
from autotune.kernels.simd.build import ELEMENTS, c_function, converts
from autotune.kernels.simd.code import compile_function
from autotune.kernels.simd.vector import LANES

__all__ = ["tiling"]

PARKS = True  # An activation's derivative costs more than a write to the cache.
SLICE_MULTIPLE = LANES  # A slice is read in place if no vector holds channels of two pixels.

_Dtypes = Mapping[str, torch.dtype | None]


class Launch:
    """`build` gives the C function for a type of job. `scratch` is the bytes that each task needs."""

    def __init__(
        self,
        build: Callable[[Any], Any],
        tensors: Sequence[str],
        scratch: int,
        elements: int,
        **numbers: int | float,
    ) -> None:
        self.tensors, self.scratch = tensors, scratch * int(numbers["tasks"])
        kinds = {name: "d" if isinstance(value, float) else "q" for name, value in numbers.items()}
        kinds = {
            "started": "q",
            **kinds,
            **dict.fromkeys(("scratch", *tensors), "q"),
        }  # Tasks are counted first.
        self._function = build(_job_type(tuple(kinds.items())))
        packing = struct.Struct("".join(kinds.values()))
        self._pack, self._record = packing.pack_into, ctypes.c_char * packing.size
        self._numbers = (0, *numbers.values())
        self._is_shared = numbers["tasks"] > 1 and elements >= 2 * threads.MIN_TASK

    def __call__(self, *addresses: int) -> None:
        """The first address is that of the scratch memory."""
        self._pack(record := self._record(), 0, *self._numbers, *addresses)
        # All of torch's threads or one: OpenMP rebuilds its pool whenever the size of the team changes.
        threads.run(self._function, record, threads.count() if self._is_shared else 1)


@functools.cache
def _job_type(fields: tuple[tuple[str, str], ...]) -> Any:
    return numba.from_dtype(np.dtype(list(fields)))


class Launches:
    """It is called with the tensors that `names` lists. Each launch gets those that it names."""

    def __init__(self, names: Sequence[str], launches: Sequence[Launch]) -> None:
        self._steps = [(launch, [names.index(name) for name in launch.tensors]) for launch in launches]
        self._scratch = max((launch.scratch for launch in launches), default=0)

    def __call__(self, *tensors: Tensor | None) -> None:
        addresses = [0 if tensor is None else tensor.data_ptr() for tensor in tensors]
        scratch = torch.empty(self._scratch, dtype=torch.uint8, device="cpu")
        for launch, positions in self._steps:
            launch(scratch.data_ptr(), *[addresses[position] for position in positions])


def partial_sums(rows: int, cut: Tiling) -> Buffer:
    """A table of shape (rows, segments, parts, channels)."""
    segment = cut.parts * cut.channels
    strides = (cut.segments * segment, segment, cut.channels, 1)
    return Buffer((rows, cut.segments, cut.parts, cut.channels), strides, torch.float64)


def _room(numbers: int) -> int:
    """The length of a row of scratch memory. Whole vectors may be stored past its last number."""
    return (numbers // LANES + 2) * LANES


def _over_data(problem: Problem, cut: Tiling) -> dict[str, Any]:
    dtypes = [problem.spec.dtype, *(each.dtype for each in problem.spec.inputs if each and each.dtype)]
    if not all(map(converts, dtypes)):
        raise BuildError("this processor has no instructions for fp16")
    tasks, room = cut.segments * cut.splits, _room(cut.folds * cut.channels)
    return {"elements": problem.shape.numel(), "tasks": tasks, "room": room, **cut._asdict()}


def _over_instances(problem: Problem, cut: Tiling) -> dict[str, Any]:
    segments = cut.segments // problem.instances
    return {
        "elements": LANES * problem.instances * cut.channels,  # A channel's arithmetic is not vectorised.
        "tasks": problem.instances,
        "room": _room(cut.channels),
        "pixels": segments * cut.pixels,
        "channels": cut.channels,
        "parts": segments * cut.parts,
        "group_size": problem.group_size,
    }


@functools.cache
def _compiled(each: Pass, dtypes: tuple[Any, ...], job: Any) -> Any:
    return generate.function_of(each, dict(zip(each.tensors, dtypes, strict=True)), list(job.fields))


def generated(problem: Problem, each: Pass, cut: Tiling, dtypes: _Dtypes, pitch: int) -> Launch:
    fields = _over_data(problem, cut)
    fields |= {name: problem.numbers[name] for name in each.numbers}
    build = functools.partial(_compiled, each, tuple(dtypes[name] for name in each.tensors))
    scratch = generate.scratch_rows(each) * fields["room"] * 4
    return Launch(build, each.tensors, scratch, **fields, pitch=pitch, channel_share=1 / cut.channels)


@functools.cache
def _sums(dtype: torch.dtype, job: Any) -> Any:
    write = functools.partial(functions.write_sums, ELEMENTS[dtype])
    return compile_function(write, list(job.fields), f"norm_sums_{ELEMENTS[dtype].__name__}")


def statistics(problem: Problem, cut: Tiling, dtypes: _Dtypes, momentum: float) -> list[Launch]:
    data, instances = _over_data(problem, cut), _over_instances(problem, cut)
    instances |= {"pre_pitch": problem.pre_pitch, "eps": problem.eps, "momentum": momentum}
    sums = functools.partial(_sums, dtypes["x"])
    finish = functools.partial(_shared, functions.norm_finish)
    finished = ("moments", "pre", "weight", "bias", "stats", "running_mean", "running_var", "batches")
    return [
        Launch(sums, ("x", "moments"), 8 * 2 * data["room"], **data),
        Launch(finish, finished, 8 * 2 * instances["room"], **instances),
    ]


@functools.cache
def _shared(function: Callable[[Any], None], job: Any) -> Any:
    return c_function(function, job, "any")


def gradient_statistics(problem: Problem, cut: Tiling, dtypes: _Dtypes, rows: int) -> Launch:
    fields = _over_instances(problem, cut)
    return Launch(
        functools.partial(_shared, functions.norm_gradient_finish),
        ("partials", "stats", "totals"),
        8 * 2 * fields["room"],
        **fields,
        rows=rows,
    )
