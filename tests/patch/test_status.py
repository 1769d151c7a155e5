"""The user can see what is on, learns why something fails, and can narrow a loaded recipe."""

import copy
from collections import OrderedDict

import pytest
import torch
import torch.nn.functional as F
from torch import nn

import autotune
from tests.helpers import Convolutions, assert_same_step, images, is_nhwc, step
from tests.patch.support import block, no_warning, one_warning, recipe_for, twin


class Head(nn.Module):
    late = False

    def forward(self, x):
        return x.view(len(x), -1) if self.late else x


def net():
    torch.manual_seed(0)
    return nn.Sequential(block(), block(8), Head())


def ran(model, autocast=None):
    with Convolutions() as seen:
        step(model, images(), autocast)
    return seen


def test_status_counts_the_sites_and_gives_reasons():
    model = net()
    assert (autotune.status(model).sites, str(autotune.status(model))) == (0, "No recipe changes this model.")
    patched = twin(model)
    assert str(autotune.status(patched)) == "2 of 2 sites run as the recipe says."
    assert str(autotune.status(patched.eval())).splitlines() == [
        "0 of 2 sites run as the recipe says.",
        "Stock, because Sequential was tuned in training and is in eval mode: 0.1, 1.1.",
    ]


def test_a_kernel_that_refuses_a_call_is_reported():
    recipe = recipe_for(net())
    recipe.sites["1.1"].kernel = "triton"
    patched = autotune.apply(net(), recipe)
    with one_warning("triton kernel does not take"):
        assert_same_step(patched, net(), images())
        patched(images())
    assert list(autotune.status(patched).stock) == ["1.1"]


def test_status_tells_what_ran_in_the_last_training_step():
    patched = twin(net())
    for _ in range(2):
        step(patched, images())
    assert autotune.status(patched).calls == {"fused": 2}
    with patched[0][1].register_forward_hook(lambda module, args, y: y.view(-1).view_as(y)):
        (patched(images()) + patched(images())).sum().backward()
    with torch.no_grad():
        patched.eval()(images())
    assert autotune.status(patched.train()).calls["fused"] == 4
    assert str(autotune.status(patched)).splitlines() == [
        "2 of 2 sites run as the recipe says.",
        "Fused in the last training step: 2 x bias, 2 x bias norm, 2 x bias norm relu.",
        "Converted back, because view read it: after 0.1.",
        "Converted back, because it left the network: after 1.1.",
    ]


def test_a_forward_pass_that_is_dropped_is_no_part_of_the_next_step():
    patched = twin(net())
    patched(images())
    step(patched, images())
    assert autotune.status(patched).calls["fused"] == 2


def test_control_characters_in_names_stay_text():
    model = nn.Sequential(OrderedDict({"a\x1b[2J": block()}))
    assert "a\\x1b[2J" in str(autotune.status(twin(model).eval()))


@pytest.mark.filterwarnings("ignore:The recipe for Sequential was measured")
def test_other_errors_are_left_as_they_are():
    with pytest.raises(RuntimeError, match="channels") as caught:
        twin(net())(images(4, 5, 12, 12))
    assert "autotune" not in str(caught.value)


def test_exclude_pin_and_block_hold_for_a_loaded_recipe():
    recipe = recipe_for(net(), precision="bf16-mixed")

    def applied(**options):
        return autotune.apply(nn.ModuleDict({"inner": net()}), recipe, **options).inner

    with no_warning():
        assert ran(applied(exclude="inner.1"), torch.bfloat16).layouts == ["nhwc", "nchw"]
        assert ran(applied(pin={"inner.0": {"layout": "nchw"}}), torch.bfloat16).layouts == ["nchw", "nhwc"]
        assert ran(applied(pin={"*": {"kernel": "numba"}}), torch.bfloat16).layouts == ["nhwc", "nhwc"]
        dtypes = [dtype for _, dtype in ran(applied(block={"inner.1": "bf16"}), torch.bfloat16).ran]
    assert dtypes == [torch.bfloat16, torch.float32]
    with pytest.raises(autotune.AutotuneError, match="matches no module"):
        applied(exclude="1")


def test_a_pin_says_that_it_is_unchecked_and_never_brings_back_an_inaccurate_choice():
    recipe, pin = recipe_for(net(), precision="bf16-mixed"), {"*": {"precision": "fp32"}}
    recipe.evidence.alternatives = {"1.0": {"nhwc fp32 stock": "inaccurate: output"}}
    with one_warning("neither checked nor timed"):
        patched = autotune.apply(net(), recipe, pin=pin)
    assert [dtype for _, dtype in ran(patched, torch.bfloat16).ran] == [torch.float32, torch.bfloat16]


class Pooled(nn.Module):
    def forward(self, x):
        return F.avg_pool2d(x, 3, stride=1, padding=1)


class OwnPool(nn.AvgPool2d):
    def forward(self, x):
        return super().forward(x) * 2


@pytest.mark.parametrize(
    ("pool", "guarded"),
    [(nn.AvgPool2d(3, 1, 1), True), (Pooled(), True), (OwnPool(3, 1, 1), True), (nn.AvgPool2d(2), False)],
)
def test_nhwc_never_reaches_the_backward_of_a_padded_average_pool(pool, guarded):
    model = nn.Sequential(block(), pool)
    patched = autotune.apply(copy.deepcopy(model), recipe_for(model).model_copy(update={"rewrites": []}))
    node = patched(images()).grad_fn
    while "AvgPool" not in node.name():
        node = node.next_functions[0][0]
    assert is_nhwc(node._saved_self) != guarded
    patched.load_state_dict(model.state_dict())
    assert_same_step(patched, model, images())


def test_a_weight_costs_one_copy_each_way_as_under_autocast():
    model = nn.Sequential(nn.Conv2d(3, 8, 3, bias=False), nn.Conv2d(8, 4, 1, bias=False))
    patched = twin(model, plan="stock kernels", precision="bf16-mixed")

    def copies(net):
        with torch.profiler.profile(record_shapes=True) as run:
            step(net, images(), torch.bfloat16)
        shapes = [event.input_shapes[0] for event in run.events() if event.name == "aten::copy_"]
        return [shapes.count(list(layer.weight.shape)) for layer in net]

    assert copies(patched) == copies(model.to(memory_format=torch.channels_last))
    assert all(weight.grad.stride() == weight.stride() for weight in patched.parameters())
