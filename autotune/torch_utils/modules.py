"""Questions about `nn.Module`s that several stages ask."""

import contextlib
import operator
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import nn

from autotune.errors import AutotuneError
from autotune.plan import Precision
from autotune.torch_utils import private
from autotune.torch_utils.tensors import PRECISION_OF

# Weight norm, pruning and lazy initialisation work through hooks, but never look at a layout.
_INTERNAL_HOOKS = ("torch.nn.utils.", "torch.nn.modules.lazy", "autotune.")
_ABSENT = object()


def named_modules(model: object, *, aliases: bool = False) -> dict[str, nn.Module]:
    """Modules by name, as they would be without `torch.compile` wrappers."""
    if not isinstance(model, nn.Module):
        raise AutotuneError(f"The model must be a torch.nn.Module; got {type(model).__name__}.")
    return {
        ".".join(part for part in name.split(".") if part != private.WRAPPED): module
        for name, module in model.named_modules(remove_duplicate=not aliases)
        if private.WRAPPED not in module._modules
    }


def require_unsharded(model: nn.Module) -> None:
    if any(type(weight).__name__ in ("DTensor", "FlatParameter") for weight in parameters_of(model)):
        raise AutotuneError("Sharded parameters cannot be tuned. Tune the model before it is sharded.")


def join(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix and name else prefix or name


def within(name: str, prefix: str) -> bool:
    return not prefix or name == prefix or name.startswith(f"{prefix}.")


def ancestors(name: str) -> list[str]:
    """`name` and the names of the modules that hold it, innermost first."""
    parts = name.split(".") if name else []
    return [".".join(parts[:end]) for end in range(len(parts), -1, -1)]


def is_lazy(module: nn.Module) -> bool:
    return isinstance(module, nn.modules.lazy.LazyModuleMixin) and hasattr(module, "_initialize_hook")


def weights_precision(module: nn.Module) -> Precision | None:
    for parameter in parameters_of(module):
        return PRECISION_OF.get(parameter.dtype)
    return None


def has_hooks(module: nn.Module) -> bool:
    return bool(
        module._forward_hooks
        or module._forward_pre_hooks
        or module._backward_hooks
        or module._backward_pre_hooks
    )


def has_user_hooks(module: nn.Module) -> bool:
    if module._backward_hooks or module._backward_pre_hooks:
        return True
    for hook in (*module._forward_pre_hooks.values(), *module._forward_hooks.values()):
        if not (getattr(getattr(hook, "func", hook), "__module__", None) or "").startswith(_INTERNAL_HOOKS):
            return True
    return False


def is_compiled(model: nn.Module) -> bool:
    return any(
        private.WRAPPED in module._modules
        or getattr(module, "_compiler_ctx", None) is not None  # A compiled LightningModule.
        or any(map(private.is_compiled_function, (*vars(module).values(), *vars(type(module)).values())))
        for module in model.modules()
    )


def eager() -> contextlib.AbstractContextManager[Any]:
    """Within this block, compiled code runs as written."""
    if not private.is_dynamo_imported():
        return contextlib.nullcontext()
    return torch.compiler.set_stance("force_eager")


class _Wrapper:
    def __init__(self, original: Callable[..., Any], around: Callable[..., Any]) -> None:
        self.__wrapped__, self._around = original, around

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._around(self.__wrapped__, *args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of the model, such as an EMA made in this very step, gets its own plain method."""
        return operator.getitem, ((self.__wrapped__,), 0)


@contextlib.contextmanager
def wrapped(owner: object, method: str, around: Callable[..., Any]) -> Iterator[None]:
    """Within this block, `owner.method(...)` calls `around(original, ...)`."""
    previous = vars(owner).get(method, _ABSENT)
    vars(owner)[method] = _Wrapper(getattr(owner, method), around)
    try:
        yield
    finally:
        if previous is _ABSENT:
            vars(owner).pop(method, None)
        else:
            vars(owner)[method] = previous


def parameters_of(module: nn.Module) -> Iterator[nn.Parameter]:
    """Some models override `parameters` to give an optimizer its groups."""
    return nn.Module.parameters(module)
