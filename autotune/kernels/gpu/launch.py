"""Launching Triton programs without Triton's Python front end, which costs more than a small layer."""

import functools
from collections.abc import Sequence
from math import gcd
from operator import itemgetter
from typing import Any

import torch
from torch import Tensor
from triton.runtime import driver

from autotune.errors import warn_once
from autotune.kernels.gpu import ahead, build
from autotune.kernels.gpu.build import Program, Variant
from autotune.kernels.gpu.errors import BuildError, StillCompiling
from autotune.kernels.tensors import ALIGNMENT

_Direct = tuple[Any, tuple[Any, ...]]  # Triton's launcher, and the handles that it needs.


class Launch:
    """A program with its device, its one-dimensional grid and all arguments but the tensors fixed.

    After `build`, calling it with tensors of the given `dtypes` launches it on the device's current stream.
    Inside `compiling_ahead`, making it starts the compilation.
    """

    def __init__(
        self,
        program: Program,
        device: torch.device,
        dtypes: Sequence[torch.dtype | None],
        programs: int,
        warps: int,
        *fixed: Any,
    ) -> None:
        self.program, self.programs, self.fixed = program, programs, fixed
        self.variant = variant = Variant.of(program, device, warps, dtypes, fixed)
        self.direct: _Direct | None = None  # Set once a direct launch has worked.
        self._compiled: Any = None
        self._is_queued = False
        if ahead.current is not None and variant not in build.built and variant not in build.failed:
            ahead.current.queue(variant, functools.partial(build.compile_and_load, variant))
            self._is_queued = True

    def build(self) -> None:
        """Raises `BuildError` unless the program can be launched now."""
        if self.program.is_interpreted:
            return
        if self._is_queued:
            raise StillCompiling(f"the program {self.program.name} is still being compiled")
        try:
            self._compiled = build.build(self.variant)
        except BuildError as error:
            warn_once(f"{error}. PyTorch's own operators run in its place.")
            raise

    def __call__(self, *tensors: Tensor | None) -> None:
        if self.direct is None or not self._launch_directly(self.direct, tensors):
            with build.on(self.variant.device):
                if not self._bind_and_launch(tensors):
                    self.program.jit[(self.programs,)](*tensors, *self.fixed, num_warps=self.variant.warps)

    def _launch_directly(self, direct: _Direct, tensors: Sequence[Tensor | None]) -> bool:
        if (found := _addresses_and_stream(tensors, self.variant.index)) is None:
            return False
        (run, handles), (addresses, stream) = direct, found
        run(self.programs, 1, 1, stream, *handles, *addresses, *self.fixed)
        return True

    def _bind_and_launch(self, tensors: Sequence[Tensor | None]) -> bool:
        compiled = self._compiled
        try:
            # The three that are None are a profiler's metadata and hooks.
            direct = (compiled.run, (compiled.function, compiled.packed_metadata, None, None, None))
            launched = self._launch_directly(direct, tensors)
        except (AttributeError, TypeError):  # This Triton has other internals, or it interprets.
            return False
        self.direct = direct if launched else self.direct
        return launched


def _addresses_and_stream(tensors: Sequence[Tensor | None], index: int) -> tuple[list[int], int] | None:
    """None unless a direct launch can take the tensors. Given tensors, it would ask the driver about each."""
    addresses = [0 if tensor is None else tensor.data_ptr() for tensor in tensors]
    active = driver.active
    if gcd(ALIGNMENT, *addresses) != ALIGNMENT or active.get_current_device() != index:
        return None
    return addresses, active.get_current_stream(index)


class Launches:
    """Several launches in a row, for the price of one look at their tensors and at the device.

    It is called with the tensors that `names` lists. Each launch gets those that its program names.
    """

    def __init__(self, names: Sequence[str], launches: Sequence[Launch]) -> None:
        self._steps = [(launch, itemgetter(*map(names.index, launch.program.tensors))) for launch in launches]
        self._direct: list[tuple[Any, ...]] = []
        self._index = -1
        for launch in launches:
            launch.build()

    def __call__(self, *tensors: Tensor | None) -> None:
        if self._direct and (found := _addresses_and_stream(tensors, self._index)) is not None:
            addresses, stream = found
            for run, handles, programs, pick, fixed in self._direct:
                run(programs, 1, 1, stream, *handles, *pick(addresses), *fixed)
            return
        direct = []
        for launch, pick in self._steps:
            launch(*pick(tensors))
            if launch.direct is not None:
                self._index = launch.variant.index
                direct.append((*launch.direct, launch.programs, pick, launch.fixed))
        self._direct = direct if len(direct) == len(self._steps) else []
