"""A graph stands in for Python code only while all that the code reads is known to be unchanged."""

import collections
import contextvars
import cProfile
import dataclasses
import functools
import itertools
import logging
import os
import sys
import threading
import time
import types
import weakref

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn

import autotune
from tests.gpu.support import group_net
from tests.graphs.loops import STEPS, Net, compare, net_with, plain_step
from tests.helpers import images

script = types.ModuleType("a_training_script")
logger = logging.getLogger(__name__)


def new_class(*bases):
    return type("Settings", bases, {"fade": 0.1})


@dataclasses.dataclass(slots=True)
class Slotted:
    fade: float = 0.1


class Config:
    """It keeps its values behind `__getattr__`, as configuration libraries do."""

    def __init__(self, **values):
        vars(self)["_values"] = collections.UserDict(values)

    def __getattr__(self, name):
        return self._values[name]

    def __setattr__(self, name, value):
        self._values[name] = value


class Schedule:
    def __call__(self):
        return self.value()

    @staticmethod
    def value():
        return script.fade


def attribute(holder, read=lambda holder: holder.fade):
    return holder, read, lambda value: setattr(holder, "fade", value)


def item(container, key=0, read=None):
    return container, read or (lambda held: float(held[key])), partial_set(container, key)


def partial_set(container, key):
    return lambda value: container.__setitem__(key, value)


def in_script(holder, read):
    return holder, read, lambda value: setattr(script, "fade", value)


def on_class_of_instance():
    base = new_class()
    return type("Derived", (base,), {})(), lambda held: held.fade, lambda value: setattr(base, "fade", value)


def deep():
    inner = types.SimpleNamespace(fade=0.1)
    nested = functools.reduce(lambda held, _: {"next": [held]}, range(8), inner)

    def read(held):
        return functools.reduce(lambda each, _: each["next"][0], range(8), held).fade

    return nested, read, lambda value: setattr(inner, "fade", value)


def closure():
    fade = 0.1

    def change(value):
        nonlocal fade
        fade = value

    return functools.partial(lambda scale: scale * fade, 1), lambda held: held(), change


def default_argument():
    values = [0.1]
    return lambda held=values: held[0], lambda held: held(), partial_set(values, 0)


def cached():
    get_settings = functools.lru_cache(Slotted)
    return get_settings, lambda held: held().fade, lambda value: setattr(get_settings(), "fade", value)


def weak():
    settings = new_class()()
    return weakref.ref(settings), lambda held: held().fade, lambda value: setattr(settings, "fade", value)


def context_variable():
    variable = contextvars.ContextVar("fade")
    return variable, lambda held: held.get(), variable.set


def added_later():
    settings = type("Settings", (), {})
    return (
        settings,
        lambda held: getattr(held, "fade", 0.1),
        lambda value: value == 0.1 or setattr(settings, "fade", value),
    )


def optimizer():
    held = torch.optim.SGD([torch.zeros(1)], 0.1)
    return held, lambda held: held.param_groups[0]["lr"], partial_set(held.param_groups[0], "lr")


def import_inside(_):
    from a_training_script import fade

    return fade


# Each makes what the model holds, the function by which its forward pass reads, and the one that changes it.
PLACES = {
    "a class": lambda: attribute(new_class()),
    "a base class": on_class_of_instance,
    "slots": lambda: attribute(Slotted()),
    "a config object": lambda: attribute(Config(fade=0.1)),
    "a computed name": lambda: attribute(new_class(), lambda held: getattr(held, "edaf"[::-1])),
    "a name that was missing": added_later,
    "a function's attribute": lambda: attribute(lambda: None),
    "a module's __dict__": lambda: attribute(nn.Module(), lambda held: vars(held)["fade"]),
    "a parameter's attribute": lambda: attribute(nn.Parameter(torch.ones(1), requires_grad=False)),
    "a Python module": lambda: in_script(script, lambda held: held.fade),
    "a helper's method": lambda: in_script(Schedule(), lambda held: held()),
    "an import in a function": lambda: in_script(None, import_inside),
    "deep nesting": deep,
    "a long list": lambda: item([0.1] * 3000, 2999),
    "an array": lambda: item(np.zeros(3000), 2999),
    "a tensor on the host": lambda: item(torch.zeros(3), 0, lambda held: held.tolist()[0]),
    "a closure in a partial": closure,
    "a default argument": default_argument,
    "a cached result": cached,
    "a weak reference": weak,
    "a context variable": context_variable,
    "an optimizer": optimizer,
    "the environment": lambda: (
        None,
        lambda _: float(os.getenv("FADE")),
        lambda value: os.environ.update(FADE=str(value)),
    ),
}


class Fading(Net):
    def __init__(self, held, read):
        super().__init__()
        self.held, self.read = held, read

    def forward(self, x):
        return super().forward(x) * self.read(self.held)


@pytest.mark.parametrize("place", PLACES)
def test_a_scheduled_value_is_captured_again_wherever_it_lives(device, place, monkeypatch):
    monkeypatch.setitem(sys.modules, script.__name__, script)
    monkeypatch.setenv("FADE", "0")
    changes = []

    def make():
        held, read, change = PLACES[place]()
        changes.append(change)
        return Fading(held, read)

    def step(model, x, step):
        if step in (0, 3):
            changes[-1](0.9 if step else 0.1)
        return plain_step(model, x, step)

    graphs = compare(device, step, make)
    assert (graphs.reasons, graphs.captures, graphs.replays) == ([], 2, STEPS - 3)


