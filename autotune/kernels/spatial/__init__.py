"""Padding, interpolation and pooling that stay in NHWC and in the input's dtype, in 2D and 3D.

`pad`, `interpolate`, `max_pool` and `avg_pool` take the arguments of their namesakes in
`torch.nn.functional`, and return None for a call that they leave to stock. The pools work on all axes but the
first two.
"""

from functools import partial

from autotune.kernels.spatial import describe
from autotune.kernels.spatial.resample import run, unavailable

pad = partial(run, describe.padding)
interpolate = partial(run, describe.interpolation)
max_pool = partial(run, describe.max_pooling)
avg_pool = partial(run, describe.avg_pooling)

__all__ = ["avg_pool", "describe", "interpolate", "max_pool", "pad", "run", "unavailable"]
