"""The cost model: what a plan costs, following the real dataflow.

Every activation has a form. A factor ties the forms of one step's inputs, and a layer's choice, to the form
of its output and to a cost. Costs are kept by category, so that whole-step trials can correct each kind.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from autotune.core.costs import Cost, CostTable
from autotune.core.graph import Graph, Node, Value
from autotune.plan import Choice, Form, Plan

CONVERSIONS, BETWEEN = "conversions", "other ops"
_CHANGE = 2e-6  # Seconds charged for leaving stock, so that a tie changes nothing.

Variable = int | str  # An activation's index or a layer's name.
Costs = tuple[tuple[str, float], ...]  # Seconds by category.


class Row(NamedTuple):
    output: Form
    costs: Costs


@dataclass(frozen=True)
class Factor:
    inputs: tuple[Variable, ...]
    output: int
    rows: dict[tuple[Form | Choice, ...], Row]  # By the inputs' values.


class CostModel:
    def __init__(self, graph: Graph, table: CostTable, choices: Mapping[str, Sequence[Choice]]) -> None:
        self.graph, self.table, self.choices = graph, table, choices
        self.factors: list[Factor] = []
        self.forms: dict[int, list[Form]] = {}  # The forms that each activation can take.
        self._values = list(graph.values)
        for index, step in enumerate(graph.nodes):
            if step.kind == "layer":
                self._add((step.inputs[0], step.layer), step.output, self._layer_rows(index, step))
            elif step.kind == "restore":
                self._add(step.inputs, step.output, self._restore_rows(step))
            else:
                merged = self._merged(step)
                self._add((merged,), step.output, self._op_rows(index, step, merged))

    def costs(self, plan: Plan) -> Counter[str]:
        """The plan's predicted seconds, by category."""
        state: dict[Variable, Form | Choice] = {index: forms[0] for index, forms in self.forms.items()}
        state.update(plan.choices)
        total: dict[str, float] = defaultdict(float)
        for factor in self.factors:
            state[factor.output], costs = factor.rows[tuple(state[variable] for variable in factor.inputs)]
            for category, seconds in costs:
                total[category] += seconds
        return Counter(total)

    def seconds(self, plan: Plan) -> float:
        return sum(self.costs(plan).values())

    def categories(self, precision: str) -> set[str]:
        """The categories of the layers that run in `precision`."""
        choices = {
            choice for choices in self.choices.values() for choice in choices if choice.precision == precision
        }
        return {f"{family} {choice}" for family in set(self.table.families.values()) for choice in choices}

    def admits(self, plan: Plan) -> bool:
        return all(plan.choices.get(name) in choices for name, choices in self.choices.items())

    def own_costs(self) -> dict[str, dict[Choice, float]]:
        """Each layer's cost by choice, with no regard for its neighbours."""
        found: dict[str, dict[Choice, float]] = {name: defaultdict(float) for name in self.choices}
        for index, step in enumerate(self.graph.nodes):
            for choice in self.choices[step.layer] if step.kind == "layer" else ():
                found[step.layer][choice] += self._layer_cost(index, choice).seconds - self.table.saving(
                    index, choice
                )
        return found

    def _add(self, inputs: tuple[Variable, ...], output: int, rows: Iterator[tuple[tuple, Row]]) -> None:
        self.factors.append(Factor(inputs, output, dict(rows)))
        self.forms[output] = sorted({row.output for row in self.factors[-1].rows.values()})

    def _forms(self, index: int) -> list[Form]:
        return self.forms.setdefault(index, [self._values[index].form])

    def _conversion(self, index: int, source: Form, target: Form) -> tuple[str, float]:
        return CONVERSIONS, self.table.conversion(self._values[index].shape, source, target)

    def _layer_cost(self, index: int, choice: Choice) -> Cost:
        costs = self.table.layers[index]
        # Another call of the same layer may have a rank or a shape that not every choice applies to.
        return costs.get(choice) or costs.get(Choice("nchw", choice.precision)) or Cost(0.0, choice.form)

    def _layer_rows(self, index: int, step: Node) -> Iterator[tuple[tuple, Row]]:
        stock = Choice(*self.graph.trace.layers[step.layer].runs)
        for choice in self.choices[step.layer]:
            cost = self._layer_cost(index, choice)
            # A fused choice is credited with its activation, which stays among the other ops.
            category = f"{self.table.families[index]} {choice}"
            own = (
                (category, cost.seconds + _CHANGE * (choice != stock)),
                (BETWEEN, -self.table.saving(index, choice)),
            )
            for form in self._forms(step.inputs[0]):
                costs = (*own, self._conversion(step.inputs[0], form, choice.form))
                yield (form, choice), Row(_settled(self._values[step.output], cost.gives), costs)

    def _restore_rows(self, step: Node) -> Iterator[tuple[tuple, Row]]:
        for form in self._forms(step.inputs[0]):
            target = _settled(self._values[step.output], form)
            yield (form,), Row(target, (self._conversion(step.inputs[0], form, target),))

    def _op_rows(self, index: int, step: Node, source: int) -> Iterator[tuple[tuple, Row]]:
        timed = self.table.ops.get(index, {})
        for form in self._forms(source):
            cost = timed.get(form)
            if cost is None:  # Untimed in this precision, so judge by the layout alone.
                like = next((cost for other, cost in timed.items() if other.layout == form.layout), None)
                cost = (
                    Cost(like.seconds, Form(like.gives.layout, form.precision)) if like else Cost(0.0, form)
                )
            yield (form,), Row(_settled(self._values[step.output], cost.gives), ((BETWEEN, cost.seconds),))

    def _merged(self, step: Node) -> int:
        """A made-up activation with the form that the op runs in. Inputs in another form pay a conversion."""
        lead, *others = (
            step.inputs if step.in_place else sorted(step.inputs, key=lambda i: self._is_broadcast(i, step))
        )
        for other in others:
            rows = []
            for a, b in product(self._forms(lead), self._forms(other)):
                broadcast = self._is_broadcast(other, step)
                layout = "nchw" if step.joins and a.layout != b.layout else a.layout
                form = Form(layout, a.precision if step.in_place or a.precision == b.precision else "fp32")
                costs = [
                    self._conversion(lead, a, form),
                    *([] if broadcast else [self._conversion(other, b, form)]),
                ]
                rows.append(((a, b), Row(form, tuple(costs))))
            self._values.append(self._values[lead])
            if lead == other:
                rows = [((a,), row) for (a, b), row in rows if a == b]  # type: ignore[misc]
            self._add(tuple(dict.fromkeys((lead, other))), len(self._values) - 1, iter(rows))
            lead = len(self._values) - 1
        return lead

    def _is_broadcast(self, index: int, step: Node) -> bool:
        return not step.joins and self._values[index].size < max(self._values[i].size for i in step.inputs)


def _settled(value: Value, form: Form) -> Form:
    """`form`, as far as a plan has any say in this value."""
    return Form(
        form.layout if "layout" in value.varies else value.form.layout,
        form.precision if "precision" in value.varies else value.form.precision,
    )
