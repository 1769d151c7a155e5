import copy
import pickle
import random

import pytest
import torch
import torch.nn.functional as F
from timm.layers.norm_act import FrozenBatchNormAct2d
from torch import nn
from torchvision.ops import FrozenBatchNorm2d

import autotune
from autotune.layers import kind_of, ops
from benchmarks.detector import Detector
from tests.helpers import NHWC, assert_same_step, forced, images, patched_copy, step
from tests.layers.common import fused, kernel_calls, net_around

FUSED = fused("frozen")


class Own(nn.Module):
    """The tensors have other names, another order and another shape, and eps is written into the code."""

    def __init__(self, channels):
        super().__init__()
        for name in ("spread", "beta", "centre", "gamma"):
            self.register_buffer(name, torch.ones(1, channels, 1, 1))

    def forward(self, x):
        return (x - self.centre) / torch.sqrt(self.spread + 0.002) * self.gamma + self.beta


class TwoWays(FrozenBatchNorm2d):
    """Like detectron2's, it calls `batch_norm` where the input needs no gradient."""

    def forward(self, x):
        if x.requires_grad:
            return super().forward(x)
        return F.batch_norm(x, self.running_mean, self.running_var, self.weight, self.bias, eps=self.eps)


class Folded(nn.Module):
    def __init__(self, channels):
        super().__init__()
        self.shift, self.scale = nn.Parameter(torch.zeros(channels)), nn.Parameter(torch.ones(channels))

    def forward(self, x):
        shape = (-1, *[1] * (x.dim() - 2))
        return x * self.scale.view(shape) + self.shift.view(shape)


@pytest.mark.parametrize(
    ("norm", "rank", "kind", "activation"),
    [
        (FrozenBatchNorm2d(8), 4, "frozen_batch", "relu"),
        (FrozenBatchNormAct2d(8, act_layer=nn.SiLU), 4, "frozen_batch", "silu"),
        (FrozenBatchNormAct2d(8, apply_act=False), 4, "frozen_batch", "relu"),
        (FrozenBatchNormAct2d(8, act_layer=nn.GELU), 4, "frozen_batch", "gelu"),
        (Own(8), 4, "frozen_batch", "relu"),
        (TwoWays(8), 4, "frozen_batch", "relu"),
        (Folded(8), 5, "frozen_batch", "relu"),
        (nn.BatchNorm2d(8).eval(), 4, "batch", "relu"),
    ],
    ids=lambda value: type(value).__name__ if isinstance(value, nn.Module) else None,
)
def test_runs_the_fused_kernel_and_matches_stock(norm, rank, kind, activation):
    model, x = net_around(norm, rank)
    patched = pickle.loads(pickle.dumps(patched_copy(model, x, FUSED)))
    with kernel_calls() as calls:
        assert_same_step(patched, model, x)
    assert calls == [(kind, activation, False)]


def imposter(forward):
    return type("FrozenBatchNorm2d", (FrozenBatchNorm2d,), {"forward": forward})(8)


def frozen(self, x):
    return FrozenBatchNorm2d.forward(self, x)


def eps_outside_the_root(self, x):
    scale = self.weight / (self.running_var.sqrt() + self.eps)
    return (x - self.running_mean[:, None, None]) * scale[:, None, None] + self.bias[:, None, None]


def learns_in_training(self, x):
    return F.batch_norm(x, self.running_mean, self.running_var, self.weight, self.bias, self.training)


def counts_its_calls(self, x):
    self.calls = getattr(self, "calls", 0) + 1
    return frozen(self, x)


def halves_the_gradient(self, x):
    return frozen(self, (x + x.detach()) / 2)


@pytest.mark.parametrize(
    ("forward", "reason"),
    [
        (eps_outside_the_root, "computes none of them"),
        (halves_the_gradient, "computes none of them"),
        (lambda self, x: frozen(self, x) * (1 if self.training else 2), "computes none of them"),
        (lambda self, x: frozen(self, x.clamp(-1e9, 1e9)), "calls clamp"),
        (learns_in_training, "its own state"),
        (counts_its_calls, "its own state"),
    ],
)
def test_the_same_name_with_other_maths_is_left_alone_and_refused_at_apply(forward, reason):
    model, x = net_around(imposter(forward))
    before = copy.deepcopy(model)
    recipe = forced(model, x)
    assert "1" not in recipe.trace.layers and reason in recipe.trace.left_alone["1"]
    torch.testing.assert_close(model.state_dict(), before.state_dict(), rtol=0, atol=0)
    assert vars(model[1]).keys() == vars(before[1]).keys()
    with pytest.raises(autotune.AutotuneError, match="1 is a FrozenBatchNorm2d, not a frozen_batch layer"):
        autotune.apply(model, forced(*net_around(FrozenBatchNorm2d(8))))


