"""One callback is added, and nothing else about the run changes."""

import copy
import random
from pathlib import Path

import lightning.pytorch
import numpy as np
import pytest
import pytorch_lightning as pl
import torch
from torch import nn
from torch.utils.data import DataLoader, IterableDataset

import autotune
from autotune import AutotuneCallback, AutotuneError
from autotune.confirm import Comparison
from autotune.patch.api import is_patched
from tests.callback.modules import (
    QUIET,
    Classifier,
    Spy,
    Steps,
    Validated,
    assert_close,
    assert_identical,
    dataset,
    fit,
    forcing,
    loader,
    network,
    notices,
    trained,
)
from tests.helpers import forced, images


@pytest.mark.parametrize("package", [pl, lightning.pytorch])
def test_tunes_once_then_loads(package):
    class Module(Steps, package.LightningModule):
        pass

    stock = trained(Module(), package=package)
    for status, patched_steps in (("tuned", [False, True, True, True]), ("loaded", [True] * 4)):
        module, callback = Module(), forcing()
        with notices() as said:
            trainer = fit(module, callback, package=package)
        assert (callback.result.status, trainer.spy.nhwc, said) == (status, patched_steps, [])
        assert callback.result.recipe.sites == autotune.load("recipe.yaml").sites
        assert_close(module.state_dict(), stock)
        assert not any("forward" in vars(part) for part in module.modules())


def test_a_bare_networks_recipe_works_as_it_is():
    forced(network(), images()).save("recipe.yaml")
    with notices() as said:
        assert fit(Classifier(), AutotuneCallback("recipe.yaml")).spy.nhwc == [True] * 4
    assert said == []


class Busy(Classifier):
    """Everything that a trial could disturb."""

    def __init__(self):
        backbone = network().eval().requires_grad_(False)
        head = nn.Sequential(nn.Dropout(0.3), nn.Conv2d(4, 4, 3), nn.BatchNorm2d(4))
        super().__init__(nn.Sequential(backbone, head))

    def training_step(self, batch, batch_idx):
        loss = self.loss(batch) * (1 + random.random() + np.random.rand())
        self.log("loss", loss)
        return loss

    def configure_optimizers(self):
        optimizer = torch.optim.Adam(self.net[1].parameters())
        schedule = torch.optim.lr_scheduler.StepLR(optimizer, 1, 0.5)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]


def test_a_search_that_keeps_stock_leaves_the_run_bit_identical(monkeypatch):
    monkeypatch.setattr(Comparison, "beats_stock", False)

    def run(name, *callbacks):
        pl.seed_everything(3, verbose=False)
        module, logger = Busy(), pl.loggers.CSVLogger(name)
        settings = {"logger": logger, "log_every_n_steps": 1, "accumulate_grad_batches": 2, "max_epochs": 2}
        fit(module, *callbacks, **settings)
        modes = [part.training for part in module.modules()]
        return module.state_dict(), modes, Path(logger.log_dir, "metrics.csv").read_text()

    callback = AutotuneCallback(budget=3, strict=True)
    ours, theirs = run("ours", callback), run("theirs")
    assert callback.result.status in ("no gain", "out of budget", "inconclusive")
    assert_identical(ours[0], theirs[0])
    assert ours[1:] == theirs[1:]


class Stream(IterableDataset):
    def __init__(self):
        self.samples = iter(dataset())

    def __iter__(self):
        return self.samples


@pytest.mark.parametrize(
    ("data", "epochs"),
    [
        (lambda: DataLoader(Stream(), batch_size=4), 1),
        (
            lambda: DataLoader(dataset(), batch_size=4, shuffle=True, num_workers=1, persistent_workers=True),
            2,
        ),
    ],
    ids=["stream", "workers"],
)
def test_every_sample_is_trained_on_once_and_in_order(data, epochs):
    class Noting(Classifier):
        def training_step(self, batch, batch_idx):
            self.seen += batch[0][:, 0, 0, 0].tolist()
            return self.loss(batch)

    def order(*callbacks):
        module = Noting()
        module.seen = []
        fit(module, *callbacks, data=data(), max_epochs=epochs)
        return module.seen

    ours = order(forcing())
    assert ours == order()
    assert len(ours) == 16 * epochs


def test_views_work_in_the_loss_and_in_a_branch_that_only_validation_takes():
    class Branching(nn.Module):
        def __init__(self):
            super().__init__()
            self.first, self.last = network()[:3], nn.Conv2d(8, 32, 3, padding=1)

        def forward(self, x, flat=False):
            x = self.first(x)
            return x.view(len(x), -1) if flat else self.last(x)

    class Viewing(Classifier):
        def loss(self, batch):
            return self.net(batch[0]).view(4, -1)[:, ::7].square().mean()

        def on_validation_model_eval(self):
            pass  # As in image translation, where the generator is never put in eval mode.

        def validation_step(self, batch, batch_idx):
            self.log("val_loss", self.net(batch[0], flat=True).mean())

    module, settings = Viewing(Branching()), {"val": loader(1, 35), "val_check_interval": 2}
    spy = fit(module, forcing(), **settings).spy
    assert spy.nhwc == [False, True, True, True]
    assert spy.evaluation == [{("nchw", torch.float32)}] * 2
    assert_close(module.state_dict(), trained(Viewing(Branching()), **settings))


