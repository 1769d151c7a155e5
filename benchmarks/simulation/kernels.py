"""Stand-ins for the Triton kernels.

The package's own launch code runs, and each launch is charged by the feature maps that it is given. Where
values are wanted, the kernel's Numba twin computes them.
"""

import contextlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial, wraps
from typing import Any
from unittest import mock

from torch import Tensor

from autotune.confirm import step_timer
from autotune.kernels import gpu
from autotune.kernels.base import KernelBase
from autotune.kernels.gpu import build
from autotune.kernels.gpu.launch import Launch
from autotune.kernels.norm.nhwc.cpu import launch as numba_norm
from autotune.kernels.norm.nhwc.gpu import launch as triton_norm
from autotune.kernels.norm.nhwc.spec import Problem, Spec
from autotune.kernels.spatial import resample
from benchmarks.simulation.dispatch import Dispatch
from benchmarks.simulation.gpu import Charge, Gpu


def around(owner: Any, name: str, wrapper: Callable[..., Any]) -> contextlib.AbstractContextManager[object]:
    """Within this block, a call of the function or method goes to `wrapper(original, *args, **kwargs)`."""
    original = getattr(owner, name)
    return mock.patch.object(owner, name, wraps(original)(lambda *a, **k: wrapper(original, *a, **k)))


@contextlib.contextmanager
def simulated_triton(dispatch: Dispatch) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        gpu.DEVICE_TYPES.append("cpu")
        stack.callback(gpu.DEVICE_TYPES.remove, "cpu")
        for manager in (
            mock.patch.object(KernelBase, "is_for", _is_for_cuda),
            mock.patch.object(build, "failure", partial(_build_trial_program, dispatch)),
            mock.patch.object(step_timer, "compiling_ahead", partial(_compiling_ahead, dispatch)),
            around(Launch, "__call__", partial(_launch, dispatch)),
            around(resample, "_launcher", partial(_resampler, dispatch)),
            *(
                around(passes, direction, partial(_with_numba, dispatch))
                for passes in (triton_norm.Norm, triton_norm.Bias)
                for direction in ("forward", "backward")
            ),
        ):
            stack.enter_context(manager)
        yield


def _is_for_cuda(kernel: KernelBase, device: object) -> bool:
    return kernel.device_types is None or "cuda" in kernel.device_types


def _build_trial_program(dispatch: Dispatch, *where: object) -> None:
    dispatch.charge(Charge({}, first_use=("compilation", "trial")))


class _Compilations:
    def __init__(self, simulated: Gpu, done_at: Mapping[Hashable, float]) -> None:
        self._gpu, self._done_at = simulated, done_at

    def wait(self, seconds: float) -> bool:
        needed = max([self._gpu.now, *self._done_at.values()]) - self._gpu.now
        self._gpu.wait(min(needed, max(0.0, seconds)))
        return needed <= max(0.0, seconds)

    @property
    def skipped(self) -> bool:
        return bool(self._done_at)


@contextlib.contextmanager
def _compiling_ahead(dispatch: Dispatch) -> Iterator[_Compilations]:
    with dispatch.gpu.compiling_in_parallel() as done_at:
        yield _Compilations(dispatch.gpu, done_at)


def _launch(dispatch: Dispatch, original: object, launch: Launch, *tensors: Tensor | None) -> None:
    program = launch.program
    with dispatch.uncharged():
        constants = [value for value, keep in zip(launch.fixed, program.is_constant, strict=True) if keep]
        dtypes = [None if tensor is None else tensor.dtype for tensor in tensors]
        moved = sum(dispatch.sizes.bytes(t) for t in tensors if t is not None and t.dim() > 3)
        for position in () if dispatch.computes else program.outputs:
            if (output := tensors[position]) is not None:
                output.data.zero_()
    variant = program.name, launch.warps, *dtypes, *constants
    kind = "spatial" if "spatial" in program.module else "norm"
    amounts = {"triton launch": 1, "kernel": 1, "triton byte": moved}
    dispatch.charge(Charge(amounts, kind, ("compilation", variant)))


def _with_numba(dispatch: Dispatch, original: Callable[..., Any], passes: Any, x: Tensor, *args: Any) -> Any:
    result = original(passes, x, *args)
    if not dispatch.computes:
        return result
    with dispatch.uncharged():
        problem = getattr(passes, "problem", None) or Problem(Spec("numba"), x.shape, x.device, ())
        twin = getattr(numba_norm, type(passes).__name__)(problem)
        return getattr(twin, original.__name__)(x, *args)


def _resampler(dispatch: Dispatch, original: Callable[..., Any], backend: str, *problem: Any) -> Any:
    def launch(*tensors: Tensor | None) -> None:
        triton(*tensors)
        if dispatch.computes:
            with dispatch.uncharged():
                original("cpu", *problem)(*tensors)

    triton = original(backend, *problem)
    return launch
