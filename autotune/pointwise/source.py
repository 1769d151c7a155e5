"""Formulas as lines of Python, for Triton and for Numba."""

from collections.abc import Iterable, Mapping

from autotune.pointwise.expression import Expr, ordered

_SHARED = {
    "add": "{} + {}",
    "sub": "{} - {}",
    "mul": "{} * {}",
    "div": "{} / {}",
    "lt": "{} < {}",
    "le": "{} <= {}",
}
TRITON = _SHARED | {"where": "tl.where({}, {}, {})", "exp": "tl.exp({})", "rsqrt": "tl.rsqrt({})"}
NUMBA = _SHARED | {"where": "where({}, {}, {})", "exp": "exp({})", "rsqrt": "1.0 / sqrt({})"}
NUMBA["fma"] = "fma({}, {}, {})"  # Triton's compiler finds these by itself.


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
            text = given[node] if node in given else self._text(node, given)
            if text != self.names[node]:
                lines.append(f"{self.names[node]} = {text}")
        return lines

    def _text(self, node: Expr, given: Mapping[Expr, str]) -> str:
        op, args = node.op, node.args
        if op == "constant":
            return self.names[node]
        if op == "add" and "fma" in self._forms:
            for product, term in (args, args[::-1]):
                if product.op == "mul" and product not in given:
                    op, args = "fma", (*product.args, term)
        return self._forms[op].format(*(self.names[arg] for arg in args))
