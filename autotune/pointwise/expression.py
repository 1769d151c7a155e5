"""Formulas as graphs, with their derivatives."""

import operator
from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any


def _binary(op: str, reflected: bool = False) -> Callable[["Expr", "Expr | float"], "Expr"]:
    return lambda self, other: apply(op, other, self) if reflected else apply(op, self, other)


@dataclass(frozen=True, eq=False)
class Expr:
    """A node of a formula. Equal formulas are the same object, so a shared part is computed once."""

    op: str
    args: tuple["Expr", ...]
    value: Any  # The number of a constant, or what a variable stands for.

    __add__, __radd__ = _binary("add"), _binary("add", reflected=True)
    __sub__, __rsub__ = _binary("sub"), _binary("sub", reflected=True)
    __mul__, __rmul__ = _binary("mul"), _binary("mul", reflected=True)
    __truediv__, __rtruediv__ = _binary("div"), _binary("div", reflected=True)
    __lt__, __gt__ = _binary("lt"), _binary("lt", reflected=True)
    __le__, __ge__ = _binary("le"), _binary("le", reflected=True)

    def __neg__(self) -> "Expr":
        return self * -1


_nodes: dict[Hashable, Expr] = {}


def _node(op: str, args: tuple[Expr, ...] = (), value: Hashable = None) -> Expr:
    return _nodes.setdefault((op, args, value), Expr(op, args, value))


def constant(number: float) -> Expr:
    return _node("constant", value=float(number))


def variable(meaning: Hashable) -> Expr:
    return _node("variable", value=meaning)


ZERO, ONE = constant(0), constant(1)
_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}


def apply(op: str, *given: Expr | float) -> Expr:
    """The node for a primitive `op`, or a simpler one that equals it."""
    args = tuple(each if isinstance(each, Expr) else constant(each) for each in given)
    if op in _ARITHMETIC:
        a, b = args
        neutral = ZERO if op in ("add", "sub") else ONE
        if a.op == b.op == "constant":
            return constant(_ARITHMETIC[op](a.value, b.value))
        if neutral is ONE and ZERO in args:
            return ZERO
        if b is neutral:
            return a
        if a is neutral and op in ("add", "mul"):
            return b
    return _node(op, args)


def where(condition: Expr, a: Expr | float, b: Expr | float) -> Expr:
    """A comparison with NaN is false, so `b` should be the branch that passes NaN on."""
    return apply("where", condition, a, b)


def exp(z: Expr) -> Expr:
    return apply("exp", z)


def rsqrt(z: Expr) -> Expr:
    return apply("rsqrt", z)


def with_slope(value: Expr, z: Expr, slope: Expr) -> Expr:
    """`value`, whose derivative by `z` is `slope`. For functions whose formula differentiates badly."""
    return apply("with_slope", value, z, slope)


def ordered(roots: Iterable[Expr], given: Container[Expr] = ()) -> list[Expr]:
    """The nodes of `roots`, each after its arguments. The arguments of the `given` nodes are left out."""
    seen: dict[Expr, None] = {}

    def visit(node: Expr) -> None:
        if node not in seen:
            for arg in () if node in given else node.args:
                visit(arg)
            seen[node] = None

    for root in roots:
        visit(root)
    return list(seen)


def substitute(root: Expr, replacements: Mapping[Expr, Expr]) -> Expr:
    """`root` with some nodes replaced, and without the notes that `with_slope` leaves."""
    new = dict(replacements)
    for node in ordered([root], replacements):
        if node not in new:
            args = [new[arg] for arg in node.args]
            new[node] = args[0] if node.op == "with_slope" else apply(node.op, *args) if args else node
    return new[root]


# Each rule gets a node, its arguments and their derivatives.
_RULES: dict[str, Any] = {
    "add": lambda y, a, b, da, db: da + db,
    "sub": lambda y, a, b, da, db: da - db,
    "mul": lambda y, a, b, da, db: da * b + a * db,
    "div": lambda y, a, b, da, db: (da - y * db) / b,
    "lt": lambda *unused: ZERO,
    "le": lambda *unused: ZERO,
    "where": lambda y, condition, a, b, dcondition, da, db: where(condition, da, db),
    "exp": lambda y, a, da: da * y,
    "with_slope": lambda y, value, z, slope, dvalue, dz, dslope: dz * slope,
}


def gradient(root: Expr, by: Expr, upstream: Expr) -> Expr:
    """`upstream` times the derivative of `root` by the variable `by`.

    For a pointwise function, forward and reverse differentiation agree. Going forward keeps `upstream` inside
    each branch of a `where`, so an overflow in the branch that is not taken does no harm.
    """
    found = {by: upstream}
    for node in ordered([root]):
        if node is not by:
            derivatives = [found[arg] for arg in node.args]
            is_flat = all(each is ZERO for each in derivatives)
            found[node] = ZERO if is_flat else _RULES[node.op](node, *node.args, *derivatives)
    return found[root]
