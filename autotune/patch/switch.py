"""The state that all the patches of one recipe share: whether the recipe is on for the present call."""

import logging
import threading
import uuid
import weakref
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import torch
from torch import nn

from autotune.errors import warn
from autotune.kernels.context import is_transformed

logger = logging.getLogger(__name__)

_REMEMBERED_STATES = 1024  # Changes of state between a forward pass and its backward pass.
_SETTINGS = ("token", "recipe", "sites", "withheld", "quiet", "said", "stopped", "unsafe_scopes")


class State(NamedTuple):
    """How one call of a network runs. All the patches within that call follow it."""

    on: bool
    network: str | None = None  # None for a direct call of a module that lies inside a network.
    deferring: frozenset[str] = frozenset()  # The scopes in which layers may return stand-ins.
    tracking: frozenset[str] = frozenset()  # Of those, the ones whose stand-ins autograd has to follow.


OFF, DIRECT = State(on=False), State(on=True)


class _Calls(threading.local):
    """What is in progress in one thread. DataParallel runs each replica in a thread of its own."""

    def __init__(self) -> None:
        self.state: State | None = None
        self.frame: Any = None  # That of the innermost scope.


class Switch:
    """Tells each patch whether to act. It keeps no module alive, so that a submodule can be copied alone."""

    def __init__(self, recipe: str = "the recipe", sites: Iterable[str] = (), quiet: bool = False) -> None:
        self.token = uuid.uuid4().int  # The same in all copies of this switch.
        self.recipe = recipe  # What messages call it.
        self.sites = tuple(sites)
        self.withheld: dict[str, str] = {}  # The sites that `apply` left stock, with the reason.
        self.quiet = quiet
        self.compares_inputs = False  # Whether to compare the first call with the traced one.
        self.paused = 0  # Above 0, everything runs stock.
        self.said: set[str] = set()
        self.stopped: set[str] = set()  # The networks that have changed too much to run the recipe.
        self.unsafe_scopes: frozenset[str] = frozenset()  # Stand-ins were seen to outlive these.
        self.calls = _Calls()
        self.model: weakref.ref[nn.Module] | None = None  # What the recipe was applied to.
        self.still_patched: dict[str, Callable[[], bool]] = {}  # A test for each network.
        self._history: deque[tuple[int, State]] = deque(maxlen=_REMEMBERED_STATES)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SETTINGS}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Switch.__init__(self)
        vars(self).update({name: state[name] for name in _SETTINGS if name in state})

    def current(self) -> State:
        if self.paused or is_transformed():
            return OFF
        state = self.calls.state
        if state is not None:
            return state
        if torch.compiler.is_compiling():
            return OFF if self.stopped else DIRECT
        return self.recomputed() or self._direct()

    def _direct(self) -> State:
        on = not self.stopped
        for name, is_patched in self.still_patched.items():
            if not is_patched():
                self.say(f"{name} runs stock, because its method was replaced. Apply the recipe again.")
                on = False
        state = DIRECT if on else OFF
        self.remember(state)
        return state

    def remember(self, state: State) -> None:
        """Note that the autograd nodes from here on are made in `state`."""
        history = self._history
        if not history or history[-1][1] != state:
            # Within a reentrant checkpoint, the node that will recompute this call exists already.
            number = torch._C._autograd._get_sequence_nr() - (not torch._C._is_fwd_grad_enabled())
            if history and history[-1][0] == number:
                history.pop()
            history.append((number, state))

    def recomputed(self) -> State | None:
        """During a backward pass, the state of its forward pass. A checkpoint has to repeat that exactly."""
        node = torch._C._current_autograd_node()
        if node is None or not self._history:
            return None
        number, history = node._sequence_nr(), tuple(self._history)
        return next((state for start, state in reversed(history) if start <= number), history[-1][1])

    def is_training(self) -> bool:
        """Whether the model as a whole is in a training step, whatever the mode of one network."""
        model = None if self.model is None else self.model()
        return model is not None and model.training and torch.is_grad_enabled()

    def say(self, message: str) -> None:
        """Warn, but only once for each message."""
        if message not in self.said:
            self.said.add(message)
            (logger.debug if self.quiet else warn)(message)
