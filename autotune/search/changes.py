"""The changes to a plan that are worth a trial, because the cost table cannot settle them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from autotune.plan import Choice, Plan
from autotune.search.cost_model import CostModel

MOST_DECISIONS = 6  # A minute buys a few dozen trials, which cannot settle more.
LAYER_DOUBT = 0.35  # A layer's time inside a step may differ from its time alone by this share.
LEAST_STAKE = 0.005  # Whole-step timings cannot see a change that is worth less than this share of a step.


@dataclass(frozen=True)
class Change:
    """Gives some layers another choice, or toggles a kind of rewrite."""

    name: str
    choices: Mapping[str, Choice]
    rewrites: frozenset[str] = frozenset()

    def applied_to(self, plan: Plan) -> Plan:
        rewrites = (
            plan.rewrites - self.rewrites if plan.rewrites & self.rewrites else plan.rewrites | self.rewrites
        )
        return replace(plan, choices={**plan.choices, **self.choices}, rewrites=rewrites)


def uncertain_choices(model: CostModel, plan: Plan) -> list[Change]:
    """Moves of one layer, or of similar layers together, ranked by what they gain if the table is wrong."""
    families = {model.graph.nodes[index].layer: family for index, family in model.table.families.items()}
    times = model.predict(plan)
    groups: dict[tuple[str, Choice], dict[str, float]] = defaultdict(dict)
    for name in model.choices:
        costs = model.own_seconds(name, on_host=times.host > times.device)
        now = costs[plan.choices[name]]
        for choice, seconds in costs.items():
            hope = LAYER_DOUBT * (abs(now) + abs(seconds)) / 2 - (seconds - now)
            if choice != plan.choices[name] and hope > 0:
                groups[families[name], choice][name] = groups[name, choice][name] = hope

    changes: dict[object, Change] = {}
    for (label, choice), hopes in sorted(groups.items(), key=lambda group: -sum(group[1].values())):
        if sum(hopes.values()) < LEAST_STAKE * times.wall or len(changes) == MOST_DECISIONS:
            break
        change = Change(f"{label}: {choice}", dict.fromkeys(hopes, choice))
        # The hope ignores conversions, so the whole plan is predicted once more.
        doubt = sum(hopes.values()) + LAYER_DOUBT * sum(model.own_seconds(n)[choice] for n in hopes)
        if model.predict(change.applied_to(plan)).wall < times.wall + doubt:
            changes.setdefault((*hopes, choice), change)
    return list(changes.values())
