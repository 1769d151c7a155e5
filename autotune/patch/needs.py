"""What a plan asks of each layer of a trace."""

from collections.abc import Sequence

from autotune.layers import KINDS
from autotune.patch.boundaries import KEEP, Target
from autotune.patch.survey import TracedLayer
from autotune.plan import STOCK, Choice, Form, Plan
from autotune.recipe.trace import Layer, Network, Trace
from autotune.torch_utils.modules import within


def changed_layers(trace: Trace, plan: Plan) -> set[str]:
    return {name for name, layer in trace.layers.items() if plan.choices[name] != natural(layer, plan)}


def traced_layers(trace: Trace, network: Network, changed: set[str]) -> dict[str, TracedLayer]:
    """The layers of a network, by their names within it."""
    return {
        relative(name, network): TracedLayer(layer.site, layer.kind, layer.training, name in changed)
        for name, layer in trace.layers.items()
        if within(name, network.module)
    }


def relative(name: str, network: Network) -> str:
    return name[len(network.module) :].lstrip(".")


def natural(layer: Layer, plan: Plan) -> Choice | None:
    """What the layer does unpatched, if its input is undisturbed. None where autocast's rules decide."""
    if plan.other_ops is None:
        return Choice(*layer.runs)
    return Choice(layer.runs.layout, "fp32") if plan.other_ops == "fp32" else None


def follows_its_conv(name: str, trace: Trace, plan: Plan) -> bool:
    """A stock norm that is handed the chosen form by its own convolution needs no patch."""
    layer, choice = trace.layers[name], plan.choices[name]
    if layer.conv is None or choice.kernel != STOCK or choice.form != plan.choices[layer.conv].form:
        return False
    kind, unpatched = KINDS[layer.kind], natural(layer, plan)
    if kind.nhwc_needs_guard:
        return choice == unpatched
    if unpatched is not None and choice.precision == unpatched.precision:
        return True
    return (
        kind.keeps_input_dtype and layer.autocast != "fp32" and layer.takes.precision == layer.runs.precision
    )


def targets(
    forms: Sequence[Form | None], aspects: Sequence[str] = ("layout", "precision")
) -> tuple[Target, ...]:
    return tuple(
        KEEP
        if form is None
        else (
            form.layout if "layout" in aspects else None,
            form.precision if "precision" in aspects else None,
        )
        for form in forms
    )
