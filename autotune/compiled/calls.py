"""Make the recorded calls through the compiler, with the backend and the mode that the user chose."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import torch
from torch import nn

from autotune.core.graph import Call
from autotune.recording import Player
from autotune.recording.live import Caller
from autotune.torch_utils import private
from autotune.torch_utils.modules import ancestors, is_compiled

Compiler = Callable[[Any], Any]  # As `torch.compile` with its options given.

# Stock and the plan share their classes' code. Past its usual limit the compiler would run one eagerly.
_RECOMPILE_LIMIT = 64


def runs_compiled(model: nn.Module, player: Player) -> bool:
    """Whether the user has compiled any of the recorded calls, or a part of one."""
    return _is_any_compiled(model, player.modules, player.recording.calls)


def _is_any_compiled(model: nn.Module, modules: Mapping[str, nn.Module], calls: list[Call]) -> bool:
    return any(_users_compiler(model, modules, c) or is_compiled(modules[c.module]) for c in calls)


def compiled_caller(model: nn.Module, caller: Caller) -> Caller:
    """The same calls as the user's loop makes them. If that compiles nothing, each is compiled by default."""
    default = None if _is_any_compiled(model, caller.modules, caller.calls) else torch.compile
    modules, calls = dict(caller.modules), []
    for call in caller.calls:
        if compiler := _users_compiler(model, caller.modules, call) or default:
            name = f"compiled {call.module}.{call.method}"
            if name not in modules:
                modules[name] = _Compiled(modules[call.module], call.method, compiler)
            call = replace(call, module=name, method="forward")
        calls.append(call)
    return Caller(modules, calls, caller.device)


@contextlib.contextmanager
def compiling() -> Iterator[None]:
    """Within this block the compiler is on, although tuning runs eagerly. Its graphs are dropped afterwards.

    They would count against the limit on recompilations, and hold memory. Only all graphs can be dropped at
    once, so whatever the process had compiled before is compiled again at its next call.
    """
    limit = max(_RECOMPILE_LIMIT, private.dynamo_config().recompile_limit)
    # A plan is hooks. Unless the compiler looks at those, it runs stock's code for the plan too.
    settings = {"recompile_limit": limit, "skip_nnmodule_hook_guards": False}
    torch.compiler.reset()
    try:
        with torch.compiler.set_stance("default"), private.dynamo_config().patch(settings):
            yield
    finally:
        torch.compiler.reset()


class _Compiled(nn.Module):
    """Stands for one compiled method of a network, and has the network's parameters."""

    def __init__(self, network: nn.Module, method: str, compiler: Compiler) -> None:
        super().__init__()

        def call(*args: Any, **kwargs: Any) -> Any:  # Looks the method up anew, since patches come and go.
            return getattr(network, method)(*args, **kwargs)

        # If all methods shared one code object, the compiler would take their shapes for one that varies.
        call.__code__ = call.__code__.replace(co_name=f"{method}_{id(network)}")
        self.network = network
        vars(self)["forward"] = compiler(network if method == "forward" else call)


def _users_compiler(model: nn.Module, modules: Mapping[str, nn.Module], call: Call) -> Compiler | None:
    """The compiler around `call`, which a direct call would bypass. One inside the network needs no help."""
    for name in ancestors(call.module):
        if lightning := getattr(modules.get(name), "_compiler_ctx", None):  # Its whole step is compiled.
            return lightning["dynamo_ctx"]
    for wrapper in model.modules() if call.method == "forward" else ():
        if dict(wrapper.named_children()).get(private.WRAPPED) is modules[call.module]:
            return vars(wrapper)["dynamo_ctx"]
    return None