def test_what_follows_a_child_is_not_taken_for_part_of_the_norm():
    class Mirrored(FrozenBatchNormAct2d):
        def forward(self, x):
            return self.act(-frozen(self, x)).mul_(-1)

    assert kind_of(Mirrored(8)) is None


def test_the_stock_kernel_runs_the_own_code_on_the_tensors_of_the_call():
    norm, x = FrozenBatchNormAct2d(8), images(2, 8, 3, 3).bfloat16()
    call = kind_of(norm).reader(norm)(norm, x)._replace(bias=torch.full((8,), -2.0))
    torch.testing.assert_close(ops.run_norm("stock", x, call), x - 2)
    assert not norm.bias.any()


def test_recognition_draws_no_random_numbers_and_works_in_any_mode():
    def forward(self, x):
        return frozen(self, x) + 0 * random.random()

    norm, states = imposter(forward), (random.getstate(), torch.get_rng_state().tolist())
    with torch.inference_mode(), torch.autocast("cpu"), torch.device("meta"):
        assert kind_of(norm).name == "frozen_batch"
    assert states == (random.getstate(), torch.get_rng_state().tolist())


def test_later_changes_to_the_layer_take_effect(monkeypatch):
    model, x = net_around(FrozenBatchNorm2d(8))
    patched = patched_copy(model, x, FUSED)
    for net in (model, patched):
        net[1].eps = 0.5
        net[1].running_mean = torch.full((8,), 0.25)
    with kernel_calls() as calls:
        assert_same_step(patched, model, x)
        monkeypatch.setattr(FrozenBatchNorm2d, "forward", eps_outside_the_root)
        torch.testing.assert_close(patched[1](images(2, 8, 3, 3)), model[1](images(2, 8, 3, 3)))
    assert len(calls) == 1


def test_a_recipe_from_before_the_kind_still_applies(monkeypatch):
    model, x = net_around(Own(8))
    with monkeypatch.context() as before:
        before.delitem(autotune.layers.KINDS, "frozen_batch")
        recipe = forced(model, x)
    recipe.trace.left_alone.clear()  # Only classes with Norm in their name were listed.
    assert "1" not in recipe.trace.layers
    assert_same_step(autotune.apply(copy.deepcopy(model), recipe), model, x)


@pytest.mark.parametrize("pin", [NHWC, FUSED], ids=["stock kernel", "fused"])
def test_in_a_bf16_run(pin):
    model, x = net_around(FrozenBatchNormAct2d(8))
    patched = patched_copy(model, x, {"*": {**pin["*"], "precision": "bf16"}}, precision="bf16-mixed")
    assert_same_step(patched, model, x, tolerance=0.03, autocast=torch.bfloat16)


def test_block_names_the_kind():
    recipe = forced(*net_around(Own(8)), precision="bf16-mixed", block={"FrozenBatchNorm": "bf16"})
    assert recipe._plan().choices["1"].precision == "fp32"


def test_compiles_and_exports_as_stock():
    model, x = net_around(FrozenBatchNormAct2d(8))
    patched = patched_copy(model, x, FUSED)
    compiled = torch.compile(patched, backend="eager", fullgraph=True)
    torch.testing.assert_close(step(compiled, x)["input gradient"], step(model, x)["input gradient"])
    torch.testing.assert_close(torch.export.export(patched, (x,)).module()(x), model(x))


def test_faster_rcnn_has_its_frozen_norms_as_sites_and_matches_stock():
    torch.manual_seed(0)
    model = Detector(32, "resnet18", rpn_pre_nms_top_n_train=8, box_batch_size_per_image=4)
    x = images(1, 3, 32, 32)
    recipe = forced(model, x, {"*.body": FUSED["*"]})
    norms = [layer for layer in recipe.trace.layers.values() if layer.kind == "frozen_batch"]
    assert len(norms) == 20 and all(norm.conv for norm in norms) and not recipe.trace.left_alone

    def results(net):
        torch.manual_seed(1)
        return step(net, x)

    expected = {name: tensor.clone() for name, tensor in results(model).items()}
    with kernel_calls() as calls:
        found = results(autotune.apply(model, recipe))
    assert len(calls) == 20 and calls.count(("frozen_batch", "relu", True)) == 8
    for name, tensor in expected.items():
        assert (found[name] - tensor).float().norm() <= 1e-3 * tensor.float().norm(), name
