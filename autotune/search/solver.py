"""The cheapest plan under the cost model, as a mixed-integer program."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import mul
from typing import Any

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from autotune.plan import Plan
from autotune.search.cost_model import CostModel, Factor, Usage, Variable

CONVERSION_WEIGHT = 2.0  # Inside a step a conversion meets cold caches, so it counts twice its time alone.
HOST_WEIGHTS = (0.02, 1.0, 50.0)  # Host time counts this much against device time, until it stops mattering.
MEMORY_PRICES = (0.0, 0.25, 1.0, 4.0, 64.0)  # All activations cost this many steps, until the plan fits.
# Long networks are solved a window of factors at a time, which keeps the effort linear in their length. The
# lookahead is solved with its window and again with the next, so no window ends in a form that suits only it.
SOLVER_WINDOW, SOLVER_LOOKAHEAD = 300, 30
SOLVER_SECONDS = 1.0  # The solver returns its best plan so far after this long on one window.


def solve(model: CostModel, like: Plan) -> Plan:
    """The plan with the shortest predicted step that fits in memory. All but its choices come from `like`.

    A step takes the longer of its device time and its host time, and memory is a limit. Neither is a sum,
    so host time and memory get prices, which are raised until they no longer matter.
    """
    plans, seconds_a_byte = [], 0.0
    for host_weight in HOST_WEIGHTS:
        for price in MEMORY_PRICES:
            weights = Usage(
                1.0, host_weight, CONVERSION_WEIGHT, price * seconds_a_byte * max(1.0, host_weight)
            )
            plan = replace(like, choices=_cheapest(model, weights, like.other_ops == "fp32"))
            if model.fits(plan):
                break
            seconds_a_byte = model.predict(plan).wall / max(model.usage(plan).memory, 1.0)
        plans.append(plan)
        times = model.predict(plan)
        if times.host <= times.device:
            break
    return min(plans, key=lambda plan: (not model.fits(plan), model.predict(plan).wall))


def _cheapest(model: CostModel, weights: Usage, only_fp32: bool) -> dict[str, Any]:
    """With autocast off, a 16-bit site could not tell this run from an fp32 one, so there is none."""
    choices = {
        name: [choice for choice in options if choice.precision == "fp32" or not only_fp32]
        for name, options in model.choices.items()
    }
    fixed: dict[Variable, Any] = {}
    domains: dict[Variable, Sequence[Any]] = {**model.forms, **choices}  # type: ignore[dict-item]
    factors, window, lookahead = model.factors, SOLVER_WINDOW, SOLVER_LOOKAHEAD
    start = 0
    while start < len(factors):
        end = len(factors) if len(factors) - start <= window + lookahead else start + window
        best = _solve_window(factors[start : end + lookahead], domains, weights)
        for factor in factors[start:end]:
            for variable in factor.inputs:
                fixed.setdefault(variable, best.get(variable, domains[variable][0]))
                domains[variable] = [fixed[variable]]
            fixed[factor.output] = factor.rows[tuple(fixed[variable] for variable in factor.inputs)].output
            domains[factor.output] = [fixed[factor.output]]
        start = end
    return {name: fixed[name] for name in choices}


def _solve_window(
    factors: Sequence[Factor], domains: Mapping[Variable, Sequence[Any]], weights: Usage
) -> dict[Variable, Any]:
    """A column for each value of each variable and for each row of each factor, tied by marginals."""
    columns: dict[tuple[Variable, Any], int] = {}
    objective: list[float] = []
    rows: list[int] = []
    cols: list[int] = []
    coefficients: list[float] = []
    targets: list[float] = []

    def equate(added: Sequence[int], subtracted: Sequence[int], target: float) -> None:
        rows.extend([len(targets)] * (len(added) + len(subtracted)))
        cols.extend((*added, *subtracted))
        coefficients.extend([1.0] * len(added) + [-1.0] * len(subtracted))
        targets.append(target)

    for variable in dict.fromkeys(v for factor in factors for v in (*factor.inputs, factor.output)):
        for value in domains[variable]:
            columns[variable, value] = len(objective)
            objective.append(0.0)
        equate([columns[variable, value] for value in domains[variable]], [], 1.0)
    for factor in factors:
        variables = (*factor.inputs, factor.output)
        uses = defaultdict(list)
        for given, row in factor.rows.items():
            keys = list(zip(variables, (*given, row.output), strict=True))
            if all(key in columns for key in keys):
                for key in keys:
                    uses[key].append(len(objective))
                objective.append(sum(map(mul, row.usage, weights)))
        for variable in variables:
            for value in domains[variable]:
                equate(uses[variable, value], [columns[variable, value]], 0.0)

    matrix = coo_array((coefficients, (rows, cols)), shape=(len(targets), len(objective)))
    integral = np.zeros(len(objective))
    integral[[column for (variable, _), column in columns.items() if isinstance(variable, str)]] = 1
    result = milp(
        np.array(objective) * 1e6,  # Microseconds, to stay clear of the solver's tolerances.
        constraints=LinearConstraint(matrix.tocsr(), targets, targets),
        integrality=integral,
        bounds=Bounds(0, 1),
        options={"time_limit": SOLVER_SECONDS, "mip_rel_gap": 1e-4},
    )
    if result.x is None:  # Out of time. The caller takes each layer's first choice, which is always valid.
        return {}
    return {variable: value for (variable, value), column in columns.items() if result.x[column] > 0.5}
