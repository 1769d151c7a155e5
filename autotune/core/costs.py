"""What the measure stage hands to the search."""

from dataclasses import dataclass, field

from autotune.plan import Choice, Form


@dataclass(frozen=True)
class Cost:
    """Forward and backward time of one op, given its input in the form that it runs in."""

    seconds: float
    gives: Form
    measured: bool = True  # If not, it is estimated from similar layers or from a part of the input.
    dropped: str | None = None  # Why the choice is out of the race.


@dataclass
class CostTable:
    layers: dict[int, dict[Choice, Cost]] = field(default_factory=dict)  # By index into `Graph.nodes`.
    ops: dict[int, dict[Form, Cost]] = field(default_factory=dict)
    # By shape, and then by whether the layout and whether the precision changes.
    conversions: dict[tuple[int, ...], dict[tuple[bool, bool], float]] = field(default_factory=dict)
    families: dict[int, str] = field(default_factory=dict)  # Such as "depthwise" or "batch", by step.
    activations: dict[int, int] = field(default_factory=dict)  # For a norm's step, the step it can absorb.

    def saving(self, index: int, choice: Choice) -> float:
        """What a fused choice spares the activation that follows."""
        costs = self.ops.get(self.activations.get(index, -1), {}) if choice.fuse else {}
        alike = [cost for form, cost in costs.items() if form.layout == choice.layout]
        return (costs.get(choice.form) or alike[0]).seconds if alike else 0.0

    def conversion(self, shape: tuple[int, ...], source: Form, target: Form) -> float:
        change = (
            source.layout != target.layout and len(shape) in (4, 5),
            source.precision != target.precision,
        )
        return self.conversions.get(shape, {}).get(change, 0.0)
