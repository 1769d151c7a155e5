"""The part of a recipe that records what was seen of the model."""

from typing import Literal

from pydantic import Field

from autotune.plan import Choice, Kind, Plan
from autotune.recipe.fields import NO_LONGER_READ, Data, Form, Layout, Precision


class Layer(Data):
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
    fused_in: str | None = Field(default=None, description=NO_LONGER_READ)

    @property
    def stock(self) -> Choice:
        return Choice(*self.runs)


class Network(Data):
    """A call that encloses sites. Whatever leaves it gets stock's form back."""

    module: str
    method: str = "forward"
    training: bool
    autocast: Precision
    layout: Layout | None = Field(default=None, description=NO_LONGER_READ)
    returns: list[Form | None] | None = Field(default=None, description=NO_LONGER_READ)
    ranks: list[int] = Field(default=[], description=NO_LONGER_READ)
    weights: Precision | None = Field(default=None, description=NO_LONGER_READ)
    inputs: list[str] = Field(default=[], description="The shapes of the tensor arguments, one entry a call.")
    inner: bool = Field(
        default=False, description="Part of another network; used when it is patched on its own."
    )
    capturable: bool = Field(
        default=True, description="False if tuning found that it cannot be replayed as CUDA graphs."
    )


class Boundary(Data):
    """A module in which the traced step converts a map back to stock's form. Only reports read this."""

    module: str
    reason: str
    side: Literal["input", "output"] | None = Field(default=None, description=NO_LONGER_READ)
    forms: list[Form | None] | None = Field(default=None, description=NO_LONGER_READ)
    ranks: list[int] = Field(default=[], description=NO_LONGER_READ)
    restores: list[Literal["layout", "precision"]] = Field(
        default=["layout", "precision"], description=NO_LONGER_READ
    )
    regions: list[int] | None = Field(default=None, description=NO_LONGER_READ)
    autocast: Precision | None = Field(default=None, description=NO_LONGER_READ)


class TracedRewrite(Data):
    """A place where ops between sites can be fused or kept in NHWC."""

    kind: str = Field(description="What is rewritten, such as residual or pad.")
    module: str = Field(description="The module whose forward method runs the ops.")
    layers: list[str] = Field(default=[], description="The layers that take part.")
    settings: dict[str, int | list[int]] = Field(default={}, description="What else its kind needs to know.")


class Trace(Data):
    """What `apply` needs to know of the model. Not for editing."""

    layers: dict[str, Layer] = {}
    networks: list[Network] = []
    boundaries: list[Boundary] = []
    rewrites: dict[str, TracedRewrite] = {}
    excluded: list[str] = Field(default=[], description="The modules that get their inputs in stock's form.")
    left_alone: dict[str, str] = Field(
        default={}, description="Layers that cannot be tuned, with the reason."
    )

    @property
    def stock(self) -> Plan:
        return Plan({name: layer.stock for name, layer in self.layers.items()})

    def excluded_modules(self) -> list[str]:
        """Formats 1 and 2 name them only in the reasons of their boundaries."""
        reasons = [boundary.reason for boundary in self.boundaries if boundary.side]
        return [
            *self.excluded,
            *(each.removesuffix(" is excluded") for each in reasons if each.endswith(" is excluded")),
        ]
