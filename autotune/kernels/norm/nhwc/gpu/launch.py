"""The GPU backend: three launches each way. It uses no atomics, so its results are reproducible."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from autotune.kernels.gpu.chain import Chain
from autotune.kernels.gpu.launch import Launch
from autotune.kernels.norm.nhwc.gpu import backward, bias, forward
from autotune.kernels.norm.nhwc.gpu.grid import SUM, WRITE, grid_of, group_block
from autotune.kernels.norm.nhwc.spec import Problem

_Pass = Callable[..., None]
_FORWARD = (
    *("x", "weight", "bias", "pre", "residual", "running_mean", "running_var", "batches"),
    *("y", "stats", "partials"),
)
_BACKWARD = (
    *("dy", "upstream", "x", "weight", "bias", "y", "stats", "scratch"),
    *("dx", "dweight", "dbias", "dpre", "dpre_of_samples", "dresidual"),
)


class Norm:
    """The launches of one problem, worked out once. `spec.NormPasses` has the contract."""

    def __init__(self, problem: Problem) -> None:
        self.problem, spec, device, instances = problem, problem.spec, problem.device, problem.instances
        self._sum, self._write = grid_of(problem, SUM), grid_of(problem, WRITE)
        _, _, pixels, channels, splits, span, *_ = self._sum
        group_size = channels // int(spec.groups) if spec.groups else 1
        warps, *block = group_block(group_size)
        finishing = (device, instances * (channels // group_size), warps, pixels, channels, splits)
        pre_pitch = channels if problem.pre_per_sample else 0
        self._room = channels * (backward.FINISHED.value + 2 * splits)
        self._partials, self._scratch = instances * channels * 3 * splits, instances * self._room
        self._activation = (float(spec.slope), spec.activation)
        self._forward = self._chain(
            _FORWARD,
            Launch(forward.norm_sums, device, *self._sum),
            Launch(forward.norm_finish, *finishing, span, group_size, pre_pitch, float(spec.eps), *block),
            Launch(forward.norm_write, device, *self._write, float(problem.momentum), *self._activation),
        )
        self._finish = Launch(backward.norm_gradient_finish, *finishing, group_size, self._room, *block)
        self._by_pitch: dict[int, _Pass] = {}

    def _chain(self, names: Sequence[str], *launches: Launch) -> _Pass:
        chain = Chain(names, *launches)
        return chain.traced if self.problem.traced else chain.__call__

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
        self._forward(x, weight, bias, pre, residual, *running, y, stats, stats.new_empty(self._partials))

    def _backward_for(self, pitch: int) -> _Pass:
        device, instances, reading = self.problem.device, self.problem.instances, (pitch, *self._activation)
        sums = Launch(backward.norm_gradient_sums, device, *self._sum, self._room, *reading)
        if self.problem.reads_output:
            reading = (self._sum.channels, 0.0, "none")
        write = Launch(backward.norm_gradient_write, device, *self._write, instances, self._room, *reading)
        self._by_pitch[pitch] = self._chain(_BACKWARD, sums, self._finish, write)
        return self._by_pitch[pitch]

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
        run = self._by_pitch.get(int(pitch)) or self._backward_for(int(pitch))
        dpres = (None, dpre) if self.problem.pre_per_sample else (dpre, None)
        upstream, scratch = dy if y is None else dresidual, stats.new_empty(self._scratch)
        run(dy, upstream, x, weight, bias, y, stats, scratch, dx, dweight, dbias, *dpres, dresidual)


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
