"""Which calls the trace lists, and which plans can use them."""

from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from torch import nn

from autotune import rewrites
from autotune.plan import Choice
from tests.rewrites.blocks import CPU, Calls, around, nhwc_plan, places, trace_of


def _reflect(x):
    return F.pad(x, (1, 1, 1, 1), "reflect")  # The CPU's autocast runs this in fp32.


def _circular(x):
    return F.pad(x, (1, 1, 1, 1), "circular")  # Stock's result is always in NCHW.


class _Opaque(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x + 1

    @staticmethod
    def backward(ctx, dy):
        return dy


def _flattened(x):
    return x.view(len(x), -1).view(x.shape)


@pytest.mark.parametrize(
    ("middle", "found"),
    [
        (lambda x: _reflect(x).relu() * 2, True),
        (lambda x: torch.cat([_reflect(x)[:, :4], _reflect(x)[:, 4:]], 1), True),
        (lambda x: _reflect(x).cumsum(3), False),
        (lambda x: _Opaque.apply(_reflect(x)), False),
    ],
    ids=["pointwise", "cat", "an op that is not known", "a custom function"],
)
def test_a_narrower_dtype_than_stocks_crosses_only_ops_that_accept_it(middle, found):
    assert places(*around(middle), "bf16-mixed") == ({"pad 1"} if found else set())


def test_an_output_keeps_stocks_fp32():
    model, x = around(nn.ReflectionPad2d(1))
    assert places(model[:2], x, "bf16-mixed") == set()
    also_read = Calls(lambda x, front, back: (y := front(x), back(y)), model[:2], model[2])
    assert places(also_read, x, "bf16-mixed") == set()
    assert places(model[:2], x, "32-true") == {"pad 1"}


@pytest.mark.parametrize(
    "middle",
    [
        nn.Upsample(scale_factor=2, mode="bicubic"),
        nn.ConstantPad2d(1, 0.5),
        nn.MaxPool3d((1, 2, 2)),  # It takes the 4D input for one without a batch.
        lambda x: F.max_pool2d(x, 2, return_indices=True)[0],
    ],
    ids=["bicubic", "constant", "unbatched", "indices"],
)
def test_calls_that_the_kernel_does_not_take_are_not_listed(middle):
    assert places(*around(middle)) == set()


def test_an_excluded_module_is_not_rewritten():
    assert places(*around(nn.Sequential(nn.MaxPool2d(2))), exclude=["1"]) == set()


def test_a_plan_in_nchw_uses_none():
    trace = trace_of(*around(lambda x: F.max_pool2d(x.contiguous(), 2)))
    plan = nhwc_plan(trace)
    assert plan.rewrites == {"max_pool 1", "contiguous 1"}
    stock = replace(plan, choices=dict.fromkeys(plan.choices, Choice("nchw", "fp32")))
    assert not plan.rewrites & rewrites.usable(trace, stock, CPU)


@pytest.mark.parametrize(
    "middle",
    [
        lambda x: _flattened(x.contiguous()),
        lambda x: _flattened(x.contiguous().relu().contiguous()),
        lambda x: _Opaque.apply(x.contiguous()),
        lambda x: x.transpose(2, 3).contiguous(),
        lambda x: F.group_norm(x.contiguous(), 2),
        lambda x: x.contiguous(memory_format=torch.channels_last),
    ],
    ids=[
        "view",
        "later view",
        "function",
        "transposed",
        "group_norm",
        "format",
    ],
)
def test_contiguous_is_not_listed_where_a_reader_needs_it(middle):
    assert places(*around(middle)) == set()


@pytest.mark.parametrize(
    ("function", "found"),
    [
        (lambda x, norm: norm(x.float()).to(x.dtype), True),
        (lambda x, norm: norm(x.float()).type_as(x), True),
        (lambda x, norm: norm(x.float()), False),
        (lambda x, norm: norm(x.float()).mul(2).to(x.dtype), False),
        (lambda x, norm: norm(x.float()).to(torch.float32), False),
        (lambda x, norm: norm(y := x.float()).to(x.dtype) + y, False),
    ],
)
def test_float_is_listed_only_where_the_model_casts_straight_back(function, found):
    model, x = around(Calls(function, nn.GroupNorm(2, 8)))
    assert places(model, x, "bf16-mixed") == ({"float 1"} if found else set())


def test_float_needs_a_kernel_that_computes_in_fp32():
    model, x = around(Calls(lambda x, norm: norm(x.float()).to(x.dtype), nn.GroupNorm(2, 8)))
    trace = trace_of(model, x, "bf16-mixed")
    assert nhwc_plan(trace, "bf16").rewrites == {"float 1"}
    assert not nhwc_plan(trace, "bf16", "stock").rewrites and not nhwc_plan(trace, "fp32").rewrites
