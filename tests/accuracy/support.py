"""Checkers and plans made straight from a trace."""

import contextlib

from autotune.accuracy import AccuracyChecker
from autotune.core.options import Options
from autotune.layers import KINDS
from autotune.patch.placement import place
from autotune.pipeline.session import session
from autotune.plan import Choice, Plan


@contextlib.contextmanager
def checking(model, example, precision="32-true", **options):
    """Gives a checker and the session that it works on."""
    with session(model, example, Options(precision=precision, **options)) as traced:
        placement = place(traced.modules, traced.graph.trace, None)
        yield AccuracyChecker(traced.player, placement, precision), traced


def nhwc_plan(trace, kernel="stock", precision=None):
    """NHWC at every layer, with `kernel` for the norms."""
    choices = {}
    for name, layer in trace.layers.items():
        choice = Choice("nhwc", precision or layer.runs.precision)
        if KINDS[layer.kind].role == "norm":
            choice = choice._replace(
                kernel=kernel, fuse=kernel in ("numba", "triton") and layer.activation is not None
            )
        choices[name] = choice
    return Plan(choices)
