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
from tests.compatibility.models import Classifier, Net, batch, loader, trainer
from tests.helpers import Convolutions, assert_same_step

RELEASED = Path(__file__).parent / "e2e702d"

pytestmark = pytest.mark.filterwarnings("ignore:The recipe was measured elsewhere")


def assert_runs_the_recipe(model):
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
        copy.deepcopy(model)(batch())
    ran = {event.key for event in profile.key_averages()}
    assert not ran & {"aten::batch_norm", "aten::instance_norm", "aten::group_norm"}


def assert_contains(new, old):
    if isinstance(old, dict):
        for key, value in old.items():
            assert_contains(new[key], value)
    else:
        assert new == old


def test_a_recipe_applies_and_keeps_all_its_content(tmp_path):
    recipe = autotune.load(RELEASED / "recipe.yaml")
    patched = autotune.apply(Net(), recipe)
    assert_runs_the_recipe(patched)
    assert_same_step(patched, Net(), batch())
    recipe.save(tmp_path / "again.yaml")
    old, new = (
        yaml.safe_load(path.read_text()) for path in (RELEASED / "recipe.yaml", tmp_path / "again.yaml")
    )
    assert_contains(new, old | {"format": new["format"]})


def test_a_pickled_model_runs_its_recipe_until_it_is_removed():
    model = torch.load(RELEASED / "patched.pt", weights_only=False)
    assert_runs_the_recipe(model)
    assert_same_step(model, Net(), batch())
    with Convolutions() as seen:
        autotune.remove(model)(batch())
    assert set(seen.layouts) == {"nchw"}
    assert all(
        vars(ours).keys() == vars(stock).keys()
        for ours, stock in zip(model.modules(), Net().modules(), strict=True)
    )


def test_a_pickled_model_with_converted_weights_and_guards_is_restored():
    model = torch.load(RELEASED / "patched-converted.pt", weights_only=False)
    assert not model.body[0].weight.is_contiguous()
    assert_runs_the_recipe(model)
    torch.testing.assert_close(model(batch()), Net()(batch()), rtol=1e-4, atol=1e-4)
    autotune.remove(model)
    assert all(weight.is_contiguous() for weight in model.parameters())
    assert not model.body[1]._forward_hooks and not model.body[1]._forward_pre_hooks


def test_a_checkpoint_resumes_with_its_recipe(tmp_path):
    callback, resumed, reference = (
        autotune.AutotuneCallback(tmp_path / "absent.yaml"),
        Classifier(),
        Classifier(),
    )
    with Convolutions() as seen:
        trainer([callback], epochs=2).fit(resumed, loader(), ckpt_path=RELEASED / "checkpoint.ckpt")
    trainer([], epochs=2).fit(reference, loader())
    assert callback.result.status == "loaded" and "nhwc" in seen.layouts
    torch.testing.assert_close(resumed.state_dict(), reference.state_dict(), rtol=1e-3, atol=1e-4)


def test_a_storage_with_an_old_study_takes_a_new_search_and_keeps_the_old(tmp_path, quick_samples):
    url = f"sqlite:///{shutil.copy(RELEASED / 'study.db', tmp_path)}"
    (name,) = optuna.get_all_study_names(url)
    before = optuna.load_study(study_name=name, storage=url).trials
    assert any("plan" in trial.user_attrs for trial in before)
    assert autotune.tune(Net(), batch(), budget=60, pin=PIN, storage=url).evidence.status == "tuned"
    assert optuna.load_study(study_name=name, storage=url).trials[: len(before)] == before
    assert sum(summary.n_trials for summary in optuna.get_all_study_summaries(url)) > len(before)
