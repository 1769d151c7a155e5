"""What a plan asks of the GPU backend."""

from collections.abc import Mapping
from typing import Any

import torch

from autotune.kernels.fused.gpu.generate import numbers_of, program_of
from autotune.kernels.fused.gpu.statistics import norm_finish, norm_gradient_finish, norm_sums
from autotune.kernels.fused.gpu.tiles import Tiling, tiling
from autotune.kernels.fused.passes import Pass
from autotune.kernels.fused.plan import Buffer
from autotune.kernels.fused.problem import Problem
from autotune.kernels.gpu.build import Program
from autotune.kernels.gpu.launch import Launch, Launches

__all__ = ["Launches", "tiling"]

PARKS = False  # Arithmetic is cheaper than a write.
SLICE_MULTIPLE = 1  # A slice of any number of channels is read in place.

_Dtypes = Mapping[str, torch.dtype | None]


def _launch(program: Program, problem: Problem, dtypes: _Dtypes, *arguments: Any) -> Launch:
    return Launch(program, problem.device, [dtypes[name] for name in program.tensors], *arguments)


def partial_sums(rows: int, cut: Tiling) -> Buffer:
    """A table of shape (rows, segments, parts, channels)."""
    channel = cut.segments * cut.parts
    strides = (cut.channels * channel, cut.parts, 1, channel)
    return Buffer((rows, cut.segments, cut.parts, cut.channels), strides, torch.float32)


def generated(problem: Problem, each: Pass, cut: Tiling, dtypes: _Dtypes, pitch: int) -> Launch:
    numbers = problem.numbers | {"channel_share": 1 / cut.channels}
    return _launch(
        program_of(each), problem, dtypes, *cut, pitch, *(numbers[name] for name in numbers_of(each))
    )


def _by_group(problem: Problem, cut: Tiling, rows: int = 1) -> tuple[int, ...]:
    """The grid and the first arguments of a program that finishes the sums of one group."""
    size, instances, width = problem.group_size, problem.instances, 1
    while width < size:  # Powers of four, so that a model needs few variants.
        width *= 4
    warps, block = (2, 512) if size == 1 else (8, max(1, 2048 // width))
    segments = cut.segments // instances
    programs = rows * instances * (cut.channels // size)
    return (
        programs,
        warps,
        segments * cut.pixels,
        cut.channels,
        instances,
        segments * cut.parts,
        size,
        width,
        block,
    )


def statistics(problem: Problem, cut: Tiling, dtypes: _Dtypes, momentum: float) -> list[Launch]:
    settings = (problem.pre_pitch, problem.eps, momentum)
    return [
        _launch(norm_sums, problem, dtypes, *cut),
        _launch(norm_finish, problem, dtypes, *_by_group(problem, cut), *settings),
    ]


def gradient_statistics(problem: Problem, cut: Tiling, dtypes: _Dtypes, rows: int) -> Launch:
    return _launch(norm_gradient_finish, problem, dtypes, *_by_group(problem, cut, rows - 1))
