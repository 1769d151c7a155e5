"""The two things that stand in for the user's code: a hand-written norm's kernel, and a CUDA graph.

A hook cannot skip a method, so a stand-in is stored on the module, under the method's name.
"""

import sys
import weakref
from collections.abc import Callable
from types import MethodType
from typing import Any

from torch import nn
from torch.compiler import is_dynamo_compiling

from autotune.errors import AutotuneError
from autotune.patch import pickles
from autotune.patch.sealed import thread
from autotune.torch_utils import private

_OF_A_METHOD = ("__name__", "__qualname__", "__code__", "__globals__", "__closure__", "__func__", "__self__")


class StandIn:
    """Offers the calls of one method to `hook.stand_in`. `inner` is what the module held before."""

    def __init__(self, module: nn.Module, method: str, hook: Any, inner: Callable[..., Any] | None) -> None:
        self._owner, self._method, self._hook, self._inner = weakref.ref(module), method, hook, inner

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        module, thread.called = thread.called, None
        if (
            module is None
            or module.__dict__.get("_forward_pre_hooks", {}).get(self._hook.key) is not self._hook
        ):
            module = self._only_owner()
        if self._inner is None and is_dynamo_compiling():  # In torch 2.11 it cannot bind a method.
            return getattr(type(module), self._method)(module, *args, **kwargs)
        own = self._inner or getattr(type(module), self._method).__get__(module)
        if is_dynamo_compiling() or self._hook.runtime.is_removed:
            return own(*args, **kwargs)
        return self._hook.stand_in(module, own, args, kwargs)

    def _only_owner(self) -> nn.Module:
        """No hook tells whose method was called directly, which matters if the module has shallow clones."""
        module = self._owner()
        if module is None or (
            not is_dynamo_compiling() and sys.getrefcount(module._state_dict_pre_hooks) > 2
        ):
            raise AutotuneError(
                f"A module with a stand-in for its {self._method} has a shallow clone, and a direct call of "
                "that method cannot tell the two apart. Call the module itself, or remove the recipe first."
            )
        return module

    @property
    def __wrapped__(self) -> Callable[..., Any]:
        """For `inspect.signature` and TorchScript."""
        return self._inner or getattr(type(self._owner()), self._method).__get__(self._owner())

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """TorchScript finds the source only of a method. The compiler would bind one to the wrong clone."""
        return StandIn if private.is_compiler_at_work() else MethodType

    def __getattr__(self, name: str) -> Any:
        if name in _OF_A_METHOD:
            return getattr(self.__wrapped__, name)
        raise AttributeError(name)

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._hook.runtime.has_stock_copies:
            return pickles.reduced("stand-in", self._owner(), self._method, self._hook, self._inner)
        if self._inner is not None:
            return next, (iter([self._inner]),)
        # The copy has no attributes yet when this is called, so it gives the method of its class.
        return getattr, (self._owner(), self._method)


pickles.MAKERS["stand-in"] = StandIn


def attach(module: nn.Module, method: str, hook: Any) -> None:
    vars(module)[method] = StandIn(module, method, hook, vars(module).get(method))


def detach(module: nn.Module) -> None:
    """One that lies under another library's wrapper stays there, and passes its calls on."""
    for name, value in list(vars(module).items()):
        if type(value) is StandIn and name == value._method:
            del vars(module)[name]
            if value._inner is not None:
                vars(module)[name] = value._inner
