"""Formulas as lines of Triton, and as values of any type that has arithmetic operators."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from autotune.pointwise.expression import Expr, ordered

TRITON = {
    "add": "{} + {}",
    "sub": "{} - {}",
    "mul": "{} * {}",
    "div": "{} / {}",
    "lt": "{} < {}",
    "le": "{} <= {}",
    "where": "tl.where({}, {}, {})",
    "exp": "tl.exp({})",
    "rsqrt": "tl.rsqrt({})",
}
VECTORS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "lt", "le")},
    "div": operator.truediv,
    "where": lambda condition, a, b: condition.choose(a, b),
    "exp": lambda z: z.exp(),
    "rsqrt": lambda z: 1.0 / z.sqrt(),
}


def evaluate(
    roots: Iterable[Expr], given: Mapping[Expr, Callable[[], Any]], constant: Callable[[float], Any]
) -> dict[Expr, Any]:
    """The value of each node of `roots`. `given` can fetch every variable, and any node that is known."""
    values: dict[Expr, Any] = {}
    for node in ordered(roots, given):
        if node in given:
            values[node] = given[node]()
        else:
            args = [values[arg] for arg in node.args]
            values[node] = constant(node.value) if node.op == "constant" else VECTORS[node.op](*args)
    return values


class Writer:
    """Gives each node of `roots` a variable, and writes the assignments. `forms` has the primitives' text."""

    def __init__(self, roots: Iterable[Expr], forms: Mapping[str, str]) -> None:
        self._forms = forms
        self.names = {
            node: repr(node.value) if node.op == "constant" else f"t{number}"
            for number, node in enumerate(ordered(roots))
        }

    def lines(self, roots: Iterable[Expr], given: Mapping[Expr, str]) -> list[str]:
        """Compute `roots`. `given` has the text for every variable, and for any node that is known."""
        lines = []
        for node in ordered(roots, given):
            if node.op != "constant":
                text = given.get(node) or self._forms[node.op].format(*(self.names[arg] for arg in node.args))
                lines += [] if text == self.names[node] else [f"{self.names[node]} = {text}"]
        return lines
