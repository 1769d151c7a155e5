"""The recipe format. A recipe is plain data: nothing that it names is ever imported or run."""

from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any, Literal, Self

from pydantic import Field, WrapValidator, model_validator
from pydantic_core import PydanticCustomError

from autotune.plan import STOCK, Choice, Plan, RunPrecision, canonical
from autotune.recipe.evidence import Environment, Evidence
from autotune.recipe.fields import Data, Layout, Precision
from autotune.recipe.trace import Trace

FORMAT = 3  # Each format only adds keys to the one before, so all are read alike.
END = "end"  # The closing key of a file, which shows that it is whole.
_BATCH = 1000


def _sites(value: object, validate: Callable[[object], dict[str, "Site"]]) -> dict[str, "Site"]:
    """People edit these, so the faults of many are reported together. A batch bounds how many."""
    if not isinstance(value, dict):
        return validate({} if value is None else value)
    entries = iter(value.items())
    sites: dict[str, Site] = {}
    while batch := dict(islice(entries, _BATCH)):
        sites |= validate(batch)
    return sites


class Site(Data):
    """The choice for a norm and the convolution that feeds it. This is the part that people edit."""

    layout: Layout
    precision: Precision
    kernel: str = Field(default=STOCK, description="The norm's kernel.")
    conv_kernel: str = Field(default=STOCK, description="The convolution's kernel. Only stock takes NCHW.")
    fuse: bool = Field(default=False, description="Compute the activation that follows in the norm's kernel.")
    norm_layout: Layout | None = Field(
        default=None, description="Where the norm differs from its convolution."
    )
    norm_precision: Precision | None = Field(
        default=None, description="Where the norm differs from its convolution."
    )


class Contents(Data):
    """The keys of a recipe. `Recipe` adds printing and saving, whose code reads these."""

    format: Literal[1, 2, 3] = 3
    model: str
    precision: RunPrecision
    convert_weights: bool = False
    inference: bool = Field(default=False, description="Only the forward pass was tuned.")
    cuda_graphs: bool = Field(default=False, description="Replay the networks as CUDA graphs.")
    other_ops: Precision | None = Field(
        default=None,
        description="The precision in which nn.Linear layers compute, where it is not the run's.",
    )
    sites: Annotated[dict[str, Site], WrapValidator(_sites)]
    rewrites: list[str] = Field(
        default=[], description="The entries of `trace.rewrites` that are switched on."
    )
    environment: Environment
    evidence: Evidence
    trace: Trace

    @model_validator(mode="after")
    def _names_match_the_trace(self) -> Self:
        traced = {layer.site for layer in self.trace.layers.values()}
        if unknown := sorted(self.sites.keys() - traced):
            context = {"site": unknown[0], "traced": sorted(traced)}
            raise PydanticCustomError("unknown_site", "site '{site}' is not a traced layer", context)
        if unknown := [name for name in self.rewrites if name not in self.trace.rewrites]:
            context = {"rewrite": unknown[0], "traced": list(self.trace.rewrites)}
            raise PydanticCustomError("unknown_rewrite", "rewrite '{rewrite}' was not traced", context)
        return self

    def _plan(self) -> Plan:
        """The choice of every layer. A site that was deleted from the file runs stock."""
        choices = {}
        for name, layer in self.trace.layers.items():
            site = self.sites.get(layer.site)
            if site is None:
                choices[name] = layer.stock
            elif layer.kind == "conv":
                kernel = site.conv_kernel if site.layout == "nhwc" else STOCK
                choices[name] = Choice(site.layout, site.precision, kernel)
            else:
                layout, precision = site.norm_layout or site.layout, site.norm_precision or site.precision
                choices[name] = Choice(layout, precision, str(canonical(site.kernel)), site.fuse)
        return Plan(choices, self.other_ops, frozenset(self.rewrites), self.cuda_graphs)

    def _to_data(self) -> dict[str, Any]:
        """Nested dicts, lists and scalars."""
        return {"format": FORMAT, **self.model_dump(mode="json", exclude_defaults=True, exclude={"format"})}
