"""Compiling a step's Triton programs in parallel, while the step goes on."""

import math
import os
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

_MAX_THREADS = 8  # Part of a compilation holds Python's lock, so more threads gain nothing.


class Compilations:
    """The programs that were queued inside `compiling_ahead`."""

    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self._pool = pool
        self._queued: dict[Hashable, Future[object]] = {}

    @property
    def skipped(self) -> bool:
        """Whether stock ran in place of a kernel, so that the step's time and memory mean nothing."""
        return bool(self._queued)

    def queue(self, key: Hashable, build: Callable[[], object]) -> None:
        if key not in self._queued:
            self._queued[key] = self._pool.submit(build)

    def wait(self, seconds: float) -> bool:
        """Whether all queued programs were done within `seconds`."""
        return not wait(self._queued.values(), None if seconds == math.inf else max(0.0, seconds)).not_done


current: Compilations | None = None  # Not local to a thread, because autograd has threads of its own.


@contextmanager
def compiling_ahead() -> Iterator[Compilations]:
    """Queue the compilation of each new Triton program instead of waiting for it, and wait on leaving.

    A call whose programs are not ready runs on PyTorch's own operators, so the step's values are real. A
    program that fails to compile is tried again at its next launch. An exception cancels the compilations
    that have not begun.
    """
    global current
    outer = current
    pool = ThreadPoolExecutor(min(_MAX_THREADS, os.cpu_count() or 1), thread_name_prefix="autotune-triton")
    current = Compilations(pool)
    try:
        yield current
        pool.shutdown()
    finally:
        current = outer
        pool.shutdown(cancel_futures=True)
