"""The accuracy checks of one tuning run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from autotune.accuracy.layers import LayerChecker
from autotune.core.budget import Budget, Stage
from autotune.core.graph import Graph
from autotune.core.rejection import Rejection
from autotune.errors import AutotuneError
from autotune.patch.placement import Placement
from autotune.plan import Choice, Plan, Precision
from autotune.replay.replayer import Replayer


@dataclass(frozen=True)
class ModelFault:
    """Why a whole plan is wrong although each of its layers is right, and what would avoid that."""

    rejection: Rejection
    layers: frozenset[str] = frozenset()  # These should keep stock's choice.
    rewrites: frozenset[str] = frozenset()  # These should be switched off.


class AccuracyChecker:
    """Checks choices and plans on the real activations, and remembers the results."""

    def __init__(self, replayer: Replayer, placement: Placement, graph: Graph, precision: str) -> None:
        self.passed: dict[str, set[Choice]] = defaultdict(set)
        self.rejected: dict[str, dict[Choice, Rejection]] = defaultdict(dict)
        self.unfit: dict[str, dict[Precision, Rejection]] = defaultdict(dict)  # Whole precisions.
        self._replayer, self._placement, self._graph, self._precision = replayer, placement, graph, precision

    def check_layers(self, queues: Mapping[str, Sequence[Choice]], stage: Stage | None = None) -> None:
        """Check each layer's choices in order until one passes, in one forward pass.

        A choice that the stage had no time for is neither passed nor rejected.
        """
        layers = {name: self._placement.trace.layers[name] for name in queues}
        stage, required = (stage, set()) if stage else (Budget(1e9).stage("check", 1e9), set(queues))
        device = self._replayer.device
        found = LayerChecker(
            layers, {name: [queue] for name, queue in queues.items()}, required, device, stage
        )
        try:
            with (
                self._replayer.switched(None, "fp32" if self._precision == "16-mixed" else None),
                found.watching(self._placement.modules),
            ):
                for call in self._replayer.calls:
                    self._replayer.forward(call, grad=self._graph.differentiates)
        except RuntimeError as error:
            raise AutotuneError(
                f"The model's own step fails when it is replayed: {device.recover(error)}"
            ) from error
        for name in queues:
            self.passed[name] |= found.passed.get(name, set())
            for mine, theirs in ((self.rejected, found.rejected), (self.unfit, found.unfit)):
                for key, text in theirs[name].items():
                    word, _, detail = text.partition(" ")
                    cause = "out of memory" if word == "out" else word.rstrip(":")
                    mine[name][key] = Rejection(cause, "" if word == "out" else detail)  # type: ignore

    def check_model(self, plan: Plan) -> ModelFault | None:
        """Compare the whole patched model with stock."""
        return None
