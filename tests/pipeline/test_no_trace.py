"""Tuning leaves no trace, however it ends."""

import copy
import itertools
import random
import signal

import numpy as np
import pytest
import torch
from torch import nn

import autotune
from autotune.patch.install import runtimes
from autotune.recording import Player
from tests.helpers import NHWC, Convolutions, images, small_net


class Schedule:
    step = 0


class Restless(nn.Module):
    """Changes all that a forward pass can change."""

    def __init__(self, fail_at=None, error=None):
        super().__init__()
        self.net, self.drop = small_net(), nn.Dropout()
        self.net[4].eval()
        self.calls, self.history, self.total = 0, [], torch.zeros(())
        self.rng, self.schedule, self.stats = np.random.default_rng(0), Schedule(), {"seen": []}
        self.fail_at, self.error = fail_at, error

    def forward(self, x):
        self.calls += 1
        if self.calls == self.fail_at:
            raise self.error
        self.history.append(random.random() + np.random.rand())
        self.total += 1
        self.schedule.step += 1
        self.stats["seen"].append(self.rng.random())
        self.net[6].weight.data.mul_(0.99)
        return self.drop(self.net(x.mul_(1.5)))


def state(model):
    return {
        "tensors": copy.deepcopy(model.state_dict()),
        "gradients": [None if p.grad is None else p.grad.clone() for p in model.parameters()],
        "identity": [
            (id(t), t.data_ptr(), *t.stride(), t._version) for t in model.state_dict(keep_vars=True).values()
        ],
        "modules": [(m.training, len(vars(m)), len(m._forward_hooks)) for m in model.modules()],
        "plain": (model.calls, len(model.history), model.total.clone()),
        "nested": (model.schedule.step, len(model.stats["seen"]), copy.deepcopy(model.rng).random()),
        "random": (torch.get_rng_state(), random.getstate()[1], np.random.get_state()[1:3]),
        "modes": (torch.is_grad_enabled(), torch.is_autocast_enabled("cpu")),
    }


@pytest.mark.parametrize("convert_weights", [False, True])
def test_after_a_whole_search(convert_weights, quick_samples):
    model, x = Restless(), images()
    model(x.clone()).sum().backward()
    fired = []
    model.net[0].weight.register_hook(fired.append)
    before = state(model)
    recipe = autotune.tune(
        model, x, precision="bf16-mixed", budget=60, pin=NHWC, convert_weights=convert_weights
    )
    assert recipe.evidence.timings
    torch.testing.assert_close(state(model), before, rtol=0, atol=0)
    assert torch.equal(x, images()) and not fired


@pytest.mark.parametrize("in_a_trial", [False, True])
def test_after_ctrl_c(in_a_trial, monkeypatch):
    model = Restless(None if in_a_trial else 1, KeyboardInterrupt)
    before, ops, compute = state(model), itertools.count(), Player._compute
    monkeypatch.setattr(
        Player,
        "_compute",
        lambda *args: compute(*args) if next(ops) < 50 else signal.raise_signal(signal.SIGTERM),
    )
    with pytest.raises(KeyboardInterrupt):
        autotune.tune(model, images(), budget=30, convert_weights=True)
    torch.testing.assert_close(state(model), before, rtol=0, atol=0)


def test_after_an_error():
    model = Restless(1, ValueError("no such luck"))
    before = state(model)
    with pytest.raises(autotune.AutotuneError, match="does not run on the example: ValueError: no such luck"):
        autotune.tune(model, images())
    torch.testing.assert_close(state(model), before, rtol=0, atol=0)


def test_an_example_that_steps_an_optimizer_is_refused():
    model = Restless()
    optimizer = torch.optim.SGD(model.parameters(), lr=1)
    before = state(model)

    def train(net):
        net(images()).sum().backward()
        optimizer.step()

    with pytest.raises(autotune.AutotuneError, match="steps an optimizer"):
        autotune.tune(model, train)
    torch.testing.assert_close(state(model), before, rtol=0, atol=0)


def test_a_patched_model_is_tuned_as_stock_and_stays_patched():
    model = small_net()
    first = autotune.tune(model, images(), budget=0.01, pin=NHWC, convert_weights=True)
    autotune.apply(model, first)
    strides = model[0].weight.stride()
    assert autotune.tune(model, images(), budget=0.01).trace == first.trace
    assert model[0].weight.stride() == strides
    with Convolutions() as seen:
        torch.testing.assert_close(model(images()), small_net()(images()))
    assert seen.layouts[:3] == ["nhwc"] * 3
    assert not any(runtime.is_removed for runtime in runtimes(model.modules()))
    assert not model[0]._forward_pre_hooks.values()  # The recipe's hooks are still concealed.


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode, lambda: torch.autocast("cpu")])
def test_the_callers_modes_do_not_matter(mode):
    model, x = small_net(), images()
    expected = autotune.tune(model, x, budget=0.01, pin=NHWC).trace
    with mode():
        assert autotune.tune(model, x, budget=0.01, pin=NHWC).trace == expected


def test_the_callers_containers_stay_as_they_were():
    seen = []

    class Cached(nn.Module):
        def __init__(self):
            super().__init__()
            self.net = small_net()

        def forward(self, x, cache, position):
            seen.append((len(cache), position[0]))
            cache["last"] = x
            position[0] += 1
            return self.net(x)

    cache, position = {}, [0]
    autotune.tune(Cached(), (images(), cache, position), budget=1e-6, pin=NHWC)
    assert seen == [(0, 0)] and (cache, position) == ({}, [0])


def test_the_model_gets_the_examples_subclass_of_tensor():
    class Labelled(torch.Tensor):
        pass

    seen, model = [], small_net()
    model[3].register_forward_pre_hook(lambda _, args: seen.append(type(args[0])))
    recipe = autotune.tune(model, images().as_subclass(Labelled), budget=1e-6, pin=NHWC)
    assert recipe.evidence.status == "tuned" and seen == [Labelled]
