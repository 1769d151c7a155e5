"""What the Triton kernels must compute, in the interpreter and on a GPU. Each check takes the device."""

import dataclasses
import functools
import math

import torch

from autotune.kernels import KERNELS
from tests.kernels.cases import ACTIVATIONS, Case, assert_matches, check_add_bias, results
from tests.kernels.guards import check_within_bounds

RELU, RELU6, LEAKY_RELU, SILU, HARDSWISH = ACTIVATIONS

CASES = [
    Case("batch", (3, 5, 23, 19), activation=RELU),
    Case("batch", (2, 3, 7, 5), torch.bfloat16, RELU6, bias=False),
    Case("batch", (9, 1, 1, 1), weight=False, bias=False, running=False),
    Case("instance", (2, 3, 9, 11, 13), torch.float16, LEAKY_RELU),
    Case("instance", (1, 3, 91, 83), mean=1000),
    Case("group", (1, 70, 13, 11), mean=1000),
    Case("group", (2, 300, 3, 7), activation=SILU),
    Case("group", (1, 24, 33, 19), activation=HARDSWISH, groups=3, weight=False),
    Case("batch", (3, 8, 23, 19), activation=RELU, mean=1000, pre="channel", residual=True, sliced=True),
    Case("instance", (2, 8, 3, 5, 7), torch.float16, LEAKY_RELU, running=False, pre="channel", residual=True),
    Case("group", (3, 24, 9, 17), activation=SILU, mean=1000, pre="sample", sliced=True),
    Case("group", (17, 6, 3, 1, 5), groups=1, pre="channel", residual=True),
]
GUARDED = [
    Case("batch", (2, 5, 17, 19), activation=SILU, pre="channel"),
    Case("instance", (2, 8, 3, 5, 7), torch.float16, running=False, sliced=True),
    Case("group", (2, 35, 9, 11), torch.float32, RELU, groups=5, pre="sample", residual=True),
]


def _matches(case, device):
    for _ in range(1 if device == "cpu" else 2):  # On a GPU, the second launch is the cached one.
        dataclasses.replace(case, device=device).check("triton")


def _within_bounds(case, device):
    check_within_bounds("triton", dataclasses.replace(case, device=device))


def _nchw_gradient(device):
    case = Case("group", activation=SILU, device=device)
    x, dy, call = case.tensors()
    found = results(KERNELS["triton"].run(x, call, case.activation), x, dy.contiguous(), call)
    assert_matches(found, case.exact(), case.dtype)


def _unaligned_tensors(device):
    def shifted(tensor):
        buffer = tensor.new_empty(tensor.numel() + 1)
        return buffer.as_strided(tensor.shape, tensor.stride(), 1).copy_(tensor)

    case = Case(shape=(2, 8, 5, 7), activation=RELU, device=device)
    case.check("triton")
    x, dy, call = case.tensors()
    x, call = shifted(x), call._replace(weight=shifted(call.weight), running_var=shifted(call.running_var))
    found = results(KERNELS["triton"].run(x, call, RELU), x, shifted(dy), call)
    assert_matches(found, case.exact(), case.dtype)


def _counts_batches(device):
    x, _, call = Case(shape=(3, 2, 40, 41), device=device).tensors()
    batches = torch.tensor(2**40, device=device)
    KERNELS["triton"].run(x, call._replace(batches=batches))
    assert batches.item() == 2**40 + 1


def _outlier_in_a_constant_image(device):
    case = Case("instance", (1, 4, 90, 90), device=device)
    (x, dy, call), (wide, wide_dy, wide_call) = case.tensors(), case.tensors(wide=True)
    x.data.mul_(1e-3).add_(700)[:, :2, 0, 0] = 0
    wide.data.copy_(x)
    exact = results(case.definition(wide, wide_call), wide, wide_dy, wide_call)
    assert_matches(results(KERNELS["triton"].run(x, call), x, dy, call), exact, case.dtype)


def _poison(device):
    for activation in ACTIVATIONS:
        x, dy, call = Case(shape=(2, 2, 3, 3), device=device).tensors()
        x.data[0, 0, 1, 1] = math.inf
        found = results(KERNELS["triton"].run(x, call, activation), x, dy, call)
        for name in ("y", "dx"):
            assert torch.isnan(found[name][:, 0]).all() and torch.isfinite(found[name][:, 1]).all()


def _bias(device):
    check_add_bias(Case(shape=(3, 72, 9, 7), residual=True, sliced=True, device=device))
    check_add_bias(Case(shape=(1, 3, 11, 13, 15), dtype=torch.float16, device=device))


CHECKS = {
    **{f"case {i}": functools.partial(_matches, case) for i, case in enumerate(CASES)},
    **{f"guarded {i}": functools.partial(_within_bounds, case) for i, case in enumerate(GUARDED)},
    "nchw gradient": _nchw_gradient,
    "unaligned": _unaligned_tensors,
    "batch counter": _counts_batches,
    "outlier": _outlier_in_a_constant_image,
    "inf": _poison,
    "bias": _bias,
}
