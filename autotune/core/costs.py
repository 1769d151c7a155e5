"""What the measure stage hands to the search."""

from dataclasses import dataclass, field

from autotune.core.rejection import Rejection
from autotune.core.timing import Times
from autotune.plan import Choice, Form

FREE = Times(0.0)


@dataclass(frozen=True)
class Cost:
    """Forward and backward time of one op, given its input in the form that it runs in."""

    times: Times
    gives: Form
    measured: bool = True  # If not, it is estimated from similar layers or from a part of the input.
    dropped: Rejection | None = None

    @property
    def seconds(self) -> float:
        """The device's time, by which choices are judged too slow."""
        return self.times.device


@dataclass
class CostTable:
    """The cost of each choice of each layer, of the ops between layers, and of conversions."""

    layers: dict[int, dict[Choice, Cost]] = field(default_factory=dict)  # By index into `Graph.nodes`.
    ops: dict[int, dict[Form, Cost]] = field(default_factory=dict)
    # By shape, and then by whether the layout and whether the precision changes.
    conversions: dict[tuple[int, ...], dict[tuple[bool, bool], Times]] = field(default_factory=dict)
    families: dict[int, str] = field(default_factory=dict)  # Such as "depthwise" or "batch", by node.
    activations: dict[int, int] = field(default_factory=dict)  # For a norm's node, the node it can absorb.

    def saving(self, index: int, choice: Choice) -> Times:
        """What a fused choice spares the activation that follows."""
        costs = self.ops.get(self.activations.get(index, -1), {}) if choice.fuse else {}
        alike = [cost for form, cost in costs.items() if form.layout == choice.layout]
        return (costs.get(choice.form) or alike[0]).times if alike else FREE

    def conversion(self, shape: tuple[int, ...], source: Form, target: Form) -> Times:
        change = (
            source.layout != target.layout and 3 <= len(shape) <= 5,
            source.precision != target.precision,
        )
        return self.conversions.get(shape, {}).get(change, FREE)
