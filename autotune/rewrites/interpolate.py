"""Nearest and linear interpolation in NHWC and in the input's dtype."""

from operator import attrgetter
from typing import ClassVar

import torch.nn.functional as F
from torch import nn

from autotune.kernels import spatial
from autotune.rewrites.spatial import SpatialRewrite

_ARGUMENTS = attrgetter("size", "scale_factor", "mode", "align_corners", "recompute_scale_factor")


class Interpolate(SpatialRewrite):
    kind = "interpolate"
    describe = spatial.describe.interpolation
    functions: ClassVar = {F.interpolate: (4, 5)}
    modules: ClassVar = {nn.Upsample.forward: (F.interpolate, _ARGUMENTS)}
