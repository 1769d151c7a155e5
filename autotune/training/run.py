"""The phases of one run, and whose recipe is on the model."""

import contextlib
import weakref
from collections.abc import Callable, Iterator
from dataclasses import replace

from torch import nn

from autotune.errors import AutotuneError, cause, warn
from autotune.patch.api import apply_with, is_patched, remove
from autotune.patch.install import uninstall
from autotune.recipe.reuse import is_reusable
from autotune.recipe.summary.words import summary
from autotune.terminal import announce
from autotune.torch_utils.device import DeviceLost
from autotune.training.later_phase import LaterPhase
from autotune.training.phase import Phase
from autotune.training.ranks import ColdStart
from autotune.training.settings import TRAINING, Host, Result, Settings

hosted_models: weakref.WeakSet[nn.Module] = weakref.WeakSet()  # Those that have a run at present.


class Run:
    """One run of training or of evaluation. It knows the phases, and swaps their recipes."""

    def __init__(self, settings: Settings, host: Host, saved: dict[str, str]) -> None:
        """`saved` holds a checkpoint's recipes by phase. Lightning restores them after this is made."""
        self.settings, self.host = settings, host
        self.phases: dict[str, Phase] = {}
        self.active: Phase | None = None  # Its recipe is on the model.
        self.cold_start = ColdStart(host.ranks)
        self._saved = saved
        self._introduced: set[str] = set()
        self._given_up: set[str] = set()
        hosted_models.add(host.model)

    @property
    def results(self) -> dict[str, Result]:
        return {name: phase.result for name, phase in self.phases.items() if phase.result}

    def phase(self, name: str, *, inference: bool = False, newcomers: frozenset[str] = frozenset()) -> Phase:
        """The phase of that name. A new one looks for a recipe that exists."""
        if name not in self.phases:
            if name == TRAINING:
                phase = self.phases[name] = Phase(name, self.settings, self.host)
                phase.look_up(self._saved.get(name))
            else:  # Hours of training may lie behind, so even a damaged file must not end the run.
                first = self.phases.get(TRAINING)
                phase = self.phases[name] = LaterPhase(
                    name, self.settings, self.host, first, inference=inference, newcomers=newcomers
                )
                with self.surviving_failure(phase):
                    phase.look_up(self._saved.get(name))
        return self.phases[name]

    def put_on(self, phase: Phase, *, keep_weights: bool = False) -> None:
        """Replace the recipe on the model with that of `phase`. If any rank cannot, all raise."""
        recipe, host, again = phase.recipe, self.host, phase.name in self._introduced
        if recipe is None:
            return
        options = replace(phase.settings.options, precision=host.precision or recipe.precision)
        keep_weights = not self.take_off(keep_weights=keep_weights)
        self.active = phase
        self._introduced.add(phase.name)
        host.ranks.on_every(
            lambda: apply_with(
                host.model,
                recipe,
                prefix=phase.prefix,
                options=options if phase.is_loaded else None,  # Tuning has already obeyed them.
                keep_weights=keep_weights,
                stock_copies=True,
                quiet=again or not is_reusable(recipe),  # The summary says that there is no verdict.
            ),
        )
        if again:
            return
        if is_patched(host.model):
            self.cold_start.begin()
        if recipe.precision != options.precision:
            warn(f"The recipe was measured at precision {recipe.precision}, now {options.precision}.")
        if host.ranks.is_first:
            loaded = f"Loaded the recipe for {phase.name}. " if phase.is_loaded else ""
            announce(f"{loaded}{summary(recipe)}")

    def take_off(self, *, keep_weights: bool = False) -> bool:
        """Take off what this run has put on. Return False if converted weights are left as they are."""
        self.active = None
        if not self._introduced:
            return not keep_weights
        if not keep_weights:
            with contextlib.suppress(AutotuneError):  # While DDP's wrapper lives, weights keep their strides.
                remove(self.host.model)
                return True
        uninstall(self.host.model.modules())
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
            self._raise_if_fatal("Tuning", error)
            if self.host.ranks.is_first:
                warn(f"Tuning failed, so {phase.name} goes on as stock. {cause(error)}")

    def attempt(self, task: str, work: Callable[[], object]) -> None:
        """Do a part of the bookkeeping. If it fails, training goes on without that task."""
        if task in self._given_up:
            return
        try:
            work()
        except Exception as error:
            self._given_up.add(task)
            self._raise_if_fatal(task, error)
            warn(f"{task} failed, so training goes on without it. {cause(error)}")

    def close(self) -> None:
        """Leave the model as the user built it."""
        hosted_models.discard(self.host.model)
        self.cold_start.close()
        self.take_off()

    def _raise_if_fatal(self, task: str, error: Exception) -> None:
        if self.settings.strict or isinstance(error, DeviceLost):
            if isinstance(error, AutotuneError):
                raise error
            raise AutotuneError(f"{task} failed: {cause(error)}") from error
