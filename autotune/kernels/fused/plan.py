"""The buffers and the launches of one problem, worked out once."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import torch
from torch import Tensor

from autotune.errors import cause, warn_once
from autotune.kernels import gpu
from autotune.kernels.fused.passes import Pass, copying_pass, passes_of
from autotune.kernels.fused.problem import FINISHED, MOMENTS, NORM_INPUTS, POOLED, STATISTICS, Problem
from autotune.kernels.tensors import as_nhwc, nhwc_strides, pitch_in_place

MAX_PROBLEMS = 4096  # Bounds the caches where the input's shape changes at every step.
STATISTICS_INPUTS = (*NORM_INPUTS, "running_mean", "running_var", "batches")

Tensors = Sequence[Tensor | None]


class Buffer(NamedTuple):
    shape: Sequence[int]
    strides: Sequence[int]
    dtype: torch.dtype


def _dense(shape: Sequence[int], dtype: torch.dtype = torch.float32) -> Buffer:
    return Buffer(shape, torch.empty(shape, device="meta").stride(), dtype)


def _backend_for(device: torch.device) -> Any:
    name = "gpu" if gpu.takes(device) else "cpu"
    try:
        return importlib.import_module(f"{__package__}.{name}.backend")
    except (ImportError, OSError) as error:  # The model may have moved here after its recipe was applied.
        warn_once(reason := f"The fused kernels cannot be imported ({cause(error)}), so stock runs instead.")
        raise gpu.BuildError(reason) from error


def _picker(positions: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """Gives the items at `positions`, in a fraction of the time of a loop."""
    if len(positions) > 1:
        return itemgetter(*positions)
    return itemgetter(slice(positions[0], positions[0] + 1) if positions else slice(0))


class _Sequence:
    """Launches that run in a row. Its tensors are those that it is given, and then its new buffers."""

    def __init__(self, problem: Problem, given: Mapping[str, torch.dtype | None]) -> None:
        self._backend, self._problem = _backend_for(problem.device), problem
        self.dtypes, self._buffers = dict(given), list[Buffer]()
        self._launches: list[Any] = []

    def index(self, name: str) -> int:
        return list(self.dtypes).index(name)

    def add_buffer(self, name: str, buffer: Buffer) -> None:
        if name not in self.dtypes:
            self.dtypes[name] = buffer.dtype
            self._buffers.append(buffer)

    def add_statistics(self, stats: Buffer, momentum: float) -> None:
        backend, problem = self._backend, self._problem
        tiling = backend.tiling(problem, problem.instances, sums=True)
        self.add_buffer("stats", stats)
        self.add_buffer("moments", backend.partial_sums(MOMENTS, tiling))
        self._launches += backend.statistics(problem, tiling, self.dtypes, momentum)

    def add_pass(self, each: Pass, outputs: Mapping[str, Buffer], pitch: int, finishes: bool = False) -> None:
        """With `finishes`, the sums are then added up and turned into the statistics' gradients."""
        backend, problem = self._backend, self._problem
        tiling = backend.tiling(problem, problem.segments, sums=bool(each.sums))
        for name in (*each.stores, *(place.name for place in each.copies)):
            self.add_buffer(name, outputs[name])
        if each.sums:
            self.add_buffer("partials", backend.partial_sums(len(each.sums), tiling))
        self._launches.append(backend.generated(problem, each, tiling, self.dtypes, pitch))
        if finishes:
            self.add_buffer(
                "totals", _dense((FINISHED + len(each.sums) - 2, problem.instances, problem.shape[1]))
            )
            self._launches.append(backend.gradient_statistics(problem, tiling, self.dtypes, len(each.sums)))

    def build(self) -> None:
        self.launch = self._backend.Launches(list(self.dtypes), self._launches)

    def allocate(self) -> list[Tensor]:
        empty, device = torch.empty_strided, self._problem.device
        return [empty(shape, strides, dtype=dtype, device=device) for shape, strides, dtype in self._buffers]


class StatisticsPlan:
    """Fills a norm's table `stats`. `dtypes` are those of the tensors that `STATISTICS_INPUTS` names."""

    def __init__(self, problem: Problem, dtypes: Sequence[torch.dtype | None], momentum: float) -> None:
        channels, given = problem.shape[1], dict(zip(STATISTICS_INPUTS, dtypes, strict=True))
        stats = _dense((STATISTICS, problem.instances, channels))
        if problem.spec.statistics in POOLED:
            self._sequence = _Sequence(problem, given)
            self._sequence.add_statistics(stats, momentum)
        else:
            # All such norms share one program, which runs on a map of one pixel.
            spec = problem.spec._replace(statistics="none", dtype=torch.float32)
            one_pixel = problem._replace(spec=spec, sizes=(torch.Size((1, channels, 1)), *problem.sizes[1:]))
            self._sequence = _Sequence(one_pixel, given)
            self._sequence.add_buffer("stats", stats)
            if names := tuple(name for name in STATISTICS_INPUTS[1:-1] if given[name]):
                self._sequence.add_pass(copying_pass(names), {"stats": stats}, channels)
        self._sequence.build()

    def __call__(self, inputs: Tensors) -> Tensor:
        buffers = self._sequence.allocate()
        self._sequence.launch(*inputs, *buffers)
        return buffers[0]


