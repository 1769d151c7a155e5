"""`convert_weights=True`: store convolution weights in the layout that they run in."""

import contextlib
import copy
import functools
import gc
import sys
import weakref
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.optimizer import register_optimizer_step_pre_hook
from torch.utils.hooks import RemovableHandle

from autotune.patch import pickles
from autotune.plan import Plan
from autotune.recipe.trace import Trace
from autotune.torch_utils.tensors import is_dense, layout_of, memory_format

_HOOK = "autotune strides"  # The key of a converted layer's `Original` among its hooks on `state_dict`.
_NAMES = ("weight", "weight_orig")  # Pruning renames the parameter, also in the middle of a run.
_aligned: weakref.WeakKeyDictionary[torch.optim.Optimizer, tuple[object, int]] = weakref.WeakKeyDictionary()
_watching: list[RemovableHandle] = []  # The hook on all optimizers, for as long as any weight is converted.


class Original:
    """The strides that a weight had. Coming to life, by unpickling too, it puts optimizers under watch."""

    def __init__(self, weight: nn.Parameter, strides: tuple[int, ...]) -> None:
        self.weight, self.strides = weight, strides
        _originals.add(self)
        # State that is loaded later keeps the strides it was saved with, so look before every step.
        if not _watching:
            _watching.append(register_optimizer_step_pre_hook(_before_step))

    def __call__(self, layer: nn.Module, state: dict[str, Any], prefix: str, metadata: Any) -> None:
        """Give `state_dict` ordinary strides, unless `keep_vars` asks for the parameter itself."""
        for key in (f"{prefix}{name}" for name in (*_NAMES, "weight_mask")):
            if key in state and not isinstance(state[key], nn.Parameter):
                state[key] = _with_strides(state[key], self.strides)

    def attach(self, layer: nn.Module, stock_copies: bool = False) -> None:
        hooks: Any = layer._state_dict_hooks
        hooks[_HOOK] = self
        if stock_copies:
            vars(hooks)["__reduce__"] = functools.partial(_reduced_to_stock, weakref.ref(hooks))

    def __reduce__(self) -> tuple[Any, ...]:
        return pickles.reduced("strides", self.weight, self.strides)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Original":
        """A copy gets ordinary strides. An EMA may write through `state_dict()`, which must then be live."""
        twin = copy.deepcopy(self.weight, memo)
        twin.data = _with_strides(twin.data, self.strides)
        return Original(twin, self.strides)


pickles.MAKERS["strides"] = Original


_originals: weakref.WeakSet[Original] = weakref.WeakSet()


def _original(layer: nn.Module) -> Original:
    return layer._state_dict_hooks[_HOOK]  # type: ignore[index, return-value]


def _reduced_to_stock(hooks: weakref.ref[Any]) -> tuple[Any, ...]:
    """A layer's hooks without its `Original`. Making them again restores the weight, with PyTorch alone."""
    items = dict(hooks().items())  # type: ignore[union-attr]
    weight = items.pop(_HOOK).weight
    restored = pickles.Later(torch.reshape, pickles.Later(torch.flatten, weight), tuple(weight.shape))
    return OrderedDict, (items,), pickles.Later(setattr, weight, "data", restored)


def to_convert(modules: Mapping[str, nn.Module], trace: Trace, plan: Plan) -> list[nn.Module]:
    """The NHWC convolutions whose weight would otherwise be copied in every call."""
    chosen = []
    for name, layer in trace.layers.items():
        weight = modules[name]._parameters.get("weight")  # Absent when it is computed, as under weight norm.
        if layer.kind != "conv" or plan.choices[name].layout != "nhwc" or type(weight) is not nn.Parameter:
            continue
        if weight.dim() > 3 and is_dense(weight) and layout_of(weight) == "nchw":
            chosen.append(modules[name])
    return chosen


def convert_weights(layers: Iterable[nn.Module], stock_copies: bool = False) -> None:
    moved = []
    pairs = [(layer, layer.get_parameter("weight")) for layer in dict.fromkeys(layers)]
    strides = {id(weight): weight.stride() for _, weight in pairs}  # Read first, since weights may be tied.
    for layer, weight in pairs:
        Original(weight, strides[id(weight)]).attach(layer, stock_copies)
        wanted = torch.empty(weight.shape, device="meta", memory_format=memory_format("nhwc", weight.dim()))
        weight.data = _with_strides(weight.data, wanted.stride())
        moved.append(weight)
    _follow(moved)


def restore_weights(layers: Iterable[nn.Module]) -> None:
    moved = []
    for layer in converted(layers):
        hooks: Any = layer._state_dict_hooks
        strides = hooks.pop(_HOOK).strides
        vars(hooks).clear()
        for weight in stored_weights(layer):
            weight.data = _with_strides(weight.data, strides)
            moved.append(weight)
        if (mask := layer._buffers.get("weight_mask")) is not None:
            layer._buffers["weight_mask"] = _with_strides(mask, strides)
    _follow(moved)
    if _watching and not _originals:
        _watching.pop().remove()


