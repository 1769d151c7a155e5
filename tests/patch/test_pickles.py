"""A pickle of a patched model does not depend on where the package keeps its code."""

import copy
import pickle
import pickletools

import pytest
import torch
from torch import nn
from torchvision.ops import FrozenBatchNorm2d

import autotune
from autotune.patch import pickles
from autotune.patch.api import apply_with
from tests.helpers import images, step
from tests.patch.support import block, layouts, recipe_for

COPIES = [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))]


def net():
    torch.manual_seed(0)
    return nn.Sequential(block(), nn.MaxPool2d(2), block(8, norm=FrozenBatchNorm2d), nn.Conv2d(8, 4, 1))


@pytest.fixture(scope="module")
def recipe():
    return recipe_for(net()).model_copy(update={"convert_weights": True})


def names_in(model):
    found = pickletools.genops(pickle.dumps(model, protocol=2))
    return {argument for op, argument, _ in found if op.name == "GLOBAL" and "autotune" in argument}


def test_it_names_one_function_of_the_package(recipe):
    patched = autotune.apply(net(), recipe.model_copy(update={"cuda_graphs": True}), exclude="1")
    step(patched, images())
    assert names_in(patched) == {"autotune.patch restore"}


@pytest.mark.parametrize("clone", COPIES)
def test_a_copy_runs_every_kernel_of_the_original(recipe, clone):
    twin = clone(autotune.apply(net(), recipe))
    torch.testing.assert_close(twin(images()), net()(images()))
    assert autotune.status(twin).calls == {"fused": 2, "max_pool": 1}


def test_a_newer_pickle_is_refused_with_the_cause(recipe, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(pickles, "VERSION", pickles.VERSION + 1)
        stored = pickle.dumps(autotune.apply(net(), recipe))
    with pytest.raises(autotune.AutotuneError, match="newer autotune"):
        pickle.loads(stored)


@pytest.mark.parametrize("clone", COPIES)
@pytest.mark.parametrize("part", ["", "2"])
def test_stock_copies_need_no_package_and_have_stocks_strides(recipe, clone, part):
    patched = apply_with(net(), recipe, stock_copies=True)
    step(patched, images())
    twin, stock = clone(patched.get_submodule(part)), net().get_submodule(part)
    assert not names_in(patched.get_submodule(part)) and not autotune.status(twin).sites
    assert [weight.stride() for weight in twin.parameters()] == [each.stride() for each in stock.parameters()]
    x = images(4, 8 if part else 3, 6, 6)
    assert torch.equal(twin(x), stock(x))
    assert layouts(lambda: patched(images())) == {"nhwc"} and not patched[0][0].weight.is_contiguous()
