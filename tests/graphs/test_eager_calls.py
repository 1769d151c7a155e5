"""Calls that differ from the captured one, and networks that cannot be captured."""

import random
import types

import numpy as np
import pytest
import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

from autotune.graphs import network
from tests.graphs.loops import Net, compare, loss_of, net_with, plain_step
from tests.mock_gpu import build

GAIN = 1.0
config = types.ModuleType("config")
config.GAIN = 1.0


class Configured(Net):
    offset = 0.0

    def __init__(self):
        super().__init__()
        self.settings = types.SimpleNamespace(weights=[1.0])

    def forward(self, x):
        return super().forward(x) * self.settings.weights[0] * GAIN * config.GAIN + self.offset


def _replace_data(model, patch):
    model.conv.weight.data = model.conv.weight.data * 2


CHANGES = {
    "eval mode": lambda model, patch: model.eval(),
    "a submodule's mode": lambda model, patch: model.norm.eval(),
    "a submodule's attribute": lambda model, patch: setattr(model.drop, "p", 0.5),
    "an own attribute": lambda model, patch: setattr(model, "scale", 2.0),
    "an item in a helper object": lambda model, patch: model.settings.weights.__setitem__(0, 2.0),
    "a class attribute": lambda model, patch: patch.setattr(Configured, "offset", 1.0),
    "a global variable": lambda model, patch: patch.setitem(globals(), "GAIN", 2.0),
    "another module's variable": lambda model, patch: patch.setattr(config, "GAIN", 2.0),
    "a parameter": lambda model, patch: setattr(model.conv, "weight", nn.Parameter(model.conv.weight * 2)),
    "a parameter's data": _replace_data,
    "a frozen parameter": lambda model, patch: model.head.requires_grad_(False),
    "an unfrozen parameter": lambda model, patch: model.norm.requires_grad_(True),
    "a buffer": lambda model, patch: setattr(model.norm, "running_mean", model.norm.running_mean + 1),
    "a submodule": lambda model, patch: setattr(model, "drop", nn.Sigmoid()),
    "a method": lambda model, patch: setattr(model.drop, "forward", torch.sin),
    "a backend switch": lambda model, patch: patch.setattr(torch.backends.cudnn, "enabled", False),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_what_the_forward_pass_reads_is_captured_again(device, change):
    with pytest.MonkeyPatch.context() as patch:

        def step(model, x, step):
            if step == 0:
                patch.undo()
                model.norm.requires_grad_(False)
            if step == 3:
                CHANGES[change](model, patch)
            return plain_step(model, x, step)

        graphs = compare(device, step, Configured)
    assert (graphs.reasons, graphs.captures) == ([], 2)


def _autocast(model, x):
    with torch.autocast(x.device.type, torch.bfloat16):
        return model(x)


def _hooked(model, x):
    with model.norm.register_forward_hook(lambda module, args, output: output * 2):
        return model(x)


def _hooked_globally(model, x):
    with nn.modules.module.register_module_forward_hook(lambda module, args, output: output * 2):
        return model(x)


def _offloaded(model, x):
    packed = []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: packed.append(1) or t.detach(), lambda t: t):
        return model(x) * len(packed)


class Marked(torch.Tensor):
    pass


OTHER_CALLS = {
    "a short batch": (lambda model, x: model(x[:1]), None),
    "another layout": (lambda model, x: model(x.contiguous(memory_format=torch.channels_last)), None),
    "another argument": (lambda model, x: model(x, shift=1.0), None),
    "autocast": (_autocast, None),
    "a hook": (_hooked, "has a hook on a BatchNorm2d"),
    "a global hook": (_hooked_globally, "global module hooks"),
    "saved-tensor hooks": (_offloaded, "saved-tensor hooks"),
    "a checkpoint": (lambda model, x: checkpoint(model, x, use_reentrant=False), "checkpointing"),
    "a reentrant checkpoint": (
        lambda model, x: checkpoint(model, x.clone().requires_grad_(), use_reentrant=True),
        "checkpointing",
    ),
    "a subclass": (lambda model, x: model(x.as_subclass(Marked)).as_subclass(torch.Tensor), "a Marked"),
}


@pytest.mark.parametrize("name", OTHER_CALLS)
def test_one_other_call_runs_eagerly_and_the_graph_stays(device, name):
    call, reason = OTHER_CALLS[name]

    def step(model, x, step):
        output = call(model, x) if step == 3 else model(x)
        loss_of(output).backward()
        return output

    graphs = compare(device, step)
    assert (graphs.replays, graphs.captures) == (3, 1)
    assert [reason in found for found in graphs.reasons] == ([True] if reason else [])


def _count(self, x):
    self.scale += 1
    return Net.forward(self, x)