@contextlib.contextmanager
def ordinary_strides(modules: Iterable[nn.Module]) -> Iterator[None]:
    """Within this block converted weights have their original strides. DDP must reduce nothing meanwhile."""
    moves = [
        (weight, weight.stride(), _original(layer).strides)
        for layer in converted(modules)
        for weight in stored_weights(layer)
    ]
    try:
        for weight, _, original in moves:
            _rearrange(weight, original)
        yield
    finally:
        for weight, strides, _ in moves:
            _rearrange(weight, strides)


def _rearrange(weight: nn.Parameter, strides: tuple[int, ...]) -> None:
    """Within the weight's own memory, whose address compiled code may have recorded."""
    data = weight.data
    values = data.clone()
    weight.data = data.as_strided(data.shape, strides).copy_(values)
    _aligned.clear()  # An optimizer that steps now must look again.


def converted(modules: Iterable[nn.Module]) -> list[nn.Module]:
    return [module for module in modules if _HOOK in module._state_dict_hooks]


def stored_weights(layer: nn.Module) -> list[nn.Parameter]:
    return [weight for name in _NAMES if (weight := layer._parameters.get(name)) is not None]


def _align_state(optimizer: torch.optim.Optimizer) -> None:
    """Give optimizer state the strides of its parameter. Fused optimizers are silently wrong otherwise."""
    for parameter, state in getattr(optimizer, "state", {}).items():
        if isinstance(parameter, Tensor) and isinstance(state, dict) and parameter.dim() > 3:
            state.update(_restrided(state, parameter, parameter.stride()))


def distributed_wrapper(layers: Iterable[nn.Module]) -> str | None:
    """The name of a live wrapper that has recorded the strides of these layers' weights.

    A module does not know what wraps it, so this looks among all objects.
    """
    if not torch.distributed.is_available() or not torch.distributed.is_initialized():
        return None
    wrappers: tuple[type, ...] = (nn.parallel.DistributedDataParallel,)
    if fsdp := sys.modules.get("torch.distributed.fsdp"):
        wrappers += (fsdp.FullyShardedDataParallel, fsdp.FSDPModule)
    mine = set(map(id, layers))
    gc.collect()
    for wrapper in _instances(wrappers):
        if "_modules" in vars(wrapper) and mine.intersection(map(id, wrapper.modules())):
            return type(wrapper).__name__
    return None


def _follow(weights: list[nn.Parameter]) -> None:
    """Bring gradients and every existing optimizer into line with weights whose strides have changed."""
    if not weights:
        return
    for weight in weights:
        if weight.grad is not None:
            weight.grad = _with_strides(weight.grad, weight.stride())
    changed = set(map(id, weights))
    for optimizer in _instances((torch.optim.Optimizer,)):
        if "param_groups" in vars(optimizer) and changed.intersection(map(id, _parameters(optimizer))):
            _adopt(optimizer)


def _instances(classes: tuple[type, ...]) -> list[Any]:
    return [item for item in gc.get_objects() if issubclass(type(item), classes)]


def _before_step(optimizer: torch.optim.Optimizer, args: Any, kwargs: Any) -> None:
    if torch.compiler.is_compiling():
        return
    state, groups = _aligned.get(optimizer, (None, 0))
    # `load_state_dict` replaces the state object, and fine-tuning adds groups.
    if state is not optimizer.state or groups != len(optimizer.param_groups):
        mine = {id(original.weight) for original in _originals}
        if any(id(parameter) in mine for parameter in _parameters(optimizer)):
            _adopt(optimizer)
        _aligned[optimizer] = optimizer.state, len(optimizer.param_groups)


def _adopt(optimizer: torch.optim.Optimizer) -> None:
    _align_state(optimizer)
    hooks = vars(optimizer).get("_optimizer_state_dict_post_hooks")  # Absent in wrappers such as Lookahead.
    if hooks is not None and _save_ordinary_state not in hooks.values():
        optimizer.register_state_dict_post_hook(_save_ordinary_state)
        optimizer.register_load_state_dict_post_hook(_align_state)


def _save_ordinary_state(optimizer: torch.optim.Optimizer, saved: dict[str, Any]) -> None:
    """So that the state also suits a model that has no recipe. The inner dicts are the live ones."""
    strides = {id(original.weight): original.strides for original in _originals}
    for index, parameter in enumerate(_parameters(optimizer)):
        if id(parameter) in strides and index in saved["state"]:
            saved["state"][index] = _restrided(saved["state"][index], parameter, strides[id(parameter)])


def _parameters(optimizer: torch.optim.Optimizer) -> list[Tensor]:
    return [parameter for group in optimizer.param_groups for parameter in group["params"]]


def _restrided(state: dict[str, Any], parameter: Tensor, strides: tuple[int, ...]) -> dict[str, Any]:
    return {
        key: _with_strides(value, strides)
        if isinstance(value, Tensor) and value.shape == parameter.shape
        else value
        for key, value in state.items()
    }


def _with_strides(tensor: Tensor, strides: tuple[int, ...]) -> Tensor:
    if tensor.stride() == strides:
        return tensor
    return torch.empty_strided(tensor.shape, strides, dtype=tensor.dtype, device=tensor.device).copy_(tensor)
