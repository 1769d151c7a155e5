"""What every recipe with NHWC sites does about average pools, whatever its rewrites are."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from autotune.layers.base import named_arguments
from autotune.patch.source import names_used
from autotune.rewrites.base import Patcher
from autotune.torch_utils.tensors import convert, layout_of

# In NHWC, the backward pass of a padded average pool is wrong there in some versions (pytorch#188344).
# Recipes travel between versions and devices, so all of them keep NHWC away from it.
FAULTY_DEVICE_TYPES = frozenset({"cuda"})
_POOLS = {nn.AvgPool2d: F.avg_pool2d, nn.AvgPool3d: F.avg_pool3d}


def patch_pooling(modules: Mapping[str, nn.Module], patcher: Patcher) -> None:
    for name, module in modules.items():
        if type(module) is nn.AdaptiveAvgPool2d:
            patcher.replace_forward(name, global_average)
        elif type(module) in _POOLS and "forward" not in vars(module):
            if _is_padded(module.padding):
                patcher.replace_forward(name, _guarded_module)
        else:
            names = names_used(module)
            used = [op for cls, op in _POOLS.items() if isinstance(module, cls) or op.__name__ in names]
            if used:
                patcher.intercept(name, {op: partial(_guarded_function, op) for op in used})


def global_average(module: Any, x: Tensor) -> Tensor | None:
    """A global pool whose gradient stays in NHWC.

    Stock's is always NCHW. In a squeeze-and-excitation block it is then added to an NHWC gradient, and that
    sum across layouts can cost more than the block's convolutions.
    """
    if torch.compiler.is_compiling() or module.output_size not in (1, (1, 1)):
        return None
    if not (x.requires_grad and x.dim() == 4 and layout_of(x) == "nhwc"):
        return None
    return x.movedim(1, -1).mean((1, 2), keepdim=True).movedim(-1, 1)


def _guarded_module(module: nn.Module, x: Tensor) -> Tensor | None:
    return type(module).forward(module, convert(x, "nchw", x.dtype)) if _is_at_risk(x) else None


def _guarded_function(op: Callable[..., Tensor], x: Tensor, *args: Any, **kwargs: Any) -> Tensor | None:
    padding = named_arguments(("kernel_size", "stride", "padding"), args, kwargs).get("padding", 0)
    return (
        op(convert(x, "nchw", x.dtype), *args, **kwargs) if _is_padded(padding) and _is_at_risk(x) else None
    )


def _is_padded(padding: Any) -> bool:
    return any(padding) if isinstance(padding, tuple | list) else bool(padding)


def _is_at_risk(x: Tensor) -> bool:
    return x.device.type in FAULTY_DEVICE_TYPES and layout_of(x) == "nhwc"
