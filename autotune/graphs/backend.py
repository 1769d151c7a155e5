"""The few calls into CUDA that graphs need."""

import contextlib
import functools
import weakref
from collections.abc import Callable, Iterator
from typing import TypeVar

import torch

from autotune.torch_utils import private
from autotune.torch_utils.allocator import PeakMeter
from autotune.torch_utils.garbage import no_collection

Result = TypeVar("Result")
Replay = Callable[[], None]


class Pool:
    """The memory that a forward graph and its backward graph share, and the way to capture them.

    Attributes:
        reserved_bytes: What it keeps from all other code, although the allocator counts it as unused.
        idle_bytes: The most of that which a replay uses at once. The rest lies in gaps between its tensors.
    """

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.generator = torch.cuda.default_generators[device.index]
        self.reserved_bytes = self.idle_bytes = 0
        self._handle = torch.cuda.graph_pool_handle()
        _POOLS.add(self)
        # A capture's fixed inputs must not land in a large cached segment, which could then never be freed.
        torch.cuda.empty_cache()

    def warm_up(self, work: Callable[[], object]) -> None:
        """Run `work` as a capture will, so that searches and compilation are over by then."""
        with self._on_side_stream():
            work()

    def capture(self, work: Callable[[], Result]) -> tuple[Replay, Result]:
        """Record `work` without running its kernels. Each replay overwrites the tensors that it made."""
        graph = torch.cuda.CUDAGraph()
        with self._on_side_stream(), _undisturbed():
            torch.cuda.synchronize()
            torch.cuda.empty_cache()  # A pool cannot reuse the allocator's cached blocks.
            unused, meter = _unused_bytes(self.device), PeakMeter(self.device)
            peak = meter.read() + self.idle_bytes  # That of an earlier capture.
            # In the default mode, a DataLoader's pinning thread or NCCL's watchdog would break the capture.
            graph.capture_begin(self._handle, capture_error_mode="thread_local")
            try:
                result = work()
            finally:
                self._end(graph)
        self.reserved_bytes += _unused_bytes(self.device) - unused
        self.idle_bytes = max(peak, meter.read()) - torch.cuda.memory_allocated(self.device)
        return graph.replay, result

    @contextlib.contextmanager
    def _on_side_stream(self) -> Iterator[None]:
        main, side = torch.cuda.current_stream(self.device), _side_stream(self.device)
        side.wait_stream(main)
        try:
            with torch.cuda.device(self.device), torch.cuda.stream(side):
                yield
        finally:
            main.wait_stream(side)

    def _end(self, graph: torch.cuda.CUDAGraph) -> None:
        """End a capture. If CUDA has invalidated it, older versions of torch leave the cleaning up to us."""
        try:
            graph.capture_end()
        except RuntimeError:
            with contextlib.suppress(RuntimeError):  # Raised where torch has done this itself.
                private.abandon_pool(self.device.index, self._handle)
                _ABANDONED.append(graph)
            # The generator refuses to work outside a capture until one has ended properly.
            other, scratch = torch.cuda.CUDAGraph(), torch.empty(1, device=self.device)
            other.capture_begin(capture_error_mode="thread_local")
            scratch.zero_()
            other.capture_end()
            raise


_POOLS: weakref.WeakSet[Pool] = weakref.WeakSet()
_ABANDONED: list[torch.cuda.CUDAGraph] = []  # The allocator of pinned memory may still point to these.


def available(device: torch.device) -> bool:
    return device.type == "cuda"


def idle_pool_bytes() -> int:
    """What to add to the allocator's peak for a replayed step, since replays allocate nothing.

    Like that peak, it counts the bytes of tensors, and not those of the segments that hold them.
    """
    return sum(pool.idle_bytes for pool in _POOLS)


def free_bytes(device: torch.device) -> int:
    """The memory that eager code can still get."""
    return torch.cuda.mem_get_info(device)[0] + _unused_bytes(device) - _bytes_in_pools(device)


def share_of_pools(device: torch.device) -> float:
    """How much of the device's memory the pools keep from all other code."""
    return _bytes_in_pools(device) / torch.cuda.mem_get_info(device)[1]


def _bytes_in_pools(device: torch.device) -> int:
    return sum(pool.reserved_bytes for pool in _POOLS if pool.device == device)


def _unused_bytes(device: torch.device) -> int:
    return torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)


@functools.cache
def _side_stream(device: torch.device) -> torch.cuda.Stream:
    """The default stream cannot be captured."""
    return torch.cuda.Stream(device)


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    """Keep the garbage collector and cuBLAS from spoiling a capture.

    Collecting an old graph would invalidate it. And cuBLAS must take its workspace from the graph's pool,
    as it does in Inductor's graphs, because a workspace from elsewhere may be freed while the graph lives.
    """
    with no_collection():
        private.clear_cublas_workspaces()
        try:
            yield
        finally:
            private.clear_cublas_workspaces()
