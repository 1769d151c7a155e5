"""How a patch attaches to a module.

A patch is stored on the instance, under the method's name, as `functools.partial(enter, module, patch,
inner)`. `inner` is what the instance held before, or None. Unlike a closure, a bound method or a swapped
class, this survives hooks, parametrizations, deepcopy, pickle, compilation and export.
"""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeGuard

import torch
from torch import nn
from torch.compiler import is_dynamo_compiling
from torch.overrides import TorchFunctionMode

from autotune.patch.clones import receiver
from autotune.patch.switch import Switch

# Every patched module has this attribute. It records whose patches these are, and it mends replicas.
_MARK = "_replicate_for_data_parallel"
# The references to a mark that no shallow clone has copied. Counting is ten times cheaper than asking.
_UNSHARED = (lambda state: sys.getrefcount(state.get(_MARK)))({_MARK: object()})

Inner = Callable[..., Any] | None
Args = tuple[Any, ...]
Kwargs = dict[str, Any]


@dataclass(eq=False)
class Patch:
    """What runs in place of one method. It holds no module, so that every copy of a module can share it."""

    switch: Switch
    method: str = field(default="forward", kw_only=True)

    def run(self, module: Any, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        raise NotImplementedError

    def stock(self, module: nn.Module, inner: Inner, args: Args, kwargs: Kwargs) -> Any:
        """The call as it would be without this patch."""
        if inner is not None:
            return inner(*args, **kwargs)
        return getattr(type(module), self.method)(module, *args, **kwargs)

    def release(self, module: nn.Module) -> None:
        """Called when the patch comes off `module`."""


class OwnCallsMode(TorchFunctionMode):
    """A mode that steps aside while a patched child runs, each of whose tensor calls it would slow down."""


def enter(module: nn.Module, patch: Patch, inner: Inner, /, *args: Any, **kwargs: Any) -> Any:
    if is_dynamo_compiling():
        return patch.run(module, inner, args, kwargs)
    state = module.__dict__
    if sys.getrefcount(state.get(_MARK)) != _UNSHARED or state[_MARK].args[1] is not patch.switch:
        called = receiver(sys._getframe(1), patch.method)
        if called is not module and isinstance(called, nn.Module) and _owner(called) is module:
            adopt(called)
            return getattr(called, patch.method)(*args, **kwargs)
        if _MARK not in state or state[_MARK].args[1] is not patch.switch:
            return patch.stock(module, inner, args, kwargs)  # It was removed, but a wrapper still calls it.
    modes = torch._C._len_torch_function_stack()
    if not modes or not isinstance(torch._C._get_function_stack_at(modes - 1), OwnCallsMode):
        return patch.run(module, inner, args, kwargs)
    mode = torch._C._pop_torch_function_stack()
    try:
        return patch.run(module, inner, args, kwargs)
    finally:
        torch._C._push_on_torch_function_stack(mode)


def attach(module: nn.Module, patch: Patch) -> None:
    """Put `patch` around whatever the module's method is now."""
    state = vars(module)
    state[patch.method] = _bound(module, patch, state.get(patch.method))
    mark(module, patch.switch)


def mark(module: nn.Module, switch: Switch) -> None:
    vars(module)[_MARK] = functools.partial(_replicate, module, switch, None)


def _bound(
    module: nn.Module, patch: Patch, inner: Inner, entry: Callable[..., Any] = enter
) -> Callable[..., Any]:
    bound = functools.partial(entry, module, patch, inner)
    # For `inspect.signature`.
    vars(bound)["__wrapped__"] = inner or getattr(type(module), patch.method).__get__(module)
    return bound


def detach(module: nn.Module) -> bool:
    """Remove every patch from `module`. Says whether there was one."""
    state = vars(module)
    if _owner(module) is None:
        return False
    adopt(module)
    for patch in patches(module):
        patch.release(module)
    del state[_MARK]
    for name, value in list(state.items()):
        if is_patch(value):
            *_, innermost = _chain(value)
            _, patch, inner = innermost.args
            if inner is not None:
                state[name] = inner
            elif name == patch.method:
                del state[name]
            else:  # Another library has wrapped the method, and keeps the old one under this name.
                state[name] = getattr(type(module), patch.method).__get__(module)
    return True


def patches(module: nn.Module) -> list[Patch]:
    """The patches on a module, also those that lie under another library's wrapper."""
    found: list[Patch] = []
    if _owner(module) is None:
        return found
    switch = vars(module)[_MARK].args[1]
    pending = [
        value
        for name, value in vars(module).items()
        if name != _MARK and callable(value) and not isinstance(value, nn.Module)
    ]
    for value in pending:
        if is_patch(value) and value.args[1] not in found and switch in (None, value.args[1].switch):
            found.append(value.args[1])
        pending += [each for each in _wrapped_by(value) if not any(each is other for other in pending)]
    return found


def _wrapped_by(wrapper: Any) -> list[Any]:
    """The functions that a wrapper holds, in any of the usual ways."""
    if is_patch(wrapper):
        held = [wrapper.args[2]]
    elif isinstance(wrapper, functools.partial):
        held = [wrapper.func, *wrapper.args]
    elif inspect.isfunction(wrapper):
        held = [*(wrapper.__defaults__ or ())]
        for cell in wrapper.__closure__ or ():
            with contextlib.suppress(ValueError):  # The cell is empty.
                held.append(cell.cell_contents)
    else:
        held = [getattr(wrapper, "__func__", None), getattr(wrapper, "__dict__", {}).get("__wrapped__")]
    return [each for each in held if callable(each) and not isinstance(each, nn.Module | type)]


def is_patch(value: object) -> TypeGuard[functools.partial[Any]]:
    return type(value) is functools.partial and len(value.args) == 3 and isinstance(value.args[1], Patch)


def adopt(module: nn.Module) -> None:
    """If `module` is a shallow clone, bind the patches that it has copied to itself."""
    original = _owner(module)
    if original is None or original is module:
        return

    def rebound(value: Any) -> Any:
        if not is_patch(value) or value.args[0] is not original:
            return value
        return _bound(module, value.args[1], rebound(value.args[2]), value.func)

    state = vars(module)
    state.update({name: rebound(value) for name, value in state.items()})
    mark(module, state[_MARK].args[1])


def reconnect(module: nn.Module, switch: Switch) -> None:
    """A part of a network that was replaced by a deep copy of itself follows the network again."""
    own = vars(module)[_MARK].args[1] if _owner(module) is module else None
    if own is not None and own is not switch and own.token == switch.token:
        for patch in patches(module):
            patch.switch = switch
        mark(module, switch)


def _chain(value: Any) -> Iterator[functools.partial[Any]]:
    while is_patch(value):
        yield value
        value = value.args[2]


def _owner(module: nn.Module) -> nn.Module | None:
    """The module to which the patches on `module` are bound."""
    found: Any = vars(module).get(_MARK)
    return found.args[0] if getattr(found, "func", None) is _replicate else None


def _replicate(module: nn.Module, switch: Switch | None, unused: None) -> nn.Module:
    replica = type(module)._replicate_for_data_parallel(module)
    adopt(replica)
    return replica
