"""Runs the cases in Triton's interpreter, which must be chosen before Triton is imported."""

import torch

from autotune.kernels import gpu
from autotune.kernels.spatial import resample
from tests.kernels.spatial.cases import CASES, SPECIAL

if __name__ == "__main__":
    gpu.DEVICE_TYPES.append("cpu")
    resample.with_stock_operators = None  # The program itself must compute every gradient.
    for number, case in enumerate(CASES):
        print(case, flush=True)
        case.check(torch.float16 if number % 2 else torch.float32, special=case in SPECIAL)
