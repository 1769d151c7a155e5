"""InstanceNorm of any rank."""

from collections.abc import Callable
from typing import Any

import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels import NormCall
from autotune.layers.base import NormKind, named_arguments, scaled_and_shifted, standardised
from autotune.torch_utils import private

_TENSORS = ("weight", "bias", "running_mean", "running_var")
_PARAMETERS = ("input", "running_mean", "running_var", "weight", "bias", "use_input_stats", "momentum", "eps")


class InstanceNorm(NormKind):
    name = "instance"
    functions = frozenset({F.instance_norm})
    has_modes = True
    per_sample = True

    def recognises(self, module: nn.Module) -> bool:
        return isinstance(module, private.InstanceNormBase)

    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, NormCall]:
        given = named_arguments(_PARAMETERS, args, kwargs)
        weight, bias, mean, var = map(given.get, _TENSORS)
        settings = (given.get("use_input_stats", True), given.get("momentum", 0.1), given.get("eps", 1e-5))
        return given["input"], NormCall(self.name, weight, bias, mean, var, *settings)

    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        return scaled_and_shifted(standardised(x, tuple(range(2, x.dim())), call), call)
