"""GroupNorm of any rank."""

from collections.abc import Callable
from typing import Any

import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels import NormCall
from autotune.layers.base import NormKind, named_arguments, scaled_and_shifted, standardised

_PARAMETERS = ("input", "num_groups", "weight", "bias", "eps")


class GroupNorm(NormKind):
    name = "group"
    functions = frozenset({F.group_norm})
    per_sample = True

    def recognises(self, module: nn.Module) -> bool:
        return isinstance(module, nn.GroupNorm)

    def signature(self, module: Any) -> str:
        return f"{module.num_channels} channels in {module.num_groups} groups"

    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, NormCall]:
        given = named_arguments(_PARAMETERS, args, kwargs)
        weight, bias, eps = given.get("weight"), given.get("bias"), given.get("eps", 1e-5)
        return given["input"], NormCall(
            self.name, weight, bias, None, None, True, 0.0, eps, given["num_groups"]
        )

    def group_width(self, call: NormCall, channels: int) -> int:
        return channels // call.groups

    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        grouped = x.reshape(len(x), call.groups, -1)
        return scaled_and_shifted(standardised(grouped, (2,), call).reshape(x.shape), call)
