"""The phases of one call of the Trainer, and whose recipe is on the model."""

import contextlib
from collections.abc import Iterator
from typing import Any

from torch import nn

from autotune.callback.later_phase import LaterPhase
from autotune.callback.phase import Phase
from autotune.callback.ranks import ColdStart, on_every_rank
from autotune.callback.settings import TRAINING, Result, Settings
from autotune.errors import AutotuneError, cause, warn
from autotune.patch.api import apply_with, is_patched, remove
from autotune.patch.install import uninstall
from autotune.report import summary
from autotune.terminal import announce
from autotune.torch_utils.device import DeviceLost


class Run:
    """One `fit`, `validate`, `test` or `predict`. It knows the phases, and swaps their recipes."""

    def __init__(self, settings: Settings, trainer: Any, model: nn.Module, saved: dict[str, str]) -> None:
        """`saved` holds a checkpoint's recipes by phase. Lightning restores them after this is made."""
        self.settings, self.trainer, self.model = settings, trainer, model
        self.phases: dict[str, Phase] = {}
        self.active: Phase | None = None  # Its recipe is on the model.
        self.cold_start = ColdStart(trainer)
        self._saved = saved
        self._introduced: set[str] = set()

    @property
    def results(self) -> dict[str, Result]:
        return {name: phase.result for name, phase in self.phases.items() if phase.result}

    def phase(self, name: str, *, inference: bool = False) -> Phase:
        """The phase of that name. A new one looks for a recipe that exists."""
        if name not in self.phases:
            context = name, self.settings, self.trainer, self.model
            if name == TRAINING:
                phase = self.phases[name] = Phase(*context)
                phase.look_up(self._saved.get(name))
            else:  # Hours of training may lie behind, so even a damaged file must not end the run.
                phase = self.phases[name] = LaterPhase(
                    *context, self.phases.get(TRAINING), inference=inference
                )
                with self.surviving_failure(phase):
                    phase.look_up(self._saved.get(name))
        return self.phases[name]

    def put_on(self, phase: Phase, *, keep_weights: bool = False) -> None:
        """Replace the recipe on the model with that of `phase`. If any rank cannot, all raise."""
        recipe, options, again = phase.recipe, phase.settings.options, phase.name in self._introduced
        if recipe is None:
            return
        keep_weights = not self.take_off(keep_weights=keep_weights)
        self.active = phase
        self._introduced.add(phase.name)
        on_every_rank(
            self.trainer,
            lambda: apply_with(
                self.model,
                recipe,
                prefix=phase.prefix,
                options=options if phase.is_loaded else None,  # Tuning has already obeyed them.
                source=str(phase.settings.path),
                keep_weights=keep_weights,
                quiet=again,
            ),
        )
        if again:
            return
        if is_patched(self.model):
            self.cold_start.begin()
        if recipe.precision != options.precision:
            warn(f"The recipe was measured at precision {recipe.precision}, now {options.precision}.")
        if self.trainer.is_global_zero:
            announce(
                f"Loaded the recipe for {phase.name}. {summary(recipe)}"
                if phase.is_loaded
                else summary(recipe)
            )

    def take_off(self, *, keep_weights: bool = False) -> bool:
        """Take off what this run has put on. Return False if converted weights are left as they are."""
        self.active = None
        if not self._introduced:
            return not keep_weights
        if not keep_weights:
            with contextlib.suppress(AutotuneError):  # While DDP's wrapper lives, weights keep their strides.
                remove(self.model)
                return True
        uninstall(self.model.modules())
        return False

    @contextlib.contextmanager
    def surviving_failure(self, phase: Phase) -> Iterator[None]:
        """A tuner must not end a training job: within this block a failure costs only the phase's recipe."""
        try:
            yield
        except Exception as error:
            phase.result, phase.steps_left = Result(None, "failed"), 0
            if self.active is phase:
                self.take_off(keep_weights=phase.settings.options.inference)
            if self.settings.strict or isinstance(error, DeviceLost):
                if isinstance(error, AutotuneError):
                    raise
                raise AutotuneError(f"Tuning failed: {cause(error)}") from error
            if self.trainer.is_global_zero:
                warn(f"Tuning failed, so {phase.name} goes on as stock. {cause(error)}")

    def finish(self) -> None:
        """Leave the model as the user built it."""
        for phase in self.phases.values():
            phase.abandon_step()
        self.cold_start.close()
        self.take_off()
