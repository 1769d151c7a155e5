"""The two passes as operators whose Triton programs the compiler can see."""

import torch

from autotune.kernels.norm.nhwc.ops import define
from autotune.kernels.source import source_digest

# The compiler's cache knows an operator by its name, and would otherwise serve an older version's programs.
triton_norm, triton_norm_backward = define(
    f"autotune::triton_norm_{source_digest()}", torch.library.triton_op
)
