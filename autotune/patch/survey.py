"""Work out how a network can run now. Its modules, hooks and modes may all have changed since `apply`."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from torch import nn

from autotune.layers import kind_of
from autotune.patch.activations import ActivationPatch
from autotune.patch.layers import mode_matters
from autotune.patch.scopes import Scope
from autotune.patch.source import NEEDS_LAYOUT, forward_name, hides_tensors, names_used
from autotune.patch.switch import State
from autotune.patch.watch import has_global_hooks
from autotune.patch.wrappers import is_patch, patches
from autotune.torch_utils.modules import ancestors, has_user_hooks, join, within

# `torch.compile`, checkpointing and FSDP put a module inside a wrapper, under these names.
_WRAPPED = ("_orig_mod", "_checkpoint_wrapped_module", "_fsdp_wrapped_module")
_POINTWISE = ("torch.nn.modules.activation", "torch.nn.modules.dropout")
# With one of these names, a forward method can reach a child without naming it.
_ITERATES = frozenset({"children", "named_children", "modules", "named_modules", "_modules", "getattr"})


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


@dataclass(frozen=True)
class Survey:
    """How a network runs with its modules as they are now."""

    state: State
    reason: str | None = None  # Why all of it runs stock.
    stock_sites: dict[str, str] = field(default_factory=dict)
    hooked: dict[str, nn.Module] = field(default_factory=dict)  # The layers that have a hook of the user's.
    unfused: tuple[str, ...] = ()  # The scopes that unknown code watches.
    lasting: bool = False  # Whether the reason holds in every mode, and for direct calls of the parts too.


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

    def drop_bystanders(self, members: Mapping[str, Member], method: str) -> None:
        """Forget the modules that were added where the network's code cannot reach them, such as a metric."""
        for name in [name for name in self.modules if name not in members]:
            parent, _, key = name.rpartition(".")
            if parent in members:
                names = names_used(self.modules[parent], "forward" if parent else method)
                if names and key not in names and not names & _ITERATES:
                    self.modules = {n: module for n, module in self.modules.items() if not within(n, name)}

    def hooked(self, layers: Iterable[str]) -> dict[str, nn.Module]:
        return {name: self.modules[name] for name in layers if has_user_hooks(self.modules[name])}

    def scopes(self) -> dict[str, tuple[str, bool]]:
        """For each scope that defers: its module, and whether code in it may hide a tensor from stand-ins."""
        found: dict[str, str] = {}
        hiding: set[str] = set()
        for name, module in self.modules.items():
            own = [patch for patch in patches(module) if isinstance(patch, Scope) and patch.defers]
            found |= {patch.name: name for patch in own}
            methods = {"forward", *(patch.method for patch in own)}
            if any(hides_tensors(names_used(module, method)) for method in methods):
                hiding.update(ancestors(name))
        return {scope: (name, name in hiding) for scope, name in found.items()}

    def change_from(self, members: Mapping[str, Member]) -> str | None:
        """A change that may let NHWC reach code that cannot take it."""
        for name in members.keys() ^ self.modules.keys():
            return f"{name} was {'removed' if name in members else 'added'}"
        for name, module in self.modules.items():
            then, now = members[name], _member(module)
            # Within a kind, a layer's op is found wherever it runs, and a pointwise module takes any layout.
            other_code = now.forward != then.forward and not (now.kind and now.kind == then.kind)
            if other_code or now.patches < then.patches or now.needs_layout > then.needs_layout:
                return f"{name or 'its class'} was replaced"
        return None

    def watched(self, members: Mapping[str, Member]) -> set[str]:
        """The modules inside which unknown code gets to see what passes from one module to the next."""
        if has_global_hooks():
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
    kind = layer.name if (layer := kind_of(module)) else None
    if type(module) is nn.Identity or (type(module).__module__ in _POINTWISE and not module._parameters):
        kind = "pointwise"
    needed = sum(not isinstance(patch, ActivationPatch) for patch in patches(module))
    return Member(forward_name(module), kind, needed, bool(names_used(module) & NEEDS_LAYOUT))


def is_wrapped(module: nn.Module) -> bool:
    """Whether code from outside this package stands in the module's `forward` attribute."""
    value = vars(module).get("forward")
    while is_patch(value) or type(value).__module__.startswith("autotune."):
        value = value.args[2] if is_patch(value) else value.__wrapped__  # type: ignore[union-attr]
    # Taking a wrapper off often leaves the class's own method there.
    return value is not None and getattr(value, "__func__", None) is not inspect.getattr_static(
        type(module), "forward"
    )
