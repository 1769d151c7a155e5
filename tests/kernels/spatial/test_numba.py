import itertools
import random

import pytest
import torch
import torch.nn.functional as F
from torch.autograd import forward_ad
from torch.utils.flop_counter import FlopCounterMode

from autotune.kernels import spatial
from autotune.kernels.spatial import cpu, resample
from autotune.kernels.spatial.resampling import Declined
from tests.kernels.spatial.cases import CASES, FLAT, SPECIAL, Case, nhwc


@pytest.fixture
def kernel_only(monkeypatch):
    monkeypatch.setattr(resample, "with_stock_operators", None)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_matches_fp64(case, kernel_only):
    case.check(torch.float32)
    case.check(torch.bfloat16)


@pytest.mark.parametrize("case", SPECIAL, ids=str)
def test_ties_infinities_and_nan_are_as_in_stock(case, kernel_only):
    case.check(torch.bfloat16, special=True)


def test_the_last_place_of_the_largest_window_can_win():
    x = nhwc(torch.arange(512.0).view(1, 2, 16, 16)).requires_grad_()
    spatial.max_pool(x, 16).sum().backward()
    assert x.grad.sum() == x.grad[..., -1, -1].sum() == 2
    assert spatial.max_pool(nhwc(torch.zeros(1, 2, 17, 16)), (17, 16)) is None


def test_on_several_threads(monkeypatch, kernel_only):
    monkeypatch.setattr(cpu.threads, "count", lambda: 3)
    Case("max_pool", (3, 40, 31, 33), (3, 2, 1)).check()


def _random_case(draw):
    rank = draw.choice((2, 3))

    def each(low, high):
        return tuple(draw.randint(low, high) for _ in range(rank))

    shape, flag = (1, 2, *each(1, 9)), draw.random() < 0.5
    modes = ("nearest", "nearest-exact", "bilinear", "trilinear")
    resized = {"mode": draw.choice(modes), "align_corners": draw.choice((None, None, True))}
    scale = {
        "scale_factor": draw.choice((0.3, 0.5, 1, 1.05, 1.5, 2, 2.05, 3)),
        "recompute_scale_factor": flag,
    }
    options = [
        (
            "pad",
            (each(-1, 4) + each(0, 4), draw.choice(("constant", "reflect", "replicate", "circular"))),
            {},
        ),
        ("interpolate", (each(1, 12),), resized),
        ("interpolate", (), resized | scale),
        ("max_pool", (each(1, 4), each(1, 3), each(0, 1), each(1, 2), flag), {}),
        ("avg_pool", (each(1, 4), each(1, 3), each(0, 1), flag, draw.random() < 0.5), {}),
    ]
    op, args, kwargs = draw.choice(options)
    return Case(op, shape, args, kwargs)


def test_random_settings_give_stocks_result_or_are_left_to_stock():
    draw, taken = random.Random(0), 0
    for _ in range(1500):
        case = _random_case(draw)
        x = torch.randn(case.shape).to(
            memory_format=(torch.channels_last, torch.channels_last_3d)[len(case.shape) - 4]
        )
        if (found := case.ours(x)) is not None:
            taken += 1
            torch.testing.assert_close(found, case.stock(x.contiguous()), msg=str(case))
    assert taken > 500


@pytest.mark.parametrize(
    "call",
    [
        lambda x: spatial.pad(x.contiguous(), (1, 1, 1, 1)),
        lambda x: spatial.pad(x.double(), (1, 1, 1, 1)),
        lambda x: spatial.pad(x[:0], (1, 1, 1, 1)),
        lambda x: spatial.pad(x.to("meta"), (1, 1, 1, 1)),
        lambda x: spatial.pad(x, (1, 1, 1, 1), value=2),
        lambda x: spatial.pad(x, (0, 0, 0, 0, 1, 1)),
        lambda x: spatial.pad(x, (1, 1), "reflect"),
        lambda x: spatial.interpolate(x, torch.tensor([4, 4])),
        lambda x: spatial.interpolate(x, 4, mode="bicubic"),
        lambda x: spatial.interpolate(x, 4, mode="bilinear", antialias=True),
        lambda x: spatial.interpolate(x, 4, 2.0),
        lambda x: spatial.interpolate(x, 1000),
        lambda x: spatial.max_pool(x, 2, return_indices=True),
        lambda x: spatial.avg_pool(x, 2, 0),
    ],
)
def test_leaves_other_calls_to_stock(call):
    assert call(nhwc(torch.randn(FLAT))) is None


def test_leaves_transforms_and_modes_to_stock():
    x, found = nhwc(torch.randn(FLAT)), []

    def pad(x):
        found.append(spatial.pad(x, (1, 1, 1, 1)))
        return x + 1

    torch.vmap(pad)(x[None])
    torch.compile(pad, backend="eager", fullgraph=True)(x)
    with forward_ad.dual_level():
        pad(x)
    with FlopCounterMode(display=False):
        pad(x)
    assert found == [None] * 4


@pytest.mark.parametrize("case", SPECIAL, ids=str)
def test_a_backward_pass_that_the_kernel_declines_runs_on_stock_operators(case, monkeypatch):
    x = nhwc(torch.randn(case.shape)).requires_grad_()
    y, wanted = case.ours(x), case.stock(x)
    batch = torch.randn(2, *y.shape)
    found, expected = (
        torch.autograd.grad(out, x, batch, True, is_grads_batched=True)[0] for out in (y, wanted)
    )
    torch.testing.assert_close(found, expected)

    def decline(*arguments):
        raise Declined

    monkeypatch.setattr(resample, "_launcher", decline)
    torch.testing.assert_close(torch.autograd.grad(y, x, batch[0])[0], expected[0])
    assert case.ours(x) is None


def test_gradients_in_any_strides_and_saved_tensors_in_any_strides():
    x = nhwc(torch.randn(FLAT)).requires_grad_()
    with torch.autograd.graph.saved_tensors_hooks(torch.Tensor.contiguous, lambda tensor: tensor):
        y, wanted = spatial.max_pool(x, 2), F.max_pool2d(x, 2)
    for shape, layout in itertools.product([y.shape, (8, 1, 1), ()], [torch.clone, nhwc]):
        dy = torch.randn(shape).expand(y.shape)
        dy = layout(dy) if shape == y.shape else dy
        found, expected = (torch.autograd.grad(out, x, dy, True)[0] for out in (y, wanted))
        torch.testing.assert_close(found, expected)
