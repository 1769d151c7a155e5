import copy

import pytest
import timm
import torch
import torch.nn.functional as F
from timm.layers import LayerNorm2d, RmsNorm2d, SimpleNorm2d
from timm.layers.norm_act import LayerNormAct2d
from torch import nn
from torchvision.models import convnext

import autotune
from autotune.layers import kind_of
from tests.helpers import assert_same_step, forced, images, patched_copy, step
from tests.layers.common import fused, kernel_calls, net_around

FUSED = fused("channel")


class ChannelsFirst(nn.Module):
    """The norm of ConvNeXt's authors, which a setting turns into one over the last dimension."""

    def __init__(self, channels, data_format="channels_first"):
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.ones(channels)), nn.Parameter(torch.zeros(channels))
        self.data_format, self.eps = data_format, 1e-6

    def forward(self, x):
        if self.data_format == "channels_last":
            return F.layer_norm(x, self.weight.shape, self.weight, self.bias, self.eps)
        centred = x - x.mean(1, keepdim=True)
        x = centred / torch.sqrt(centred.pow(2).mean(1, keepdim=True) + self.eps)
        return self.weight[:, None, None] * x + self.bias[:, None, None]


class VideoNorm(nn.Module):
    """As in Wan's autoencoder."""

    def __init__(self, channels, scale=None):
        super().__init__()
        self.scale, self.gamma, self.bias = (
            scale or channels**0.5,
            nn.Parameter(torch.ones(channels, 1, 1, 1)),
            0.0,
        )

    def forward(self, x):
        return F.normalize(x, dim=1) * self.scale * self.gamma + self.bias


class Pixel(nn.Module):
    def forward(self, x):
        return x * torch.rsqrt(x.square().mean(1, keepdim=True) + 1e-8)


class Guessing(LayerNorm2d):
    def forward(self, x):
        return nn.LayerNorm.forward(self, x) if x.shape[-1] == len(self.weight) else super().forward(x)


@pytest.mark.parametrize(
    ("norm", "rank", "kind", "activation"),
    [
        (LayerNorm2d(8), 4, "layer", "silu"),
        (LayerNormAct2d(8), 4, "layer", "relu"),
        (convnext.LayerNorm2d(8, elementwise_affine=False), 4, "layer", "silu"),
        (ChannelsFirst(8), 4, "layer", "silu"),
        (RmsNorm2d(8), 4, "rms", "silu"),
        (VideoNorm(8), 5, "rms", "silu"),
        (Pixel(), 5, "rms", "silu"),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, nn.Module) else None,
)
def test_runs_the_fused_kernel_and_matches_stock(norm, rank, kind, activation):
    model, x = net_around(norm, rank, nn.SiLU)
    patched = patched_copy(model, x, FUSED)
    with kernel_calls() as calls:
        assert_same_step(patched, model, x)
    assert calls == [(kind, activation, False)]


@pytest.mark.parametrize(
    "norm",
    [nn.LayerNorm(8), ChannelsFirst(8, "channels_last"), SimpleNorm2d(2048), VideoNorm(8, 2.0), Guessing(8)],
    ids=lambda norm: type(norm).__name__,
)
def test_other_maths_is_not_recognised(norm):
    assert kind_of(norm) is None


def test_a_pixel_of_zeros_gives_what_stock_gives():
    model, x = net_around(VideoNorm(8), 5, nn.SiLU)
    nn.init.zeros_(model[0].bias)
    x[:, :, :3] = 0
    assert_same_step(patched_copy(model, x, FUSED), model, x)


def test_convnext_has_its_channel_norms_as_sites_and_matches_stock():
    torch.manual_seed(0)
    model = timm.create_model(
        "convnext_atto", depths=(1, 1, 1, 1), dims=(8, 16, 24, 32), conv_mlp=False, ls_init_value=1
    )
    x = images(2, 3, 64, 64)
    recipe = forced(model, x, FUSED)
    norms = [name for name, layer in recipe.trace.layers.items() if layer.kind == "layer"]
    assert norms == ["stem.1", *(f"stages.{i}.downsample.0" for i in (1, 2, 3)), "head.norm"]
    assert list(recipe.trace.left_alone) == [f"stages.{i}.blocks.0.norm" for i in range(4)]
    assert all("over the channels" in reason for reason in recipe.trace.left_alone.values())
    with kernel_calls() as calls:
        found = step(autotune.apply(copy.deepcopy(model), recipe), x)
    assert len(calls) == 9, "the blocks' norms are no sites, but a rewrite fuses them too"
    torch.testing.assert_close(found, step(model, x), atol=2e-4, rtol=1e-4)
