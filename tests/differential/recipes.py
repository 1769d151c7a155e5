"""Forced recipes, built straight from a trace."""

import random
from collections import defaultdict

import torch

from autotune import Recipe, rewrites
from autotune.core.options import Options
from autotune.measure.workloads import choices_for
from autotune.pipeline.session import session
from autotune.plan import Choice, Form
from autotune.recipe.evidence import Evidence
from autotune.recipe.schema import Site


def forced_recipe(model, example, precision, plan, convert_weights):
    """`plan` is "fused", "stock kernels", or a seed from which each site and rewrite is drawn."""
    draw = random.Random(plan)
    with session(model, example, Options(precision=precision)) as traced:
        trace, offers = traced.graph.trace, _offers(traced)
        environment = traced.device.environment()

    def choose(name):
        layer = trace.layers[name]
        if isinstance(plan, int) and name != "stem":
            form = Form(draw.choice(["nchw", "nhwc", "nhwc"]), draw.choice([layer.autocast, "fp32"]))
            return draw.choice(offers[name, form])
        if plan == "stock kernels":
            return Choice("nhwc", layer.runs.precision)
        offered = offers[name, Form("nhwc", layer.autocast)]
        return max(offered, key=lambda choice: (choice.fuse, choice.kernel.startswith("numba")))

    sites = {}
    for name, layer in trace.layers.items():
        if layer.site == name:
            own, conv = choose(name), choose(layer.conv or name)
            norm = {"kernel": own.kernel, "fuse": own.fuse, "norm_layout": own.layout}
            norm = {} if layer.kind == "conv" else norm | {"norm_precision": own.precision}
            kernel = conv.kernel if layer.conv or layer.kind == "conv" else "stock"
            sites[name] = Site(layout=conv.layout, precision=conv.precision, conv_kernel=kernel, **norm)
    recipe = Recipe(
        model="Net",
        precision=precision,
        convert_weights=convert_weights,
        sites=sites,
        environment=environment,
        evidence=Evidence(status="tuned"),
        trace=trace,
    )
    usable = sorted(rewrites.usable(trace, recipe._plan(), torch.device("cpu")))
    kept = [name for name in usable if isinstance(plan, str) or draw.random() < 0.8]
    return recipe.model_copy(update={"rewrites": kept})


def _offers(traced):
    """The choices of each layer in each form."""
    layers, offers = traced.graph.trace.layers, defaultdict(list)

    for node in (node for node in traced.graph.nodes if node.kind == "layer"):
        fusable = layers[node.layer].activation is not None
        for choice in choices_for(node.op, ("fp32", "bf16"), fusable, traced.device):
            offers[node.layer, choice.form].append(choice)
    return {key: list(dict.fromkeys(choices)) for key, choices in offers.items()}
