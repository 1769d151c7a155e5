"""Running a C function on several threads at once.

PyTorch's OpenMP threads spin for a while after each operator, so a second pool would fight them for the
cores. Where possible the function runs on those very threads.
"""

import ctypes
import functools
import os
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import torch

from autotune.torch_utils import private

MIN_TASK = 16_384  # Fewer elements are done sooner than another thread wakes.

_forked = False


def _after_fork() -> None:
    global _forked
    _forked = True


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def count() -> int:
    """The threads to plan for. A pool does not survive a fork, and waiting for it would hang."""
    return 1 if _forked else torch.get_num_threads()


@functools.cache
def _openmp() -> Any:
    """`GOMP_parallel` of the runtime that PyTorch is linked to, or None."""
    if not torch.backends.openmp.is_available():
        return None
    try:
        parallel = ctypes.CDLL(private.LIBRARY_PATH).GOMP_parallel
    except (OSError, AttributeError):
        return None
    parallel.argtypes = (ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint, ctypes.c_uint)
    parallel.restype = None
    return parallel


@functools.lru_cache(maxsize=1)
def _pool(workers: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(workers, thread_name_prefix="autotune")


def run(function: Any, argument: Any, threads: int) -> None:
    """Call the ctypes function on up to `threads` threads. Each call takes tasks until none is left."""
    if threads == 1:
        function(argument)
    elif (parallel := _openmp()) is not None:
        parallel(function, argument, threads, 0)
    else:
        helpers = [_pool(threads - 1).submit(function, argument) for _ in range(threads - 1)]
        try:
            function(argument)
        finally:
            wait(helpers)  # They write into tensors that the caller may free.
