"""Global average pooling whose gradient stays in NHWC.

Stock's is always NCHW. In a squeeze-and-excitation block it is then added to an NHWC gradient, and that sum
across layouts can cost more than the block's convolutions.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from autotune.patch.wrappers import Inner, Switch, attach, call_inner
from autotune.torch_utils.tensors import layout_of


@dataclass(frozen=True)
class PoolingSpec:
    switch: Switch


def patch_pooling(network: nn.Module, switch: Switch) -> None:
    for module in network.modules():
        if type(module) is nn.AdaptiveAvgPool2d and "forward" not in vars(module):
            attach(module, "forward", _forward, PoolingSpec(switch))


def _forward(module: Any, spec: PoolingSpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    x = args[0] if len(args) == 1 else None
    if (
        type(x) is Tensor
        and x.requires_grad
        and x.dim() == 4
        and layout_of(x) == "nhwc"
        and module.output_size in (1, (1, 1))
        and not (spec.switch.is_off() or torch.compiler.is_compiling())
    ):
        return x.movedim(1, -1).mean((1, 2), keepdim=True).movedim(-1, 1)
    return call_inner(module, "forward", inner, args, kwargs)
