"""A tuner must not kill a training job."""

import signal
from pathlib import Path

import pytest
import torch
from pytorch_lightning.utilities.exceptions import SIGTERMException
from torch import nn

from autotune import AutotuneCallback, AutotuneError
from autotune.torch_utils.device import DeviceLost
from tests.callback.modules import Classifier, assert_identical, fit, forcing, notices, trained


def raising(error):
    def fail(*args, **kwargs):
        raise error

    return fail


@pytest.mark.parametrize(
    "place",
    [
        "autotune.recording.networks._methods",
        "autotune.recording.ledger.Ledger.note_deaths",
        "autotune.recording.recorder.finish",
        "autotune.pipeline.tuner.required_plan",
        "autotune.training.run.summary",  # By then the recipe is on the model.
    ],
)
def test_training_goes_on_as_stock_with_one_warning(monkeypatch, place):
    tuned = forcing(strict=False)
    monkeypatch.setattr(place, raising(MemoryError("no room")))
    module = Classifier()
    with notices() as said:
        fit(module, tuned)
    assert (tuned.result.status, tuned.result.recipe) == ("failed", None)
    assert len(said) == 1
    assert "goes on as stock" in said[0] and "no room" in said[0]
    assert_identical(module.state_dict(), trained(Classifier()))


def test_strict_raises(monkeypatch):
    monkeypatch.setattr("autotune.pipeline.tuner.required_plan", raising(ValueError("odd")))
    with pytest.raises(AutotuneError, match="ValueError: odd"):
        fit(Classifier(), forcing())
    assert not Path("recipe.yaml").exists()


def test_a_dead_device_always_raises(monkeypatch):
    monkeypatch.setattr("autotune.pipeline.tuner.required_plan", raising(DeviceLost("dead")))
    with pytest.raises(AutotuneError, match="dead"):
        fit(Classifier(), forcing(strict=False))


def test_ctrl_c_in_a_trial_leaves_the_weights_of_the_traced_step(monkeypatch):
    monkeypatch.setattr("autotune.recording.Player._compute", raising(KeyboardInterrupt()))
    module, handler = Classifier(), signal.getsignal(signal.SIGINT)
    try:
        with pytest.raises(SystemExit):
            fit(module, forcing(strict=False))
    finally:
        signal.signal(signal.SIGINT, handler)  # Lightning ignores Ctrl-C from here on.
    assert_identical(module.state_dict(), trained(Classifier(), max_steps=1))
    assert not Path("recipe.yaml").exists()


def test_sigterm_stops_tuning_and_lightning_then_ends_the_run(monkeypatch):
    monkeypatch.setattr("autotune.recording.Player._compute", lambda *_: signal.raise_signal(signal.SIGTERM))
    module = Classifier()
    with pytest.raises(SIGTERMException):
        fit(module, forcing())
    assert module.trainer.received_sigterm
    assert_identical(module.state_dict(), trained(Classifier(), max_steps=1))
    assert not Path("recipe.yaml").exists()


def test_an_unwritable_path_costs_only_the_file():
    Path("taken").write_text("a file")
    with notices() as said:
        trainer = fit(Classifier(), forcing("taken/recipe.yaml", strict=False))
    assert trainer.spy.nhwc[-1]
    assert len(said) == 1 and "has no file" in said[0]
    with pytest.raises(AutotuneError, match="taken"):
        fit(Classifier(), forcing("taken/recipe.yaml"))


def test_a_model_with_nothing_to_tune_is_no_gain():
    torch.manual_seed(0)
    callback = AutotuneCallback(strict=True)
    fit(Classifier(nn.Sequential(nn.Linear(12, 12), nn.ZeroPad3d((0, 0, 0, 0, 0, 1)))), callback)
    assert callback.result.status == "no gain"
