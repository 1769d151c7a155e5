"""The fused kernels under the names that recipes give them."""

from collections.abc import Container
from functools import partial

from torch import Tensor

from autotune.kernels import gpu
from autotune.kernels.base import Activation, Kernel, NormCall
from autotune.kernels.context import missing
from autotune.kernels.fused import function
from autotune.kernels.fused.problem import PER_PIXEL, POOLED, statistics_of
from autotune.pointwise import OPS, Step

_FAMILIES = {
    "": POOLED,
    "_frozen": ("given", "affine"),
    "_channel": PER_PIXEL,
}  # By the ending of their names.


def _steps(activation: Activation | None, residual: Tensor | None) -> list[Step]:
    steps = [] if residual is None else [Step("add", (residual,))]
    if activation is not None:
        if activation.name not in OPS:
            raise ValueError(f"the activation must be one of {', '.join(OPS)}; got {activation.name!r}")
        steps.append(Step(activation.name, (activation.slope,) * len(OPS[activation.name].operands), True))
    return steps


def add_bias(x: Tensor, bias: Tensor, residual: Tensor | None = None) -> Tensor:
    """`x + bias + residual` in the dtype of `x`, with one bias for each channel."""
    return function.run(x, None, _steps(None, residual), bias)


def _kernel(name: str, family: Container[str], on_gpu: bool) -> Kernel:
    def is_on_its_device(x: Tensor) -> bool:
        return gpu.takes(x.device) == on_gpu

    def is_meant(x: Tensor, call: NormCall) -> bool:
        is_pooled = call.kind == "group" or (call.use_input_stats and call.kind not in PER_PIXEL)
        return is_pooled == (family is POOLED) and is_on_its_device(x)

    def begin(x: Tensor, call: NormCall, pre: Tensor | None = None) -> function.Begun | None:
        return function.begin(x, call, pre) if is_meant(x, call) else None

    def takes(x: Tensor, call: NormCall) -> bool:
        return is_on_its_device(x) and statistics_of(x, call) in family and function.takes(x, call)

    def try_run(
        x: Tensor,
        call: NormCall,
        activation: Activation | None = None,
        pre: Tensor | None = None,
        residual: Tensor | None = None,
    ) -> Tensor | None:
        return function.try_run(x, call, _steps(activation, residual), pre) if is_meant(x, call) else None

    def run(
        x: Tensor,
        call: NormCall,
        activation: Activation | None = None,
        pre: Tensor | None = None,
        residual: Tensor | None = None,
    ) -> Tensor:
        if not is_on_its_device(x):
            raise ValueError(
                f"the {name} kernel runs on {'a GPU' if on_gpu else 'the CPU'}, got an input on {x.device}"
            )
        return function.run(x, call, _steps(activation, residual), pre)

    unavailable = partial(gpu.unavailable, package=__package__) if on_gpu else partial(missing, "numba")
    return Kernel(
        name,
        run,
        takes,
        layouts=("nhwc",),
        fuses=True,
        try_run=None if family is PER_PIXEL else try_run,
        begin=begin,
        device_types=("cuda" if on_gpu else "cpu",),
        unavailable=unavailable,
    )


KERNELS = [
    _kernel(f"{compiler}{ending}", family, on_gpu=compiler == "triton")
    for ending, family in _FAMILIES.items()
    for compiler in ("numba", "triton")
]
