"""Notice cheaply that something about a network's modules has changed."""

from itertools import repeat
from operator import attrgetter, itemgetter
from typing import Any

import torch
from torch import nn

_HOOKS = ("_forward_hooks", "_forward_pre_hooks", "_backward_hooks", "_backward_pre_hooks")
_GLOBAL_HOOKS = attrgetter(*(f"_global{name}" for name in _HOOKS))
_CHILDREN = itemgetter("_modules")


def has_global_hooks() -> bool:
    return any(_GLOBAL_HOOKS(nn.modules.module))


class Watch:
    """Remembers what was worked out for a network, for as long as nothing about its modules changes.

    It looks before every call, so its loops run in C. A copy starts afresh.
    """

    _REMEMBERED = 4  # A loop may switch modes or hooks back and forth in every step.

    def __init__(self) -> None:
        self._modules: list[nn.Module] = []
        self._classes: list[Any] = []
        self._states: list[dict[str, Any]] = []
        self._hooks: list[dict[int, Any]] = []
        self._known: list[tuple[Any, Any]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Watch, ()

    def is_of(self, network: nn.Module) -> bool:
        return not self._modules or self._modules[0] is network

    def recall(self, key: object) -> Any:
        now = self._fingerprint(key)
        return next((result for then, result in self._known if then == now), None)

    def keep(self, network: nn.Module, key: object, result: object) -> None:
        modules = [each for each in network.modules() if not isinstance(each, torch.jit.ScriptModule)]
        if modules != self._modules:
            self._known = []
        self._modules, self._classes = modules, list(set(map(type, modules)))
        self._states = list(map(vars, modules))
        self._hooks = [state[name] for state in self._states for name in _HOOKS]
        self._hooks += _GLOBAL_HOOKS(nn.modules.module)
        self._known = [(self._fingerprint(key), result), *self._known[: self._REMEMBERED - 1]]

    def _fingerprint(self, key: object) -> tuple[object, ...]:
        states = self._states
        return (
            key,
            list(map(dict.get, states, repeat("training"))),
            list(map(len, states)),
            list(map(type, self._modules)),
            [cls.forward for cls in self._classes],
            list(map(dict.get, states, repeat("forward"))),
            [child for children in filter(None, map(_CHILDREN, states)) for child in children.values()],
            [(id(hooks), len(hooks)) for hooks in filter(None, self._hooks)],
        )
