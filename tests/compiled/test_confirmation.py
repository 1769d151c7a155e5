"""Tuning and checking under torch.compile. Times are planted, but the compiler and its graphs are real."""

import pytest
import pytorch_lightning as pl
import torch
from pytorch_lightning.utilities.compile import from_compiled
from torch import nn

import autotune
from autotune.compiled.timing import _CompiledTimer
from autotune.confirm import Comparison
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core.timing import STOCK_RUN, Candidate
from autotune.pipeline.check import check_recipe
from autotune.pipeline.evidence import Outcome
from autotune.pipeline.plans import nhwc_plan
from tests.callback.modules import QUIET, Classifier, Spy, loader, network
from tests.helpers import images
from tests.training.program import has_nhwc


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.norm = nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8)

    def forward(self, x):
        return self.encode(x).mean((2, 3))

    def encode(self, x):
        return self.norm(self.conv(x))


class Backend:
    """Runs graphs as they are, and notes whether each run convolved in NHWC."""

    def __init__(self, refuses_nhwc=False):
        self.graphs, self.runs, self.refuses_nhwc = 0, [], refuses_nhwc

    def __call__(self, graph, inputs):
        layouts = [has_nhwc(graph) for node in graph.graph.nodes if node.target is torch.conv2d]
        if self.refuses_nhwc and any(layouts):
            raise NotImplementedError("no NHWC")
        self.graphs += bool(layouts)
        return lambda *args: self.runs.extend(layouts) or graph(*args)


def stages(run):
    """Stands for the search in eager mode, where NHWC takes half of stock's 10 ms."""
    candidate = Candidate("plan", nhwc_plan(run, fused=False))
    for each in (candidate, STOCK_RUN):
        run.history.warm_up(each, 600)
    comparison = Comparison(candidate, {candidate: [0.005] * 5, STOCK_RUN: [0.01] * 5})
    yield Outcome(run.graph.stock, comparison, searched=True)


@pytest.fixture
def speeds(monkeypatch):
    """Call it with the plan's time under the compiler, where stock takes 4 ms."""
    real_sample = ModelStepTimer.sample

    def set_compiled(plan_ms, backend):
        def sample(self, candidate, steps, settle):
            if not isinstance(self, _CompiledTimer):
                return 0.005 if candidate.plan else 0.01
            backend.runs.clear()
            real_sample(self, candidate, 1, False)
            assert backend.runs == [candidate.plan is not None]  # Each side runs its own graph.
            return (plan_ms if candidate.plan else 4) / 1000

        monkeypatch.setattr(ModelStepTimer, "sample", sample)

    monkeypatch.setattr("autotune.pipeline.tuner._stages", stages)
    torch.compiler.reset()
    return set_compiled


def _in_place(net, backend):
    net.compile(backend=backend)
    return net


def _method(net, backend):
    net.forward = torch.compile(net.forward, backend=backend)
    return net


class Lit(Net, pl.LightningModule):
    pass


WAYS = {
    "lightning": lambda net, backend: from_compiled(torch.compile(Lit(), backend=backend)),
    "submodule": lambda net, backend: nn.Sequential(torch.compile(net, backend=backend, fullgraph=True)),
    "in place": _in_place,
    "method": _method,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_compiled_model_is_confirmed_with_its_own_backend(speeds, way):
    backend = Backend()
    speeds(2, backend)
    model = WAYS[way](Net(), backend)
    before = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    recipe = autotune.tune(model, images())
    evidence = recipe.evidence
    assert (evidence.status, evidence.mode) == ("tuned", "compiled"), evidence.notes
    assert evidence.gain_over_best_uniform is None
    assert [(row.name, row.ms.value) for row in evidence.timings] == [("stock", 4), ("recipe", 2)]
    assert all(row.compile_seconds is not None for row in evidence.timings)
    assert backend.graphs == 2
    torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)

    backend.runs.clear()
    model(images())
    autotune.apply(model, recipe)(images())
    autotune.remove(model)(images())
    assert backend.runs == [False, True, False]


def test_a_plan_that_loses_to_the_compiler_alone_is_not_applied_and_fails_the_check(speeds):
    backend = Backend()
    speeds(4.5, backend)
    recipe = autotune.tune(Net(), images())
    model = torch.compile(Net(), backend=backend)
    tuned = autotune.tune(model, images())
    assert (tuned.evidence.status, tuned.evidence.gain_over_stock) == ("no gain", None)
    assert {site.layout for site in tuned.sites.values()} == {"nchw"}
    findings = check_recipe(model, images(), recipe, 600, None, None)
    assert findings.compiled and not findings.passed and findings.gain_over_stock.value < 1


def test_a_plan_that_does_not_compile_is_not_applied(speeds):
    backend = Backend(refuses_nhwc=True)
    speeds(2, backend)
    recipe = autotune.tune(torch.compile(Net(), backend=backend), images())
    assert recipe.evidence.status == "inconclusive"
    assert {site.layout for site in recipe.sites.values()} == {"nchw"}
    assert any("Under torch.compile, recipe raised" in note for note in recipe.evidence.notes)


@pytest.mark.parametrize(
    "example", [images(), lambda model: model.encode(images()).sum()], ids=["call", "method"]
)
def test_the_compile_option_adds_timings_and_leaves_the_model_eager(speeds, monkeypatch, example):
    backend, compile, model = Backend(), torch.compile, Net()
    speeds(4.5, backend)
    monkeypatch.setattr(torch, "compile", lambda function: compile(function, backend=backend))
    recipe = autotune.tune(model, example, compile=True)
    evidence = recipe.evidence
    assert (evidence.status, evidence.mode, evidence.gain_over_stock.value) == ("tuned", "eager", 2)
    assert [(row.name, row.ms.value) for row in evidence.compiled_timings] == [("stock", 4), ("recipe", 4.5)]
    assert "Use torch.compile alone" in str(recipe)
    findings = check_recipe(model, example, recipe, 600, None, None, compile=True)
    assert findings.faster and [row.ms.value for row in findings.compiled_timings] == [4, 4.5]

    backend.runs.clear()
    model(images())
    assert not backend.runs


def test_the_callback_takes_the_compile_option(speeds, monkeypatch):
    backend, compile = Backend(), torch.compile
    speeds(2, backend)
    monkeypatch.setattr(torch, "compile", lambda function: compile(function, backend=backend))
    spy = Spy()
    callbacks = [spy, autotune.AutotuneCallback(compile=True)]
    # The proof of a compiled step runs all of stock's blocks first.
    pl.Trainer(callbacks=callbacks, max_epochs=9, **QUIET).fit(Classifier(network()[:2]), loader())
    timings = autotune.load("recipe.yaml").evidence.compiled_timings
    assert [(row.name, row.ms.value) for row in timings] == [("stock", 4), ("recipe", 2)]
    assert any(spy.nhwc)
