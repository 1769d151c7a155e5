"""The accuracy checks of one tuning run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from autotune.accuracy.model import ModelComparison, ModelFault
from autotune.accuracy.sweep import LayerSweep
from autotune.core.budget import Stage
from autotune.patch.placement import Placement
from autotune.plan import Choice, Plan
from autotune.recording import Player


class AccuracyChecker:
    """Checks choices against fp64 and whole plans against stock, and remembers the results.

    Attributes:
        passed: The accurate choices of each layer.
        rejected: The other choices of each layer that were checked, with the reasons.
        unfit: The precisions that a layer's activations do not survive, whatever the kernel.
        gradient_errors: By layer and choice, the largest error against fp64 among its gradients.
    """

    def __init__(self, player: Player, placement: Placement, precision: str) -> None:
        self._sweep = sweep = LayerSweep(player, placement, precision == "16-mixed")
        self.passed, self.rejected, self.unfit = sweep.passed, sweep.rejected, sweep.unfit
        self.gradient_errors = sweep.gradient_errors
        self._player, self._placement = player, placement
        self._faults: dict[object, ModelFault | None] = {}

    def check_layers(self, queues: Mapping[str, Sequence[Choice]], stage: Stage | None = None) -> None:
        """Check the range of each layer's activations, and its choices in order until one passes.

        A choice that the stage had no time for is neither passed nor rejected.
        """
        self._sweep.check(queues, stage)

    def check_model(self, plan: Plan, stage: Stage | None = None) -> ModelFault | None:
        """Compare the whole patched model with stock. A plan that is right takes two or three steps."""
        plan = replace(plan, cuda_graphs=False)
        if plan.key not in self._faults:
            comparison = ModelComparison(
                self._player, self._placement, plan, lambda: stage is None or stage.budget.left > 0
            )
            self._faults[plan.key] = comparison.fault()
        return self._faults[plan.key]