class Plan:
    """The passes of a call whose `stats` are known.

    Making it raises `BuildError` if a program cannot be built, so a pass never stops halfway.

    Maps are dense in NHWC, and other tensors are contiguous. An input that is a number is passed as None.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem, spec, (_, channels, *_) = problem, problem.spec, problem.shape
        self._backend = _backend_for(problem.device)
        self.passes = passes = passes_of(spec, self._backend.PARKS)
        self.strides = nhwc_strides(problem.shape)
        self.has_mean = spec.mean
        self.small = [position for position, each in enumerate(spec.inputs) if each and each.extent != "full"]
        self.small_inputs = _picker(self.small)
        constants = (len(passes.forward.copies), problem.segments, channels)
        self._outputs = {"y": Buffer(problem.shape, self.strides, spec.dtype), "constants": _dense(constants)}
        dtypes: dict[str, torch.dtype | None] = dict.fromkeys(spec.names)
        for name, operand, size in zip(spec.names, spec.inputs, problem.sizes, strict=True):
            if operand and operand.dtype:
                dtypes[name] = operand.dtype
                is_map = operand.extent == "full"
                like = Buffer(size, self.strides, operand.dtype) if is_map else _dense(size, operand.dtype)
                self._outputs |= dict.fromkeys((f"d{name}", f"{name}_copy"), like)

        self._forward = forward = _Sequence(problem, {"stats": torch.float32, **dtypes})
        forward.add_pass(passes.forward, self._outputs, channels)
        copied = [name for name, place in passes.kept.items() if place.extent == "full"]
        self.copied = [spec.names.index(name) for name in copied]
        self._results = itemgetter(
            *(forward.index(name) for name in ("y", *(f"{name}_copy" for name in copied)))
        )

        read = {name for each in passes.backward for name in each.tensors} - {"partials"}
        self.saved = [name for name in forward.dtypes if name in read]
        self._saved = _picker([forward.index(name) for name in self.saved])
        tables = {"constants": self._outputs["constants"], "stats": _dense((1, problem.instances, channels))}
        self._saved_strides = [
            tables[name].strides if name in tables else self.strides for name in self.saved
        ]
        self._backward = backward = self._backward_for(channels)
        self._by_pitch = {channels: backward}
        forward.build()
        backward.build()

        places = [passes.gradients.get(name) for name in spec.names]
        self._gradients = _picker(
            [backward.index(place if isinstance(place, str) else "nothing") for place in places]
        )
        self._summed = [(position, row) for position, row in enumerate(places) if isinstance(row, int)]
        has_room = "dx" in backward.dtypes and backward.dtypes["dx"] is spec.dtype and "dy" not in places
        self._room_for_dy = backward.index("dx") if has_room else None

    def _backward_for(self, pitch: int) -> _Sequence:
        spec = self.problem.spec
        saved = {name: self._forward.dtypes[name] for name in self.saved}
        backward = _Sequence(self.problem, {"dy": spec.dtype, "dmean": spec.dtype, "nothing": None, **saved})
        for each in self.passes.backward:
            backward.add_pass(each, self._outputs, pitch, spec.statistics in POOLED and bool(each.sums))
        return backward

    def forward(self, stats: Tensor | None, inputs: Tensors) -> tuple[Any, Sequence[Tensor]]:
        """The results, and the tensors to be `saved`.

        The output comes alone, or in a tuple with the copies of the `copied` inputs and any mean.
        """
        tensors: list[Any] = [stats, *inputs, *self._forward.allocate()]
        self._forward.launch(*tensors)
        results = self._results(tensors)
        if self.has_mean:
            mean = tensors[self._forward.index("partials")][0].sum(1).to(self.problem.spec.dtype)
            results = (*results, mean) if self.copied else (results, mean)
        return results, self._saved(tensors)

    def backward(self, dy: Tensor, dmean: Tensor | None, saved: Sequence[Tensor]) -> Sequence[Any]:
        """The gradient of each input that learns."""
        # A hook on saved tensors, or an assignment to `.data`, may have given them other strides.
        if [*map(Tensor.stride, saved)] != self._saved_strides:
            pairs = zip(saved, self._saved_strides, strict=True)
            saved = [
                as_nhwc(each) if strides is self.strides else each.contiguous() for each, strides in pairs
            ]
        backward = self._backward
        tensors: list[Any] = [dy, dmean, None, *saved, *backward.allocate()]
        if dy.stride() != self.strides or not dy.data_ptr():  # Autograd's symbolic zero has no address.
            backward = self._take_in(tensors)
        backward.launch(*tensors)
        if not self._summed:
            return self._gradients(tensors)
        gradients, totals = list(self._gradients(tensors)), tensors[backward.index("partials")].sum(2)
        for position, row in self._summed:
            gradients[position] = self._sum_to_operand(totals[row], position)
        return gradients

    def _take_in(self, tensors: list[Any]) -> _Sequence:
        """A slice of channels, such as the gradient of `cat`, is read in place. Any other `dy` is copied."""
        dy, channels = tensors[0], self.problem.shape[1]
        pitch = pitch_in_place(dy) if self.passes.backward else channels
        if not pitch or (pitch != channels and channels % self._backend.SLICE_MULTIPLE):
            room = self._room_for_dy  # The passes can work in place, so this needs no temporary.
            target = dy.new_empty_strided(dy.shape, self.strides) if room is None else tensors[room]
            tensors[0], pitch = target.copy_(dy), channels
        if pitch not in self._by_pitch:
            backward = self._backward_for(pitch)
            backward.build()
            self._by_pitch[pitch] = backward
        return self._by_pitch[pitch]

    def _sum_to_operand(self, totals: Tensor, position: int) -> Tensor:
        """`totals` has a row for each segment. Autograd gives the result the operand's dtype."""
        operand = self.problem.spec.inputs[position]
        assert operand is not None
        samples = len(totals) if "sample" in operand.extent else 1
        channels = totals.shape[1] if "channel" in operand.extent else 1
        return totals.sum_to_size(samples, channels).reshape(self.problem.sizes[position])
