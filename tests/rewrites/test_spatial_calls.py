"""Models with rewritten padding, interpolation, pooling and copies compute what stock does."""

import copy
import io

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint

import autotune
from autotune.kernels.spatial import resample
from autotune.kernels.spatial.resampling import Declined
from tests.helpers import Convolutions, assert_same_step, images, step
from tests.rewrites.blocks import Calls, around, rewritten


@pytest.fixture
def launches(monkeypatch):
    """The dtype of each launch of the spatial kernel."""
    seen, compute = [], resample._compute

    def counted(x, *arguments):
        seen.append(x.dtype)
        return compute(x, *arguments)

    monkeypatch.setattr(resample, "_compute", counted)
    return seen


def is_nhwc(x):
    """Reads the strides where a trace does not see it, and so does not keep NHWC away."""
    with torch._C.DisableTorchFunction():
        return x.stride(1) == 1


class SameConv(nn.Conv2d):
    def forward(self, x):
        return super().forward(F.pad(x, [0, 1, 0, 1]))


class GroupNorm32(nn.GroupNorm):
    def forward(self, x):
        return super().forward(x.float()).type(x.dtype)


def _pool_and_upsample(x):
    return F.interpolate(F.max_pool2d(x, 2).contiguous(), scale_factor=2.0)


MIDDLES = [
    (2, nn.ReflectionPad2d((1, 2, 0, 3))),
    (3, nn.ReplicationPad3d(1)),
    (2, nn.CircularPad2d(2)),
    (2, nn.ZeroPad2d(1)),
    (2, nn.Conv2d(8, 8, 3, padding=1, padding_mode="reflect")),
    (3, nn.Conv3d(8, 8, (1, 2, 3), padding="same", padding_mode="circular")),
    (2, SameConv(8, 8, 2)),
    (2, lambda x: F.pad(x, pad=[0, 1, 0, 1], value=0.0)),
    (3, nn.Upsample(scale_factor=2, mode="trilinear")),
    (2, nn.UpsamplingBilinear2d(size=(7, 9))),
    (2, lambda x: F.interpolate(x, size=x.shape[:1:-1])),
    (2, nn.MaxPool2d(3, 2, 1, ceil_mode=True)),
    (3, lambda x: F.max_pool3d(x, kernel_size=2)),
    (2, lambda x: torch.max_pool2d(x, [2, 2])),
    (3, nn.AvgPool3d(2)),
    (2, lambda x: F.avg_pool2d(x, 3, 2, count_include_pad=False)),
]


@pytest.mark.parametrize(("rank", "middle"), MIDDLES, ids=lambda each: getattr(each, "__name__", str(each)))
def test_a_step_is_stocks_and_runs_the_kernel_both_ways(rank, middle, launches):
    model, x = around(middle, rank)
    assert_same_step(rewritten(model, x), model, x)
    assert len(launches) == 2


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize(("rank", "middle"), MIDDLES)
def test_a_step_on_a_gpu_stays_in_16_bits(rank, middle, launches):
    model, x = (each.cuda() for each in around(copy.deepcopy(middle), rank))
    patched = rewritten(model, x, "bf16-mixed")
    with torch.autocast("cuda", torch.bfloat16):
        found, expected = patched(x), model(x)
    found.sum().backward()
    torch.testing.assert_close(found, expected, rtol=3e-2, atol=3e-2)
    assert launches == [torch.bfloat16] * 2


def test_padding_stays_in_16_bits_under_autocast(launches):
    model, x = around(nn.ReflectionPad2d(1))
    assert_same_step(rewritten(model, x, "bf16-mixed"), model, x, 2e-2, torch.bfloat16)
    assert launches == [torch.bfloat16] * 2


def test_a_call_with_other_channels_keeps_stocks_dtype(launches):
    def middle(x):
        wide = F.pad(x[:, :4], (1, 1, 1, 1), "reflect")  # Its reader is not known to accept 16 bits.
        return F.pad(x, (1, 1, 1, 1), "reflect") + wide.cumsum(3)[:, :1].bfloat16()

    model, x = around(middle)
    step(rewritten(model, x, "bf16-mixed"), x, torch.bfloat16)
    assert len(launches) == 2


