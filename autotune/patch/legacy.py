"""Open the pickles of models that were patched by the releases with recipe formats 1 and 2.

Those pickles name classes and functions that no longer exist. `register` puts substitutes under these names,
which only hold the stored fields. At the model's first call they are read into today's runtime.
"""

import functools
import importlib.util
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from torch import nn

from autotune.patch import weights
from autotune.patch.attaching import attach
from autotune.patch.runtime import Runtime
from autotune.patch.sealed import open_all
from autotune.plan import canonical
from autotune.torch_utils import private
from autotune.torch_utils.modules import join, named_modules, parameters_of
from autotune.torch_utils.tensors import PRECISION_OF

_OLD_NAMES = {
    "patch.activations": "ActivationPatch",
    "patch.boundaries": "Boundary BoundarySpec Forms _after _after_forward _before _before_hooks "
    "_restoring_input _restoring_output",
    "patch.convolutions": "ConvPatch",
    "patch.layers": "LayerSpec _forward _overridden_forward _plain_conv",
    "patch.networks": "NetworkPatch NetworkSpec _network",
    "patch.norms": "NormPatch",
    "patch.pooling": "PoolingSpec _forward _guarded_function _guarded_module global_average",
    "patch.scopes": "Replacement Scope",
    "patch.survey": "Member TracedLayer",
    "patch.switch": "Switch",
    "patch.watch": "Watch",
    "patch.weights": "_save_ordinary_strides",
    "patch.wrappers": "Switch _replicate enter",
    "rewrites.contiguous": "_keep_nhwc",
    "rewrites.max_pool": "_ByName",
    "rewrites.pad": "_arguments _pad_for_convolution",
    "rewrites.spatial": "_call _forward",
    "rewrites.upcast": "_keep_dtype",
    "layers.batch": "read",
    "layers.group": "read",
    "layers.instance": "read",
    "layers.custom": "CustomReader _registered",
}
_STRIDES = "_autotune_strides"  # The attribute of a layer that held the original strides of its weight.
_REWRITES = {
    "padding": "pad",
    "interpolation": "interpolate",
    "max_pooling": "max_pool",
    "avg_pooling": "avg_pool",
    "_pad_for_convolution": "pad",
    "_keep_nhwc": "contiguous",
    "_keep_dtype": "float",
}


class Stored:
    """An object of any old class. A named tuple keeps its items in `items`."""

    def __new__(cls, *items: Any) -> "Stored":
        stored = super().__new__(cls)
        stored.items = items  # type: ignore[attr-defined]
        return stored

    def __call__(self) -> None:
        """Some were callable, which `functools.partial` checks."""


def _substitute_function() -> Any:
    def function(*args: Any, **kwargs: Any) -> Any:
        """A patch was `partial(function, module, patch, inner)`. Old forward hooks do nothing."""
        if function.__name__ == "_save_ordinary_strides":
            return vars(args[0])[_STRIDES](*args)
        if len(args) < 3 or not (isinstance(args[0], nn.Module) and isinstance(args[1], Stored)):
            return None
        module, patch, _, *rest = args
        upgrade(module.modules())

        output = getattr(module, getattr(patch, "method", "forward"))(*rest, **kwargs)
        open_all()  # This call began before the network had its hooks.
        return output

    return function


def register() -> None:
    for path, names in _OLD_NAMES.items():
        path = f"autotune.{path}"
        exists = not path.startswith("autotune.rewrites") and importlib.util.find_spec(path)
        module = importlib.import_module(path) if exists else sys.modules.setdefault(path, ModuleType(path))
        for name in names.split():
            substitute = (
                type(name, (Stored,), {}) if name.lstrip("_")[0].isupper() else _substitute_function()
            )
            substitute.__module__, substitute.__name__, substitute.__qualname__ = path, name, name
            vars(module).setdefault(name, substitute)
    vars(weights)["_Original"] = weights.Original


def _is_old(value: object) -> bool:
    function = getattr(value, "func", value)
    return getattr(function, "__globals__", None) is globals()


