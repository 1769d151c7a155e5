"""Models as people write them."""

import copy
import dataclasses
import threading

import pytest
import timm.layers
import torch
import torchvision
from lightning_fabric import Fabric
from torch import nn

import autotune
from tests.helpers import (
    FUSED,
    NHWC,
    Convolutions,
    assert_same_step,
    forced,
    images,
    is_nhwc,
    patched_copy,
    small_net,
)


class Then(nn.Module):
    """Features, and then any code."""

    def __init__(self, code):
        super().__init__()
        self.conv, self.norm, self.code = nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), code

    def forward(self, x):
        return self.code(self.norm(self.conv(x)).relu_())


class Strict(torch.autograd.Function):
    @staticmethod
    def forward(context, x):
        return torch.from_numpy(x.detach().numpy().reshape(-1) * 2).view(x.shape)

    @staticmethod
    def backward(context, gradient):
        return gradient * 2


def write_through_a_reshape(x):
    x = x + 1
    x.reshape(len(x), -1)[:, :100] = 0
    return x


def shuffle_channels(x):
    n, c, h, w = x.shape
    return x.view(n, 2, c // 2, h, w).transpose(1, 2).contiguous().view(n, -1, h, w)


@pytest.mark.parametrize(
    "code",
    [
        lambda x: x.view(len(x), -1),
        lambda x: (x + x.tanh()).view(len(x), -1),
        lambda x: (x > 0.5).view(len(x), -1) * x.flatten(1),
        lambda x: x.view(*x.shape[:2], -1).mul(2).view(len(x), -1),
        lambda x: x.as_strided((4, 100), (1152, 1)) * 1,
        lambda x: x.permute(0, 2, 3, 1),
        lambda x: x.flatten(2),
        lambda x: x[:, 2:5, 1:],
        write_through_a_reshape,
        shuffle_channels,
        Strict.apply,
    ],
)
def test_code_that_depends_on_the_layout(code):
    model = Then(code)
    assert_same_step(patched_copy(model, images()), model, images())


@pytest.mark.parametrize("code", [lambda x: torch.lerp(x, torch.ones(x.shape, dtype=torch.bfloat16), 0.5)])
def test_code_that_depends_on_the_dtype(code):
    model = Then(code)
    patched = patched_copy(
        model, images(), {"*": {"layout": "nhwc", "precision": "fp32"}}, precision="bf16-mixed"
    )
    assert_same_step(patched, model, images(), tolerance=0.15, autocast=torch.bfloat16)


def test_a_view_that_suits_both_layouts_costs_no_conversion():
    assert forced(Then(shuffle_channels), images()).trace.boundaries == []


def test_a_view_in_a_branch_that_only_evaluation_takes():
    class Branching(nn.Module):
        def __init__(self):
            super().__init__()
            self.backbone = small_net().eval()

        def forward(self, x):
            x = self.backbone(x)
            return x.sum() if self.training else x.view(len(x), -1)

    model = Branching()
    assert torch.equal(patched_copy(model, images()).eval()(images()), model.eval()(images()))


def test_features_that_are_kept_on_the_module_have_stock_form():
    class Stashing(nn.Module):
        def __init__(self):
            super().__init__()
            self.a, self.b = small_net(), nn.Conv2d(4, 4, 3)

        def forward(self, x):
            self.features = self.a(x).tanh()
            return self.b(self.features)

    patched = patched_copy(Stashing(), images())
    assert_same_step(patched, copy.deepcopy(autotune.remove(copy.deepcopy(patched))), images())
    assert patched.features.is_contiguous()


@pytest.mark.parametrize("pin", [NHWC, FUSED], ids=["nhwc", "fused"])
def test_subclasses_keep_their_own_forward(pin):
    model = nn.Sequential(
        timm.layers.StdConv2d(3, 8, 3),
        timm.layers.BatchNormAct2d(8, act_layer=nn.SiLU),
        timm.layers.Conv2dSame(8, 8, 3, stride=2),
        timm.layers.GroupNormAct(8, 2),
    )
    recipe = forced(model, images(), pin)
    assert {name: layer.site for name, layer in recipe.trace.layers.items()} == {
        "0": "1",
        "1": "1",
        "2": "3",
        "3": "3",
    }
    assert_same_step(autotune.apply(copy.deepcopy(model), recipe), model, images())


def test_what_cannot_be_tuned_is_listed():
    model = Then(nn.LocalResponseNorm(3))
    model.spare = nn.Conv2d(1, 1, 1)
    recipe = forced(model, images())
    assert "LocalResponseNorm is not" in recipe.trace.left_alone["code"]
    assert "never ran" in recipe.trace.left_alone["spare"]
    assert_same_step(autotune.apply(copy.deepcopy(model), recipe), model, images())


def test_lazy_layers_stay_lazy_and_then_work():
    def make():
        return nn.Sequential(nn.LazyConv2d(8, 3), nn.LazyBatchNorm2d())

    model, stock = make(), make()
    autotune.apply(model, forced(model, images()))
    assert type(model[1]) is nn.LazyBatchNorm2d and model[0].has_uninitialized_params()
    for each in (model, stock):
        torch.manual_seed(0)
        each(images())
    assert_same_step(model, stock, images())


def test_layout_follows_each_tensors_rank():
    class Ranks(nn.Module):
        def __init__(self):
            super().__init__()
            self.flat = nn.Sequential(nn.Conv2d(3, 4, 3), nn.InstanceNorm2d(4))
            self.deep = nn.Sequential(nn.Conv3d(4, 4, 3), nn.BatchNorm3d(4))
            self.line = nn.Sequential(nn.Conv1d(4, 4, 3), nn.BatchNorm1d(4), nn.GroupNorm(2, 4))
            self.point = nn.Sequential(nn.BatchNorm1d(4), nn.GroupNorm(1, 4))
            self.single = nn.Sequential(nn.Conv2d(4, 4, 1), nn.InstanceNorm2d(4, affine=True))

        def forward(self, x):
            x = self.flat(x)
            y = self.deep(torch.stack([x, x.sin(), x.cos(), -x], dim=2))
            return self.point(self.line(y.flatten(2))[..., :9].sin().mean(2)) + self.single(x[0])[:, 0, 0]

    model = Ranks()
    patched = patched_copy(model, images())
    assert_same_step(patched, model, images(), tolerance=1e-3)
    with Convolutions() as seen:
        patched(images())
    assert seen.layouts == ["nhwc", "nhwc", "nhwc", "nchw"], "an input without a batch has no layout"


@dataclasses.dataclass(frozen=True)
class Found:
    maps: list
    losses: dict


class Detector(nn.Module):
    def __init__(self):
        super().__init__()
        self.net = small_net()

    def forward(self, pictures, targets):
        maps = [self.net(picture[None]) for picture in pictures]
        return Found(maps, {"size": sum(m.mean() * t["weight"] for m, t in zip(maps, targets, strict=True))})


@pytest.mark.filterwarnings("ignore::autotune.AutotuneWarning")
@pytest.mark.parametrize("count", [2, 3])
def test_lists_dicts_and_dataclasses(count):
    pictures = [images(3, 8 + 3 * i, 9) for i in range(3)]
    targets = [{"weight": torch.tensor(1.0 + i)} for i in range(3)]
    model = Detector()
    recipe = forced(model, {"pictures": pictures[:2], "targets": targets[:2]})
    assert recipe.trace.layers["net.0"].shapes == ["1x3x8x9", "1x3x11x9"]
    ours = autotune.apply(copy.deepcopy(model), recipe)(pictures[:count], targets[:count])
    assert all(m.is_contiguous() for m in ours.maps)
    torch.testing.assert_close(vars(ours), vars(model(pictures[:count], targets[:count])))


def test_tensors_inside_an_unknown_object_have_stock_form():
    model = Then(lambda x: torch.distributions.Normal(x, 1.0))
    assert patched_copy(model, images())(images()).loc.is_contiguous()


def test_a_method_other_than_forward_is_captured_whole():
    class Codec(nn.Module):
        def __init__(self):
            super().__init__()
            self.a, self.b = nn.Conv2d(3, 4, 3), nn.Conv2d(4, 4, 3)

        def encode(self, x):
            self.between = is_nhwc(x := self.a(x))
            return self.b(x)

    recipe = forced(Codec(), lambda codec: codec.encode(images()).view(-1).sum())
    assert [(network.module, network.method) for network in recipe.trace.networks] == [("", "encode")]
    assert autotune.apply(Codec(), recipe).encode(images()).is_contiguous()


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize(
    "normed",
    [
        nn.utils.weight_norm,
        nn.utils.spectral_norm,
        nn.utils.parametrizations.weight_norm,
        nn.utils.parametrizations.spectral_norm,
    ],
)
def test_normalised_weights_in_a_model_that_cannot_be_copied(normed):
    def make():
        model = small_net()
        model.append(normed(nn.Conv2d(4, 4, 3)))
        model.lock = threading.Lock()
        return model

    model, stock = make(), make()
    recipe = forced(model, images())
    torch.testing.assert_close(model.state_dict(), stock.state_dict(), rtol=0, atol=0)
    assert_same_step(autotune.apply(model, recipe), stock, images())


def test_a_module_that_calls_a_norms_function_itself_gets_the_true_reason():
    class AnyRankNorm(nn.Module):
        def forward(self, x):
            return nn.functional.instance_norm(x)

    assert "it calls F.instance_norm itself" in forced(Then(AnyRankNorm()), images()).trace.left_alone["code"]


def test_a_module_that_torch_fx_made():
    model = torch.fx.symbolic_trace(small_net())
    assert_same_step(patched_copy(model, images(), FUSED), model, images())


def test_a_module_that_fabric_wraps_is_timed_under_every_switch(quick_samples):
    model = Fabric(accelerator="cpu", precision="bf16-mixed").setup_module(small_net())
    evidence = autotune.tune(model, images(), precision="bf16-mixed", pin=NHWC).evidence
    assert evidence.gain_over_stock and not evidence.dropped_plans


def test_a_model_with_nothing_to_tune():
    model = nn.Linear(12, 2)
    recipe = autotune.tune(model, images(), budget=1)
    assert recipe.evidence.status == "no gain" and "no convolution or norm" in recipe.evidence.notes[0]
    assert "forward" not in vars(autotune.apply(model, recipe))


def test_a_frozen_model():
    model = small_net().requires_grad_(False)
    assert_same_step(patched_copy(model, images()), model, images())


def test_a_model_that_is_already_channels_last():
    model = small_net().to(memory_format=torch.channels_last)
    patched = patched_copy(model, images(), {"*": {"layout": "nhwc"}, "4": {"layout": "nchw"}})
    assert_same_step(patched, model, images())
    with Convolutions() as seen:
        patched(images())
    assert seen.layouts == ["nhwc", "nchw", "nhwc"]


def test_a_norm_with_a_second_reader_is_not_fused():
    class Twice(Then):
        def forward(self, x):
            x = self.norm(self.conv(x))
            return x.relu() + x

    assert forced(Twice(None), images()).trace.layers["norm"].activation is None
    assert forced(Then(torch.sin), images()).trace.layers["norm"].activation == "relu"


@pytest.mark.parametrize("name", ["densenet121", "shufflenet_v2_x0_5", "regnet_y_400mf", "convnext_tiny"])
def test_third_party_models(name):
    torch.manual_seed(0)
    small = {
        "densenet121": lambda: torchvision.models.DenseNet(8, (2, 2), 8),
        "convnext_tiny": lambda: timm.create_model("convnext_atto"),
    }
    model, x = small.get(name, getattr(torchvision.models, name))(), images(4, 3, 64, 64)
    with Convolutions() as seen:
        output = patched_copy(model, x, FUSED)(x)
    assert "nhwc" in seen.layouts
    torch.testing.assert_close(output, model(x), atol=1e-3, rtol=1e-3)


class Scoring(nn.Module):
    """Gives logits, or their loss, or in a later phase both."""

    def __init__(self):
        super().__init__()
        self.net, self.both = small_net(), False

    def forward(self, x, with_loss=False):
        logits = self.net(x)
        loss = logits.float().square().mean()
        return (logits, loss) if self.both else loss if with_loss else logits


@pytest.mark.parametrize("both", [False, True])
def test_an_output_that_the_trace_did_not_see_is_not_rounded(both):
    patched = patched_copy(Scoring(), images(), {"*": {"precision": "fp32"}}, precision="bf16-mixed")
    patched.both = both
    with torch.autocast("cpu"):
        output = patched(images(), with_loss=True)
    assert [t.dtype for t in (output if both else [output])] == [torch.bfloat16, torch.float32][not both :]


def test_a_functional_group_norm_gets_stock_layout():
    model = Then(lambda x: nn.functional.group_norm(x + 1000, 8))
    assert_same_step(patched_copy(model, images()), model, images(), tolerance=5e-3)
    assert "group_norm" in forced(model, images()).trace.boundaries[0].reason


@pytest.mark.parametrize("reentrant", [True, False])
def test_recomputation_is_not_taken_for_a_network(reentrant):
    class Outer(nn.Module):
        def __init__(self):
            super().__init__()
            self.stem, self.body = nn.Conv2d(3, 3, 3), small_net()

        def forward(self, x):
            return torch.utils.checkpoint.checkpoint(self.body, self.stem(x), use_reentrant=reentrant)

    recipe = forced(Outer(), lambda model: model(images()).sum().backward())
    assert [network.module for network in recipe.trace.networks if not network.inner] == [""]
