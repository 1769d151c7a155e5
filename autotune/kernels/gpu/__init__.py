"""What the GPU kernels share. The modules `build` and `launch` import Triton, and this one does not."""

from autotune.kernels.gpu.ahead import compiling_ahead
from autotune.kernels.gpu.errors import BuildError, StillCompiling
from autotune.kernels.gpu.support import processors, takes, unavailable

__all__ = ["BuildError", "StillCompiling", "compiling_ahead", "processors", "takes", "unavailable"]