def test_other_shapes_copies_pickles_and_checkpoints(launches):
    model, x = around(nn.Sequential(Calls(_pool_and_upsample), nn.ReflectionPad2d(1), nn.Upsample(5)))
    patched, file = rewritten(model, x), io.BytesIO()
    torch.save(patched, file)
    file.seek(0)
    for each in (copy.deepcopy(patched), torch.load(file, weights_only=False)):
        assert_same_step(each, model, images(1, 3, 9, 4))
    assert len(launches) == 16
    assert_same_step(
        Calls(lambda x, inner: checkpoint(inner, x, use_reentrant=False), patched),
        Calls(lambda x, inner: inner(x), model),
        x,
    )


def test_a_gradient_penalty_is_stocks(launches):
    model, x = around(nn.Sequential(nn.ReflectionPad2d(1), nn.Tanh(), nn.MaxPool2d(2)))

    def penalty_gradient(network):
        (slope,) = torch.autograd.grad(network(x.requires_grad_()).square().sum(), x, create_graph=True)
        return torch.autograd.grad(slope.square().sum(), network[0].weight)

    torch.testing.assert_close(penalty_gradient(rewritten(model, x)), penalty_gradient(model))
    assert len(launches) == 8


def test_stock_runs_where_the_kernel_declines_and_after_remove(launches, monkeypatch):
    model, x = around(nn.Sequential(Calls(_pool_and_upsample), nn.ReflectionPad2d(1)))
    step(autotune.remove(rewritten(model, x)), x)
    assert not launches

    def decline(*arguments):
        raise Declined

    patched = rewritten(model, x)
    monkeypatch.setattr(resample, "_launcher", decline)
    assert_same_step(patched, model, x)


def test_a_compiled_model_runs_stocks_operators_in_one_graph(launches):
    own = nn.Conv2d(8, 8, 3, padding=1, padding_mode="reflect")
    model, x = around(nn.Sequential(Calls(_pool_and_upsample), nn.ReflectionPad2d(1), own))
    compiled = torch.compile(rewritten(model, x), backend="eager", fullgraph=True)
    torch.testing.assert_close(compiled(x), model(x))
    assert not launches


def test_a_meta_tensor_keeps_its_type_and_metadata(launches):
    from monai.data import MetaTensor

    model, x = around(nn.Sequential(Calls(_pool_and_upsample), nn.ReflectionPad2d(1)))
    found = rewritten(model, x)(MetaTensor(x, meta={"case": 7}))
    assert type(found) is MetaTensor and found.meta["case"] == 7 and len(launches) == 3
    torch.testing.assert_close(found.as_tensor(), model(x))


def test_a_module_that_is_changed_later_is_read_anew(launches):
    model, x = around(nn.ReflectionPad2d(1))
    patched = rewritten(model, x)
    model[1].padding = patched[1].padding = (2, 0, 1, 3)
    assert_same_step(patched, model, x)
    assert launches


@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_contiguous_copies_nothing_and_yet_is_stocks(layout):
    def middle(x):
        y = x.contiguous()
        assert y.is_contiguous() and (y is x) == (layout is torch.contiguous_format)
        return y.mul_(2) + x if writes else y

    writes = False
    model, x = around(middle)
    patched = rewritten(model.to(memory_format=layout), x)
    for each, stock in zip(patched.parameters(), model.parameters(), strict=True):
        assert each.stride() == stock.stride()
    assert_same_step(patched, model, x)
    assert set(autotune.status(patched).conversions) <= {"2"}
    writes = True
    assert_same_step(patched, model, x)


def test_an_op_that_refuses_nhwc_gets_stocks_layout():
    class Refusing(Convolutions):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            if "upsample_bicubic2d" in str(func) and is_nhwc(args[0]):
                raise RuntimeError("only supports output tensors with less than INT_MAX elements")
            return func(*args, **(kwargs or {}))

    model, x = around(lambda x: F.interpolate(x.contiguous(), scale_factor=2.0, mode="bicubic"))
    patched = rewritten(model, x)
    with Refusing():
        torch.testing.assert_close(patched(x), model(x))


@pytest.mark.parametrize(
    "middle", [GroupNorm32(2, 8), Calls(lambda x, norm: norm(x.float()).to(x.dtype), nn.GroupNorm(2, 8))]
)
def test_a_norm_between_two_casts_makes_no_fp32_copy(middle):
    class Casts(Convolutions):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            result = func(*args, **(kwargs or {}))
            if func is torch.ops.aten._to_copy.default and result.shape == (2, 8, 5, 6):
                self.ran.append(result.dtype)
            return result

    model, x = around(middle)
    patched = rewritten(model, x, "bf16-mixed")
    assert_same_step(patched, model, x, 3e-2, torch.bfloat16)
    with Casts() as casts:
        step(patched, x, torch.bfloat16)
    assert not casts.ran
