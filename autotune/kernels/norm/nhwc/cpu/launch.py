"""The CPU backend: describe a pass as a job and run it."""

import ctypes
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.kernels.norm.nhwc.cpu import backward, forward, job
from autotune.kernels.norm.nhwc.spec import ACTIVATIONS, Problem
from autotune.kernels.simd import threads
from autotune.kernels.simd.build import converts, worker_for
from autotune.kernels.simd.vector import LANES
from autotune.kernels.tensors import memory_format

_Named = Mapping[str, Tensor | None]
_Record = ctypes.c_char * job.PACKING.size
_ABSENT = dict.fromkeys(job.ADDRESSES, 0)
_BOTH = job.REDUCE | job.APPLY


def _launch(
    worker: Callable[[type], Any],
    problem: Problem,
    phases: int,
    pitch: int,
    inputs: _Named,
    outputs: _Named,
    vectors: _Named,
) -> None:
    """`inputs` and `outputs` have the data's shape and dtype, and `vectors` are fp32."""
    like = next(iter(inputs.values()))
    assert like is not None
    channels, dtype = problem.shape[1], like.dtype
    results: _Named = {}
    if not converts(dtype):
        results, dtype, pitch = outputs, torch.float32, channels
        inputs, outputs = _widened(inputs), _widened(outputs)
    function, count, spec = worker_for(worker, job.JOB, dtype), threads.count(), problem.spec
    split = job.split(math.prod(problem.shape), problem.instances, channels, spec.groups, count)
    scratch = like.new_empty(split.tasks * job.SCRATCH_ROWS * split.pitch, dtype=torch.float64)
    addresses = _ABSENT.copy()
    for tensors in ({"scratch": scratch}, inputs, outputs, vectors):
        for name, tensor in tensors.items():
            if tensor is not None:
                addresses[name] = tensor.data_ptr()
    settings = (pitch, channels if problem.pre_per_sample else 0, ACTIVATIONS.index(spec.activation))
    fields = (*split, *addresses.values(), *settings, spec.slope, spec.eps, problem.momentum)
    record = _Record()
    for phase in (job.REDUCE, job.APPLY) if phases == _BOTH and split.chunks > 1 else (phases,):
        job.PACKING.pack_into(record, 0, 0, 0, phase, *fields)
        # All of torch's threads or one: OpenMP rebuilds its pool whenever the size of the team changes.
        threads.run(function, record, count if split.tasks > 1 else 1)
    for name, result in results.items():
        if result is not None and (wide := outputs[name]) is not None:
            result.copy_(wide)


def _widened(tensors: _Named) -> _Named:
    return {
        name: None if tensor is None else tensor.to(torch.float32, memory_format=memory_format(tensor))
        for name, tensor in tensors.items()
    }


def _is_readable(pitch: int, channels: int) -> bool:
    """A slice is read in place if no vector holds channels of two pixels."""
    return pitch == channels or channels % LANES == 0


class Norm:
    """`spec.NormPasses` has the contract."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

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
        mean, var, batches = running
        vectors = {"weight": weight, "bias": bias, "stats": stats, "running_mean": mean, "running_var": var}
        vectors["pre"] = None if pre is None else pre.float()
        _launch(forward.worker, self.problem, _BOTH, 0, {"x": x, "residual": residual}, {"out": y}, vectors)
        if batches is not None:
            batches.add_(1)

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
        assert dx is not None
        instances, _, channels = stats.shape
        if not _is_readable(pitch, channels):
            dy, pitch = dx.copy_(dy), channels
        shares = None if dpre is None else stats.new_empty((instances, channels))
        inputs, outputs = {"dy": dy, "x": x, "y": y}, {"out": dx, "dresidual": dresidual}
        vectors = {"weight": weight, "bias": bias, "stats": stats, "dweight": dweight, "dbias": dbias}
        _launch(backward.worker, self.problem, _BOTH, pitch, inputs, outputs, vectors | {"dpre": shares})
        if dpre is not None and shares is not None:
            dpre.copy_(shares.sum_to_size(dpre.shape))


class Bias:
    """The norm's code without statistics. `spec.BiasPasses` has the contract."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    def forward(self, x: Tensor, bias: Tensor, residual: Tensor | None, y: Tensor) -> None:
        _launch(
            forward.worker,
            self.problem,
            job.APPLY,
            0,
            {"x": x, "residual": residual},
            {"out": y},
            {"bias": bias},
        )

    def backward(self, dy: Tensor, pitch: int) -> Tensor:
        channels = dy.shape[1]
        if not _is_readable(pitch, channels):
            dy, pitch = dy.contiguous(memory_format=memory_format(dy)), channels
        dbias = dy.new_empty(channels, dtype=torch.float32)
        _launch(backward.worker, self.problem, _BOTH, pitch, {"dy": dy}, {}, {"dbias": dbias})
        return dbias
