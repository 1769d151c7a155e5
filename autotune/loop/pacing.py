"""Tell from the steps of a loop's optimizers where one training step ends."""

import weakref

from torch import nn
from torch.optim import Optimizer

from autotune.loop.discovery import weights_of
from autotune.torch_utils.modules import parameters_of

PATIENCE = 20  # An optimizer has stopped if others take this many steps without it.


class Pacing:
    """A training step ends when one optimizer, the pacer, has stepped.

    Of several optimizers, the pacer is the last to step in the first iteration. After it, no forward pass
    waits for its backward pass. Accumulated batches and the steps that a scaler skips end no step.
    """

    def __init__(self) -> None:
        self._is_ours: weakref.WeakKeyDictionary[Optimizer, bool] = weakref.WeakKeyDictionary()
        self._pacer: weakref.ref[Optimizer] | None = None
        self._is_settled = False
        self._missed = 0  # Steps of other optimizers since the pacer's last.

    def trains(self, optimizer: Optimizer) -> bool:
        """Whether `ends_step` has found weights of the model in this optimizer."""
        return self._is_ours.get(optimizer, False)

    def ends_step(self, optimizer: Optimizer, model: nn.Module) -> bool:
        if optimizer not in self._is_ours:
            own, stepped = set(map(id, parameters_of(model))), set(map(id, weights_of(optimizer)))
            self._is_ours[optimizer] = not own.isdisjoint(stepped)
            if self._is_ours[optimizer] and not self._is_settled:
                # Unless it holds every weight, only its next step shows whether another one follows.
                self._pacer, self._is_settled = weakref.ref(optimizer), own <= stepped
                return self._is_settled
        if not self._is_ours[optimizer] or self._pacer is None:
            return False
        self._is_settled = True
        self._missed += 1
        if self._pacer() not in (optimizer, None) and self._missed <= PATIENCE:
            return False
        self._pacer, self._missed = weakref.ref(optimizer), 0
        return True
