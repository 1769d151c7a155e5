"""Where a recipe applies, and what it says when it does not fit."""

import copy

import pytest
import torch
from torch import nn

import autotune
from tests.helpers import assert_same_step, forced, images, small_net


class Pair(nn.Module):
    def __init__(self, second=None):
        super().__init__()
        self.first = small_net()
        self.second = second or nn.Sequential(nn.Conv2d(4, 5, 3), nn.GroupNorm(1, 5))

    def forward(self, x):
        return self.second(self.first(x))


@pytest.fixture(scope="module")
def recipe():
    return forced(small_net(), images())


def patched_names(model):
    return [name for name, module in model.named_modules() if module._forward_pre_hooks]


def test_finds_the_network_inside_a_holder(recipe):
    holder = autotune.apply(Pair(), recipe)
    assert all(name.startswith("first") for name in patched_names(holder))
    assert_same_step(holder.first, small_net(), images())


def test_asks_for_a_prefix_when_two_places_fit(recipe):
    holder = Pair(small_net())
    with pytest.raises(autotune.AutotuneError, match="prefix='first' or prefix='second'"):
        autotune.apply(holder, recipe)
    assert not patched_names(holder)
    autotune.apply(holder, recipe, prefix="second")
    assert {name.split(".")[0] for name in patched_names(holder)} == {"second"}
    with pytest.raises(autotune.AutotuneError, match="'third' names no module"):
        autotune.apply(holder, recipe, prefix="third")


@pytest.mark.parametrize("example", [images(), lambda pair: pair.second(pair.first(images())).sum()])
def test_one_networks_part_applies_to_it_alone(example):
    assert_same_step(autotune.apply(small_net(), forced(Pair(), example)), small_net(), images())


def test_moves_between_holders_that_name_the_network_differently():
    recipe = forced(nn.ModuleDict({"net": small_net()}), lambda holder: holder.net(images()).sum())
    holder = autotune.apply(nn.ModuleDict({"model": small_net()}), recipe)
    assert_same_step(holder.model, small_net(), images())


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (small_net(width=16), "1 has 16 channels, not 8 channels"),
        (small_net(nn.InstanceNorm2d), "4 is a InstanceNorm2d"),
        (small_net()[:5], "6 is missing"),
        (small_net().append(nn.BatchNorm2d(4)), "7 is not in the recipe"),
    ],
)
def test_another_architecture_is_named_and_left_alone(recipe, other, message):
    with pytest.raises(autotune.AutotuneError, match=message):
        autotune.apply(other, recipe)
    assert not patched_names(other)


def test_each_difference_in_the_environment_is_named(recipe):
    foreign = copy.deepcopy(recipe)
    foreign.environment.device_name, foreign.environment.torch = "Abacus", "1.0"
    with pytest.warns(autotune.AutotuneWarning, match=r"device name was Abacus, now .*torch was 1\.0, now"):
        model = autotune.apply(small_net(), foreign)
    assert_same_step(model, small_net(), images())


def test_another_input_shape_warns_once_and_works(recipe):
    model, stock = autotune.apply(small_net(), recipe), small_net()
    with pytest.warns(autotune.AutotuneWarning, match="4x3x12x12, now 2x3x40x30") as caught:
        assert_same_step(model, stock, images(2, 3, 40, 30))
        assert_same_step(model, stock, images(3, 3, 9, 9))
    assert len(caught) == 1


def test_a_gpu_kernel_falls_back_on_the_cpu(recipe):
    edited = copy.deepcopy(recipe)
    edited.sites["1"].kernel = "triton"
    assert_same_step(autotune.apply(small_net(), edited), small_net(), images())


def test_an_unknown_kernel_patches_nothing(recipe):
    edited, model = copy.deepcopy(recipe), small_net()
    edited.sites["1"].kernel = "os.system"
    with pytest.raises(autotune.AutotuneError, match=r"'1' asks for the kernel 'os\.system'"):
        autotune.apply(model, edited)
    assert not patched_names(model)


def test_any_edit_of_the_sites_is_safe(recipe):
    edited = copy.deepcopy(recipe)
    del edited.sites["4"]
    edited.sites["6"].precision = "bf16"
    output = autotune.apply(small_net(), edited)(images())
    assert output.is_contiguous()
    torch.testing.assert_close(output, small_net()(images()), atol=0.02, rtol=0)
