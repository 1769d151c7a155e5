"""A LightningCLI file, and tuning a LightningModule without training it."""

import sys
from pathlib import Path

import lightning.pytorch
import pytest
import pytorch_lightning as pl
import yaml
from pytorch_lightning.cli import LightningCLI

import autotune
from autotune import AutotuneCallback, AutotuneError
from autotune.callback.dry_run import capture_step
from autotune.core.options import Options
from autotune.pipeline import tune_example
from tests.callback.modules import QUIET, Classifier, Steps, assert_identical, fit, loader, notices
from tests.helpers import NHWC

FORCED = Options(pin=NHWC, budget=1e-6)


def tune_module(module, data, options, device):
    return tune_example(module, capture_step(module, data, options.precision, device), options)


class Configured(Classifier):
    def __init__(self):
        super().__init__()

    def train_dataloader(self):
        return loader()


def test_a_lightning_cli_file_configures_it(monkeypatch):
    arguments = {
        "path": "from/cli.yaml",
        "budget": 1e-6,
        "pin": {"*": {"layout": "nhwc", "fuse": False}},
        "exclude": ["net.6"],
        "block": {"BatchNorm": "fp16"},
        "retune": "if-changed",
        "strict": True,
    }
    callbacks = [{"class_path": "autotune.AutotuneCallback", "init_args": arguments}]
    Path("config.yaml").write_text(yaml.dump({"trainer": {**QUIET, "max_epochs": 1, "callbacks": callbacks}}))
    monkeypatch.setattr(sys, "argv", ["train.py", "fit", "--config", "config.yaml"])
    saving = {"config_filename": "saved.yaml", "overwrite": True}
    cli = LightningCLI(Configured, save_config_kwargs=saving)
    assert cli.trainer.callbacks[0].result.status == "tuned"
    assert autotune.load("from/cli.yaml").sites["net.1"].layout == "nhwc"

    monkeypatch.setattr(sys, "argv", ["train.py", "fit", "--config", "saved.yaml"])
    assert LightningCLI(Configured, save_config_callback=None).trainer.callbacks[0].result.status == "loaded"


def datamodule(package=pl, batches=4):
    class Data(package.LightningDataModule):
        def train_dataloader(self):
            return loader(batches)

    return Data()


@pytest.mark.parametrize("package", [pl, lightning.pytorch])
def test_a_dry_run_tunes_without_training_and_its_recipe_suits_the_callback(package):
    class Publishing(Steps, package.LightningModule):
        def configure_callbacks(self):
            return [package.callbacks.ModelCheckpoint("."), package.callbacks.LearningRateMonitor()]

        def training_step(self, batch, batch_idx):
            self.logger.experiment.add_images("batch", batch[0])
            return self.loss(batch)

        def on_train_end(self):
            Path("published").touch()

    module = Publishing()
    recipe = tune_module(module, datamodule(package), FORCED, "cpu")
    assert_identical(module.state_dict(), Classifier().state_dict())
    assert all(parameter.grad is None for parameter in module.parameters())
    assert list(Path().iterdir()) == []
    assert (recipe.evidence.data, recipe.trace.layers["net.0"].shapes) == ("real", ["4x3x12x12"])
    recipe.save("recipe.yaml")
    with notices() as said:
        assert all(fit(Classifier(), AutotuneCallback()).spy.nhwc)
    assert said == []


def test_a_dry_run_names_what_went_wrong():
    class Broken(Classifier):
        def loss(self, batch):
            return batch["image"]

    with pytest.raises(AutotuneError, match="first training step failed: TypeError"):
        tune_module(Broken(), datamodule(), FORCED, "cpu")
    with pytest.raises(AutotuneError, match="no training batch"):
        tune_module(Classifier(), datamodule(batches=0), FORCED, "cpu")
    with pytest.raises(AutotuneError, match="bf16-mixed instead of 16-mixed"):
        tune_module(Classifier(), datamodule(), Options(precision="16-mixed"), "cpu")
