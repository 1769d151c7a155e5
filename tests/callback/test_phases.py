"""The recipe lasts when training changes modes, and extends to evaluation when the user asks."""

from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch
from torch import nn

import autotune
from autotune import AutotuneCallback, AutotuneError
from autotune.patch.api import is_patched
from tests.callback.modules import (
    QUIET,
    Classifier,
    Thawing,
    Validated,
    assert_close,
    fit,
    forcing,
    loader,
    network,
    notices,
    trained,
)
from tests.helpers import forced, images

NHWC, NCHW = {("nhwc", torch.float32)}, {("nchw", torch.float32)}


def statuses(callback):
    return [result.status for result in callback.results.values()]


def no_tuning(monkeypatch):
    monkeypatch.delattr("autotune.training.phase.tune_example")


@pytest.mark.parametrize("convert_weights", [False, True])
def test_a_new_phase_is_traced_once_and_kept_in_a_file_and_in_checkpoints(convert_weights, monkeypatch):
    stock = trained(Thawing(), max_epochs=2)
    forced(network().eval(), images(), convert_weights=convert_weights).save("recipe.yaml")
    first = Path("recipe.yaml").read_text()
    module, callback = Thawing(), AutotuneCallback(budget=1e-6, strict=True)
    with notices() as said:
        trainer = fit(module, callback, max_epochs=2)
    assert (statuses(callback), said) == (["loaded", "tuned"], [])
    assert trainer.spy.training[5:] == [NHWC] * 3 and trainer.spy.strides[-1] == trainer.spy.strides[0]
    assert_close(module.state_dict(), stock)
    (later,) = Path().glob("recipe.training-*.yaml")
    assert autotune.load(later).trace.layers["net.1"].training and Path("recipe.yaml").read_text() == first
    trainer.save_checkpoint("last.ckpt")

    no_tuning(monkeypatch)
    assert fit(Thawing(), forcing(), max_epochs=2).spy.training == [NHWC] * 8
    resumed = fit(Thawing(), forcing("elsewhere.yaml"), max_epochs=3, ckpt_path="last.ckpt")
    assert resumed.spy.training == [NHWC] * 4


def test_a_step_that_sets_modes_and_sets_them_back_is_no_new_phase(monkeypatch):
    class Toggling(Classifier):
        def training_step(self, batch, batch_idx):
            self.net.eval()
            loss = self.loss(batch)
            self.net.train()
            return loss

    assert fit(Toggling(), forcing()).spy.nhwc == [False, True, True, True]
    no_tuning(monkeypatch)
    assert fit(Toggling(), forcing()).spy.nhwc[1:] == [True] * 3


def test_modes_that_the_module_sets_as_a_step_starts_are_followed():
    class FreezingLate(Classifier):
        def on_train_batch_start(self, batch, batch_idx):
            self.net.train(self.current_epoch > 0)

    for status in ("tuned", "loaded"):
        for later in Path().glob("recipe.training-*"):
            later.unlink()
        with notices():  # The step in which the modes change comes too soon for the callback, and says so.
            trainer = fit(FreezingLate(), callback := forcing(), max_epochs=2)
        traced = [result.recipe.trace.layers["net.1"].training for result in callback.results.values()]
        assert (traced, statuses(callback), trainer.spy.training[-2:]) == (
            [False, True],
            [status, "tuned"],
            [NHWC] * 2,
        )


class Branching(nn.Module):
    """Only evaluation takes the branch with a view, so only a trace of evaluation can see it."""

    def __init__(self):
        super().__init__()
        self.body, self.flatten = network(), Flatten()

    def forward(self, x):
        x = self.body(x)
        return x if self.training else self.flatten(x).view(x.shape)


class Flatten(nn.Module):
    def forward(self, x):
        return x.view(len(x), -1)


@pytest.mark.parametrize("convert_weights", [False, True])
def test_validation_is_traced_on_its_own_steps(convert_weights):
    settings = {"val": loader(2), "val_check_interval": 2, "num_sanity_val_steps": 1}
    stock = fit(Validated(Branching()), **settings)
    for status, first in (("tuned", NCHW), ("loaded", NHWC)):
        module, callback = Validated(Branching()), forcing(inference=True, convert_weights=convert_weights)
        with notices() as said:
            trainer = fit(module, callback, **settings)
        assert (statuses(callback), said) == ([status] * 2, [])
        assert trainer.spy.evaluation == [NCHW, first, NHWC, NHWC, NHWC]
        assert trainer.spy.training[1:] == [NHWC] * 3 and trainer.spy.strides[-1] == trainer.spy.strides[1]
        assert_close(trainer.callback_metrics, stock.callback_metrics)
        assert_close(module.state_dict(), stock.lightning_module.state_dict())
        assert not is_patched(module) and module.net.body[3].weight.is_contiguous()
    assert autotune.load("recipe.validation.yaml").inference and not autotune.load("recipe.yaml").inference


def test_prediction_alone_extends_the_recipe_in_the_file():
    class Predicting(Classifier):
        def predict_step(self, batch, batch_idx):
            patched.append(is_patched(self) and autotune.status(self).active)
            return self.net(batch[0])

    forced(network(), images()).save("recipe.yaml")
    patched, callback = [], AutotuneCallback(inference=True, budget=1e-6, strict=True)
    ours = pl.Trainer(callbacks=[callback], **QUIET).predict(module := Predicting(), loader(2))
    assert patched == [False, 3] and not is_patched(module)
    torch.testing.assert_close(ours, pl.Trainer(**QUIET).predict(module, loader(2)), check_stride=True)
    assert (callback.result, callback.results["prediction"].status) == (None, "tuned")


def test_a_damaged_file_of_a_later_phase_does_not_end_training():
    forced(network(), images()).save("recipe.yaml")
    Path("recipe.validation.yaml").write_text("sites: [")
    with notices() as said:
        spy = fit(Validated(), AutotuneCallback(inference=True), val=loader(1), val_check_interval=2).spy
    assert (spy.training, spy.evaluation) == ([NHWC] * 4, [NCHW] * 2)
    assert len(said) == 1 and "recipe.validation.yaml" in said[0]


def test_an_inference_recipe_is_refused_for_training():
    forced(network().eval(), images(), inference=True).save("recipe.yaml")
    with pytest.raises(AutotuneError, match="tuned for inference"):
        fit(Classifier(), AutotuneCallback())
