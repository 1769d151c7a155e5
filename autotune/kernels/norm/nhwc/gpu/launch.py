"""The GPU backend: three launches each way. It uses no atomics, so its results are reproducible."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.gpu.build import Program
from autotune.kernels.gpu.launch import Launch
from autotune.kernels.norm.nhwc.gpu import backward, bias, forward
from autotune.kernels.norm.nhwc.gpu.grid import SUM, WRITE, grid_of, group_block
from autotune.kernels.norm.nhwc.spec import Problem

_Launch = Callable[..., None]


class Norm:
    """The launches of one problem, worked out once. `spec.NormPasses` has the contract."""

    def __init__(self, problem: Problem) -> None:
        self.problem, spec = problem, problem.spec
        self._sum, self._write = grid_of(problem, SUM), grid_of(problem, WRITE)
        _, _, pixels, channels, splits, span, *_ = self._sum
        group_size = channels // int(spec.groups) if spec.groups else 1
        groups = problem.instances * (channels // group_size)
        warps, *block = group_block(group_size)
        pre_pitch = channels if problem.pre_per_sample else 0
        self._room = channels * (backward.FINISHED.value + 2 * splits)
        self._partials, self._scratch = (
            problem.instances * channels * 3 * splits,
            problem.instances * self._room,
        )
        self._activation = (float(spec.slope), spec.activation)
        sizes = (groups, warps, pixels, channels, splits)
        self._forward = (
            self._launch(forward.norm_sums, *self._sum),
            self._launch(forward.norm_finish, *sizes, span, group_size, pre_pitch, float(spec.eps), *block),
            self._launch(forward.norm_write, *self._write, float(problem.momentum), *self._activation),
        )
        self._finish = self._launch(backward.norm_gradient_finish, *sizes, group_size, self._room, *block)
        self._by_pitch: dict[int, tuple[_Launch, _Launch]] = {}

    def _launch(self, program: Program, *arguments: Any) -> _Launch:
        launch = Launch(program, self.problem.device, *arguments)
        return launch.traced if self.problem.traced else launch

    def forward(
        self,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        pre: Tensor | None,
        residual: Tensor | None,
        running: Sequence[Tensor | None],
        y: Tensor,
        stats: Tensor,
    ) -> None:
        sums, finish, write = self._forward
        partials = stats.new_empty(self._partials)
        sums(x, partials)
        finish(partials, pre, stats)
        write(x, weight, bias, residual, stats, *running, y)

    def _backward_for(self, pitch: int) -> tuple[_Launch, _Launch]:
        reading = (pitch, *self._activation)
        sums = self._launch(backward.norm_gradient_sums, *self._sum, self._room, *reading)
        if self.problem.reads_output:  # The residual's gradient is dense, and has the activation behind it.
            reading = (self._sum.channels, 0.0, "none")
        instances = self.problem.instances
        write = self._launch(backward.norm_gradient_write, *self._write, instances, self._room, *reading)
        self._by_pitch[pitch] = sums, write
        return sums, write

    def backward(
        self,
        dy: Tensor,
        pitch: int,
        x: Tensor,
        weight: Tensor | None,
        bias: Tensor | None,
        y: Tensor | None,
        stats: Tensor,
        gradients: Sequence[Tensor | None],
    ) -> None:
        dx, dweight, dbias, dpre, dresidual = gradients
        sums, write = self._by_pitch.get(int(pitch)) or self._backward_for(int(pitch))
        per_sample, per_channel = (dpre, None) if self.problem.pre_per_sample else (None, dpre)
        scratch = stats.new_empty(self._scratch)
        sums(dy, x, weight, bias, y, stats, scratch, dresidual)
        self._finish(weight, stats, scratch, per_sample)
        write(
            dy if y is None else dresidual, x, weight, bias, stats, scratch, dx, dweight, dbias, per_channel
        )


class Bias:
    """`spec.BiasPasses` has the contract."""

    def __init__(self, problem: Problem) -> None:
        self._device, self._sum = problem.device, grid_of(problem, SUM)
        self._write = Launch(bias.bias_write, problem.device, *grid_of(problem, WRITE))
        self._by_pitch: dict[int, Launch] = {}

    def forward(self, x: Tensor, bias: Tensor, residual: Tensor | None, y: Tensor) -> None:
        self._write(x, bias, residual, y)

    def backward(self, dy: Tensor, pitch: int) -> Tensor:
        if pitch not in self._by_pitch:
            self._by_pitch[pitch] = Launch(bias.bias_gradient_sums, self._device, *self._sum, pitch)
        partials = dy.new_empty((self._sum.splits, self._sum.channels), dtype=torch.float32)
        self._by_pitch[pitch](dy, partials)
        return partials.sum(0)
