"""How each role of `autotune.op_table` runs on handles. A rule that returns None leaves its call to stock."""

import functools
from typing import Any

import torch
import torch.nn.functional as F

from autotune.op_table import OPS
from autotune.patch.rules import elements, layers, pixels, views
from autotune.patch.rules.base import Args, Func, Kwargs
from autotune.patch.sealed import RULES, Rule
from autotune.torch_utils import private

_BY_ROLE = {
    "query": views.query,
    "factory": views.factory,
    "pointwise": elements.pointwise,
    "dropout": elements.dropout,
    "spatial": pixels.on_pixels,
    "reduction": pixels.reduction,
    "rows": layers.rows,
    "join": pixels.join,
    "view": views.view,
    "cast": views.cast,
    "layer": layers.layer,
}
RULES.update({func: functools.partial(_BY_ROLE[op.role], op) for func, op in OPS.items()})


def _unless_replaced(rule: Rule, name: str, own: Func, func: Func, args: Args, kwargs: Kwargs) -> Any:
    return rule(func, args, kwargs) if _TORCH[name] is own else None


# A kernel stands in for these, and so for the functions of `torch` that they call, which may be replaced too.
_TORCH = vars(torch)
for _name in ("batch_norm", "instance_norm", "group_norm", "relu", "relu_", "max_pool2d", "max_pool3d"):
    if (_func := getattr(F, _name.rstrip("_"))) in RULES:
        RULES[_func] = functools.partial(
            _unless_replaced, RULES[_func], _name, getattr(private.BUILT_IN, _name)
        )
