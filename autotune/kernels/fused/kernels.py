"""The fused kernels under the names that recipes give them."""

from collections.abc import Container
from dataclasses import dataclass
from functools import partial

from torch import Tensor

from autotune.kernels import gpu
from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.context import missing
from autotune.kernels.fused import function
from autotune.kernels.fused.problem import PER_PIXEL, POOLED, statistics_of

_FAMILIES = {
    "": POOLED,
    "_frozen": ("given", "affine"),
    "_channel": PER_PIXEL,
}  # By the ending of their names.


@dataclass(frozen=True)
class _Entry:
    """The front end, for some kinds of statistics on one kind of device."""

    name: str
    family: Container[str]
    on_gpu: bool

    def _is_meant(self, x: Tensor, call: NormCall) -> bool:
        is_pooled = call.kind == "group" or (call.use_input_stats and call.kind not in PER_PIXEL)
        return is_pooled == (self.family == POOLED) and gpu.takes(x.device) == self.on_gpu

    def takes(self, x: Tensor, call: NormCall) -> bool:
        return self._is_meant(x, call) and statistics_of(x, call) in self.family and function.takes(x, call)

    def begin(self, x: Tensor, call: NormCall, pre: Tensor | None = None) -> function.Begun | None:
        return function.begin(x, call, pre) if self._is_meant(x, call) else None

    def run(self, x: Tensor, call: NormCall, activation: Activation | None = None) -> Tensor:
        if gpu.takes(x.device) != self.on_gpu:
            place = "a GPU" if self.on_gpu else "the CPU"
            raise ValueError(f"the {self.name} kernel runs on {place}, got an input on {x.device}")
        return function.run(x, call, [] if activation is None else [activation.step()])

    def kernel(self) -> Kernel:
        triton_missing = partial(gpu.unavailable, package="autotune.kernels.fused")
        return Kernel(
            self.name,
            self.run,
            self.takes,
            layouts=("nhwc",),
            fuses=True,
            begin=self.begin,
            device_types=("cuda" if self.on_gpu else "cpu",),
            unavailable=triton_missing if self.on_gpu else partial(missing, "numba"),
        )


KERNELS = [
    _Entry(f"{compiler}{ending}", family, on_gpu=compiler == "triton").kernel()
    for ending, family in _FAMILIES.items()
    for compiler in ("numba", "triton")
]
