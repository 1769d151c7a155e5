"""What a released version stored still opens, whole."""

import copy
import shutil
from pathlib import Path

import optuna
import pytest
import torch
import yaml

import autotune
from tests.compatibility.make_fixtures import PIN
from tests.compatibility.models import (
    Autoencoder,
    Classifier,
    Net,
    batch,
    doubled,
    loader,
    trainer,
)
from tests.helpers import Convolutions, assert_same_step

HERE = Path(__file__).parent
LATEST = HERE / "c6eb4d5"
STOCK_NORMS = {"aten::batch_norm", "aten::instance_norm", "aten::group_norm"}
# What the autoencoder's hand-written norms and spatial ops run without its recipe.
STOCK_OPS = STOCK_NORMS | {
    *("aten::square", "aten::reflection_pad2d", "aten::max_pool2d", "aten::avg_pool2d"),
    *("aten::upsample_nearest2d", "aten::upsample_bilinear2d"),
}

pytestmark = pytest.mark.filterwarnings("ignore:The recipe was measured elsewhere")


@pytest.fixture(params=["e2e702d", "c6eb4d5"])
def released(request):
    return HERE / request.param


def ops_of(model, x):
    """The ops of a call after the first, which may also try out a hand-written norm's code."""
    model(x)
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
        model(x)
    return {event.key for event in profile.key_averages()}


def assert_runs_the_recipe(model):
    assert not ops_of(copy.deepcopy(model), batch()) & STOCK_NORMS


def assert_is_stock(model, stock):
    for ours, theirs in zip(model.modules(), stock.modules(), strict=True):
        assert vars(ours).keys() == vars(theirs).keys()
        assert list(ours._forward_hooks.values()) == list(theirs._forward_hooks.values())
        assert not ours._forward_pre_hooks
    assert all(weight.is_contiguous() for weight in model.parameters())


def assert_contains(new, old):
    if isinstance(old, dict):
        for key, value in old.items():
            assert_contains(new[key], value)
    else:
        assert new == old


def test_a_recipe_applies_and_keeps_all_its_content(released, tmp_path):
    recipe = autotune.load(released / "recipe.yaml")
    patched = autotune.apply(Net(), recipe)
    assert_runs_the_recipe(patched)
    assert_same_step(patched, Net(), batch())
    recipe.save(tmp_path / "again.yaml")
    old, new = (
        yaml.safe_load(path.read_text()) for path in (released / "recipe.yaml", tmp_path / "again.yaml")
    )
    assert_contains(new, old | {"format": new["format"]})


def test_a_pickled_model_runs_its_recipe_until_it_is_removed(released):
    model = torch.load(released / "patched.pt", weights_only=False)
    assert_runs_the_recipe(model)
    assert_same_step(model, Net(), batch())
    with Convolutions() as seen:
        autotune.remove(model)(batch())
    assert set(seen.layouts) == {"nchw"}
    assert_is_stock(model, Net())


def test_a_pickled_model_with_converted_weights_and_guards_is_restored(released):
    model = torch.load(released / "patched-converted.pt", weights_only=False)
    assert not model.body[0].weight.is_contiguous()
    assert_runs_the_recipe(model)
    torch.testing.assert_close(model(batch()), Net()(batch()), rtol=1e-4, atol=1e-4)
    assert_is_stock(autotune.remove(model), Net())


def test_a_checkpoint_resumes_with_its_recipe(released, tmp_path):
    callback, resumed, reference = (
        autotune.AutotuneCallback(tmp_path / "absent.yaml"),
        Classifier(),
        Classifier(),
    )
    with Convolutions() as seen:
        trainer([callback], epochs=2).fit(resumed, loader(), ckpt_path=released / "checkpoint.ckpt")
    trainer([], epochs=2).fit(reference, loader())
    assert callback.result.status == "loaded" and "nhwc" in seen.layouts
    torch.testing.assert_close(resumed.state_dict(), reference.state_dict(), rtol=1e-3, atol=1e-4)


def test_a_storage_with_an_old_study_takes_a_new_search_and_keeps_the_old(released, tmp_path, quick_samples):
    url = f"sqlite:///{shutil.copy(released / 'study.db', tmp_path)}"
    (name,) = optuna.get_all_study_names(url)
    before = optuna.load_study(study_name=name, storage=url).trials
    assert any("plan" in trial.user_attrs for trial in before)
    assert autotune.tune(Net(), batch(), budget=60, pin=PIN, storage=url).evidence.status == "tuned"
    assert optuna.load_study(study_name=name, storage=url).trials[: len(before)] == before
    assert sum(summary.n_trials for summary in optuna.get_all_study_summaries(url)) > len(before)


def opened(name):
    if name.endswith(".yaml"):
        return autotune.apply(Autoencoder(), LATEST / name)
    return torch.load(LATEST / name, weights_only=False)


@pytest.mark.parametrize("name", ["autoencoder.yaml", "autoencoder.pt"])
def test_every_kernel_and_rewrite_of_the_latest_release_still_runs(name):
    assert ops_of(Autoencoder(), batch()) >= STOCK_OPS
    model = opened(name)
    assert not ops_of(copy.deepcopy(model), batch()) & STOCK_OPS
    assert_same_step(model, Autoencoder(), batch())
    assert_is_stock(autotune.remove(model), Autoencoder())


@pytest.mark.parametrize("name", ["autoencoder-bf16.yaml", "autoencoder-bf16.pt", "autoencoder-other-ops.pt"])
def test_the_latest_release_still_runs_in_bf16(name):
    model = opened(name)
    with torch.autocast("cpu", torch.bfloat16):
        assert not ops_of(copy.deepcopy(model), batch()) & STOCK_NORMS
        with Convolutions() as seen:
            ours = model(batch())
        torch.testing.assert_close(ours, Autoencoder()(batch()), rtol=0.05, atol=0.02)
    assert set(seen.ran) == {("nhwc", torch.bfloat16)}
    ours.sum().backward()
    assert_is_stock(autotune.remove(model), Autoencoder())


def test_a_pickle_with_a_hook_converted_weights_and_graphs_keeps_them():
    model, stock = opened("autoencoder-hooked.pt"), Autoencoder()
    stock.norm.register_forward_hook(doubled)
    assert not model.stem[0].weight.is_contiguous()
    assert not ops_of(copy.deepcopy(model), batch()) & STOCK_NORMS
    torch.testing.assert_close(model(batch()), stock(batch()), rtol=1e-4, atol=1e-4)
    assert_is_stock(autotune.remove(model), stock)


def test_a_part_of_a_network_that_was_pickled_alone_computes_the_same():
    part, stock, x = opened("autoencoder-part.pt"), Autoencoder().residual, torch.randn(4, 8, 6, 6)
    torch.testing.assert_close(part(x), stock(x), rtol=1e-4, atol=1e-4)
    assert_is_stock(autotune.remove(part), stock)
