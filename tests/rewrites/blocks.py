"""A small network around one op, and that network under a plan with its rewrites."""

import copy
from dataclasses import replace

import torch
from torch import nn

from autotune import rewrites
from autotune.core.options import Options
from autotune.patch.install import install
from autotune.pipeline.session import session
from autotune.plan import Choice, Plan
from autotune.torch_utils.modules import named_modules
from tests.helpers import images

CPU = torch.device("cpu")
KINDS = ("pad", "interpolate", "max_pool", "avg_pool", "contiguous", "float")


class Calls(nn.Module):
    """A module whose forward is `function(x, *children)`."""

    def __init__(self, function, *children):
        super().__init__()
        self.function, self.parts = function, nn.ModuleList(children)

    def forward(self, x):
        return self.function(x, *self.parts)


def around(middle, rank=2):
    """A convolution, then `middle` under the name "1", then another convolution. Also gives an input."""
    torch.manual_seed(0)
    conv = nn.Conv2d if rank == 2 else nn.Conv3d
    middle = middle if isinstance(middle, nn.Module) else Calls(middle)
    return nn.Sequential(conv(3, 8, 3, padding=1), middle, conv(8, 4, 1)), images(2, 3, *(4, 5, 6)[-rank:])


def trace_of(model, x, precision="32-true", **options):
    with session(model, x, Options(precision=precision, **options)) as traced:
        return traced.graph.trace


def places(model, x, precision="32-true", **options):
    found = trace_of(model, x, precision, **options).rewrites
    return {name for name, place in found.items() if place.kind in KINDS}


def nhwc_plan(trace, dtype="fp32", norm_kernel="numba", device=CPU):
    """Everything in NHWC, with those of these tests' rewrites that are then usable."""
    kernels = {name: "stock" if layer.kind == "conv" else norm_kernel for name, layer in trace.layers.items()}
    plan = Plan({name: Choice("nhwc", dtype, kernel) for name, kernel in kernels.items()})
    usable = rewrites.usable(trace, plan, device)
    return replace(plan, rewrites=frozenset(name for name in usable if trace.rewrites[name].kind in KINDS))


def rewritten(model, x, precision="32-true"):
    trace = trace_of(model, x, precision)
    dtype, kernel = "fp32" if precision == "32-true" else "bf16", "triton" if x.is_cuda else "numba"
    plan, patched = nhwc_plan(trace, dtype, kernel, x.device), copy.deepcopy(model)
    assert plan.rewrites
    install(named_modules(patched), trace, plan, x.device.type)
    return patched
