"""How a recipe sits on a model: as forward hooks, which copies and pickles carry as plain data.

A hook is told which module was called, so clones and replicas use their own weights, and no hook has to hold
a module.
"""

import weakref
from collections import OrderedDict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from torch import nn

from autotune.patch import pickles

if TYPE_CHECKING:
    from autotune.patch.runtime import Runtime

Hooks = OrderedDict[Any, Any]


class Hook:
    """One hook of a recipe. Its role and its name identify it there."""

    role: str
    runs_after = False  # Whether it is a forward hook, rather than a pre-hook.

    def __init__(self, runtime: "Runtime", name: str) -> None:
        self.runtime, self.name = runtime, name
        self.key = f"autotune {self.role}"  # PyTorch's own keys are numbers, so none can take its place.

    def __reduce__(self) -> tuple[Any, ...]:
        return pickles.reduced("hook", self.runtime, self.role, self.name)


def attach(module: nn.Module, hook: Hook) -> None:
    hooks = hooks_of(module)[hook.runs_after]
    hooks[hook.key] = hook
    if hook.runs_after:  # The user's hooks on a network then get ordinary tensors.
        hooks.move_to_end(hook.key, last=False)
        conceal(cast(Hooks, module._forward_hooks_always_called))[hook.key] = hook
    conceal(hooks)


def conceal(hooks: Hooks) -> Hooks:
    """Leave the recipe's hooks out of `hooks.values()`, and out of the copies that must be stock.

    TorchScript compiles each hook that `values` lists, and other libraries take them for the user's.
    """
    reference = weakref.ref(hooks)

    def values() -> list[Any]:
        return [hook for hook in OrderedDict.values(reference()) if not isinstance(hook, Hook)]  # type: ignore[arg-type]

    def reduce() -> tuple[Any, ...]:
        items = [
            (key, hook)
            for key, hook in reference().items()  # type: ignore[union-attr]
            if not (isinstance(hook, Hook) and hook.runtime.has_stock_copies)
        ]
        has_own = any(isinstance(hook, Hook) for _, hook in items)
        return *(pickles.reduced("hooks") if has_own else (OrderedDict, ())), None, None, iter(items)

    vars(hooks).update(values=values, __reduce__=reduce)
    return hooks


pickles.MAKERS["hooks"] = lambda: conceal(OrderedDict())


def detach(module: nn.Module) -> list[Hook]:
    found = list(attached(module))
    for hooks in (*hooks_of(module), cast(Hooks, module._forward_hooks_always_called)):
        for hook in found:
            if hooks.get(hook.key) is hook:
                del hooks[hook.key]
        if found:
            vars(hooks).clear()
    return found


def attached(module: nn.Module) -> Iterator[Hook]:
    for hooks in hooks_of(module):
        yield from (hook for _, hook in hooks.items() if isinstance(hook, Hook))


def hooks_of(module: nn.Module) -> tuple[Hooks, Hooks]:
    return module._forward_pre_hooks, module._forward_hooks  # type: ignore[return-value]
