"""A made-up network on a made-up machine, whose clock is seeded."""

import random

from autotune.core.budget import Budget
from autotune.core.costs import Cost, CostTable
from autotune.core.graph import Graph, Node, Value
from autotune.core.timing import STOCK_RUN, TimingHistory, WarmUp
from autotune.pipeline.selector import PlanSelector
from autotune.plan import Choice, Form
from autotune.recipe.trace import Layer, Trace
from autotune.search import CostModel, Search

NCHW, NHWC = Choice("nchw", "fp32"), Choice("nhwc", "fp32")
STOCK_FORM, SHAPE = Form("nchw", "fp32"), (8, 8, 8, 8)


def network(costs, conversion, skips=()):
    """A chain of layers with (nchw, nhwc) costs in ms. Each skip (a, b) adds a's output to b's."""
    varying = Value(SHAPE, STOCK_FORM, frozenset({"layout", "precision"}))
    values, steps, outputs, layers = [Value(SHAPE, STOCK_FORM)], [], [], {}
    table = CostTable(conversions={SHAPE: {(True, False): conversion / 1000}})

    def add(kind, inputs, value=varying, **more):
        values.append(value)
        steps.append(Node(kind, inputs, len(values) - 1, **more))
        return len(values) - 1

    x = 0
    for index, pair in enumerate(costs):
        name = f"layer{index}"
        table.layers[len(steps)] = {
            c: Cost(ms / 1000, c.form) for c, ms in zip((NCHW, NHWC), pair, strict=True)
        }
        table.families[len(steps)] = "dense"
        x = add("layer", (x,), layer=name)
        for source, target in skips:
            x = add("op", (x, outputs[source])) if target == index else x
        outputs.append(x)
        forms = dict.fromkeys(("takes", "runs", "gives"), STOCK_FORM)
        facts = {"kind": "conv", "signature": "", "shapes": [], "training": True, "autocast": "fp32"}
        layers[name] = Layer(site=name, reads=index, writes=index + 1, **facts, **forms)
    add("restore", (x,), Value(SHAPE, STOCK_FORM))
    graph = Graph(Trace(layers=layers), values, steps, True, False, 0.0)
    return CostModel(graph, table, dict.fromkeys(layers, (NCHW, NHWC)))


class Machine:
    """A bench on which plans cost what `truth` says, with noise."""

    max_bytes = float("inf")

    def __init__(self, truth, noise, seed):
        self.now, self.truth, self.noise, self.random = 0.0, truth, noise, random.Random(seed)

    def step(self, candidate):
        return self.truth.seconds(candidate.plan or self.truth.graph.stock) * self.random.lognormvariate(
            0, self.noise
        )

    def warm_up(self, candidate, limit):
        seconds = self.step(candidate)
        self.now += min(seconds, limit)
        return WarmUp(min(seconds, limit), abandoned=seconds > limit)

    def sample(self, candidate, count, settle=True):
        taken = [self.step(candidate) for _ in range(count + settle)]
        self.now += sum(taken)
        return taken[settle:]

    def sample_seconds(self, step_seconds):
        return step_seconds


def tune(believed, truth=None, noise=0.02, seed=0, seconds=60):
    """Gives the verdict, and the time on the machine's clock."""
    machine = Machine(truth or believed, noise, seed)
    selector = PlanSelector(
        TimingHistory(machine), Budget(seconds, clock=lambda: machine.now), believed.graph.stock
    )
    selector.warm_up_baselines({STOCK_RUN: 1.0}, float("inf"))
    winner = selector.search(Search(believed, selector.history, {}), forced=False)
    selector.confirm((winner and winner.plan) or believed.graph.stock)
    return selector.verdict, machine.now
