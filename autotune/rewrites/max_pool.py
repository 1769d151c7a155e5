"""Max pooling in NHWC that saves one byte for each output, where stock saves eight and the input."""

from operator import attrgetter
from typing import ClassVar

import torch
import torch.nn.functional as F
from torch import nn

from autotune.kernels import spatial
from autotune.rewrites.spatial import SpatialRewrite

_ARGUMENTS = attrgetter("kernel_size", "stride", "padding", "dilation", "ceil_mode", "return_indices")


class MaxPool(SpatialRewrite):
    kind = "max_pool"
    describe = spatial.describe.max_pooling
    functions: ClassVar = {
        F.max_pool2d: (4,),
        torch.max_pool2d: (4,),
        F.max_pool3d: (5,),
        torch.max_pool3d: (5,),
    }
    modules: ClassVar = {
        nn.MaxPool2d.forward: (F.max_pool2d, _ARGUMENTS),
        nn.MaxPool3d.forward: (F.max_pool3d, _ARGUMENTS),
    }
