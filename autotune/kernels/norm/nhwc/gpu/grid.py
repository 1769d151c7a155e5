"""How a pass over the data is cut into programs. No constant of a program depends on the batch or the map."""

import math
from typing import Any, NamedTuple

import torch
from triton import next_power_of_2

from autotune.kernels.gpu.launch import processors
from autotune.kernels.norm.nhwc.spec import Problem
from autotune.kernels.tensors import VECTOR


class Setting(NamedTuple):
    warps: int
    programs_per_processor: int  # An instance's pixels are split until there are this many programs.


# Sums want few, long programs, because each ends in a reduction. Writes want many.
SUM, WRITE = Setting(warps=8, programs_per_processor=4), Setting(warps=4, programs_per_processor=16)
_TILE = 4096  # Elements that a program loads at once.
_COLUMNS = 64  # The widest that a tile gets. The rest of it is rows.
_MAX_SPAN = 2**30  # A program counts its pixels in 32 bits.


class Grid(NamedTuple):
    """The first two fields are a launch's, and the others are arguments of each program."""

    programs: int
    warps: int
    pixels: int  # Of one instance.
    channels: int
    splits: int
    span: int  # Pixels in a split.
    rows: int
    columns: int
    alignment: int  # A power of two that divides the channels.


def _ceil_div(a: int, b: int) -> int:
    return (a + b - 1) // b


def grid_of(problem: Problem, setting: Setting) -> Grid:
    """Split each instance's pixels until even one sample with few channels fills the device."""
    samples, channels, *space = problem.shape
    channels, pixels = int(channels), math.prod(space) * (1 if problem.spec.groups else samples)
    # Half the width divides counts such as 96 and 160, where the last block would otherwise be half empty.
    columns = min(next_power_of_2(channels), _COLUMNS // 2 if channels % _COLUMNS == 32 else _COLUMNS)
    rows = _TILE // columns
    unsplit = problem.instances * _ceil_div(channels, columns)
    wanted: Any = torch.sym_max(1, processors(problem.device) * setting.programs_per_processor // unsplit)
    span: Any = torch.sym_min(rows * _ceil_div(pixels, rows * wanted), _MAX_SPAN)
    splits = _ceil_div(pixels, span)
    alignment = math.gcd(channels, VECTOR)
    return Grid(unsplit * splits, setting.warps, pixels, channels, splits, span, rows, columns, alignment)


def group_block(group_size: int) -> tuple[int, int, int]:
    """For the programs that finish a group: warps, and the channels and splits that they load at once."""
    width = next_power_of_2(group_size)
    return (1, 1, 256) if width == 1 else (4, width, max(1, 1024 // width))
