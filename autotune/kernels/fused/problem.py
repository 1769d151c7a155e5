"""Everything about a fused call but its data, and which calls the kernels take."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor

from autotune.kernels.base import NormCall
from autotune.kernels.calls import well_formed
from autotune.kernels.tensors import DTYPES, MAX_PITCH
from autotune.pointwise import OPS, Step

# Where a norm's mean and variance come from. InstanceNorm is "group", with one group for each channel.
# A frozen norm has "given" ones, or is "affine" if they are folded into its weight and bias.
Statistics = Literal["none", "affine", "given", "batch", "group", "layer", "rms"]
# What an operand has one value for. A "number" is a Python number, and a "scalar" a tensor with one element.
Extent = Literal["number", "scalar", "channel", "sample", "sample_channel", "full"]

POOLED, PER_PIXEL = ("batch", "group"), ("layer", "rms")
# The first inputs of every call. Any but `x` may be None. The operands of the steps follow.
NORM_INPUTS = ("x", "pre", "weight", "bias")
MOST_STEPS = 8  # That a chain should have. Longer ones need many registers, and each a program of its own.
MOST_PIXEL_CHANNELS = 8192  # A GPU holds a whole pixel in the registers of one program.

# The rows of the fp32 table `stats`, of shape (STATISTICS, instances, channels). A channel is centred by
# subtracting CENTRE + REMAINDER, because one fp32 number is too coarse for a mean of many deviations. EXCESS
# is the mean that the channel has after that. MEAN and the biased VARIANCE are those of its group of x + pre.
# The last rows are copies of the parameters. Only pooled statistics fill the whole table.
CENTRE, REMAINDER, INVERSE_DEVIATION, EXCESS, MEAN, VARIANCE, PRE, WEIGHT, BIAS, STATISTICS = range(10)
# The rows of `moments`, with a column for each part of a channel: its number of pixels, a value near its
# mean, the sum of the distances from that, and the sum of their squares.
COUNT, PIVOT, FIRST, SECOND, MOMENTS = range(5)
# The first rows of the backward pass's table `totals`. The statistics add `(x - centre) * TILT + OFFSET` to
# the input's gradient, and DPRE is the gradient of `pre`. Those of the other small operands follow.
TILT, OFFSET, DPRE, FINISHED = range(4)


class Operand(NamedTuple):
    extent: Extent
    dtype: torch.dtype | None = None
    learns: bool = False  # It needs a gradient, which is summed over the axes that it lacks.


class Spec(NamedTuple):
    """All that the generated code depends on."""

    statistics: Statistics
    inputs: tuple[Operand | None, ...]
    steps: tuple[str, ...]
    dtype: torch.dtype  # Of the output.
    mean: bool  # The mean of each sample's channels is a second output.
    reads_output: bool  # The derivative of the last step is taken at the output.

    @property
    def names(self) -> tuple[str, ...]:
        """Of the inputs."""
        return (*NORM_INPUTS, *(f"operand_{i}" for i in range(len(self.inputs) - len(NORM_INPUTS))))

    def with_operands(self, inputs: Sequence[Any]) -> list[Step]:
        """The steps, each with its share of `inputs`."""
        operands = iter(inputs[len(NORM_INPUTS) :])
        return [Step(name, tuple(next(operands) for _ in OPS[name].operands)) for name in self.steps]


class Problem(NamedTuple):
    spec: Spec
    device: torch.device
    sizes: tuple[Any, ...]  # The shape of each input that is a tensor, and the value of each number.
    group_size: int
    eps: float

    @property
    def shape(self) -> torch.Size:
        return self.sizes[0]

    @property
    def instances(self) -> int:
        """How many parts of the batch have statistics of their own."""
        return self.shape[0] if self.spec.statistics == "group" else 1

    @property
    def segments(self) -> int:
        """How many parts of the batch differ in their statistics or in a small operand."""
        extents = {operand.extent for operand in self.spec.inputs if operand}
        return self.shape[0] if self.spec.mean or extents & {"sample", "sample_channel"} else self.instances

    @property
    def pre_pitch(self) -> int:
        """The elements of `pre` from one instance to the next."""
        pre = self.spec.inputs[1]
        return self.shape[1] if pre and pre.extent == "sample_channel" else 0

    @property
    def numbers(self) -> dict[str, float]:
        """The values of the variables of the extent "number"."""
        inputs = zip(self.spec.names, self.spec.inputs, self.sizes, strict=True)
        given = {name: value for name, operand, value in inputs if operand and operand.extent == "number"}
        return given | {"eps": self.eps, "pixel_share": 1 / math.prod(self.shape[2:])}


def statistics_of(x: Tensor, call: NormCall | None) -> Statistics | None:
    """None if the kernels do not compute this norm of `x`, on any device."""
    if x.dim() not in (3, 4, 5) or x.dtype not in DTYPES or x.numel() == 0 or x.shape[1] > MAX_PITCH:
        return None
    if call is None:
        return "none"
    if any(each is not None and each.dtype not in DTYPES for each in call[1:5]):
        return None
    if call.kind == "group" or (call.kind in ("batch", "instance") and call.use_input_stats):
        return None if not well_formed(x, call) else "batch" if call.kind == "batch" else "group"
    if any(
        each is not None and (each.shape != x.shape[1:2] or each.device != x.device) for each in call[1:5]
    ):
        return None
    if call.kind in PER_PIXEL:
        return None if x.shape[1] > MOST_PIXEL_CHANNELS else "layer" if call.kind == "layer" else "rms"
    mean, var = call.running_mean, call.running_var
    if mean is None or var is None:
        return "affine" if call.kind == "frozen_batch" and mean is var else None
    is_fixed = not (call.use_input_stats or mean.requires_grad or var.requires_grad)
    return "given" if call.kind in ("batch", "frozen_batch") and is_fixed and call.eps > 0 else None


def extent_of(operand: Any, x: Tensor, by_channel: bool = False) -> Extent | None:
    """None if the kernels cannot read the operand. With `by_channel`, its last axis is the channels."""
    if type(operand) in (int, float):
        return "number"
    if not isinstance(operand, Tensor) or operand.dtype not in DTYPES or operand.device != x.device:
        return None
    shape = (*operand.shape, *[1] * (x.dim() - 2)) if by_channel else operand.shape
    if len(shape) > x.dim() or operand.layout is not torch.strided:
        return None
    if shape == x.shape and not by_channel:
        return "full"
    samples, channels, *space = [1] * (x.dim() - len(shape)) + list(shape)
    if samples not in (1, x.shape[0]) or channels not in (1, x.shape[1]) or any(size != 1 for size in space):
        return None
    if samples == 1:
        return "scalar" if channels != x.shape[1] else "channel"
    return "sample" if channels != x.shape[1] else "sample_channel"


def folds(x: Tensor, pre: Tensor | None, statistics: Statistics) -> bool:
    """Whether the kernels can add `pre`. It may differ by sample only where the statistics do."""
    per_sample = statistics in ("group", "none")
    allowed = ("channel", "sample_channel") if per_sample else ("channel",)
    return pre is None or extent_of(pre, x, by_channel=True) in allowed


def inputs_of(x: Tensor, call: NormCall | None, steps: Sequence[Step], pre: Tensor | None) -> list[Any]:
    inputs = [x, pre, None, None] if call is None else [x, pre, call.weight, call.bias]
    for step in steps:
        inputs += step.operands
    return inputs


def problem_of(
    x: Tensor,
    call: NormCall | None,
    steps: Sequence[Step],
    pre: Tensor | None,
    dtype: torch.dtype,
    mean: bool,
    learns: Callable[[Tensor], bool],
) -> Problem | None:
    """None if the kernels do not take the call. `learns` says whether an input needs a gradient."""
    statistics = statistics_of(x, call)
    after = [extent_of(each, x, OPS[step.op].by_channel) for step in steps for each in step.operands]
    if statistics is None or dtype not in DTYPES or None in after or not folds(x, pre, statistics):
        return None
    extents: list[Any] = ["full", extent_of(pre, x, by_channel=True), "channel", "channel", *after]
    operands, sizes = list[Operand | None](), list[Any]()
    for value, extent in zip(inputs_of(x, call, steps, pre), extents, strict=True):
        if isinstance(value, Tensor):
            operands.append(Operand(extent, value.dtype, learns(value)))
            sizes.append(value.shape)
        else:
            operands.append(None if value is None else Operand("number"))
            sizes.append(None if value is None else float(value))
    # Reading the output pays where the backward pass would otherwise read one more map.
    replaces_a_map = "full" in after or statistics not in (*POOLED, *PER_PIXEL)
    reads_output = replaces_a_map and bool(steps) and steps[-1].saves_output()
    spec = Spec(statistics, tuple(operands), tuple(step.op for step in steps), dtype, mean, reads_output)
    group_size = x.shape[1] // call.groups if call and call.kind == "group" else 1
    return Problem(spec, x.device, tuple(sizes), group_size, float(call.eps) if call else 0.0)
