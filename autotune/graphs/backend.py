"""The few calls into CUDA that graphs need. Tests register a stand-in for the CPU."""

import contextlib
import functools
import gc
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TypeVar

import torch

Result = TypeVar("Result")
Replay = Callable[[], None]


class Pool(ABC):
    """The memory that a forward graph and its backward graph share, and the way to capture them."""

    ignores_modes = False  # A stand-in that itself works through a dispatch mode sets this.
    generator: torch.Generator  # Where the device's random numbers come from.

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.idle_bytes = 0  # Reserved for replays, although the allocator counts them as unused.
        _POOLS.add(self)

    @abstractmethod
    def warm_up(self, work: Callable[[], object]) -> None:
        """Run `work` as a capture will, so that searches and compilation are over by then."""

    @abstractmethod
    def capture(self, work: Callable[[], Result]) -> tuple[Replay, Result]:
        """Record `work` without running its kernels. Each replay overwrites the tensors that it made."""

    @abstractmethod
    def free_bytes(self) -> float:
        """The memory that eager code can still get."""

    @staticmethod
    def is_capturing() -> bool:
        """Whether the caller is recording a graph of their own."""
        return False


class CudaPool(Pool):
    def __init__(self, device: torch.device) -> None:
        super().__init__(device)
        self.generator = torch.cuda.default_generators[device.index]
        self._handle = torch.cuda.graph_pool_handle()

    def warm_up(self, work: Callable[[], object]) -> None:
        with self._on_side_stream():
            work()

    def capture(self, work: Callable[[], Result]) -> tuple[Replay, Result]:
        graph = torch.cuda.CUDAGraph()
        with self._on_side_stream(), _undisturbed():
            torch.cuda.synchronize()
            torch.cuda.empty_cache()  # A pool cannot reuse the allocator's cached blocks.
            unused = self._unused_bytes()
            # In the default mode, a DataLoader's pinning thread or NCCL's watchdog would break the capture.
            graph.capture_begin(self._handle, capture_error_mode="thread_local")
            try:
                result = work()
            finally:
                self._end(graph)
        self.idle_bytes += self._unused_bytes() - unused
        return graph.replay, result

    def free_bytes(self) -> float:
        in_pools = sum(pool.idle_bytes for pool in _POOLS if pool.device == self.device)
        return torch.cuda.mem_get_info(self.device)[0] + self._unused_bytes() - in_pools

    @staticmethod
    def is_capturing() -> bool:
        return torch.cuda.is_current_stream_capturing()

    def _unused_bytes(self) -> int:
        return torch.cuda.memory_reserved(self.device) - torch.cuda.memory_allocated(self.device)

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
                torch._C._cuda_endAllocateToPool(self.device.index, self._handle)
                torch._C._cuda_releasePool(self.device.index, self._handle)
                _ABANDONED.append(graph)
            # The generator refuses to work outside a capture until one has ended properly.
            other, scratch = torch.cuda.CUDAGraph(), torch.empty(1, device=self.device)
            other.capture_begin(capture_error_mode="thread_local")
            scratch.zero_()
            other.capture_end()
            raise


BACKENDS: dict[str, type[Pool]] = {"cuda": CudaPool}
_POOLS: weakref.WeakSet[Pool] = weakref.WeakSet()
_ABANDONED: list[torch.cuda.CUDAGraph] = []  # The allocator of pinned memory may still point to these.


def available(device: torch.device) -> bool:
    return device.type in BACKENDS


def idle_pool_bytes() -> int:
    """What to add to the allocator's peak for a replayed step, since replays allocate nothing."""
    return sum(pool.idle_bytes for pool in _POOLS)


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
    collecting = gc.isenabled()
    gc.disable()
    torch._C._cuda_clearCublasWorkspaces()
    try:
        yield
    finally:
        torch._C._cuda_clearCublasWorkspaces()
        if collecting:
            gc.enable()
