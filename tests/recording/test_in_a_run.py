"""In a run, the user's code runs as often as in stock, and the model is itself at every moment of tuning."""

import os
import signal
from collections import Counter

import pytest
import torch
import torch.distributed as dist
from torch import nn
from torch.testing._internal.distributed.fake_pg import FakeStore

import autotune
from autotune.recording import Player
from tests.callback.modules import Classifier, assert_identical, fit, forcing, network, notices, trained
from tests.helpers import NHWC, forced, images, small_net

pytestmark = pytest.mark.usefixtures("quick_samples")


def counted_fit(*callbacks):
    counts = Counter()

    class Net(nn.Sequential):
        def forward(self, x):
            counts["forward"] += 1
            y = super().forward(x)
            y.register_hook(lambda gradient: counts.update(["gradient hook"]))
            return y

    module = Classifier(Net(*network()))
    module.net[1].register_forward_hook(lambda *_: counts.update(["forward hook"]))
    module.net[0].weight.register_hook(lambda gradient: counts.update(["weight's hook"]))
    fit(module, *callbacks)
    return counts


def test_forward_and_hooks_run_as_often_as_without_the_callback(tmp_path):
    callback = forcing(tmp_path / "recipe.yaml", budget=60)
    counts = counted_fit(callback)
    assert callback.result.recipe.evidence.trials > 1
    assert counts == counted_fit() and set(counts.values()) == {4}


def test_a_checkpoint_during_any_trial_holds_the_runs_own_state(tmp_path, monkeypatch):
    def module():
        net = network()
        nn.init.zeros_(net[1].bias.requires_grad_(False))  # The whole-model check replaces zeros by noise.
        return Classifier(net)

    truth, tuned, steps, step = trained(module(), max_steps=1), module(), [], Player._play_network

    def looking(*args):
        assert_identical(tuned.state_dict(), truth)
        steps.append(step(*args))

    monkeypatch.setattr(Player, "_play_network", looking)
    fit(tuned, forcing(tmp_path / "recipe.yaml", budget=60, convert_weights=True))
    assert len(steps) > 10


@pytest.mark.parametrize("shuffles", [False, True])
def test_a_step_that_does_not_fit_beside_the_run_is_played_on_a_part_of_its_batch(
    tmp_path, monkeypatch, shuffles
):
    def compute(player, op, tensors, runtime, compute=Player._compute):
        if op.name == "conv2d" and len(tensors[op.inputs[0]]) > 2:
            raise torch.OutOfMemoryError
        compute(player, op, tensors, runtime)

    module, callback = Classifier(), forcing(tmp_path / "recipe.yaml", budget=60, strict=False, pin=None)
    if shuffles:  # Its indices would lie outside the smaller batch.
        module.net[2].register_forward_hook(lambda module, args, y: y[torch.randperm(len(y))])
    monkeypatch.setattr(Player, "_compute", compute)
    monkeypatch.setattr("autotune.pipeline.tuner._spare", lambda *_: 0)
    with notices() as said:
        fit(module, callback)
    assert (
        "out of memory" in said[0]
        if shuffles
        else "1/2 of the batch" in callback.result.recipe.evidence.notes[0]
    )


def test_a_schedulers_request_waits_while_tune_calls_the_model():
    model, seen = small_net(), []
    model[4].register_forward_hook(lambda *_: os.kill(os.getpid(), signal.SIGUSR1))
    previous = signal.signal(signal.SIGUSR1, lambda *_: seen.append(int(model[1].num_batches_tracked)))
    try:
        forced(model, images())
    finally:
        signal.signal(signal.SIGUSR1, previous)
    assert seen == [0]


def test_trials_run_without_anomaly_detection(monkeypatch):
    modes, step = set(), Player.step
    monkeypatch.setattr(Player, "step", lambda *args: modes.add(torch.is_anomaly_enabled()) or step(*args))
    with torch.autograd.set_detect_anomaly(True):
        recipe = forced(small_net(), images())
        assert torch.is_anomaly_enabled()
    assert modes == {False} and "Anomaly detection was on" in recipe.evidence.notes[0]


def test_the_summary_says_that_a_frozen_model_had_no_backward_pass():
    recipe = autotune.tune(small_net().requires_grad_(False), images(), pin=NHWC)
    assert "has no backward pass" in str(recipe)


def test_tune_sees_the_process_group_and_sends_nothing():
    class Gathering(nn.Sequential):
        def forward(self, x):
            means = [torch.empty(()) for _ in range(dist.get_world_size())]
            dist.all_gather(means, x.mean())
            dist.all_reduce(means[0])
            seen.append((dist.is_initialized(), means == [x.mean()] * 2))
            return super().forward(x - sum(means))

    seen = []
    dist.init_process_group("fake", store=FakeStore(), rank=0, world_size=2)
    try:
        forced(Gathering(*small_net()), images())
        with pytest.raises(autotune.AutotuneError, match="starts a collective"):
            forced(small_net(), lambda model: dist.barrier())
    finally:
        dist.destroy_process_group()
    assert seen == [(True, True)]
