"""The ways in which PyTorch takes a tensor without asking its `__torch_function__`.

A handle must be opened before it takes one of them. PyTorch has no hook for that, so a few of its internal
functions are wrapped for as long as any recipe is applied. Without a handle, the wrappers change nothing.
"""

import functools
import importlib
import threading
import weakref
from collections.abc import Callable
from typing import Any

import torch.utils.checkpoint
from torch.autograd.function import FunctionMeta

from autotune.patch import checkpoints, shortcuts
from autotune.patch.rules.base import result
from autotune.patch.sealed import Sealed, open_all, thread
from autotune.torch_utils import private

# Each of these is called before the tensors are taken. The phrase completes "converted back because".
_OPENERS = (
    *((*entry, "torch.func ran") for entry in private.TORCH_FUNC_ENTRIES),
    ("torch.autograd.forward_ad", "enter_dual_level", "forward-mode differentiation began"),
    ("torch.jit:ScriptFunction", "__call__", "TorchScript ran"),
    ("torch.cuda.graphs:CUDAGraph", "capture_begin", "a CUDA graph was captured"),
    ("torch.cuda.graphs:CUDAGraph", "capture_end", "a CUDA graph was captured"),
)
# These Functions get no handle. `apply` also looks at the base class, to see what a Function overrides.
_OWN_FUNCTIONS = ("autotune.", private.CHECKPOINT_FUNCTION, "torch.autograd.function.")

_lock = threading.RLock()
_owners: dict[type, tuple[bool, type]] = {}
_users: set[int] = set()
_originals: list[tuple[object, str, object]] = []


def keep_closed(user: object) -> Callable[[], object]:
    """Wrap the bypasses until `user` is gone, or until the result is called."""
    with _lock:
        _users.add(id(user))
        if not _originals:
            _wrap()
    release = weakref.finalize(user, _release, id(user))
    release.atexit = False
    return release


def _release(user: int) -> None:
    with _lock:
        _users.discard(user)
        # A handle may outlive its model, as the result of a method that the model's hooks do not see.
        if not _users:
            open_all()
        while _originals and not _users:
            owner, name, original = _originals.pop()
            delattr(owner, name) if original is None else setattr(owner, name, original)


def _wrap() -> None:
    def replace(path: str, name: str, wrap: Callable[[Any], Any]) -> None:
        module, _, inner = path.partition(":")
        owner = importlib.import_module(module)
        owner = getattr(owner, inner) if inner else owner
        original = vars(owner)[name]
        _originals.append((owner, name, original))
        setattr(owner, name, wrap(original))

    for path, name, reason in _OPENERS:
        replace(path, name, functools.partial(_opening_first, reason=reason))
    replace(*private.DYNAMO_ENTRY, _opening_for_dynamo)
    replace("torch.utils.checkpoint:CheckpointFunction", "forward", _reentrant)
    replace("torch.nn.modules.batchnorm", "sync_batch_norm", _SyncBatchNorm)
    name = private.CHECKPOINT_GENERATOR
    if hasattr(torch.utils.checkpoint, f"{name}_impl"):
        replace("torch.utils.checkpoint", f"{name}_impl", _non_reentrant)
    else:
        replace("torch.utils.checkpoint", name, _non_reentrant_with_flat_arguments)
    _originals.append((FunctionMeta, "setup_context", None))
    FunctionMeta.setup_context = _SETUP_CONTEXT  # type: ignore[attr-defined]


def _opening_first(original: Callable[..., Any], reason: str) -> Callable[..., Any]:
    @functools.wraps(original)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if not torch.compiler.is_dynamo_compiling():
            open_all(reason)
        return original(*args, **kwargs)

    return wrapper


def _opening_for_dynamo(original: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Every compiled function asks for its callback as it starts. Without one, it runs as written."""

    def wrapper(callback: Any) -> Any:
        callback = original(callback)
        if callback is not None and (thread.handles or thread.shortcuts):
            shortcuts.take_off()
            open_all("compiled code ran")
        return callback

    return wrapper


def _reentrant(original: Any) -> Any:
    """This one Function may run the recipe in its forward, since its results are opened before it returns."""

    def forward(*args: Any) -> Any:
        before, thread.in_reentrant_checkpoint = thread.in_reentrant_checkpoint, True
        try:
            output = original.__func__(*args)
            open_all("it left a checkpoint")
        finally:
            thread.in_reentrant_checkpoint = before
        return output

    return staticmethod(forward)


def _non_reentrant(original: Callable[..., Any]) -> Callable[..., Any]:
    def generator(function: Any, args: Any, kwargs: Any, **options: Any) -> Any:
        return checkpoints.checkpointed(
            lambda again, saved: original(again, saved, kwargs, **options), function, args
        )

    return generator


def _non_reentrant_with_flat_arguments(original: Callable[..., Any]) -> Callable[..., Any]:
    """Before torch 2.14, five options stand between the function and its arguments."""

    def generator(function: Any, /, *rest: Any, **kwargs: Any) -> Any:
        options, args = rest[:5], rest[5:]
        return checkpoints.checkpointed(
            lambda again, saved: original(again, *options, *saved, **kwargs), function, args
        )

    return generator


class _SyncBatchNorm:
    """The Function of `nn.SyncBatchNorm`. It takes either layout, so it gets the real tensor."""

    def __init__(self, original: Any) -> None:
        self._original = original

    def apply(self, x: Any, *args: Any) -> Any:
        if torch.compiler.is_dynamo_compiling() or type(x) is not Sealed:
            return self._original.apply(x, *args)

        def rule(*unused: Any) -> Any:
            content, handles, thread.handles = x._content, thread.handles, []  # None of them is passed.
            try:
                y = self._original.apply(content.read().to(content.dtype), *args)
            finally:
                thread.handles = handles
            return result(y, y.dtype, content.strides and y.stride(), content.origin)

        y = None if x._content.is_borrowed else checkpoints.run_in_context(rule, self.apply, (x,), {})
        return self._original.apply(x, *args) if y is None else y


def _get_setup_context(cls: type) -> Any:
    """`Function.apply` looks this up before it looks at its arguments, however it was called.

    The arguments are out of reach here, so all handles are opened.
    """
    is_own, owner = _owners.get(cls) or _look_up(cls)
    if not is_own and thread.handles:
        open_all(f"the custom Function {cls.__name__} ran")
    found = owner.__dict__["setup_context"]
    return found.__get__(None, cls) if hasattr(found, "__get__") else found


def _look_up(cls: type) -> tuple[bool, type]:
    """Whether the Function is one that gets no handle, and the class that defines its `setup_context`."""
    is_own = f"{cls.__module__}.{cls.__name__}".startswith(_OWN_FUNCTIONS)
    found = is_own, next(base for base in cls.__mro__ if "setup_context" in vars(base))
    if is_own:  # These are called for every layer.
        _owners[cls] = found
    return found


def _set_setup_context(cls: type, value: object) -> None:
    with _lock:
        del FunctionMeta.setup_context  # type: ignore[attr-defined]
        try:
            cls.setup_context = value  # type: ignore[attr-defined]
        finally:
            FunctionMeta.setup_context = _SETUP_CONTEXT  # type: ignore[attr-defined]


_SETUP_CONTEXT = property(_get_setup_context, _set_setup_context)
