"""The recipe format. A recipe is plain data: nothing that it names is ever imported or run."""

import os
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, model_validator
from pydantic_core import PydanticCustomError

from autotune import plan
from autotune.plan import STOCK, Choice, Kind, Plan, RunPrecision, canonical

FORMAT = 1
END = "end"  # The closing key of a file, which shows that it is whole.

Layout = Annotated[plan.Layout, BeforeValidator(canonical)]
Precision = Annotated[plan.Precision, BeforeValidator(canonical)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Count = Annotated[int, Field(ge=0)]


def _split_form(value: object) -> object:
    if not isinstance(value, str):
        return value
    if len(words := value.split()) != 2:
        raise ValueError("write a layout and a precision, such as 'nhwc bf16'")
    return tuple(map(canonical, words))


def _empty_if_none(value: object) -> object:
    return {} if value is None else value


# Written as two words, such as "nhwc bf16".
Form = Annotated[
    plan.Form, BeforeValidator(_split_form, json_schema_input_type=str), PlainSerializer(str, return_type=str)
]


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Site(_Data):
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


class Layer(_Data):
    """A convolution or a norm as stock ran it."""

    site: str
    kind: Kind
    signature: str = Field(description="What identifies the layer: its weight's shape or its channels.")
    shapes: list[str] = Field(description="The input shapes seen, such as 16x3x160x160.")
    training: bool
    autocast: Precision = Field(description="The autocast dtype around the layer; fp32 when off.")
    takes: Form
    runs: Form
    gives: Form
    reads: int = Field(description="The region, a connected stretch of other ops, that feeds the layer.")
    writes: int
    conv: str | None = Field(default=None, description="For a norm, the convolution of its site.")
    activation: str | None = Field(
        default=None, description="The only reader of the output, if it can be fused."
    )


class Network(_Data):
    """A call that encloses sites. Whatever leaves it gets stock's form back."""

    module: str
    method: str = "forward"
    training: bool
    autocast: Precision
    layout: Layout = Field(description="Stock's layout, for outputs that the trace did not see.")
    returns: list[Form | None]
    ranks: list[int] = Field(default=[], description="Of the returned tensors.")
    weights: Precision | None = Field(default=None, description="The dtype of its first parameter.")
    inputs: list[str] = Field(default=[], description="The shapes of the tensor arguments, one entry a call.")
    inner: bool = Field(
        default=False, description="Part of another network; used when it is patched on its own."
    )


class Boundary(_Data):
    """A place inside a network where the code that follows needs stock's form."""

    module: str
    side: Literal["input", "output"]
    forms: list[Form | None]
    ranks: list[int] = []
    restores: list[Literal["layout", "precision"]] = ["layout", "precision"]
    regions: list[int]
    autocast: Precision
    reason: str


class Trace(_Data):
    """What `apply` needs to know of the model. Not for editing."""

    layers: dict[str, Layer] = {}
    networks: list[Network] = []
    boundaries: list[Boundary] = []
    left_alone: dict[str, str] = Field(
        default={}, description="Layers that cannot be tuned, with the reason."
    )


class Environment(_Data):
    """Where the recipe was measured."""

    device: str
    device_name: str
    torch: str
    backend: str | None = Field(default=None, description="cuDNN or MIOpen, with its version.")
    threads: Count | None = None
    flags: dict[str, str] = Field(default={}, description="Backend switches and variables that affect speed.")


class Interval(_Data):
    """An estimate with its 95% confidence interval."""

    value: Amount
    low: Amount
    high: Amount


class Timing(_Data):
    """One plan's forward and backward time, taken after the search."""

    name: str = Field(description="stock, recipe, or a uniform plan such as 'uniform nhwc bf16'.")
    ms: Interval
    samples: Count
    abandoned: bool = Field(
        default=False, description="Stopped for being far too slow: `ms` is a lower bound."
    )
    peak_mb: Amount | None = None


class Evidence(_Data):
    """Why the recipe is what it is."""

    status: Literal["tuned", "no gain", "out of budget"]
    gain_over_stock: Interval | None = None
    gain_over_best_uniform: Interval | None = None
    best_uniform: str | None = None
    timings: list[Timing] = []
    mode: Literal["eager", "compiled"] = "eager"
    data: Literal["real", "noise"] = Field(default="real", description="What accuracy was judged on.")
    budget_seconds: Amount = 0.0
    tuning_seconds: Amount = 0.0
    trials: Count = 0
    step_share: Amount | None = Field(default=None, description="The replayed calls' share of the real step.")
    conversions: dict[str, Count] = Field(
        default={}, description="Layout conversions in one step, by plan name."
    )
    notes: list[str] = []
    dropped_plans: dict[str, str] = Field(
        default={}, description="Plans that failed or needed too much memory."
    )
    alternatives: dict[str, dict[str, Amount | str]] = Field(
        default={}, description="For each layer and choice: its time in ms, or why it was rejected."
    )


class Recipe(_Data):
    """A plan, the evidence for it and the environment it was measured in."""

    format: Literal[1] = 1
    model: str
    precision: RunPrecision
    convert_weights: bool = False
    other_ops: Precision | None = Field(
        default=None,
        description="Replaces the run's autocast setting for the ops between sites; fp32 turns it off.",
    )
    sites: Annotated[dict[str, Site], BeforeValidator(_empty_if_none)]
    environment: Environment
    evidence: Evidence
    trace: Trace

    @model_validator(mode="after")
    def _sites_match_the_trace(self) -> Self:
        traced = {layer.site for layer in self.trace.layers.values()}
        if unknown := sorted(self.sites.keys() - traced):
            context = {"site": unknown[0], "traced": sorted(traced)}
            raise PydanticCustomError("unknown_site", "site '{site}' is not a traced layer", context)
        return self

    def _plan(self) -> Plan:
        """The choice of every layer. A site that was deleted from the file runs stock."""
        choices = {}
        for name, layer in self.trace.layers.items():
            site = self.sites.get(layer.site)
            if site is None:
                choices[name] = Choice(*layer.runs)
            elif layer.kind == "conv":
                kernel = site.conv_kernel if site.layout == "nhwc" else STOCK
                choices[name] = Choice(site.layout, site.precision, kernel)
            else:
                layout, precision = site.norm_layout or site.layout, site.norm_precision or site.precision
                choices[name] = Choice(layout, precision, site.kernel, site.fuse)
        return Plan(choices, self.other_ops)

    def _to_data(self) -> dict[str, Any]:
        """Nested dicts, lists and scalars."""
        return {"format": FORMAT, **self.model_dump(mode="json", exclude_defaults=True)}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the recipe as YAML. An existing file is replaced whole or not at all."""
        from autotune.recipe.writing import save

        save(self, path)
