"""BatchNorm of any rank, in training and in eval mode."""

from collections.abc import Callable
from typing import Any

import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels import NormCall
from autotune.layers.base import NormKind, named_arguments, scaled_and_shifted, standardised
from autotune.torch_utils import private

_PARAMETERS = ("input", "running_mean", "running_var", "weight", "bias", "training", "momentum", "eps")


class BatchNorm(NormKind):
    name = "batch"
    functions = frozenset({F.batch_norm})
    has_modes = True
    keeps_input_dtype = True

    def recognises(self, module: nn.Module) -> bool:
        return isinstance(module, private.BatchNormBase)

    def obstacle(self, module: nn.Module) -> str | None:
        if isinstance(module, nn.SyncBatchNorm):
            return "SyncBatchNorm keeps its own kernel, which synchronises"
        return None

    def arguments(
        self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Any, NormCall]:
        given = named_arguments(_PARAMETERS, args, kwargs)
        tensors = (given.get("weight"), given.get("bias"), given["running_mean"], given["running_var"])
        settings = (given.get("training", False), given.get("momentum", 0.1), given.get("eps", 1e-5))
        return given["input"], NormCall(self.name, *tensors, *settings)

    def kernel_suffix(self, module: Any, training: bool) -> str:
        return "" if training or module.running_mean is None else "_frozen"

    def reference(self, x: Tensor, call: NormCall) -> Tensor:
        return scaled_and_shifted(standardised(x, (0, *range(2, x.dim())), call), call)
