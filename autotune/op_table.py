"""The ops that may take a feature map which is not in stock's form. Every other op gets stock's.

The runtime acts on this table as the model runs, and the cost model reads it to predict the conversions.
"""

import os
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune import pointwise

Role = Literal[
    "query",  # Tells something about the tensor, and reads none of its values.
    "factory",  # Makes another tensor with its dtype and device, or with its shape.
    "pointwise",  # Computes each element by itself, in any layout.
    "dropout",  # Does the same, but its mask depends on the layout.
    "spatial",  # Works on the pixels of each channel, in either layout.
    "reduction",  # Its small result is given stock's form at once.
    "rows",  # Works on the last axis, and its result is contiguous whatever its input is.
    "join",  # Concatenates maps.
    "view",  # Shares its input's memory where the strides allow it.
    "cast",  # Changes only the dtype or the layout, and returns its input if that has them already.
    "layer",  # A convolution or a norm, which runs as its site chooses.
]


class Op(NamedTuple):
    """What the table knows of one function."""

    name: str
    role: Role
    any_dtype: bool  # If not, it takes any layout but only stock's dtype.
    in_place: bool = False
    rewrite: str | None = None  # The rewrite that can replace it.


def _rows(role: Role, names: str, *, any_dtype: bool = True, rewrite: str | None = None) -> Iterator[Any]:
    """Every function, method, operator and property of PyTorch with one of these names."""
    for name in names.split():
        spellings = {name: False} if role == "cast" else {name: False, f"__{name}__": False}
        if role == "pointwise":
            spellings |= {f"__r{name}__": False, f"{name}_": True, f"__i{name}__": True}
        for owner in (F, torch, Tensor):
            for spelling, in_place in spellings.items():
                found = getattr(owner, spelling, None)
                function = found if callable(found) else getattr(found, "__get__", None)
                if function is not None and is_pytorchs(function):
                    yield function, Op(name, role, any_dtype, in_place, rewrite)


def is_pytorchs(function: Callable[..., Any]) -> bool:
    """False for a function that somebody has put in the place of one of PyTorch's."""
    code = getattr(function, "__code__", None)
    if code is None:
        return type(function).__module__ == "builtins" and not isinstance(function, type)
    return code.co_filename.startswith(os.path.dirname(torch.__file__) + os.sep)


OPS: dict[Callable[..., Any], Op] = dict(
    (
        *_rows("query", "shape size dim ndim ndimension numel nelement len stride is_contiguous"),
        *_rows("query", "dtype element_size itemsize is_floating_point requires_grad layout"),
        *_rows("query", "device get_device is_cpu is_cuda is_meta is_nested is_sparse is_quantized"),
        *_rows("factory", "new_empty new_zeros new_ones new_full new_tensor expand_as"),
        *_rows("pointwise", " ".join(pointwise.OPS)),
        *_rows("pointwise", "truediv neg abs clamp clip clamp_min clamp_max maximum minimum clone"),
        *_rows("pointwise", "hardtanh selu celu"),
        # Autocast has rules of its own for these, or their results soon leave the range of 16 bits.
        *_rows("pointwise", "prelu softplus exp log pow square sqrt rsqrt sin cos", any_dtype=False),
        *_rows("dropout", "dropout dropout1d dropout2d dropout3d"),
        *_rows("spatial", "pad", rewrite="pad"),
        *_rows("spatial", "interpolate", rewrite="interpolate"),
        *_rows("spatial", "max_pool2d max_pool3d", rewrite="max_pool"),
        *_rows("spatial", "avg_pool2d avg_pool3d", rewrite="avg_pool"),
        *_rows("spatial", "adaptive_avg_pool2d adaptive_avg_pool3d adaptive_max_pool2d adaptive_max_pool3d"),
        *_rows("spatial", "max_pool1d avg_pool1d adaptive_avg_pool1d adaptive_max_pool1d"),
        *_rows("spatial", "pixel_shuffle pixel_unshuffle flip roll"),
        *_rows("reduction", "mean amax"),
        *_rows("reduction", "sum var std", any_dtype=False),
        *_rows("rows", "linear layer_norm rms_norm", any_dtype=False),
        *_rows("join", "cat concat concatenate"),
        *_rows("view", "view reshape flatten unflatten squeeze unsqueeze permute transpose movedim"),
        *_rows("view", "getitem chunk split narrow unbind expand"),
        *_rows("cast", "to type type_as half bfloat16"),
        *_rows("cast", "float", rewrite="float"),
        *_rows("cast", "contiguous", rewrite="contiguous"),
        *_rows("layer", "conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d"),
        *_rows("layer", "batch_norm instance_norm group_norm"),
    )
)
# These have the names of the functions above, but other arguments.
for _other in (torch.dropout, torch.batch_norm, torch.instance_norm, torch.group_norm):
    del OPS[_other]
del OPS[torch.adaptive_max_pool1d]  # It also returns the indices.
del OPS[Tensor.__rpow__]  # The result of `2 ** x` is contiguous whatever `x` is.


def is_padded_pool(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Stock's backward pass of a padded average pool is wrong in NHWC on CUDA before torch 2.14.

    Recipes travel between versions and devices, so it never gets NHWC anywhere (pytorch#188344).
    """
    if not op.name.startswith("avg_pool"):
        return False
    padding = args[3] if len(args) > 3 else kwargs.get("padding", 0)
    return any(padding) if isinstance(padding, tuple | list) else bool(padding)


def is_mean_of_pixels(op: Op, rank: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether this call averages each channel of each sample of a map with `rank` axes."""
    if op.name == f"adaptive_avg_pool{rank - 2}d":
        return len(args) == 2 and args[1] in (1, (1,) * (rank - 2), [1] * (rank - 2))
    axes = args[1] if len(args) > 1 else kwargs.get("dim")
    axes = axes if isinstance(axes, tuple | list) else [axes]
    if op.name != "mean" or "out" in kwargs or any(type(axis) is not int for axis in axes):
        return False
    return sorted(axis + rank * (axis < 0) for axis in axes) == list(range(2, rank))


def drops_channels(op: Op, rank: int) -> bool:
    """Whether this is a dropout with one mask value for each sample and channel of a map with `rank` axes."""
    return op.name == f"dropout{rank - 2}d"


def changes_nothing(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether this call has the values of its first argument: a dropout of 0, or a scaling by 1."""
    if op.role == "dropout":
        return kwargs.get("p") == 0 or kwargs.get("training") is False
    is_scaling = op.name in ("mul", "div", "truediv") and len(args) == 2 and not kwargs
    return is_scaling and type(args[1]) in (int, float) and args[1] == 1


# `1 / x` is spelled like `x / 1`.
OPS[Tensor.__rtruediv__] = Op("rdiv", "pointwise", any_dtype=False)
