"""What the tuner has to achieve on the simulated GPU."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from autotune.core.timing import STOCK_RUN
from benchmarks.simulation.cases import Case
from benchmarks.simulation.costs import GROUPS, H200, Costs, varied
from benchmarks.simulation.gpu import Gpu, Totals
from benchmarks.simulation.runs import CHANNELS_LAST, Result, fused_everywhere, true_step, tune

WITHIN = 1.05  # A recipe's step may take this much longer than the better of the two obvious plans.
CONFIRMED_BY = dict.fromkeys(("dynunet", "segresnet", "resnet50", "cyclegan"), 30.0)
OVERRUN = 0.5  # Seconds. Nothing can interrupt one first use of a convolution.
GRAPHED_WITHIN = 1.1  # A graphed step may take this much longer than the fused kernels' device time.
_FREE_MEMORY = 0.15
_CONVERTING = {"convert_weights": True}


@dataclass(frozen=True)
class Scenario:
    """A GPU and the options of one tune."""

    group: str
    name: str
    options: Mapping[str, Any] = field(default_factory=dict)
    costs: Costs = field(default_factory=lambda: H200)
    full: bool = False  # Stock's step leaves only 15% of memory free.


def scenarios() -> Iterator[Scenario]:
    yield Scenario("default", "default options")
    yield Scenario("default", "convert_weights", _CONVERTING)
    yield Scenario("memory", "15% of memory free", _CONVERTING, full=True)
    yield Scenario("graphs", "cuda_graphs", {**_CONVERTING, "cuda_graphs": True})
    for seconds in (5, 20):
        yield Scenario("budget", f"budget of {seconds} s", {"budget": seconds})
    for group in GROUPS:
        for name, factor in (("x3", 3), ("/3", 1 / 3)):
            yield Scenario("varied", f"{group} {name}", _CONVERTING, varied(group, factor))


@dataclass(frozen=True)
class Judged:
    """`behind` is the recipe's step over that of the better of channels_last and the fused kernels."""

    result: Result
    behind: float
    misses: list[str]


def judge(name: str, case: Case, scenario: Scenario, searches: bool, seed: int = 0) -> Judged:
    gpu = Gpu(scenario.costs, searches, seed=seed)
    if scenario.full:
        weights = sum(tensor.nbytes for tensor in case.built[0].state_dict().values())
        gpu.capacity = (weights + true_step(case, STOCK_RUN).peak) / (1 - _FREE_MEMORY)
    result = tune(case, gpu, **scenario.options)
    obvious = min(true_step(case, plan, gpu.costs).wall for plan in (CHANNELS_LAST, fused_everywhere(case)))
    behind, misses = result.step.wall / obvious, []
    if budget := scenario.options.get("budget"):
        if result.seconds > budget + OVERRUN:
            misses.append("over its budget")
    elif not result.recipe.evidence.is_verdict:
        misses.append("no verdict")
    if scenario.options.get("convert_weights") and behind > WITHIN:
        misses.append("behind")
    if scenario.group == "default" and result.confirmed_at > CONFIRMED_BY.get(name, float("inf")):
        misses.append("confirmed late")
    if scenario.options.get("cuda_graphs"):
        misses += _graph_misses(result, true_step(case, fused_everywhere(case), gpu.costs))
    return Judged(result, behind, misses)


def _graph_misses(result: Result, fused: Totals) -> list[str]:
    """A step that waits for the host must become a graph of the fused kernels, and no other step may."""
    if fused.host < fused.device:
        return ["needless graphs"] * result.recipe.cuda_graphs
    return ["still waits for the host"] * (result.step.wall > GRAPHED_WITHIN * fused.device)
