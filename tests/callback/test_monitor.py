"""What the callback logs and notices while a recipe is at work."""

from types import SimpleNamespace

import pytest
import torch
from pytorch_lightning.loggers.logger import DummyLogger
from torch.utils.data import DataLoader

from autotune import AutotuneCallback
from autotune.callback import pace
from autotune.recipe.evidence import Interval
from autotune.training import statistics
from tests.callback.modules import Classifier, dataset, fit, forcing, loader, network, notices
from tests.helpers import forced, images


class Listening(DummyLogger):
    def __init__(self):
        super().__init__()
        self.rows = []

    def log_metrics(self, metrics, step=None):
        self.rows.append((step, metrics))


@pytest.fixture
def recipe_file():
    recipe = forced(network(), images())
    recipe.evidence.gain_over_stock = Interval(value=1.5, low=1.4, high=1.6)
    recipe.evidence.gain_over_best_uniform = None
    recipe.save("recipe.yaml")


@pytest.mark.usefixtures("recipe_file")
@pytest.mark.parametrize(("fetch", "warns"), [(0.125, False), (0.75, True)])
def test_logs_the_gain_and_the_pace_and_says_when_data_hides_them(monkeypatch, fetch, warns):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(pace, "time", SimpleNamespace(perf_counter=lambda: clock.now))

    def collate(samples):
        clock.now += fetch
        return torch.utils.data.default_collate(samples)

    class Timed(Classifier):
        def on_train_batch_end(self, *args):
            clock.now += 1 - fetch  # Between two steps, as a checkpoint is, but no wait for data.

        def validation_step(self, batch, batch_idx):
            clock.now += 100

    logger, data = Listening(), DataLoader(dataset(5), batch_size=4, collate_fn=collate)
    settings = {"logger": logger, "log_every_n_steps": 4, "max_epochs": 2}
    with notices() as said:
        fit(Timed(), AutotuneCallback(), data=data, val=loader(1), **settings)
    times = {"autotune/step_ms": 1000, "autotune/data_wait_share": fetch}
    assert logger.rows == [(0, {"autotune/gain_over_stock": 1.5}), (4, times), (9, times)]
    assert ["Data loading hides" in message and "75%" in message for message in said] == [True] * warns


@pytest.mark.usefixtures("recipe_file")
def test_an_eager_gain_is_not_logged_as_a_compiled_models():
    logger = Listening()
    with notices():
        fit(Classifier(torch.compile(network(), backend="eager")), AutotuneCallback(), logger=logger)
    assert logger.rows[0] == (0, {"autotune/eager_gain_over_stock": 1.5})


def test_the_recipe_reports_its_peak_memory():
    fit(Classifier(), callback := forcing(budget=3))
    peaks = {timing.name: timing.peak_mb for timing in callback.result.recipe.evidence.timings}
    assert peaks["stock"] > 0 and peaks["recipe"] > 0


class Overflowing(Classifier):
    def training_step(self, batch, batch_idx):
        if batch_idx == 2:  # The step is skipped, as a scaler would skip it.
            self.net[4](torch.full((2, 8, 3, 3), float("inf")))
            return None
        return self.loss(batch)


def test_ruined_running_statistics_are_named_once():
    module = Overflowing()
    with notices() as said:
        fit(module, forcing(), max_epochs=2)
    assert all(parameter.isfinite().all() for parameter in module.parameters())
    assert len(said) == 1 and "statistics of net.4 are no longer finite" in said[0]


def test_statistics_are_checked_within_an_epoch_but_not_at_each_step(monkeypatch):
    steps, module = [], Classifier()
    monkeypatch.setattr(statistics, "_CHECK_EVERY", 3)
    monkeypatch.setattr(statistics.StatisticsCheck, "check", lambda self: steps.append(module.global_step))
    fit(module, forcing(), data=loader(7))
    assert steps == [3, 6, 7]
