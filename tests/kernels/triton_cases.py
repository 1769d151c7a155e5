"""What the Triton kernels must compute, in the interpreter and on a GPU."""

import torch

from tests.kernels.cases import ACTIVATIONS, Case

RELU, RELU6, LEAKY_RELU, SILU, HARDSWISH = ACTIVATIONS

CASES = [
    ("triton", Case("batch", (3, 5, 23, 19), activation=RELU)),
    ("triton", Case("batch", (2, 3, 7, 5), torch.bfloat16, RELU6, bias=False)),
    ("triton", Case("batch", (9, 1, 1, 1), weight=False, bias=False, running=False)),
    ("triton", Case("instance", (2, 3, 9, 11, 13), torch.float16, LEAKY_RELU)),
    ("triton", Case("instance", (1, 3, 91, 83), mean=1000)),
    ("triton", Case("group", (1, 70, 13, 11), mean=1000)),
    ("triton", Case("group", (2, 300, 3, 7), activation=SILU)),
    ("triton", Case("group", (1, 24, 33, 19), activation=HARDSWISH, groups=3, weight=False)),
]
GUARDED = [
    ("triton", Case("batch", (2, 5, 17, 19), activation=SILU)),
    ("triton", Case("instance", (2, 3, 3, 5, 7), torch.float16, running=False)),
    ("triton", Case("group", (1, 35, 9, 11), torch.bfloat16, groups=5)),
]
