"""Average pooling in NHWC."""

from operator import attrgetter
from typing import ClassVar

import torch.nn.functional as F
from torch import nn

from autotune.kernels import spatial
from autotune.rewrites.spatial import SpatialRewrite

_ARGUMENTS = attrgetter(
    "kernel_size", "stride", "padding", "ceil_mode", "count_include_pad", "divisor_override"
)


class AvgPool(SpatialRewrite):
    kind = "avg_pool"
    describe = spatial.describe.avg_pooling
    functions: ClassVar = {F.avg_pool2d: (4,), F.avg_pool3d: (5,)}
    modules: ClassVar = {
        nn.AvgPool2d.forward: (F.avg_pool2d, _ARGUMENTS),
        nn.AvgPool3d.forward: (F.avg_pool3d, _ARGUMENTS),
    }
