"""Notice when training has moved on from what its recipe was tuned for."""

import contextlib
import hashlib
from typing import Any, NamedTuple

from torch import nn

from autotune.core.patterns import matches
from autotune.errors import AutotuneError
from autotune.layers import kind_of
from autotune.patch.api import modes_differ
from autotune.recording.graph.sites import NEVER_RAN
from autotune.torch_utils import private
from autotune.torch_utils.modules import is_compiled, named_modules
from autotune.training.module_calls import is_training_call, listening
from autotune.training.phase import Phase
from autotune.training.run import Run
from autotune.training.settings import TRAINING

_MOST_PHASES = 10  # Modes that change at random must not start one tuning after another.


class Course(NamedTuple):
    """What all ranks are to do before a step."""

    phase: str
    newcomers: frozenset[str]
    rebuilt: bool  # Modules were replaced by others that the recipe fits, so it has to be put on again.


class Follower:
    """Knows on rank 0 which phase serves the modules' present modes and the layers that have run so far."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._modules: list[nn.Module] = []  # Without the model itself, which a run must not keep alive.
        self._idle: dict[nn.Module, str] | None = None  # Layers that the first recipe has never seen run.
        self._newcomers: frozenset[str] = frozenset()
        self._served: dict[tuple[bytes, frozenset[str]], str] = {}
        self._passing: set[str] = set()  # Phases that were dropped once, and are not dropped again.

    def course(self, current: Phase, *, refresh: bool) -> Course:
        """With `refresh`, also look for modules that have been added or replaced."""
        rebuilt = refresh and self._refresh() and current.placement() is not None
        state = self._state()
        name = self._served[state] = self._served.get(state) or self._phase_for_state(current)
        return Course(name, self._newcomers, rebuilt)

    def watching(self) -> contextlib.AbstractContextManager[None]:
        """Within this block, a training call of an idle layer makes it a newcomer."""
        # Calls in compiled code cannot be heard, and listening would make it compile again.
        if private.compiled_graphs() > self._run.host.graphs_before:
            return contextlib.nullcontext()
        if self._idle is None:
            self._idle = self._find_idle_layers()
        return listening(self._on_call) if self._idle else contextlib.nullcontext()

    def is_passing(self, phase: Phase) -> bool:
        """Whether a new phase's recorded step left other modes behind, as a first step may do.

        The phase is named after the modes before that step, which training may really have later on.
        """
        if phase.name == TRAINING:
            self._refresh()
        elif phase.name not in self._passing and self._served.get(self._state()) != phase.name:
            self._passing.add(phase.name)
            self._served = {state: name for state, name in self._served.items() if name != phase.name}
            return True
        self._served[self._state()] = phase.name
        return False

    def _refresh(self) -> bool:
        before, self._modules = self._modules, list(self._run.host.model.modules())[1:]
        if before != self._modules:
            self._idle = None
        return bool(before) and before != self._modules

    def _state(self) -> tuple[bytes, frozenset[str]]:
        return bytes(module.training for module in (self._run.host.model, *self._modules)), self._newcomers

    def _find_idle_layers(self) -> dict[nn.Module, str]:
        host, first = self._run.host, self._run.phases[TRAINING]
        placement = first.placement()
        if placement is None or first.recipe is None or is_compiled(host.model):
            return {}
        alone = first.recipe.trace.left_alone
        seen = [*placement.trace.layers, *(name for name, why in alone.items() if why != NEVER_RAN)]
        known = {placement.modules.get(name) for name in seen}
        excluded = first.settings.options.exclude
        return {
            module: name
            for name, module in named_modules(host.model).items()
            if module not in known and kind_of(module) and not any(matches(glob, name) for glob in excluded)
            # A loaded recipe may be meant for one part of the model. The rest then stays as it is.
            if placement.names.get(name) == name
        }

    def _on_call(self, module: nn.Module, args: tuple[Any, ...]) -> None:
        if self._idle and module in self._idle and is_training_call(module):
            self._newcomers |= {self._idle.pop(module)}

    def _phase_for_state(self, current: Phase) -> str:
        """The name of a phase whose recipe covers the present state, or of a new one."""
        model = self._run.host.model
        known = [phase for phase in self._run.phases.values() if not phase.settings.options.inference]
        if len(known) >= _MOST_PHASES or not self._run.host.tunes or known[0].recipe is None:
            return current.name
        for phase in (current, *known):
            if phase.recipe is None or not self._newcomers <= phase.newcomers | phase.layers():
                continue
            try:
                if not modes_differ(model, phase.recipe, phase.prefix):
                    return phase.name
            except AutotuneError:  # The user has swapped layers since, which the patch itself deals with.
                return current.name
        frozen = [name for name, module in named_modules(model).items() if not module.training]
        state = " ".join([*frozen, *(f"+{name}" for name in sorted(self._newcomers))])
        return f"training-{hashlib.sha256(state.encode()).hexdigest()[:6]}"
