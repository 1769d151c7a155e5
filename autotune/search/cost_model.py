"""The cost model: what a plan costs, following the real dataflow.

Every activation has a form. A factor ties the forms of one node's inputs, and a layer's choice, to the form
of its output and to a cost. Device time, host time and memory are added up apart.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from autotune.core.costs import FREE, Cost, CostTable
from autotune.core.graph import Graph, Node, Value
from autotune.core.timing import Times
from autotune.plan import Choice, Form, Plan

CHANGE_COST = 2e-6  # Leaving stock's choice is charged this much, so that a tie changes nothing.

Variable = int | str  # An activation's index or a layer's name.


class Usage(NamedTuple):
    """What a part of a step uses, in seconds and bytes. Conversions are least certain, and stand apart."""

    device: float = 0.0
    host: float = 0.0
    conversions: float = 0.0  # Device time too.
    memory: float = 0.0  # What is kept for the backward pass.


class Row(NamedTuple):
    output: Form
    usage: Usage


@dataclass(frozen=True)
class Factor:
    inputs: tuple[Variable, ...]
    output: int
    rows: dict[tuple[Form | Choice, ...], Row]  # By the inputs' values.


class CostModel:
    """Predicts the time and the memory of any plan that is made of `choices`."""

    def __init__(self, graph: Graph, table: CostTable, choices: Mapping[str, Sequence[Choice]]) -> None:
        self.graph, self.table, self.choices = graph, table, choices
        self.factors: list[Factor] = []
        self.forms: dict[int, list[Form]] = {}  # The forms that each activation can take.
        self.max_memory = math.inf  # The limit on `Usage.memory`.
        self._unmodelled = FREE
        self._values = list(graph.values)
        self._calls: dict[str, list[int]] = defaultdict(list)
        for index, node in enumerate(graph.nodes):
            if node.kind == "layer":
                self._calls[node.layer].append(index)
                self._add((node.inputs[0], node.layer), node.output, self._layer_rows(index, node))
            elif node.kind == "restore":
                self._add(node.inputs, node.output, self._restore_rows(node))
            else:
                merged = self._merged(node)
                self._add((merged,), node.output, self._op_rows(index, node, merged))

    def calibrate(self, usage: Usage, times: Times, spare_bytes: float) -> None:
        """Learn what the table leaves out, from the measurements of a plan that has this `usage`."""
        self._unmodelled = Times(times.device - usage.device - usage.conversions, times.host - usage.host)
        self.max_memory = usage.memory + spare_bytes

    def usage(self, plan: Plan) -> Usage:
        state: dict[Variable, Form | Choice] = {index: forms[0] for index, forms in self.forms.items()}
        state.update(plan.choices)
        parts = []
        for factor in self.factors:
            state[factor.output], part = factor.rows[tuple(state[variable] for variable in factor.inputs)]
            parts.append(part)
        return _total(parts)

    def predict(self, plan: Plan) -> Times:
        """Replayed graphs cost the host nothing."""
        usage = self.usage(plan)
        host = 0.0 if plan.cuda_graphs else usage.host + self._unmodelled.host
        return Times(usage.device + usage.conversions + self._unmodelled.device, host)

    def fits(self, plan: Plan) -> bool:
        return self.usage(plan).memory <= self.max_memory

    def admits(self, plan: Plan) -> bool:
        return all(plan.choices.get(name) in choices for name, choices in self.choices.items())

    def own_seconds(self, name: str, *, on_host: bool = False) -> dict[Choice, float]:
        """A layer's time by choice, with no regard for its neighbours."""
        usages = {c: _total(self._own(index, c) for index in self._calls[name]) for c in self.choices[name]}
        return {choice: usage.host if on_host else usage.device for choice, usage in usages.items()}

    def _add(self, inputs: tuple[Variable, ...], output: int, rows: Iterator[tuple[tuple, Row]]) -> None:
        self.factors.append(Factor(inputs, output, dict(rows)))
        self.forms[output] = sorted({row.output for row in self.factors[-1].rows.values()})

    def _forms(self, index: int) -> list[Form]:
        return self.forms.setdefault(index, [self._values[index].form])

    def _conversion(self, index: int, source: Form, target: Form) -> Usage:
        times = self.table.conversion(self._values[index].shape, source, target)
        return Usage(host=times.host, conversions=times.device)

    def _layer_cost(self, index: int, choice: Choice) -> Cost:
        costs = self.table.layers[index]
        # Another call of the same layer may have a rank that not every choice applies to. A choice that was
        # not timed at all is taken to be as slow as the slowest that was.
        known = costs.get(choice) or costs.get(Choice("nchw", choice.precision))
        return known or Cost(max(cost.times for cost in costs.values()), choice.form)

    def _own(self, index: int, choice: Choice) -> Usage:
        """A layer keeps its input. A fused one is credited with the time and the input of its activation."""
        node, times, saving = (
            self.graph.nodes[index],
            self._layer_cost(index, choice).times,
            self.table.saving(index, choice),
        )
        size = self._values[node.inputs[0]].size * (4 if choice.precision == "fp32" else 2)
        apart = index in self.table.activations and not choice.fuse
        copies = 2 if apart and not self.graph.nodes[self.table.activations[index]].in_place else 1
        changed = choice != self.graph.trace.layers[node.layer].stock
        device = times.device - saving.device + CHANGE_COST * changed
        return Usage(
            device, times.host - saving.host, memory=copies * size * self._values[node.output].needs_grad
        )

    def _layer_rows(self, index: int, node: Node) -> Iterator[tuple[tuple, Row]]:
        for choice in self.choices[node.layer]:
            gives = _settled(self._values[node.output], self._layer_cost(index, choice).gives)
            own = self._own(index, choice)
            for form in self._forms(node.inputs[0]):
                yield (
                    (form, choice),
                    Row(gives, _total([own, self._conversion(node.inputs[0], form, choice.form)])),
                )

    def _restore_rows(self, node: Node) -> Iterator[tuple[tuple, Row]]:
        for form in self._forms(node.inputs[0]):
            target = _settled(self._values[node.output], form)
            yield (form,), Row(target, self._conversion(node.inputs[0], form, target))

    def _op_rows(self, index: int, node: Node, source: int) -> Iterator[tuple[tuple, Row]]:
        timed = self.table.ops.get(index, {})
        for form in self._forms(source):
            cost = timed.get(form)
            if cost is None:  # It was not timed in this precision, so judge by the layout alone.
                like = next((cost for other, cost in timed.items() if other.layout == form.layout), None)
                cost = Cost(like.times, Form(like.gives.layout, form.precision)) if like else Cost(FREE, form)
            yield (form,), Row(_settled(self._values[node.output], cost.gives), Usage(*cost.times))

    def _merged(self, node: Node) -> int:
        """A made-up activation with the form that the op runs in. Inputs in another form pay a conversion."""
        lead, *others = (
            node.inputs if node.in_place else sorted(node.inputs, key=lambda i: self._is_broadcast(i, node))
        )
        for other in others:
            rows: list[tuple[tuple, Row]] = []
            for a, b in product(self._forms(lead), self._forms(other)):
                layout = "nchw" if node.joins and a.layout != b.layout else a.layout
                form = Form(layout, a.precision if node.in_place or a.precision == b.precision else "fp32")
                parts = [self._conversion(lead, a, form)]
                parts += [] if self._is_broadcast(other, node) else [self._conversion(other, b, form)]
                if lead != other or a == b:
                    rows.append(((a,) if lead == other else (a, b), Row(form, _total(parts))))
            self._values.append(self._values[lead])
            self._add(tuple(dict.fromkeys((lead, other))), len(self._values) - 1, iter(rows))
            lead = len(self._values) - 1
        return lead

    def _is_broadcast(self, index: int, node: Node) -> bool:
        return not node.joins and self._values[index].size < max(self._values[i].size for i in node.inputs)


def _total(parts: Iterable[Usage]) -> Usage:
    return Usage(*map(sum, zip(*parts, strict=True)))


def _settled(value: Value, form: Form) -> Form:
    """`form`, as far as a plan has any say in this value."""
    return Form(
        form.layout if "layout" in value.varies else value.form.layout,
        form.precision if "precision" in value.varies else value.form.precision,
    )