def test_a_replaced_function_of_torch_runs(device):
    with pytest.MonkeyPatch.context() as patch:

        def step(model, x, step):
            if step == 0:
                patch.undo()
            if step == 3:
                patch.setattr(F, "dropout", lambda x, *rest: x * 2)
            return plain_step(model, x, step)

        assert compare(device, step).captures == 2


UNWATCHABLE = {
    "an iterator": (lambda: itertools.count(1), next, "cannot be watched (count)"),
    "a thread's own variable": (threading.local, lambda held: getattr(held, "fade", 1), "(_local)"),
    "the clock": (lambda: None, lambda _: float(time.time() > 0), "reads the clock"),
    "a file": (lambda: None, lambda _: 1 + os.path.exists("stop"), "a file or the system"),
    "all globals": (lambda: None, lambda _: globals()["STEPS"], "calls globals()"),
    "a large table": (lambda: np.ones(10**6), lambda held: held[0], "more Python state"),
}


@pytest.mark.parametrize("name", UNWATCHABLE)
def test_what_cannot_be_watched_keeps_the_network_eager_and_is_named(device, name):
    make, read, reason = UNWATCHABLE[name]
    graphs = compare(device, make=lambda: Fading(make(), read))
    assert graphs.replays == 0 and [reason in found for found in graphs.reasons] == [True]


def test_a_log_call_and_a_passing_list_are_no_obstacle(device):
    def take(skips):
        logger.warning("There are %d skips.", len(skips))
        return skips.pop()

    def forward(self, x):
        skips = [self.features(x) * scale for scale in (1, 2)]
        return self.head(take(skips) + (lambda: take(skips))())

    graphs = compare(device, make=net_with(forward))
    assert (graphs.reasons, graphs.replays) == ([], STEPS - 2)


def test_a_profiler_goes_on_running(device):
    with cProfile.Profile() as profiler:
        compare(device, steps=3)
    steps = [entry for entry in profiler.getstats() if entry.code is plain_step.__code__]
    assert steps[0].callcount == 6


class Reverse(torch.autograd.Function):
    """Domain-adversarial training raises the strength as it goes, and only the backward pass reads it."""

    strength = 0.1

    @staticmethod
    def forward(ctx, x, *held):
        ctx.held = held
        return x.view_as(x)

    @staticmethod
    def backward(ctx, gradient):
        return -Reverse.strength * gradient


def reversing(backward):
    return type("Reverse", (Reverse,), {"backward": staticmethod(backward)})


def strength():
    return Reverse.strength


def negated(gradient):
    return -torch.sin(gradient) * len(gradient)


@torch.library.custom_op("hidden_state::reverse", mutates_args=())
def reverse_op(x: torch.Tensor) -> torch.Tensor:
    return x.clone()


reverse_op.register_autograd(lambda ctx, gradient: -Reverse.strength * gradient)

once = torch.autograd.function.once_differentiable
BACKWARDS = {
    "a class": (Reverse.apply, (), "reads Python state (Reverse)"),
    "a helper": (reversing(once(lambda ctx, dy: dy * strength())).apply, (), "reads Python state (Reverse)"),
    "the context": (reversing(lambda ctx, dy: (dy * ctx.held[0].strength, None)).apply, (Reverse,), "(held)"),
    "a library op": (reverse_op, (), "reads Python state (Reverse)"),
    "the host": (reversing(lambda ctx, dy: dy * torch.rand(()).item()).apply, (), "in its backward pass"),
    "nothing": (reversing(lambda ctx, dy: (negated(dy) * ctx.held[0], None)).apply, (0.5,), None),
}


@pytest.mark.parametrize("name", BACKWARDS)
def test_a_backward_method_that_reads_state_keeps_the_network_eager(device, name, monkeypatch):
    function, held, reason = BACKWARDS[name]

    def step(model, x, step):
        loss = model(x).sum()
        monkeypatch.setattr(Reverse, "strength", 0.1 if step < 4 else 1.0)  # After the forward pass.
        loss.backward()
        return loss

    graphs = compare(device, step, net_with(lambda self, x: self.head(function(self.features(x), *held))))
    assert [reason in found for found in graphs.reasons] == ([True] if reason else []), graphs.reasons
    assert bool(graphs.replays) == (reason is None)


class Adapter(nn.Module):
    def __init__(self):
        super().__init__()
        self.features, self.domain = group_net(depth=2), nn.Conv2d(8, 1, 1)

    def forward(self, x):
        return self.domain(Reverse.apply(self.features(x)))


def test_the_report_says_why_a_network_stays_eager(dry_gpu, quick_samples):
    recipe = autotune.tune(Adapter().cuda(), images().cuda(), precision="bf16-mixed", cuda_graphs=True)
    assert not recipe.cuda_graphs and "uses Reverse, whose backward" in recipe.evidence.left_eager["model"]
