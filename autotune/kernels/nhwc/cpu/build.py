"""Compiling with Numba: the options, and the cache on disk."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba import extending

# The code uses raw pointers only and is never called from Python. Leaving out reference counting, checks
# for division by zero and Python wrappers shortens both the code and its compilation.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_INTERNAL: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

compiled: Callable[[Callable[..., Any]], Any] = numba.njit(**_INTERNAL)
inlined: Callable[[Callable[..., Any]], Any] = numba.njit(forceinline=True, **_INTERNAL)
intrinsic: Callable[[Callable[..., Any]], Any] = extending.intrinsic


def _source_digest() -> str:
    folder = Path(__file__).parent
    sources = [*sorted(folder.glob("*.py")), *folder.parent.glob("spec.py")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def entry_point(function: Callable[..., None], argument: Any, variant: str) -> Any:
    """`function` as a C function of one argument, from the cache if it is there."""
    # Numba names cache files and symbols after the function, and watches only the file that defines it.
    function.__qualname__ = f"{function.__name__}_{variant}_{_source_digest()}"
    signature = numba.void(argument)
    try:
        return numba.cfunc(signature, cache=True, **_OPTIONS)(function)
    except Exception:  # No writable folder, a full disk or a damaged file. A real fault shows again below.
        return numba.cfunc(signature, **_OPTIONS)(function)
