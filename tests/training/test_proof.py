"""Real steps have the last word. The clock is injected: a step takes what its layout is said to cost."""

import itertools
import random
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import pytorch_lightning as pl
import torch

import autotune
from autotune import AutotuneCallback
from autotune.recipe.evidence import Interval
from autotune.torch_utils.device import Device
from autotune.training import phase
from tests.callback.modules import QUIET, Classifier, assert_close, fit, loader, notices, trained
from tests.helpers import FUSED
from tests.training.program import Net, has_nhwc, stock_norms, train


@pytest.fixture
def clock(monkeypatch):
    """Tuning gives a fused recipe that has won its trials. From then on, time passes only when told to."""
    clock, tune = SimpleNamespace(now=0.0, tunings=0), phase.tune_example

    def winning(model, example, options, progress):
        recipe = tune(model, example, replace(options, pin=FUSED, budget=1e-6))
        recipe.evidence.gain_over_stock = Interval(value=1.5, low=1.4, high=1.6)
        clock.tunings += 1
        monkeypatch.setattr(Device, "clock", lambda self: clock.now)
        return recipe

    monkeypatch.setattr(phase, "tune_example", winning)
    return clock


class Costing(Classifier):
    def __init__(self, clock, seconds):
        """`seconds(fused)` is the time of a step."""
        super().__init__()
        self.clock, self.seconds, self.fused = clock, seconds, []

    def training_step(self, batch, batch_idx):
        loss = self.loss(batch)
        self.fused.append(stock_norms(loss) == 0)
        self.clock.now += self.seconds(self.fused[-1])
        return loss

    def validation_step(self, batch, batch_idx):
        self.clock.now += 100


def run(clock, seconds, steps=48, callback=None, **settings):
    module, callback = Costing(clock, seconds), callback or AutotuneCallback(strict=True)
    fit(module, callback, data=loader(steps, 4), **settings)
    return module, callback.result


def switches(fused):
    return sum(a != b for a, b in itertools.pairwise(fused))


def test_the_gain_is_printed_and_stored_and_every_batch_trains(clock, capsys):
    seconds = {True: 0.118, False: 0.187}.get
    module, result = run(clock, seconds, val=loader(1), val_check_interval=7)
    line = "Training steps take 118 ms with the recipe and 187 ms without: 1.58x"
    assert capsys.readouterr().err.count(line) == 1
    assert result.status == "tuned" and module.fused[-5:] == [True] * 5 and switches(module.fused) > 3
    assert line in str(autotune.load("recipe.yaml"))
    assert_close(module.state_dict(), trained(Classifier(), data=loader(48, 4)))

    module, result = run(clock, seconds, 8)
    assert (result.status, module.fused) == ("loaded", [True] * 8)


@pytest.mark.parametrize("convert_weights", [False, True])
def test_a_recipe_that_loses_on_real_steps_comes_off_for_good(clock, capsys, convert_weights):
    callback = AutotuneCallback(strict=True, convert_weights=convert_weights)
    module, result = run(clock, {True: 0.12, False: 0.1}.get, callback=callback)
    assert "0.83x (0.83 to 0.83). That is slower, so the recipe comes off" in capsys.readouterr().err
    assert result.status == "no gain" and any(module.fused) and module.fused[-5:] == [False] * 5
    assert_close(module.state_dict(), trained(Classifier(), data=loader(48, 4)))
    saved = autotune.load("recipe.yaml").evidence
    assert (saved.status, saved.gain_over_stock) == ("no gain", None)
    assert (saved.real_steps.recipe_ms.value, saved.real_steps.stock_ms.value) == (120, 100)
    assert callback.state_dict()["recipe"] == Path("recipe.yaml").read_text()

    module, result = run(clock, lambda fused: 1, 4)
    assert (result.status, any(module.fused), clock.tunings) == ("loaded", False, 1)
    assert "No gain: the best plan was slower in training" in capsys.readouterr().err


def test_noise_and_drift_take_no_recipe_off_and_the_proof_ends_within_100_steps(clock):
    noise, slowing = random.Random(0), itertools.count(1, 0.02)
    module, result = run(clock, lambda fused: next(slowing) * noise.uniform(0.5, 1.5), 105)
    real = result.recipe.evidence.real_steps
    assert (result.status, real.steps, module.fused[-4:]) == ("tuned", 100, [True] * 4)
    assert real.gain.low < 1 < real.gain.high


def test_each_block_holds_the_same_number_of_optimizer_steps(clock):
    update = itertools.cycle((0, 0, 3))
    _, result = run(clock, lambda fused: (1 if fused else 2) + next(update), 60, accumulate_grad_batches=3)
    assert result.recipe.evidence.real_steps.gain == Interval(value=1.5, low=1.5, high=1.5)


@pytest.mark.parametrize("settings", [{"steps": 10}, {"steps": 45, "detect_anomaly": True}], ids=str)
def test_a_short_or_debugged_run_says_that_nothing_was_settled(clock, capsys, settings):
    _, result = run(clock, lambda fused: 2 if fused else 1, **settings)
    assert "was not settled" in capsys.readouterr().err
    assert result.status == "tuned" and autotune.load("recipe.yaml").evidence.real_steps is None


def test_a_pinned_recipe_applies_at_once_and_stays(clock):
    module, result = run(clock, lambda fused: 2 if fused else 1, 12, AutotuneCallback(pin=FUSED))
    assert module.fused == [False] + [True] * 11 and result.recipe.evidence.real_steps is None


def test_a_file_that_was_edited_meanwhile_is_kept(clock):
    def seconds(fused):
        if fused and "edited" not in (text := Path("recipe.yaml").read_text()):
            autotune.files.write_text(f"# edited\n{text}", "recipe.yaml")
        return 1

    assert run(clock, seconds)[1].recipe.evidence.real_steps is not None
    assert Path("recipe.yaml").read_text().startswith("# edited")


def test_a_compiled_loss_is_not_compiled_again_for_each_block(clock):
    graphs = []
    halved = torch.compile(lambda x: x / 2, backend=lambda graph, _: graphs.append(1) or graph)

    class Compiling(Costing):
        def training_step(self, batch, batch_idx):
            return halved(super().training_step(batch, batch_idx))

    trainer = pl.Trainer(callbacks=[callback := AutotuneCallback(strict=True)], max_epochs=1, **QUIET)
    trainer.fit(Compiling(clock, {True: 1, False: 2}.get), loader(63, 4))
    real = callback.result.recipe.evidence.real_steps
    assert (real.gain.value, real.alternated, len(graphs)) == (2, False, 3)


def test_a_compiled_model_compares_the_steps_before_with_the_steps_after(clock):
    def backend(graph, inputs):
        is_fused = has_nhwc(graph)
        compiled.append(is_fused)
        clock.now += 1000

        def timed(*args):
            clock.now += 1 if is_fused else 2
            return graph(*args)

        return timed

    torch.compiler.reset()
    model, compiled = Net(), []
    attachment = autotune.attach(model, strict=True)
    with notices():
        train(torch.compile(model, backend=backend, fullgraph=True), 64)
    real = attachment.result.recipe.evidence.real_steps
    assert (real.gain.value, real.alternated, compiled) == (2, False, [False, True])
