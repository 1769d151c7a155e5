"""Run a module's own code on other tensors, away from the module itself."""

import contextlib
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch._subclasses.fake_tensor import unset_fake_temporarily
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import _disable_current_modes

from autotune.errors import cause
from autotune.layers.activations import op_name, reads_only_metadata

_SIMPLE = (type(None), int, float, str, torch.dtype, Enum, FunctionType, BuiltinFunctionType)
_OF_EVERY_MODULE = frozenset(vars(nn.Module())) | {"forward"}
_MOST_TENSORS = 4  # A scale, a shift, a mean and a variance.
_LARGEST_EPS = 0.01
# None of these draws random numbers, leaves the process or branches on a value. So code that uses nothing
# else has no such effects, and if it matches a formula on some random inputs, it matches on all.
_SMOOTH = frozenset(
    """
    add radd iadd sub rsub isub mul rmul imul div truediv rtruediv itruediv rdiv idiv true_divide neg addcmul
    reciprocal pow ipow square sqrt rsqrt sum mean var std var_mean std_mean norm linalg_norm
    linalg_vector_norm normalize batch_norm layer_norm rms_norm view view_as reshape flatten unflatten permute
    transpose movedim moveaxis squeeze unsqueeze expand expand_as getitem contiguous clone detach data to type
    type_as float double is_contiguous stride requires_grad ones ones_like zeros zeros_like tensor
    set_grad_enabled
    """.split()  # noqa: SIM905
)


class Mismatch(Exception):
    """Why a module is not the norm that it was compared with."""


class Disqualified(Mismatch):
    """The forward does something that no norm does, whichever roles its tensors are given."""


@dataclass(frozen=True)
class Blueprint:
    """All that the result of a small module's forward can depend on, apart from its tensors' values."""

    cls: type[nn.Module]
    forward: Callable[..., Any]
    settings: tuple[tuple[str, Any], ...]  # The attributes that are numbers, text and the like.
    shapes: tuple[tuple[str, torch.Size], ...]  # Of the tensors with one value for each channel.
    learned: frozenset[str]  # Those of them that are parameters.
    absent: tuple[str, ...]  # The parameters, buffers and children that are None.
    children: tuple[str, ...]


def blueprint_of(module: nn.Module) -> Blueprint | None:
    """None unless the module is built like a norm. Only such a module's code is ever tried out."""
    forward = getattr(type(module), "forward", None)
    if not isinstance(forward, FunctionType) or forward.__module__.startswith(("torch.nn.", "torch.jit.")):
        return None
    children = {name: child for name, child in module._modules.items() if child is not None}
    if any(child._modules for child in children.values()):
        return None
    own = {name: value for name, value in vars(module).items() if name not in _OF_EVERY_MODULE}
    held = {**module._parameters, **module._buffers, **module._modules}
    tensors = {name: value for name, value in (own | held).items() if isinstance(value, Tensor)}
    if any(nn.parameter.is_lazy(tensor) or tensor.is_nested for tensor in tensors.values()):
        return None
    shapes = {name: t.shape for name, t in tensors.items() if t.is_floating_point() and t.numel() > 1}
    settings = {name: tuple(v) if type(v) is list else v for name, v in own.items() if _is_simple(v)}
    if shapes:
        sizes = {size for shape in shapes.values() for size in (shape.numel(), max(shape))}
        if len(shapes) > _MOST_TENSORS or len(sizes) > 1:
            return None
    elif not any(map(_may_be_eps, (*settings.values(), *forward.__code__.co_consts))):
        return None
    return Blueprint(
        type(module),
        forward,
        tuple(settings.items()),
        tuple(shapes.items()),
        frozenset(shapes.keys() & module._parameters.keys()),
        tuple(name for name, value in held.items() if value is None),
        tuple(children),
    )


def _is_simple(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(isinstance(item, _SIMPLE) for item in value)
    return isinstance(value, _SIMPLE)


def _may_be_eps(value: object) -> bool:
    return isinstance(value, float) and 0 < value <= _LARGEST_EPS


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """Compute with real fp32 tensors and with gradients, wherever this is entered, and leave no trace."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        with (
            unset_fake_temporarily(),
            _disable_current_modes(),
            torch.inference_mode(False),
            torch.enable_grad(),
            torch.autocast("cpu", enabled=False),
            torch.autograd.graph.saved_tensors_hooks(Tensor.detach, lambda tensor: tensor),
        ):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class Probe(TorchFunctionMode):
    """Runs the forward of a blueprint on a new object, and raises `Mismatch` at whatever no norm does.

    The object's children pass their input on. They may only come last, as an activation does.
    """

    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__()
        self.blueprint = blueprint
        self.tails: set[tuple[str, ...]] = set()  # The children that a run called, in order.
        self.read_a_shape = False
        self._called: list[tuple[str, Tensor]] = []

    def run(self, x: Tensor, tensors: Mapping[str, Tensor], training: bool) -> Tensor:
        plan = self.blueprint
        held = {name: tensors[name].clone().reshape(shape) for name, shape in plan.shapes}
        module = object.__new__(plan.cls)
        nn.Module.__init__(module)
        children = {name: partial(self._pass_on, name) for name in plan.children}
        vars(module).update(
            plan.settings, **dict.fromkeys(plan.absent), **held, **children, training=training
        )
        before, given, self._called = dict(vars(module)), x.clone(), []
        try:
            with self:
                y = plan.forward(module, given)
        except Mismatch:
            raise
        except Exception as error:
            raise Mismatch(f"it fails on a feature map ({cause(error)})") from None
        kept = [(given, x), *((held[name].flatten(), tensors[name]) for name in held)]
        rebound = any(name not in before or before[name] is not value for name, value in vars(module).items())
        if rebound or not all(torch.equal(*pair) for pair in kept):
            raise Disqualified("its forward changes its input or its own state")
        if not isinstance(y, Tensor) or y.shape != x.shape or any(y is not t for _, t in self._called):
            raise Mismatch("it does not return one map of its input's shape")
        self.tails.add(tuple(name for name, _ in self._called))
        return y

    def _pass_on(self, name: str, x: Tensor, /) -> Tensor:
        self._called.append((name, x))
        return x

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        name = op_name(func).strip("_")
        self.read_a_shape |= name in ("shape", "size")
        if not reads_only_metadata(func):
            if self._called:
                raise Mismatch(f"it goes on computing after its child {self._called[-1][0]}")
            if name not in _SMOOTH:
                raise Disqualified(f"its forward calls {name}")
        return func(*args, **(kwargs or {}))
