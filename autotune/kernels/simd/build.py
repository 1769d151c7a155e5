"""Compiling with Numba: the options, and the cache on disk."""

import contextlib
import ctypes
import functools
import platform
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import torch
from numba import extending
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target

from autotune.kernels.source import source_digest

# The code uses raw pointers only and is never called from Python. Leaving out reference counting, checks
# for division by zero and Python wrappers shortens both the code and its compilation.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_INTERNAL: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

compiled: Callable[[Callable[..., Any]], Any] = numba.njit(**_INTERNAL)
inlined: Callable[[Callable[..., Any]], Any] = numba.njit(forceinline=True, **_INTERNAL)
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic


ELEMENTS = {torch.float32: np.float32, torch.bfloat16: np.uint16, torch.float16: np.int16}
_Worker = ctypes.CFUNCTYPE(None, ctypes.c_void_p)


@functools.cache
def has_feature(name: str) -> bool:
    return f"+{name}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


def converts(dtype: torch.dtype) -> bool:
    """Without instructions for fp16 LLVM would call a support library, which Numba does not link."""
    return dtype != torch.float16 or has_feature("f16c") or platform.machine().lower() in ("arm64", "aarch64")


@functools.cache
def worker_for(worker: Callable[[type], Any], job: Any, dtype: torch.dtype) -> Any:
    """What `worker` gives for data of `dtype`, as a C function of a record of type `job`."""
    if dtype not in ELEMENTS:
        raise ValueError(f"the input must be fp32, bf16 or fp16, got {dtype}")
    return c_function(worker(ELEMENTS[dtype]), job, str(dtype).removeprefix("torch."))


def c_function(function: Callable[[Any], None], job: Any, variant: str) -> Any:
    """`variant` tells apart the functions that have one name."""
    code = entry_point(function, job, variant)
    found: Any = _Worker(code.address)
    found.code = code  # Keeps the machine code alive.
    return found


def entry_point(function: Callable[..., None], argument: Any, variant: str) -> Any:
    """`function` as a C function of one argument, from the cache if it is there."""
    # Numba names cache files and symbols after the function, and watches only the file that defines it.
    function.__qualname__ = f"{function.__name__}_{variant}_{source_digest()}"
    signature = numba.void(argument)
    try:
        return numba.cfunc(signature, cache=True, **_OPTIONS)(function)
    except Exception:  # No writable folder, a full disk or a damaged file. A real fault shows again below.
        with contextlib.suppress(Exception):
            FunctionCache(function).flush()  # Forget what is damaged, and store it anew.
            return numba.cfunc(signature, cache=True, **_OPTIONS)(function)
        return numba.cfunc(signature, **_OPTIONS)(function)