def upgrade(modules: Iterable[nn.Module]) -> None:
    """Replace the old patches on these modules, of which the first holds the others."""
    modules = list(modules)
    patches = {module: found for module in modules if (found := _take_off(module))}
    if not patches:
        return

    named = named_modules(modules[0])
    data: dict[str, Any] = {"layers": {}, "networks": {}, "rewrites": {}, "linear": None, "withheld": {}}
    excluded = []
    for name, module in named.items():
        for patch in patches.get(module, ()):
            kind = type(patch).__name__
            if hasattr(patch, "layout") and hasattr(patch, "kernel"):
                data["layers"][name] = _layer(name, module, patch)
            elif kind.startswith("Network"):
                _add_network(data, name, module, patch)
            elif kind == "Boundary" and patch.side == "input":
                excluded.append(name)
            handlers = [each for group in getattr(patch, "handlers", {}).values() for each in group]
            for handler in filter(
                None, (*handlers, getattr(patch, "handler", None), getattr(patch, "pad", None))
            ):
                _add_rewrite(data, handler, module)
    for name, module in named.items():
        _add_unpatched_norm(data, name, module)
    for path, network in data["networks"].items():
        network["layers"] = [
            name for name in data["layers"] if join(path, name.removeprefix(path).lstrip(".")) == name
        ]
    inference = any(getattr(patch, "inference", False) for found in patches.values() for patch in found)
    runtime = Runtime(data | {"inference": inference, "compares": False, "quiet": False})
    attach(runtime, named, excluded)


def _take_off(module: nn.Module) -> list[Any]:
    """Remove the old patches and hooks of one module, and give the patches."""
    state, found = vars(module), []
    for hooks in (module._forward_pre_hooks, module._forward_hooks, module._state_dict_hooks):
        for key in [key for key, hook in hooks.items() if _is_old(hook)]:
            del hooks[key]
    if _STRIDES in state:
        state.pop(_STRIDES).attach(module)
    state.pop("_autotune_watch", None)
    for name in [
        name for name, value in state.items() if type(value) is functools.partial and _is_old(value)
    ]:
        value = state.pop(name)
        while type(value) is functools.partial and _is_old(value):
            _, patch, value = value.args
            found += [patch] if name != "_replicate_for_data_parallel" else []
        if value is not None:
            state[name] = value
    return found


def _layer(name: str, module: nn.Module, patch: Any) -> dict[str, Any]:
    precision, autocast, waits = (
        PRECISION_OF[patch.dtype],
        patch.under[0],
        getattr(patch, "scope", None) is not None,
    )
    weight = next(parameters_of(module), None)
    return {
        "site": getattr(patch, "site", name),
        "kind": patch.kind,
        "layout": patch.layout,
        "precision": precision,
        "kernel": canonical(patch.kernel),
        "fuse": waits or bool(getattr(patch, "activation", None)),
        "sums": waits and patch.sums,
        "widens": True,
        "training": patch.training,
        "autocast": autocast,
        "gives": autocast if autocast != "fp32" or weight is None else PRECISION_OF.get(weight.dtype, "fp32"),
        "shapes": [],
        "changed": True,
        "converted": False,
    }


def _add_unpatched_norm(data: dict[str, Any], name: str, module: nn.Module) -> None:
    """A stock BatchNorm that followed its convolution had no patch."""
    conv = next((each for each in data["layers"].values() if each["site"] == name), None)
    if conv is not None and name not in data["layers"] and isinstance(module, private.BatchNormBase):
        data["layers"][name] = conv | {"kind": "batch", "kernel": "stock", "fuse": False, "sums": False}


def _add_network(data: dict[str, Any], name: str, module: nn.Module, patch: Any) -> None:
    blank = {"title": name or type(module).__name__, "training": patch.training, "graphed": []}
    network = data["networks"].setdefault(name, blank)
    network["graphed"] += [patch.method] if getattr(patch, "graphs", None) else []
    if patch.other_ops:
        traced = {"training": patch.training, "autocast": patch.autocast, "gives": patch.autocast}
        choice = {"layout": "nchw", "precision": patch.other_ops, "kernel": "stock", "fuse": False}
        data["linear"] = {"site": "", "kind": "conv", "sums": False, "changed": False, **choice, **traced}


def _add_rewrite(data: dict[str, Any], handler: Any, module: Any) -> None:
    """A handler was a partial that held its channels. Its function or first argument tells its kind."""
    args = getattr(handler, "args", ())
    names = [getattr(each, "__name__", "") for each in (getattr(handler, "func", handler), *args[:1])]
    if kind := next((_REWRITES[name] for name in names if name in _REWRITES), None):
        for channels in next((each for each in args if isinstance(each, frozenset)), None) or [
            module.in_channels
        ]:
            data["rewrites"].setdefault(kind, {})[channels] = []
