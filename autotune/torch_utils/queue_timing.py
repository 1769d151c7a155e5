"""Time work on a GPU's queue: what the device spends on it, and what the host spends on queueing it.

Events also count the gaps in which the device waits for launches. There are none while the work is queued
behind a pause. But CUDA makes the host wait once about a thousand launches are queued, so no one pause can
cover a long step, and the host's time for such a step includes that wait.
"""

import functools
from collections.abc import Callable
from typing import Any

import torch

from autotune.core.timing import Times
from autotune.torch_utils import private

Work = Callable[[], object]
Clock = Callable[[], float]

_PAUSE_RATIO = 1.5  # The host may be slower in the second run than in the first.
_LONGEST_PAUSE = 0.25  # Seconds. A longer host time is a first use, or the wait for a full queue.
_PIECE_PAUSE = 0.01  # The host queues some hundreds of launches in this time.
_PROBE_CYCLES = 4_000_000  # A pause of this length takes a few milliseconds.
_PROBE_OPS = 50


class QueueTimer:
    """Times work on the current device."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def time(self, prepare: Callable[[], Work]) -> Times:
        work = prepare()
        torch.cuda.synchronize()
        start = self._clock()
        work()
        host = self._clock() - start

        work = prepare()
        _flush_cache()
        stretch = _Stretch(self._cycles(min(_PAUSE_RATIO * host, _LONGEST_PAUSE)))
        work()
        is_covered = stretch.is_waiting()
        whole = Times(stretch.end(), host)
        if is_covered:
            return whole

        # Either way of measuring can only overstate a time.
        pieces = self._in_pieces(prepare())
        if not pieces.timed_ops:
            return whole
        host_for_an_op = max(0.0, pieces.host / pieces.timed_ops - self._cost_of_watching_an_op)
        return Times(min(whole.device, pieces.device), min(whole.host, host_for_an_op * pieces.ops))

    def _in_pieces(self, work: Work) -> "_Pieces":
        _flush_cache()
        with _Pieces(self._clock, self._cycles(_PIECE_PAUSE)) as pieces:
            work()
        pieces.device += pieces.stretch.end()
        return pieces

    def _cycles(self, seconds: float) -> int:
        return int(seconds * self._cycles_a_second)

    @functools.cached_property
    def _cycles_a_second(self) -> float:
        def pause_seconds() -> float:
            stretch = _Stretch(_PROBE_CYCLES)
            private.pause_gpu(_PROBE_CYCLES)
            return stretch.end()

        return _PROBE_CYCLES / min(pause_seconds(), pause_seconds())

    @functools.cached_property
    def _cost_of_watching_an_op(self) -> float:
        probe = torch.empty(0, device="cpu")

        def work() -> None:
            for _ in range(_PROBE_OPS):
                probe.neg()

        pieces, start = self._in_pieces(work), self._clock()
        work()
        return max(0.0, pieces.host / max(1, pieces.timed_ops) - (self._clock() - start) / _PROBE_OPS)


class _Stretch:
    """The device's time for all that is queued from now on, behind a pause."""

    def __init__(self, pause_cycles: int) -> None:
        self._start, self._end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        torch.cuda.synchronize()
        private.pause_gpu(pause_cycles)
        self._start.record()

    def is_waiting(self) -> bool:
        """Whether the pause still lasts. Until it ends, the host cannot have waited for the device."""
        return not self._start.query()

    def end(self) -> float:
        self._end.record()
        self._end.synchronize()
        return self._start.elapsed_time(self._end) / 1000


class _Pieces(private.TorchDispatchMode):
    """Starts a new stretch after each op during which the pause has ended.

    The host may have waited in such an op, so only the others count towards its time.
    """

    observes_only = True  # Kernels and patches therefore take the same path as without it.

    def __init__(self, clock: Clock, pause_cycles: int) -> None:
        super().__init__()
        self.device = self.host = 0.0
        self.ops = self.timed_ops = 0
        self.stretch = _Stretch(pause_cycles)
        self._clock, self._pause_cycles, self._since = clock, pause_cycles, clock()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        seconds = self._clock() - self._since
        self.ops += 1
        if self.stretch.is_waiting():
            self.host += seconds
            self.timed_ops += 1
        else:
            self.device += self.stretch.end()
            self.stretch = _Stretch(self._pause_cycles)
        self._since = self._clock()
        return result


def _flush_cache() -> None:
    """Inside a step, other layers evict an op's data from the L2 cache. Timed alone, it would find them."""
    size = torch.cuda.get_device_properties().L2_cache_size
    try:
        torch.zeros(size, dtype=torch.uint8, device="cuda")
    except torch.OutOfMemoryError:  # A warm cache is better than no time at all.
        return
