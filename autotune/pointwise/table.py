"""Every pointwise op that the fused kernels compute. To add one, add its row."""

import math
from functools import partial

import torch
import torch.nn.functional as F

from autotune.pointwise.expression import where
from autotune.pointwise.functions import expm1, normal_cdf, sigmoid, tanh
from autotune.pointwise.row import Pointwise, spelled

_ROWS = (
    Pointwise("add", lambda z, other: z + other, torch.add, spelled("add") + spelled("radd"), swapped="add"),
    Pointwise("mul", lambda z, other: z * other, torch.mul, spelled("mul") + spelled("rmul"), swapped="mul"),
    Pointwise("sub", lambda z, other: z - other, torch.sub, spelled("sub"), swapped="rsub"),
    Pointwise("rsub", lambda z, other: other - z, torch.rsub, spelled("rsub"), swapped="sub"),
    Pointwise("div", lambda z, other: z / other, torch.div, spelled("div") + spelled("truediv")),
    Pointwise(
        "relu",
        lambda z: where(z <= 0, 0, z),
        F.relu,
        spelled("relu"),
        kinks=(0,),
        saves_output=lambda in_place: True,
    ),
    Pointwise(
        "relu6",
        lambda z: where(z <= 0, 0, where(z >= 6, 6, z)),
        F.relu6,
        spelled("relu6") + spelled("hardtanh", min_val=0, max_val=6),
        kinks=(0, 6),
    ),
    Pointwise(
        "leaky_relu",
        lambda z, negative_slope=0.01: where(z > 0, z, z * negative_slope),
        F.leaky_relu,
        spelled("leaky_relu"),
        kinks=(0,),
        saves_output=lambda in_place, negative_slope: in_place and negative_slope >= 0,
    ),
    Pointwise(
        "prelu",
        lambda z, weight: where(z > 0, z, z * weight),
        F.prelu,
        spelled("prelu"),
        kinks=(0,),
        by_channel=True,
    ),
    Pointwise(
        "elu", lambda z, alpha=1.0: where(z > 0, z, alpha * expm1(z)), F.elu, spelled("elu"), kinks=(0,)
    ),
    Pointwise("sigmoid", sigmoid, torch.sigmoid, spelled("sigmoid")),
    Pointwise("tanh", tanh, torch.tanh, spelled("tanh")),
    Pointwise("mish", lambda z: z * (q := sigmoid(z) * (2 - sigmoid(z))) / (2 - q), F.mish, spelled("mish")),
    Pointwise("silu", lambda z: z * sigmoid(z), F.silu, spelled("silu")),
    Pointwise(
        "hardsigmoid",
        lambda z: where(z <= -3, 0, where(z >= 3, 1, z * (1 / 6) + 0.5)),
        F.hardsigmoid,
        spelled("hardsigmoid"),
        kinks=(-3, 3),
    ),
    Pointwise(
        "hardswish",
        lambda z: where(z <= -3, 0, where(z >= 3, z, z * (z * (1 / 6) + 0.5))),
        F.hardswish,
        spelled("hardswish"),
        kinks=(-3, 3),
    ),
    Pointwise(
        "gelu", lambda z: z * normal_cdf(z), F.gelu, spelled("gelu") + spelled("gelu", approximate="none")
    ),
    Pointwise(
        "gelu_tanh",
        lambda z: z * sigmoid(math.sqrt(8 / math.pi) * z * (1 + 0.044715 * z * z)),
        partial(F.gelu, approximate="tanh"),
        spelled("gelu", approximate="tanh"),
    ),
)

OPS = {row.name: row for row in _ROWS}