def _keep(self, x):
    self.kept = self.features(x).detach()
    return self.features(x)


def _replace_buffer(self, x):
    self.norm.running_mean = self.norm.running_mean * 0.5
    return self.features(x)


def _clamp_weight(self, x):
    self.conv.weight.data.clamp_(-0.1, 0.1)
    return self.features(x)


def _hook_gradient(self, x):
    features = self.features(x)
    features.register_hook(lambda gradient: gradient * 2)
    return self.head(features)


def _with_features(self, x):
    features = self.features(x)
    return self.head(features), features


class Waiting(torch.autograd.Function):
    """Only its backward pass waits for the device, so the capture itself fails."""

    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, gradient):
        torch.cuda.synchronize()
        return gradient


UNFIT = {
    "item": (lambda self, x: self.features(x) * x.max().item(), "waits for the device"),
    "branch": (lambda self, x: self.features(x if x.mean() > 0 else -x), "waits for the device"),
    "mask": (lambda self, x: self.features(x)[x[:, 0, 0, 0] > -0.5].sum(), "waits for the device"),
    "upload": (lambda self, x: self.features(x * torch.tensor([2.0], device=x.device)), "copies data"),
    "random": (lambda self, x: self.features(x) * random.random(), "random numbers on the host"),
    "numpy": (lambda self, x: self.features(x) * np.random.rand(), "random numbers on the host"),
    "counter": (_count, "changes Python state"),
    "kept tensor": (_keep, "changes Python state"),
    "replaced buffer": (_replace_buffer, "changes Python state"),
    "written weight": (_clamp_weight, "writes in place"),
    "written input": (lambda self, x: self.features(x.mul_(2)), "writes in place"),
    "tensor hook": (_hook_gradient, "registers hooks"),
    "checkpoint": (lambda self, x: checkpoint(self.features, x, use_reentrant=False), "checkpoints"),
    "reentrant": (lambda self, x: checkpoint(self.head, self.features(x), use_reentrant=True), "checkpoints"),
    "inner output": (_with_features, "also computes another"),
    "returned input": (lambda self, x: (self.features(x), x[0]), "returns one of its arguments"),
    "returned buffer": (lambda self, x: (self.features(x), self.norm.running_var), "one of its buffers"),
    "failed capture": (lambda self, x: Waiting.apply(self.features(x)), "failed to be captured"),
}


@pytest.mark.parametrize("name", UNFIT)
def test_a_network_that_cannot_be_replayed_stays_eager_and_says_why(device, name):
    forward, reason = UNFIT[name]

    def make():
        random.seed(0)
        np.random.seed(0)
        return net_with(forward)()

    graphs = compare(device, make=make)
    assert graphs.replays == 0 and [reason in found for found in graphs.reasons] == [True]
    assert "__getattribute__" not in vars(nn.Module)


def test_a_network_that_writes_into_its_arguments_stays_eager(device):
    def forward(self, x, cache):
        cache["features"] = self.features(x)
        return self.head(cache["features"])

    def step(model, x, _):
        cache = {}
        loss_of([model(x, cache), cache]).backward()
        return cache

    assert "a dict that it is given" in compare(device, step, net_with(forward)).reasons[0]


def test_a_recurrent_network_goes_on_learning(device, monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "enabled", not build.is_active())  # The mock has no cuDNN RNN.

    def make():
        model = net_with(lambda self, x: self.rnn(self.features(x).flatten(2))[0])()
        model.rnn = nn.RNN(16, 2)
        return model

    assert compare(device, make=make).replays == 0


def test_a_learned_tensor_that_is_no_parameter_keeps_its_gradient(device):
    def step(model, x, step):
        if step == 0:
            model.scale = torch.ones((), device=device, requires_grad=True)
        return plain_step(model, x, step), model.scale.grad.clone()

    assert "no argument or parameter" in compare(device, step).reasons[0]


def test_captures_and_watched_calls_are_bounded(device, monkeypatch):
    monkeypatch.setattr(network, "MAX_CAPTURES", 2)
    graphs = compare(device, lambda model, x, step: plain_step(model, x[: 1 + step // 3], step), steps=12)
    assert graphs.captures == 2 and "too many different" in graphs.reasons[0]

    def step(model, x, step):
        model.scale = 1.0 + step
        return plain_step(model, x, step)

    graphs = compare(device, step)
    assert graphs.captures == 0 and "too many different" in graphs.reasons[0]


def test_a_capture_that_goes_unused_is_freed(device, monkeypatch):
    monkeypatch.setattr(network, "CALLS_PER_CAPTURE", 4)
    graphs = compare(device, lambda model, x, step: plain_step(model, x[: 2 + (step > 2)], step), steps=9)
    assert (graphs.captures, len(graphs._held())) == (2, 1)
