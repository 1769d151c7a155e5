"""Stand-ins for the Triton kernels.

The package's own launch code runs, and each launch is charged by the feature maps that it is given. Where
values are wanted, the kernel's Numba twin computes them.
"""

import contextlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache, partial, wraps
from typing import Any
from unittest import mock

from torch import Tensor
from torch.utils._pytree import tree_map

from autotune.confirm import step_timer
from autotune.kernels import gpu
from autotune.kernels.base import KernelBase
from autotune.kernels.fused import plan
from autotune.kernels.gpu import build
from autotune.kernels.gpu.launch import Launch
from autotune.kernels.spatial import resample
from benchmarks.simulation.dispatch import Dispatch
from benchmarks.simulation.gpu import Charge, Gpu
from tests.mock_gpu.driver import triton_on_the_host


def around(owner: Any, name: str, wrapper: Callable[..., Any]) -> contextlib.AbstractContextManager[object]:
    """Within this block, a call of the function or method goes to `wrapper(original, *args, **kwargs)`."""
    original = getattr(owner, name)
    return mock.patch.object(owner, name, wraps(original)(lambda *a, **k: wrapper(original, *a, **k)))


@contextlib.contextmanager
def simulated_triton(dispatch: Dispatch) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for manager in (
            triton_on_the_host(processors=2),
            mock.patch.object(build, "_index", lambda device: 0),
            mock.patch.object(Launch, "build", lambda launch: None),
            mock.patch.object(KernelBase, "is_for", _is_for_cuda),
            mock.patch.object(build, "failure", partial(_build_trial_program, dispatch)),
            mock.patch.object(step_timer, "compiling_ahead", partial(_compiling_ahead, dispatch)),
            around(Launch, "__call__", partial(_launch, dispatch)),
            around(resample, "_launcher", partial(_resampler, dispatch)),
            *(
                around(kind, "__init__", partial(_make_twin, dispatch))
                for kind in (plan.Plan, plan.StatisticsPlan)
            ),
            around(plan.StatisticsPlan, "__call__", partial(_with_numba, dispatch)),
            around(plan.Plan, "forward", partial(_with_numba, dispatch)),
            around(plan.Plan, "backward", partial(_with_numba, dispatch)),
            around(plan._Sequence, "allocate", partial(_zeroed, dispatch)),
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
        named = zip(program.tensors, tensors, strict=True)
        maps = [
            t for name, t in named if t is not None and t.dim() > 3 and name not in ("moments", "partials")
        ]
        moved = sum(map(dispatch.sizes.bytes, maps))
    variant = program.jit.src, launch.variant.warps, *launch.variant.dtypes, *launch.variant.constants
    kind = "spatial" if "spatial" in program.module else "norm"
    amounts = {"triton launch": 1, "kernel": 1, "triton byte": moved}
    dispatch.charge(Charge(amounts, kind, ("compilation", variant)))


def _zeroed(dispatch: Dispatch, original: Callable[..., Any], sequence: Any) -> list[Tensor]:
    buffers = original(sequence)
    with dispatch.uncharged():
        return buffers if dispatch.computes else [buffer.zero_() for buffer in buffers]


def _make_twin(dispatch: Dispatch, original: Callable[..., Any], self: Any, *problem: Any) -> None:
    with dispatch.uncharged():
        original(self, *problem)
    self.make_twin = cache(partial(_on_the_cpu, original, type(self), *problem))


def _on_the_cpu(initialise: Callable[..., Any], kind: type, *problem: Any) -> Any:
    initialise(twin := object.__new__(kind), *problem)
    return twin


def _with_numba(dispatch: Dispatch, original: Callable[..., Any], self: Any, *args: Any) -> Any:
    result = original(self, *args)
    if not dispatch.computes:
        return result
    with dispatch.uncharged(), mock.patch.object(gpu, "takes", lambda device: False):
        twin = original(self.make_twin(), *args)
        return tree_map(_filled, result, twin)


def _filled(target: Any, source: Any) -> Any:
    """The simulation follows tensors by their storage, so the twin's values go into the kernel's results."""
    if isinstance(target, Tensor) and target.data_ptr() != source.data_ptr():
        target.data.copy_(source)
    return target


def _resampler(dispatch: Dispatch, original: Callable[..., Any], backend: str, *problem: Any) -> Any:
    def launch(x: Tensor, y: Tensor, winners: Tensor | None) -> None:
        triton(x, y, winners)
        with dispatch.uncharged():
            if dispatch.computes:
                original("cpu", *problem)(x, y, winners)
            else:
                y.data.zero_()

    triton = original(backend, *problem)
    return launch
