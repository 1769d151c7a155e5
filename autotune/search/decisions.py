"""The decisions that the table is least sure of."""

from collections import defaultdict
from dataclasses import dataclass

from autotune.plan import Choice, Plan
from autotune.search.cost_model import CostModel

_MOST = 8  # A minute buys a few dozen trials, which cannot settle more.
_DOUBT = 0.35  # The share by which a layer's time inside a step may differ from its time alone.
_LEAST_STAKE = 0.003  # Of the step. Whole-step timings cannot see less.


@dataclass(frozen=True)
class Decision:
    """Moving some similar layers, together, to their runner-up."""

    name: str
    layers: tuple[str, ...]
    choice: Choice


def uncertain_decisions(problem: CostModel, plan: Plan) -> list[Decision]:
    """Ranked by what could be gained if the table were wrong about them."""
    own = problem.own_costs()
    families = {problem.graph.nodes[index].layer: family for index, family in problem.table.families.items()}
    groups: dict[tuple[str, Choice], list[tuple[float, str]]] = defaultdict(list)
    for name, costs in own.items():
        now = costs[plan.choices[name]]
        for choice, seconds in costs.items():
            hope = _DOUBT * (abs(now) + abs(seconds)) / 2 - (seconds - now)
            if choice != plan.choices[name] and hope > 0:
                groups[families[name], choice].append((hope, name))
                groups[name, choice].append((hope, name))
    least = _LEAST_STAKE * problem.seconds(plan)
    decisions: dict[tuple[object, ...], Decision] = {}
    for (label, choice), members in sorted(
        groups.items(), key=lambda item: -sum(hope for hope, _ in item[1])
    ):
        layers = tuple(name for _, name in members)
        if sum(hope for hope, _ in members) >= least and len(decisions) < _MOST:
            decisions.setdefault((layers, choice), Decision(f"{label}: {choice}", layers, choice))
    return list(decisions.values())
