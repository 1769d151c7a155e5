"""Work out how a network can run now. Its modules, hooks and modes may all have changed since `apply`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import torch
from torch import nn

from autotune.layers import kind_of
from autotune.patch.layers import mode_matters
from autotune.patch.source import NEEDS_LAYOUT, forward_name, names_used
from autotune.patch.wrappers import is_patch, patches
from autotune.torch_utils.modules import ancestors, has_user_hooks, join, within

# `torch.compile`, checkpointing and FSDP put a module inside a wrapper, under these names.
_WRAPPED = ("_orig_mod", "_checkpoint_wrapped_module", "_fsdp_wrapped_module")
_HOOKS = ("_forward_hooks", "_forward_pre_hooks", "_backward_hooks", "_backward_pre_hooks")
_GLOBAL_HOOKS = attrgetter(*(f"_global{name}" for name in _HOOKS))
_CHILDREN = itemgetter("_modules")


class Member(NamedTuple):
    """What identifies a module of a network, in the model and in its copies."""

    forward: str
    kind: str | None
    patches: int
    needs_layout: bool


class TracedLayer(NamedTuple):
    site: str
    kind: str
    training: bool
    changed: bool  # Whether the recipe runs it otherwise than stock does.


@dataclass
class Tree:
    """The modules of a network by their names within it, as they would be without PyTorch's wrappers."""

    modules: dict[str, nn.Module] = field(default_factory=dict)
    wrapped: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, network: nn.Module) -> "Tree":
        tree, pending = cls(), [("", network)]
        while pending:
            name, module = pending.pop()
            if inside := [module._modules[key] for key in _WRAPPED if key in module._modules]:
                tree.wrapped.add(name)
                pending.append((name, inside[0]))  # type: ignore[arg-type]
            elif module is not None:
                tree.modules[name] = module
                children = reversed(list(module._modules.items()))
                pending += [
                    (join(name, key), child)
                    for key, child in children
                    if child is not None and key != "parametrizations"
                ]
        return tree

    def members(self) -> dict[str, Member]:
        return {name: _member(module) for name, module in self.modules.items()}

    def change_from(self, members: Mapping[str, Member]) -> str | None:
        """A change that may let NHWC reach code that cannot take it."""
        for name in members.keys() ^ self.modules.keys():
            return f"{name} was {'removed' if name in members else 'added'}"
        for name, module in self.modules.items():
            then, now = members[name], _member(module)
            # A layer may get other code, since its op is found wherever it runs.
            other_code = now.forward != then.forward and not (now.kind and now.kind == then.kind)
            if other_code or now.patches < then.patches or now.needs_layout > then.needs_layout:
                return f"{name or 'its class'} was replaced"
        return None

    def watched(self, members: Mapping[str, Member]) -> set[str]:
        """The modules inside which unknown code gets to see what passes from one module to the next."""
        if any(_GLOBAL_HOOKS(nn.modules.module)):
            return set(self.modules)
        found: set[str] = set()
        for name, module in self.modules.items():
            foreign = name in self.wrapped or forward_name(module) != members[name].forward
            if foreign or has_user_hooks(module) or is_wrapped(module) or module._compiled_call_impl:
                found.update(ancestors(name)[1:])
        return found

    def untraced_branch(self, layers: Mapping[str, TracedLayer], training: bool, method: str) -> str | None:
        """A module whose new mode may lead to untraced code that needs stock's layout."""
        modes: dict[str, bool] = {}
        for name, layer in layers.items():
            for holder in ancestors(name):
                modes[holder] = modes.get(holder, False) or layer.training
        modes[""] = training
        for name, module in self.modules.items():
            traced = next(modes[holder] for holder in ancestors(name) if holder in modes)
            if module.training == traced or "training" not in names_used(
                module, "forward" if name else method
            ):
                continue
            inside = (
                names_used(each, "forward" if other else method)
                for other, each in self.modules.items()
                if within(other, name)
            )
            if any(names & NEEDS_LAYOUT for names in inside):
                mode = "training" if module.training else "eval"
                return f"{name or 'it'} has code for {mode} mode that tuning did not see"
        return None

    def sites_in_other_modes(self, layers: Mapping[str, TracedLayer]) -> dict[str, str]:
        """The sites whose norm now computes something else than was checked and timed."""
        return {
            layer.site: f"it was tuned in {'training' if layer.training else 'eval'} mode"
            for name, layer in layers.items()
            if layer.changed
            and self.modules[name].training != layer.training
            and mode_matters(layer.kind, self.modules[name])
        }


def _member(module: nn.Module) -> Member:
    kind = kind_of(module)
    needs_layout = bool(names_used(module) & NEEDS_LAYOUT)
    return Member(forward_name(module), kind.name if kind else None, len(patches(module)), needs_layout)


def is_wrapped(module: nn.Module) -> bool:
    """Whether code from outside this package stands in the module's `forward` attribute."""
    value = vars(module).get("forward")
    while is_patch(value) or type(value).__module__.startswith("autotune."):
        value = value.args[2] if is_patch(value) else value.__wrapped__  # type: ignore[union-attr]
    return value is not None and value != getattr(type(module).forward, "__get__", bool)(module)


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
