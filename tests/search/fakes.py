"""A made-up network on a made-up machine, whose clock is seeded."""

import random

from autotune.confirm import Comparison, compare, pick
from autotune.core.budget import Budget
from autotune.core.costs import Cost, CostTable
from autotune.core.graph import Graph, Node, Value
from autotune.core.timing import STOCK_RUN, Times, TimingHistory, WarmUp
from autotune.pipeline.baselines import warm_up_baselines
from autotune.plan import Choice, Form
from autotune.recipe.trace import Layer, Trace
from autotune.search import CostModel, Search, solve, uncertain_choices
from autotune.search.study import IN_HAND, open_study

NCHW, NHWC = Choice("nchw", "fp32"), Choice("nhwc", "fp32")
STOCK_FORM, SHAPE = Form("nchw", "fp32"), (8, 8, 8, 8)


def network(costs, conversion, skips=()):
    """A chain of layers with (nchw, nhwc) costs in ms. Each skip (a, b) adds a's output to b's."""
    varying = Value(SHAPE, STOCK_FORM, frozenset({"layout", "precision"}))
    values, steps, outputs, layers = [Value(SHAPE, STOCK_FORM)], [], [], {}
    table = CostTable(conversions={SHAPE: {(True, False): Times(conversion / 1000)}})

    def add(kind, inputs, value=varying, **more):
        values.append(value)
        steps.append(Node(kind, inputs, len(values) - 1, **more))
        return len(values) - 1

    x = 0
    for index, pair in enumerate(costs):
        name = f"layer{index}"
        table.layers[len(steps)] = {
            c: Cost(Times(ms / 1000), c.form) for c, ms in zip((NCHW, NHWC), pair, strict=True)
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
    graph = Graph(Trace(layers=layers), values, steps)
    return CostModel(graph, table, dict.fromkeys(layers, (NCHW, NHWC)))


def solved(model):
    return solve(model, model.graph.stock)


class Machine:
    """A timer on which plans cost what `truth` says, with noise."""

    queues_work = False

    def __init__(self, truth, noise, seed):
        self.now, self.truth, self.noise, self.random = 0.0, truth, noise, random.Random(seed)

    def step(self, candidate):
        seconds = self.truth.predict(candidate.plan or self.truth.graph.stock).wall
        return seconds * self.random.lognormvariate(0, self.noise)

    def warm_up(self, candidate, limit, max_bytes):
        seconds = self.step(candidate)
        self.now += min(seconds, limit)
        return WarmUp(min(seconds, limit), abandoned=seconds > limit)

    def sample(self, candidate, steps, settle):
        seconds = self.step(candidate)
        self.now += (steps + settle) * seconds
        return seconds


def start(truth, noise=0.02, seed=0, seconds=60):
    """A history on which stock has run, with its budget and baselines."""
    machine = Machine(truth, noise, seed)
    history, budget = TimingHistory(machine), Budget(seconds, clock=lambda: machine.now)
    return history, budget, warm_up_baselines(history, budget, [STOCK_RUN])


def confirm(history, budget, baselines, candidate):
    comparison = Comparison(candidate)
    history.warm_up(candidate, budget.left)
    compare(history, comparison, baselines, budget.stage("confirm", budget.left), final=True)
    return comparison


def tune(believed, truth=None, storage=None, **machine):
    """The search from stock, and the final comparison. Also gives the history."""
    history, budget, baselines = start(truth or believed, **machine)
    stock = believed.graph.stock
    starts = {IN_HAND: stock, "solver": solved(believed)}
    search = Search(
        history, STOCK_RUN, starts, uncertain_choices(believed, starts["solver"]), lambda plan: plan
    )
    finalists = search.run(open_study(storage, "fake"), budget.stage("search", budget.left / 2))
    finalists = [each for each in finalists if history.warm_up(each, budget.left).completed]
    best = pick(history, finalists, budget.stage("finalists", budget.left / 3)) if finalists else STOCK_RUN
    return confirm(history, budget, baselines, best), history
