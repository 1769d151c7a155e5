"""What long runs and clusters bring: late networks, copies, odd disks and other people's modules."""

import copy
import errno
import fcntl
import importlib
import os
import sys
from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch
from torch import nn

from autotune import AutotuneError
from autotune.callback import trainers
from autotune.callback.dry_run import capture_step
from autotune.training.recipe_file import RecipeFile
from tests.callback.modules import (
    QUIET,
    Classifier,
    assert_close,
    fit,
    forcing,
    loader,
    network,
    notices,
    trained,
)
from tests.callback.test_entry_points import datamodule
from tests.helpers import FUSED
from tests.training.program import stock_norms


def test_a_scripted_network_with_a_norm_trains_on():
    class Perceptual(Classifier):
        def __init__(self):
            super().__init__()
            self.judge = torch.jit.script(network()[:3].eval().requires_grad_(False))

        def loss(self, batch):
            return self.judge(self.net(batch[0])[:, :3]).square().mean()

    with notices() as said:
        assert fit(Perceptual(), forcing(), max_epochs=2).spy.nhwc[-1]
    assert said == []


@pytest.mark.parametrize("place", ["callback.pace.Pace.end", "training.statistics.StatisticsCheck.check"])
def test_a_fault_in_the_monitoring_costs_neither_the_run_nor_the_recipe(monkeypatch, place):
    monkeypatch.setattr(f"autotune.{place}", lambda self: 1 / 0)
    with notices() as said:
        assert fit(Classifier(), forcing(strict=False), max_epochs=2).spy.nhwc[-1]
    assert len(said) == 1 and "training goes on without it. ZeroDivisionError" in said[0]
    with pytest.raises(AutotuneError, match="ZeroDivisionError"):
        fit(Classifier(), forcing())


class Noting(Classifier):
    """Notes how many norms of each step ran stock."""

    def training_step(self, batch, batch_idx):
        loss = self.loss(batch)
        self.stock_norms = [*getattr(self, "stock_norms", ()), stock_norms(loss)]
        return loss


class Distilling(Noting):
    def on_train_epoch_start(self):
        self.teacher = copy.deepcopy(self.net)

    def loss(self, batch):
        return super().loss(batch) + (self.teacher(batch[0].flip(3)) - self.net(batch[0])).square().mean()


class Lazy(Noting):
    def __init__(self):
        torch.manual_seed(0)
        super().__init__(nn.Sequential(nn.LazyConv2d(4, 3), nn.LazyBatchNorm2d(), nn.ReLU()))


@pytest.mark.parametrize("style", [Distilling, Lazy])
def test_a_model_that_is_completed_in_training_loads_the_recipe_that_it_wrote(style):
    stock = trained(style(), max_epochs=2)
    for status, retune in (("tuned", "never"), ("loaded", "never"), ("loaded", "if-changed")):
        module, callback = style(), forcing(pin=FUSED, retune=retune)
        with notices() as said:
            fit(module, callback, max_epochs=2)
        assert (callback.result.status, module.stock_norms[1:], said) == (status, [0] * 7, [])
        assert_close(module.state_dict(), stock)


class Late(Noting):
    """A frozen network joins the loss at every `every`th step from `start` on. A third one only validates."""

    def __init__(self, start, every):
        super().__init__()
        self.start, self.every = start, every
        self.judge, self.metric = network().eval().requires_grad_(False), network()

    def loss(self, batch):
        is_due = self.global_step >= self.start and self.global_step % self.every == 0
        return super().loss(batch) + (self.judge(self.net(batch[0])[:, :3]).mean() if is_due else 0)

    def validation_step(self, batch, batch_idx):
        self.metric(batch[0])


@pytest.mark.parametrize(("start", "every", "steps"), [(3, 1, 8), (3, 3, 10), (7, 1, 14)])
def test_a_network_that_first_runs_later_gets_a_phase(monkeypatch, start, every, steps):
    monkeypatch.setattr("autotune.training.training._STRETCH", 6)
    monkeypatch.setattr("autotune.training.training._LISTENING_STEPS", 2)
    settings = {"data": loader(steps, 4), "val": loader(1), "val_check_interval": steps // 2}
    for status in ("tuned", "loaded"):
        module, callback = Late(start, every), forcing(pin=FUSED)
        fit(module, callback, **settings)
        first, later = callback.results.values()
        assert (first.status, later.status, module.stock_norms[-1]) == (status, status, 0)
        assert {name.partition(".")[0] for name in later.recipe.sites} == {"net", "judge"}


def test_listening_for_late_networks_does_not_recompile_a_compiled_loss():
    graphs, criterion = [], nn.Softplus()
    compiled = torch.compile(
        lambda x: criterion(x).mean(), backend=lambda graph, _: graphs.append(1) or graph
    )

    class Compiling(Late):
        def loss(self, batch):
            return compiled(self.net(batch[0]))

    pl.Trainer(callbacks=[callback := forcing()], max_epochs=1, **QUIET).fit(Compiling(99, 1), loader(8))
    assert callback.result.status == "tuned" and 1 <= len(graphs) <= 2


def test_if_changed_overlooks_small_changes_of_shape():
    fit(Classifier(), forcing())
    fit(Classifier(), callback := forcing(retune="if-changed"), data=loader(size=13))
    assert callback.result.status == "loaded"


@pytest.mark.parametrize("file", ["lightning.py", "lightning/__init__.py"])
def test_a_module_of_the_users_may_be_called_lightning(monkeypatch, file):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("raise AssertionError('It must not be imported.')")
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.delitem(sys.modules, "lightning")
    importlib.invalidate_caches()
    assert [package.__name__ for package in trainers.packages()] == ["pytorch_lightning"]


def test_without_flock_a_killed_job_leaves_nothing_to_wait_for(monkeypatch):
    def unsupported(*args):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    monkeypatch.setattr("autotune.training.recipe_file.announce", pytest.fail)  # It would say that it waits.
    killed = RecipeFile(Path("recipe.yaml")).turn()
    killed.__enter__()
    with RecipeFile(Path("recipe.yaml")).turn() as written:
        assert written is None


def test_a_dry_run_in_a_slurm_job_ignores_the_job():
    fit(Classifier(), max_epochs=3).save_checkpoint("hpc_ckpt_1.ckpt")
    job = {"NTASKS": 4, "NTASKS_PER_NODE": 4, "JOB_ID": 1, "JOB_NAME": "job", "PROCID": 0, "LOCALID": 0}
    os.environ.update({f"SLURM_{name}": str(value) for name, value in job.items()})
    assert capture_step(Classifier(), datamodule(), "32-true", "cpu").calls
