"""What each op tolerates. Nearly all accept any layout, while few are known to accept any dtype."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import prod
from typing import Any

import torch
from torch import Tensor

from autotune.core.graph import OpCall
from autotune.layers.ops import CONVOLUTIONS
from autotune.torch_utils.tensors import hold_gradient, memory_format


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_POINTWISE = _names("""
    add sub rsub mul div truediv neg abs clamp clip clamp_min clamp_max maximum minimum clone
    relu relu6 hardtanh leaky_relu elu selu celu gelu silu mish hardswish hardsigmoid sigmoid tanh softplus
""")
_SPATIAL = _names("""
    max_pool1d max_pool2d max_pool3d avg_pool1d avg_pool2d avg_pool3d adaptive_avg_pool1d adaptive_avg_pool2d
    adaptive_avg_pool3d adaptive_max_pool2d adaptive_max_pool3d interpolate pad pixel_shuffle pixel_unshuffle
    mean amax flip roll dropout dropout2d dropout3d batch_norm
""")
JOINS = _names("cat concat concatenate")
# These return their input's memory or a copy, depending on its form.
MAY_ALIAS = _names("reshape reshape_as flatten ravel contiguous to type type_as float half bfloat16")
# After these, dimension 1 is no longer the channel, or the strides are of neither layout.
SCRAMBLE = _names("""
    view view_as reshape reshape_as flatten unflatten permute transpose swapaxes movedim moveaxis squeeze
    unsqueeze unfold unbind stack einsum T mT grad
""")
_REARRANGE = _names(
    "getitem chunk split narrow expand expand_as repeat detach requires_grad new_empty new_zeros"
)

TIMED = _POINTWISE | _SPATIAL | JOINS | _names("contiguous flatten reshape prelu")
_ANY_DTYPE = (_POINTWISE | _SPATIAL | JOINS | MAY_ALIAS | SCRAMBLE | _REARRANGE) - {"einsum", "grad"}
_CAST_BY_AUTOCAST = _names("""
    linear matmul mm bmm addmm baddbmm prelu scaled_dot_product_attention
    conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d
""")
_READ_MEMORY = _names("""
    stride is_contiguous data_ptr storage untyped_storage storage_offset as_strided numpy array dlpack
    cuda_array_interface view_as_complex resize set register_hook
""")
_FRESH_STRIDES = _names("linear layer_norm")


def plain_name(call: OpCall) -> str:
    """`add` for `add`, `add_`, `__add__`, `__radd__` and `__iadd__`."""
    name = call.name.strip("_")
    if call.name.startswith("__") and name[:1] in "ri" and name[1:] in _POINTWISE:
        return name[1:]
    return name


def needs(call: OpCall, shape: tuple[int, ...], scrambled: bool) -> set[str]:
    """Which of "layout" and "precision" must be stock's in an input of that shape."""
    name = plain_name(call)
    if name.startswith("custom op") or (name == "view" and isinstance(call.args[-1], torch.dtype)):
        return {"layout", "precision"}
    found = set()
    if name in _READ_MEMORY or (
        name in ("view", "view_as") and (scrambled or not _views_any_layout(call, shape))
    ):
        found.add("layout")
    if name == "group_norm":  # Its NHWC kernel can be inaccurate, and only layers are checked.
        found.add("layout")
    # A weight's gradient would take the input's layout.
    if call.func in CONVOLUTIONS and call.slots[1].needs_grad:
        found.add("layout")
    if name not in _ANY_DTYPE and not (call.autocast != "fp32" and name in _CAST_BY_AUTOCAST):
        found.add("precision")
    return found


def settles(call: OpCall, shape: tuple[int, ...]) -> set[str]:
    """What the op's output of that shape has from stock, whatever its inputs had."""
    name = plain_name(call)
    found = set()
    pooled = (name.startswith("adaptive") or name in ("mean", "amax")) and prod(shape[2:]) == 1
    if len(shape) < 3 or pooled or name in _FRESH_STRIDES or (name == "contiguous" and not call.kwargs):
        found.add("layout")
    if name in ("float", "half", "bfloat16") or (call.autocast != "fp32" and name in _CAST_BY_AUTOCAST):
        found.add("precision")
    return found


def with_its_copy(call: OpCall) -> OpCall | None:
    """A permute that puts the channels last, together with the copy that its reader makes of NCHW data."""
    if (
        call.name not in ("permute", "movedim")
        or not call.args
        or len(shape := call.slots[0].shape) not in (4, 5)
    ):
        return None
    probe = torch.empty(shape, device="meta", memory_format=memory_format("nhwc", len(shape)))
    if not call.func(probe, *call.args[1:], **call.kwargs).is_contiguous():
        return None
    return replace(call, func=partial(_made_dense, call.func))


def _made_dense(permute: Callable[..., Tensor], x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    return permute(hold_gradient(x), *args, **kwargs).contiguous()


def _views_any_layout(call: OpCall, shape: tuple[int, ...]) -> bool:
    # Where a size is 1, a view may work by luck and fail on a larger input.
    if len(shape) not in (4, 5) or call.name != "view" or prod(shape[2:]) == 1:
        return False
    try:
        for layout in ("nchw", "nhwc"):
            probe = torch.empty(shape, device="meta", memory_format=memory_format(layout, len(shape)))
            probe.view(*call.args[1:], **call.kwargs)
    except (RuntimeError, TypeError, ValueError):
        return False
    return True
