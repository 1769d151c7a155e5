"""1D convolutions and the norms after them have both layouts, and the fused kernels."""

from functools import partial

import pytest
import torch
import torch.nn.functional as F
from torch import nn

import autotune
from benchmarks.audio import Separator
from benchmarks.super_resolution import Upscaler
from tests.helpers import assert_same_step, forced, images, step
from tests.patch.support import twin

SIGNAL = images(3, 4, 21)


class Net(nn.Module):
    def __init__(self, conv=None, norm=nn.BatchNorm1d, between=lambda x: x, width=8):
        super().__init__()
        torch.manual_seed(0)
        self.conv, self.norm = conv or nn.Conv1d(4, 8, 3), norm(8)
        self.between, self.head = between, nn.Conv1d(width, 2, 1)

    def forward(self, x):
        return self.head(self.between(F.gelu(self.norm(self.conv(x)))))


@pytest.mark.parametrize("plan", ["fused", "stock kernels"])
@pytest.mark.parametrize(
    ("conv", "norm"),
    [
        (nn.Conv1d(4, 8, 3, 2, 1), nn.BatchNorm1d),
        (nn.Conv1d(4, 8, 3, padding="same", dilation=2, groups=4), partial(nn.GroupNorm, 2)),
        (nn.Conv1d(4, 8, 3, padding=2, padding_mode="reflect"), partial(nn.InstanceNorm1d, affine=True)),
        (nn.ConvTranspose1d(4, 8, 4, 3, 1, 2), nn.BatchNorm1d),
    ],
)
def test_each_layer_runs_in_nhwc(conv, norm, plan):
    model = Net(conv, norm)
    patched = twin(model, SIGNAL, plan=plan)
    for x in (SIGNAL, SIGNAL.mT.contiguous().mT, SIGNAL[:1]):
        assert_same_step(patched, model, x)
        status = autotune.status(patched)
        assert status.fusions == ({"bias norm gelu": 1} if plan == "fused" else {}) and not status.stock


@pytest.mark.parametrize(
    ("between", "width"),
    [
        (lambda x: F.pad(x, (3, 0)), 8),
        (lambda x: F.max_pool1d(x, 2), 8),
        (lambda x: F.avg_pool1d(x, 2), 8),
        (lambda x: F.interpolate(x, scale_factor=2.5, mode="linear"), 8),
        (lambda x: F.interpolate(x, 7), 8),
        (lambda x: torch.cat([x, x.tanh()], dim=1), 16),
        (lambda x: x * x.mean(2, keepdim=True).sigmoid(), 8),
    ],
)
def test_the_ops_between_layers_keep_nhwc(between, width):
    def noting(x):
        y = between(x)
        real_strides.append(y._content.like.stride(1) if hasattr(y, "_content") else None)
        return y

    real_strides, model = [], Net(between=noting, width=width)
    patched = twin(model, SIGNAL)
    assert_same_step(patched, model, SIGNAL)
    assert real_strides[-2:] == [1, None]


def test_a_padded_average_pool_never_gets_nhwc():
    model = Net(between=lambda x: F.avg_pool1d(x, 3, 1, 1))
    patched = twin(model, SIGNAL)
    assert_same_step(patched, model, SIGNAL)
    assert autotune.status(patched).conversions["norm"] == ["avg_pool1d read it"]


def test_the_tuner_checks_and_offers_the_kernels():
    model = nn.Sequential(nn.Conv1d(4, 4, 3, groups=4), nn.BatchNorm1d(4), nn.ReLU(), nn.Conv1d(4, 2, 1))
    pin = {"1": {"layout": "nhwc", "kernel": "numba", "fuse": True, "conv_kernel": "depthwise"}}
    site = forced(model, SIGNAL, pin).sites["1"]
    assert (site.layout, site.kernel, site.fuse, site.conv_kernel) == ("nhwc", "numba", True, "depthwise")


def test_an_audio_model_stays_in_nhwc_from_end_to_end():
    class Summed(Separator):
        def forward(self, x):
            return sum(super().forward(x))

    model, x = Summed(8, 16, 2, 1), images(2, 1, 200)
    patched = twin(model, x)
    assert_same_step(patched, model, x)
    status = autotune.status(patched)
    assert status.fusions["bias prelu"] == 4 and not status.conversions


@pytest.mark.gpu
def test_dense_blocks_and_pixel_shuffles_stay_in_nhwc_on_a_gpu():
    torch.manual_seed(0)
    model, x = Upscaler(8, 8, 1).cuda(), images(1, 3, 4, 5).cuda()
    patched = autotune.apply(
        Upscaler(8, 8, 1).cuda(), forced(model, x, {"*": {"layout": "nhwc", "fuse": True}})
    )
    patched.load_state_dict(model.state_dict())
    seen = []
    patched.tail[1].register_forward_hook(lambda module, args, y: seen.append(y._content.like.stride(1)))
    with torch.backends.cudnn.flags(allow_tf32=False):
        torch.testing.assert_close(step(patched, x), step(model, x), atol=1e-4, rtol=1e-3)
    assert seen == [1] and autotune.status(patched).fusions["bias leaky_relu"] == 12
