"""Finds the nodes that fp16 would harm, by measuring each on the example."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx

from autotune.accuracy import FP16_LIMIT
from autotune.export.agreement import relative_error
from autotune.export.runtime import Run, Values, run_by_node

MAX_ERROR = 10 * 2.0**-11  # Ten times the rounding error of fp16.


@dataclass(frozen=True)
class _Reading:
    largest: float  # Over the node's inputs, weights and outputs.
    error: float  # With all of those rounded to fp16.
    inherited: float  # With only the incoming activations rounded.
    rounding: dict[str, float]  # What that rounding did to each of them.


def harmed_nodes(model: onnx.ModelProto, feeds: Values) -> dict[str, str]:
    """The nodes that must stay fp32, with the reason for each.

    A node that amplifies the rounding of its input, as a norm does when the mean is large against the
    deviation, needs that input unrounded. So its producers get a tighter bound, and so on upstream.
    """
    weights = {tensor.name for tensor in model.graph.initializer}
    readings: dict[str, _Reading] = {}

    def observe(node: onnx.NodeProto, run: Run, inputs: Values, outputs: list[Any]) -> None:
        if any(map(_is_fp32, (*inputs.values(), *outputs))):
            readings[node.name] = _read(run, inputs, outputs, weights)

    run_by_node(model, feeds, observe)
    harmed: dict[str, str] = {}
    bounds: dict[str, float] = {}
    for node in reversed(model.graph.node):
        if (reading := readings.get(node.name)) is None:
            continue
        bound = min(bounds.get(name, MAX_ERROR) for name in node.output)
        if reading.largest > FP16_LIMIT:
            harmed[node.name] = f"range: reaches {reading.largest:.3g}, and fp16 ends at 65504"
        elif reading.error > MAX_ERROR:
            harmed[node.name] = f"inaccurate: relative error {reading.error:.2g} in fp16"
        elif reading.error > bound:
            harmed[node.name] = "inaccurate: a later layer amplifies its fp16 error"
        if reading.inherited > bound:
            for name, rounding in reading.rounding.items():
                if rounding:
                    bounds[name] = min(bounds.get(name, MAX_ERROR), rounding * bound / reading.inherited)
    return harmed


def _read(run: Run, inputs: Values, outputs: list[Any], weights: set[str]) -> _Reading:
    rounded = {name: _round(value) for name, value in inputs.items()}
    activations = {name: rounded[name] for name in inputs if name not in weights and _is_fp32(inputs[name])}
    return _Reading(
        largest=max(_largest(value) for value in (*inputs.values(), *outputs) if _is_fp32(value)),
        error=_error([_round(value) for value in run(rounded)], outputs),
        inherited=_error(run({**inputs, **activations}), outputs),
        rounding={name: relative_error(value, inputs[name]) for name, value in activations.items()},
    )


def _is_fp32(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == np.float32


def _largest(array: np.ndarray) -> float:
    return float(np.abs(array).max(initial=0, where=np.isfinite(array)))


def _round(value: Any) -> Any:
    """`value` as fp16 would store it. What is out of range stays fp32 anyway, so it is not rounded."""
    if not _is_fp32(value) or _largest(value) > FP16_LIMIT:
        return value
    return value.astype(np.float16).astype(np.float32)


def _error(actual: list[Any], exact: list[Any]) -> float:
    errors = [relative_error(a, e) for a, e in zip(actual, exact, strict=True) if isinstance(e, np.ndarray)]
    return min(max(errors, default=0.0), 1.0)  # Past 1 the result is simply wrong.