@pytest.mark.parametrize("hook", ["setup", "configure_model", "on_fit_start", "on_train_start"])
def test_layers_may_be_built_late(hook):
    def build(self, stage=None):
        self.net[0] = network()

    module_class = type("Late", (Classifier,), {hook: build})
    for status, first in (("tuned", False), ("loaded", True)):
        callback = forcing(exclude=["net.0.6"])
        trainer = fit(module_class(nn.Sequential(nn.Identity(), nn.Conv2d(4, 4, 1))), callback)
        assert (callback.result.status, trainer.spy.nhwc) == (status, [first, True, True, True])
        assert "net.0.1" in callback.result.recipe.sites


def test_lazy_layers_are_tuned_and_loaded():
    for status in ("tuned", "loaded"):
        callback = forcing(convert_weights=True)
        trainer = fit(Classifier(nn.Sequential(nn.LazyConv2d(4, 3), nn.LazyBatchNorm2d())), callback)
        assert (callback.result.status, trainer.spy.nhwc[-1]) == (status, True)


def test_stochastic_weight_averaging_ends_with_stocks_average():
    def run(*callbacks):
        averaging = pl.callbacks.StochasticWeightAveraging(0.01, swa_epoch_start=1, annealing_epochs=1)
        return trained(Classifier(), averaging, *callbacks, max_epochs=2)

    assert_close(run(forcing()), run())


def test_a_preview_in_the_traced_step_is_not_tuned_for():
    class Preview(pl.Callback):
        def on_train_batch_end(self, trainer, module, *args):
            with torch.no_grad():
                module.net.eval()(images(1, 3, 40, 40))
            module.net.train()

    callback = forcing()
    fit(Classifier(), Preview(), callback)
    assert callback.result.recipe.trace.layers["net.0"].shapes == ["4x3x12x12"]


def test_a_copy_made_in_the_traced_step_is_a_plain_model():
    class Copying(Classifier):
        def on_train_batch_start(self, batch, batch_idx):
            if batch_idx == 0:
                self.copies = [copy.deepcopy(self.net)]

    module = Copying()
    fit(module, forcing())
    torch.testing.assert_close(module.copies[0](images()), network()(images()), rtol=0, atol=0)


def test_steps_without_a_usable_batch_are_passed_over():
    class Skipping(Classifier):
        def training_step(self, batch, batch_idx):
            if batch_idx == 1:
                with torch.no_grad():
                    self.net(batch[0] * float("nan"))
                for norm in (self.net[1], self.net[4]):
                    norm.reset_running_stats()
            return self.loss(batch) if batch_idx > 1 else None

    assert fit(Skipping(), forcing()).spy.nhwc == [False, False, False, True]


def test_start_step_counts_across_epochs():
    assert fit(Classifier(), forcing(start_step=5), max_epochs=2).spy.nhwc == [False] * 6 + [True] * 2


def test_says_so_when_training_ends_before_start_step():
    callback = forcing(start_step=9)
    with pytest.warns(autotune.AutotuneWarning, match="Nothing was tuned"):
        fit(Classifier(), callback)
    assert callback.result is None


@pytest.mark.parametrize("has_recipe", [False, True])
def test_validate_test_and_predict_run_stock(has_recipe):
    class Evaluated(Validated):
        def test_step(self, batch, batch_idx):
            self.loss(batch)

        predict_step = test_step

    if has_recipe:
        forced(network(), images()).save("recipe.yaml")
    spy, callback = Spy(), forcing()
    trainer = pl.Trainer(callbacks=[spy, callback], inference_mode=False, **QUIET)
    for stage in (trainer.validate, trainer.test, trainer.predict):
        stage(Evaluated(), loader(1))
    assert spy.evaluation == [{("nchw", torch.float32)}] * 3
    assert (callback.result, Path("recipe.yaml").exists()) == (None, has_recipe)


def test_fast_dev_run_skips_tuning_but_tries_an_existing_recipe():
    assert fit(Classifier(), forcing(), fast_dev_run=2).spy.nhwc == [False, False]
    assert list(Path().iterdir()) == []
    forced(network(), images()).save("recipe.yaml")
    assert fit(Classifier(), forcing(), fast_dev_run=2).spy.nhwc == [True, True]


def test_the_learning_rate_finder_runs_beside_it():
    module, callback = Classifier(), forcing()
    module.lr = 0.1
    trainer = pl.Trainer(callbacks=[spy := Spy(), callback], max_epochs=1, **QUIET)
    pl.tuner.Tuner(trainer).lr_find(module, loader(), num_training=3, update_attr=False)
    trainer.fit(module, loader())
    assert (callback.result.status, spy.nhwc[-1]) == ("tuned", True)


def test_an_error_in_training_leaves_the_model_unpatched():
    class Failing(Classifier):
        def training_step(self, batch, batch_idx):
            return self.loss(batch) / {}[batch_idx]

    for _ in ("while tracing", "with a recipe"):
        module = Failing()
        with pytest.raises(KeyError):
            fit(module, forcing())
        assert not is_patched(module)
        assert not any("forward" in vars(part) for part in module.modules())
        forced(network(), images()).save("recipe.yaml")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"retune": "often"}, "retune must be one of"),
        ({"start_step": -1}, "start_step must be"),
        ({"trace_steps": 0}, "trace_steps must be"),
        ({"budget": 0}, "budget must be"),
        ({"path": 3}, "path must be"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(AutotuneError, match=message):
        AutotuneCallback(**arguments)


def test_a_pattern_that_matches_nothing_stops_the_run_before_it_trains():
    module = Classifier()
    with pytest.raises(AutotuneError, match="'haed' matches no module"):
        fit(module, AutotuneCallback(exclude=["haed"]))
    assert_identical(module.net.state_dict(), network().state_dict())
