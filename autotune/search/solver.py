"""The cheapest plan under the cost model, as a mixed-integer program."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from autotune.plan import Choice, Plan
from autotune.search.cost_model import CostModel, Factor, Variable

# Long networks are solved a window at a time, which keeps the effort linear in their length. The lookahead
# is solved with its window and again with the next, so that no window ends in a form that suits only itself.
_WINDOW, _LOOKAHEAD = 300, 30
_SECONDS_A_WINDOW = 1.0


def solve(
    problem: CostModel,
    weights: Mapping[str, float] | None = None,
    allowed: Mapping[str, Sequence[Choice]] | None = None,
) -> Plan:
    """`weights` scale categories of cost. `allowed` narrows the choices of some layers."""
    fixed: dict[Variable, Any] = {}
    domains: dict[Variable, Sequence[Any]] = {**problem.forms, **problem.choices, **(allowed or {})}  # type: ignore[dict-item]
    factors = problem.factors
    start = 0
    while start < len(factors):
        end = len(factors) if len(factors) - start <= _WINDOW + _LOOKAHEAD else start + _WINDOW
        best = _solve_window(factors[start : end + _LOOKAHEAD], domains, weights or {})
        for factor in factors[start:end]:
            for variable in factor.inputs:
                fixed.setdefault(variable, best.get(variable, domains[variable][0]))
                domains[variable] = [fixed[variable]]
            fixed[factor.output] = factor.rows[tuple(fixed[variable] for variable in factor.inputs)].output
            domains[factor.output] = [fixed[factor.output]]
        start = end
    return Plan({name: fixed[name] for name in problem.choices})


def greedy(problem: CostModel) -> Plan:
    """Each layer's own fastest choice, whatever that costs its neighbours."""
    return Plan({name: min(costs, key=costs.__getitem__) for name, costs in problem.own_costs().items()})


def _solve_window(
    factors: Sequence[Factor], domains: Mapping[Variable, Sequence[Any]], weights: Mapping[str, float]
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
                objective.append(sum(seconds * weights.get(category, 1.0) for category, seconds in row.costs))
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
        options={"time_limit": _SECONDS_A_WINDOW, "mip_rel_gap": 1e-4},
    )
    if result.x is None:  # Out of time. The caller takes each layer's first choice, which is always valid.
        return {}
    return {variable: value for (variable, value), column in columns.items() if result.x[column] > 0.5}
