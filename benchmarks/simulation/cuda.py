"""The functions of `torch.cuda` that the package's GPU device calls, answered by a simulated GPU."""

import contextlib
from collections.abc import Iterator
from functools import partial
from unittest import mock

import torch

from autotune.torch_utils import queue_timing
from benchmarks.simulation.gpu import Charge, Gpu

_CYCLES_A_SECOND = 1.98e9
_CALL = Charge({"view": 1})


class _Event:
    def __init__(self, gpu: Gpu, enable_timing: bool = False) -> None:
        self._gpu, self._seconds = gpu, 0.0

    def record(self) -> None:
        self._gpu.charge(_CALL)
        self._seconds = self._gpu.occupy(0.0)

    def query(self) -> bool:
        return self._seconds <= self._gpu.now

    def synchronize(self) -> None:
        self._gpu.now = max(self._gpu.now, self._seconds)

    def elapsed_time(self, end: "_Event") -> float:
        return 1000 * (end._seconds - self._seconds)


@contextlib.contextmanager
def simulated_cuda(gpu: Gpu) -> Iterator[None]:
    with (
        mock.patch.multiple(
            torch.cuda,
            Event=partial(_Event, gpu),
            device=lambda _: contextlib.nullcontext(),
            _sleep=lambda cycles: gpu.occupy(cycles / _CYCLES_A_SECOND),
            reset_peak_memory_stats=lambda _: setattr(gpu, "peak", gpu.allocated),
            max_memory_allocated=lambda _: int(gpu.peak),
            memory_allocated=lambda _: int(gpu.allocated),
            memory_reserved=lambda _: int(gpu.allocated),
            mem_get_info=lambda _: (int(gpu.capacity - gpu.allocated), int(gpu.capacity)),
            synchronize=gpu.synchronize,
            is_current_stream_capturing=lambda: False,
            empty_cache=lambda: None,
            get_device_name=lambda _: "simulated GPU",
        ),
        mock.patch.object(torch.accelerator, "synchronize", lambda _: gpu.synchronize()),
        mock.patch.object(queue_timing, "_flush_cache", lambda: None),  # The simulation has no caches.
        mock.patch.object(torch.backends.cudnn, "version", lambda: 0),
    ):
        yield
