"""What the GPU kernels share. The modules `build` and `launch` import Triton, and this one does not."""

from autotune.kernels.gpu.ahead import compiling_ahead
from autotune.kernels.gpu.support import DEVICE_TYPES, BuildError, takes, unavailable

__all__ = ["DEVICE_TYPES", "BuildError", "compiling_ahead", "takes", "unavailable"]
