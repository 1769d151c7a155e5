"""Launching a Triton program without Triton's Python front end, which costs more than a small layer."""

import functools
from collections.abc import Sequence
from math import gcd
from typing import Any

import torch
from torch import Tensor
from triton.runtime import driver

from autotune.errors import warn_once
from autotune.kernels.gpu import ahead, build
from autotune.kernels.gpu.build import Program, Variant, program
from autotune.kernels.gpu.support import BuildError
from autotune.kernels.tensors import ALIGNMENT

__all__ = ["Launch", "processors", "program"]

_Direct = tuple[Any, int, tuple[Any, ...]]  # Triton's launcher, its device, and the handles that it needs.
_STAND_IN_PROCESSORS = 2  # Triton's interpreter runs on CPU tensors, one program after another.


@functools.cache
def processors(device: torch.device) -> int:
    """The number of multiprocessors."""
    if device.type != "cuda":
        return _STAND_IN_PROCESSORS
    return torch.cuda.get_device_properties(device).multi_processor_count


class Launch:
    """A program with its device, its one-dimensional grid and all arguments but the tensors fixed.

    Calling it with the tensors launches it on the device's current stream. All calls must agree in the
    tensors' dtypes and in which of them are None. It raises `BuildError` if the program cannot be built.
    """

    def __init__(
        self, program: Program, device: torch.device, programs: int, warps: int, *fixed: Any
    ) -> None:
        self.program, self.device, self.programs = program, device, programs
        self.warps, self.fixed = warps, fixed
        self.direct: _Direct | None = None  # Set once a direct launch has worked.

    def __call__(self, *tensors: Tensor | None) -> None:
        if (
            self.direct is None
            or ahead.current is not None
            or not self._launch_directly(self.direct, tensors)
        ):
            self._build_and_launch(tensors)

    def traced(self, *tensors: Tensor | None) -> None:
        """The same launch inside a `torch.library.triton_op`, where the compiler can see it."""
        if all(tensor is None or type(tensor) in (Tensor, torch.nn.Parameter) for tensor in tensors):
            self(*tensors)
        else:
            kernel = torch.library.wrap_triton(self.program.jit)
            kernel[(self.programs,)](*tensors, *self.fixed, num_warps=self.warps)

    def _launch_directly(self, direct: _Direct, tensors: Sequence[Tensor | None]) -> bool:
        run, index, handles = direct
        # Given tensors instead of addresses, the launcher would ask the driver about each of them.
        addresses = [0 if tensor is None else tensor.data_ptr() for tensor in tensors]
        active = driver.active
        if gcd(ALIGNMENT, *addresses) != ALIGNMENT or active.get_current_device() != index:
            return False
        run(self.programs, 1, 1, active.get_current_stream(index), *handles, *addresses, *self.fixed)
        return True

    def _build_and_launch(self, tensors: Sequence[Tensor | None]) -> None:
        with build.on(self.device):
            if not self.program.is_interpreted:
                dtypes = [None if tensor is None else tensor.dtype for tensor in tensors]
                variant = Variant.of(self.program, self.device, self.warps, dtypes, self.fixed)
                if self._skips(variant, tensors) or self._bind_and_launch(variant, tensors):
                    return
            self.program.jit[(self.programs,)](*tensors, *self.fixed, num_warps=self.warps)

    def _skips(self, variant: Variant, tensors: Sequence[Tensor | None]) -> bool:
        compilations = ahead.current
        if compilations is None:
            return False
        if variant not in build.built and variant not in build.failed:
            compilations.queue(variant, functools.partial(build.compile_and_load, variant))
        if compilations.skipped:
            for position in self.program.outputs:
                if (output := tensors[position]) is not None:
                    output.data.zero_()  # As in a launch, the version counter stays.
        return compilations.skipped

    def _bind_and_launch(self, variant: Variant, tensors: Sequence[Tensor | None]) -> bool:
        try:
            compiled = build.build(variant)
        except BuildError as error:
            warn_once(f"{error}. PyTorch's own operators run in its place.")
            raise
        try:
            # The three that are None are a profiler's metadata and hooks.
            handles = (compiled.function, compiled.packed_metadata, None, None, None)
            direct = (compiled.run, variant.index, handles)
            launched = self._launch_directly(direct, tensors)
        except (AttributeError, TypeError):  # This Triton has other internals.
            return False
        self.direct = direct if launched else self.direct
        return launched
