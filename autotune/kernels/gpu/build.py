"""Compiling Triton programs: once for each variant, one process at a time, and with failures remembered."""

import contextlib
import hashlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock
import torch
import triton
import triton.language as tl
from triton.runtime import driver

from autotune.errors import cause
from autotune.kernels.gpu.errors import BuildError

_LOCK_SECONDS = 30  # A compilation takes about one. After this, the holder of the lock is taken to be stuck.


class Program:
    """A Triton kernel that is compiled once for all sizes.

    Its tensors come first, annotated `tl.tensor`, and each may be None. Then come constants, and numbers
    annotated with their dtype.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        kinds = {name: each.annotation for name, each in inspect.signature(function).parameters.items()}
        numbers = [name for name, kind in kinds.items() if isinstance(kind, tl.dtype)]
        self.name, self.module = function.__name__, function.__module__
        self.tensors = [name for name, kind in kinds.items() if kind is tl.tensor]
        self.is_constant = [kind is tl.constexpr for kind in kinds.values() if kind is not tl.tensor]
        # Triton would otherwise compile anew for each number that is 1 or a multiple of 16.
        self.jit = triton.jit(function, do_not_specialize=numbers)
        self.is_interpreted = not isinstance(self.jit, triton.JITFunction)


@dataclass(frozen=True)
class _Pointer:
    """What Triton asks of a tensor when it compiles, answered so that the code suits any aligned tensor."""

    dtype: torch.dtype

    def data_ptr(self) -> int:
        return 0

    def ptr_range(self) -> int:
        return 2**62  # On AMD, code for tensors under 2 GiB would be wrong for larger ones.


@dataclass(frozen=True)
class Variant:
    """All that the machine code of a launch depends on."""

    program: Program
    index: int  # The device, as Triton's driver numbers it.
    warps: int
    dtypes: tuple[torch.dtype | None, ...]
    constants: tuple[Any, ...]
    device: torch.device = field(compare=False)
    fixed: Sequence[Any] = field(compare=False)

    @staticmethod
    def of(
        program: Program, device: torch.device, warps: int, dtypes: Sequence[Any], fixed: Sequence[Any]
    ) -> "Variant":
        constants = tuple(value for value, keep in zip(fixed, program.is_constant, strict=True) if keep)
        return Variant(program, _index(device), warps, tuple(dtypes), constants, device, fixed)


built: dict[Variant, Any] = {}
failed: dict[Variant, str] = {}


def _index(device: torch.device) -> int:
    return driver.active.get_current_device() if device.index is None else device.index


def on(device: torch.device) -> contextlib.AbstractContextManager[object]:
    """Triton compiles for the current device and launches on it, wherever the tensors are."""
    return torch.cuda.device(device)


@contextlib.contextmanager
def _alone(variant: Variant) -> Iterator[None]:
    """Let one process compile a variant while the others wait, and then find it in Triton's cache."""
    identity = (variant.program.jit.src, variant.warps, variant.dtypes, variant.constants)
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()
    path = Path(triton.knobs.cache.dir, "autotune-locks", f"{variant.program.name}-{digest[:12]}.lock")
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, NotImplementedError):  # A timeout, or a disk without locks.
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(path, timeout=_LOCK_SECONDS))
        yield


def compile_and_load(variant: Variant) -> None:
    pointers = [dtype and _Pointer(dtype) for dtype in variant.dtypes]
    with _alone(variant), on(variant.device):
        compiled = variant.program.jit.warmup(*pointers, *variant.fixed, grid=(1,), num_warps=variant.warps)
        compiled[1, 1, 1]  # Loads it, and builds its launcher with the C compiler.
    built[variant] = compiled


def build(variant: Variant) -> Any:
    """The variant, compiled and loaded on its device."""
    if variant not in built and variant not in failed:
        try:
            compile_and_load(variant)
        except Exception as error:  # Triton raises anything from an AssertionError to an OSError.
            failed[variant] = f"Triton cannot build the program {variant.program.name} ({cause(error)})"
    if variant in failed:
        raise BuildError(failed[variant])
    return built[variant]


@Program
def trial(out: tl.tensor) -> None:
    tl.store(out, 1.0)


def failure(device: torch.device, package: str) -> str | None:
    if trial.is_interpreted:
        return None
    try:
        variant = Variant.of(trial, device, 1, [torch.float32], ())
        build(variant)
    except Exception as error:  # Without a driver, even asking for the current device raises.
        return cause(error)
    for each, reason in list(failed.items()):
        if each.index == variant.index and each.program.module.startswith(package):
            return reason
    return None
