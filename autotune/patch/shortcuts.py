"""Hand a handle straight to its site or rule, where the module in between is PyTorch's own.

Many steps on a GPU wait for the host, and the way through a hook, a forward method and `__torch_function__`
takes longer than a small layer's kernels. No code of the user's runs on that way, so it can be left out.

A shortcut sits in the slot that `Module.compile` uses, and only while a network's eager call lasts. Whenever
anything about a call is unusual, the module is called as ever.
"""

import functools
import sys
import weakref
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import torch
import torch.nn.functional as F
from torch import nn
from torch.compiler import is_dynamo_compiling

from autotune.kernels import NormCall
from autotune.op_table import is_pytorchs
from autotune.patch import hooks
from autotune.patch.sealed import RULES, Sealed, thread
from autotune.torch_utils import private
from autotune.torch_utils.private import (
    CALL_SLOT,
    GLOBAL_HOOKS,
    function_modes,
    is_outside_functions,
    saved_tensor_hooks,
)
from autotune.torch_utils.tensors import stored

# Takes the module's site or None, the module and its input. None leaves the call to the module.
Direct = Callable[[Any, Any, Sealed], Any]


def _convolve(func: Callable[..., Any], site: Any, module: Any, x: Sealed) -> Any:
    given = module._parameters
    if module.padding_mode != "zeros" or "weight" not in given or "bias" not in given:
        return None
    settings = module.stride, module.padding, module.dilation, module.groups
    return site.run(func, (x, given["weight"], given["bias"], *settings), {})


def _batch_norm(site: Any, module: Any, x: Sealed) -> Any:
    mean, var = stored(module, "running_mean"), stored(module, "running_var")
    if module.momentum is None or mean is None or not module.track_running_stats:
        return None
    module._check_input_dim(x._content.like)
    tensors = stored(module, "weight"), stored(module, "bias"), mean, var
    counter = stored(module, "num_batches_tracked") if module.training else None
    call = NormCall("batch", *tensors, module.training, module.momentum, module.eps, 0, counter)
    return site.with_call(x, call)


def _instance_norm(site: Any, module: Any, x: Sealed) -> Any:
    shape = x._content.like.shape
    is_batched = len(shape) == module._get_no_batch_dim() + 1
    if not is_batched or shape[1] != module.num_features or module.track_running_stats:
        return None
    if stored(module, "running_mean") is not None:
        return None
    tensors = stored(module, "weight"), stored(module, "bias"), None, None
    return site.with_call(x, NormCall("instance", *tensors, True, module.momentum or 0.0, module.eps))


def _group_norm(site: Any, module: Any, x: Sealed) -> Any:
    tensors = stored(module, "weight"), stored(module, "bias"), None, None
    return site.with_call(x, NormCall("group", *tensors, True, 0.0, module.eps, module.num_groups))


def _activate(func: Callable[..., Any], names: tuple[str, ...], site: None, module: Any, x: Sealed) -> Any:
    return RULES[func](func, (x,), {name: getattr(module, name) for name in names})


def _rows() -> dict[type, tuple[Direct, tuple[str, ...], str]]:
    """For each class: its shortcut, the methods that this leaves out, and the function that those call."""
    rows: dict[type, tuple[Direct, tuple[str, ...], str]] = {}
    cls: type
    for cls, name in {nn.Conv1d: "conv1d", nn.Conv2d: "conv2d", nn.Conv3d: "conv3d"}.items():
        rows[cls] = functools.partial(_convolve, getattr(F, name)), ("_conv_forward",), name
    for cls in (nn.BatchNorm1d, nn.BatchNorm2d, nn.BatchNorm3d):
        rows[cls] = _batch_norm, (), "batch_norm"
    for cls in (nn.InstanceNorm1d, nn.InstanceNorm2d, nn.InstanceNorm3d):
        rows[cls] = _instance_norm, ("_apply_instance_norm",), "instance_norm"
    rows[nn.GroupNorm] = _group_norm, (), "group_norm"
    activations = {
        nn.ReLU: ("relu", "inplace"),
        nn.SiLU: ("silu", "inplace"),
        nn.Hardswish: ("hardswish", "inplace"),
        nn.LeakyReLU: ("leaky_relu", "negative_slope", "inplace"),
    }
    for cls, (name, *settings) in activations.items():
        rows[cls] = functools.partial(_activate, getattr(F, name), tuple(settings)), (), name
    return rows


ROWS = _rows()


def _shortcut(cls: type, site: Any) -> Callable[..., Any] | None:
    """None if somebody has already replaced what it would leave out."""
    direct, helpers, name = ROWS[cls]
    names = ("forward", "_call_impl", *helpers)
    methods, inner = attrgetter(*names), name if hasattr(torch, name) else "relu"
    own, function, builtin = methods(cls), getattr(F, name), getattr(torch, inner)
    if function not in RULES or not all(map(is_pytorchs, (*own, builtin))):
        return None
    functions, builtins, hooked = vars(F), vars(torch), site is not None

    def call(*args: Any, **kwargs: Any) -> Any:
        if is_dynamo_compiling():
            return torch.compiler.disable(_call_as_ever)(*args, **kwargs)
        # A replica that is made during the call copies this function, so only the caller knows the module.
        module = sys._getframe(1).f_locals["self"]
        state = module.__dict__
        if (
            len(args) == 1
            and type(x := args[0]) is Sealed
            and not (kwargs or x._content.is_borrowed or thread.site)
            and len(state["_forward_pre_hooks"]) == hooked
            and not (state["_forward_hooks"] or state["_backward_hooks"] or state["_backward_pre_hooks"])
            and not (any(GLOBAL_HOOKS) or function_modes())
            and methods(type(module)) == own
            and state.keys().isdisjoint(names)
            and functions[name] is function
            and builtins[inner] is builtin
            and saved_tensor_hooks(True) is None
            and is_outside_functions()
            and (site is None or (state["_forward_pre_hooks"].get(site.key) is site and site.begins(module)))
            and (y := direct(site, module, x)) is not None
        ):
            return y
        return module._call_impl(*args, **kwargs)

    return call


def _call_as_ever(*args: Any, **kwargs: Any) -> Any:
    frame: Any = sys._getframe()
    while frame.f_code is not private.MODULE_CALL:
        frame = frame.f_back
    return frame.f_locals["self"]._call_impl(*args, **kwargs)


class Shortcuts:
    """Those of one network. A module that is added later simply has none."""

    def __init__(self, network: nn.Module) -> None:
        self.network, self._all = weakref.ref(network), []
        for module in network.modules():
            site = next((hook for hook in hooks.attached(module) if hook.role == "layer"), None)
            is_layer = not hasattr(module, "inplace")
            fits = type(module) in ROWS and module is not network and is_layer == (site is not None)
            if fits and (shortcut := _shortcut(type(module), site)):
                self._all.append((weakref.ref(module), shortcut))

    def put_on(self) -> None:
        if private.is_under_dynamo():
            return
        placed = thread.shortcuts
        for reference, shortcut in self._all:
            if (module := reference()) is not None and (state := module.__dict__).get(CALL_SLOT) is None:
                state[CALL_SLOT] = shortcut
                placed.append((reference, shortcut))


def take_off() -> None:
    """Remove all that this thread has put on."""
    placed, thread.shortcuts = thread.shortcuts, []
    for reference, shortcut in placed:
        if (module := reference()) is not None and module.__dict__.get(CALL_SLOT) is shortcut:
            del module.__dict__[CALL_SLOT]
