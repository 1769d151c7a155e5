"""Run a module's own code on other tensors, away from the module itself."""

import random
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from autotune.errors import cause
from autotune.layers.activations import op_name, reads_only_metadata
from autotune.layers.blueprint import Blueprint
from autotune.layers.guard import Guard, Reads
from autotune.torch_utils import private
from autotune.torch_utils.garbage import no_collection

_Result = TypeVar("_Result")
# The ops of one run with their arguments, as a flat list. A tensor is the text of its number.
Steps = tuple[object, ...]

# None of these draws random numbers, leaves the process or branches on a value. So code that uses nothing
# else has no such effects, and if it matches a formula on some random inputs, it matches on all.
_SMOOTH = frozenset(
    """
    add radd iadd sub rsub isub mul rmul imul div truediv rtruediv itruediv rdiv idiv true_divide neg addcmul
    reciprocal pow ipow square sqrt rsqrt sum mean var std var_mean std_mean norm linalg_norm
    linalg_vector_norm normalize batch_norm layer_norm rms_norm view view_as reshape flatten unflatten permute
    transpose movedim moveaxis squeeze unsqueeze expand expand_as getitem contiguous clone detach data to type
    type_as float double is_contiguous stride requires_grad ones ones_like zeros zeros_like tensor
    set_grad_enabled storage_offset
    """.split()  # noqa: SIM905
)
_CASTS = frozenset({"to", "type", "type_as", "float", "double"})
_TAKE_SIZES = frozenset({"view", "reshape", "unflatten", "expand", "ones", "zeros"})
_LOCK = threading.Lock()  # DataParallel's replicas may all meet a change at once.


class Mismatch(Exception):
    """Why a module is not the norm that it was compared with."""


class Disqualified(Mismatch):
    """The forward does something that no norm does, whichever roles its tensors are given."""


def undisturbed(function: Callable[..., _Result], *args: Any) -> _Result:
    """`function(*args)` in a new thread, which none of the caller's modes, hooks or profilers reach."""
    with _LOCK, ThreadPoolExecutor(1) as thread:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        try:
            with no_collection():  # A finalizer would look like a call that the module's code makes.
                return thread.submit(function, *args).result()
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


class Probe(TorchFunctionMode):
    """Runs the forward of a blueprint on a new object, and raises `Mismatch` at whatever no norm does.

    The object's children pass their input on. They may only come last, as an activation does.

    Attributes:
        reads: The Python code of all runs.
        ops: The names of all the tensor functions and properties that they used.
        steps: What the last run computed, apart from casts. It ends with the children that it called.
        tail: Those children, in order.
    """

    def __init__(self, blueprint: Blueprint, reads: Reads | None = None) -> None:
        super().__init__()
        self.blueprint, self.reads = blueprint, reads or Reads(_SMOOTH)
        self.ops: set[str] = set()
        self.steps: Steps = ()
        self.tail: tuple[str, ...] = ()
        self._passed: list[Tensor] = []
        self._numbers: dict[int, tuple[str, Tensor]] = {}  # By id. Holding a tensor keeps its id its own.

    @property
    def read_a_shape(self) -> bool:
        return not self.ops.isdisjoint(("shape", "size", "numel", "len", "stride"))

    def run(self, x: Tensor, tensors: Mapping[str, Tensor], training: bool) -> Tensor:
        plan = self.blueprint
        held = {name: tensors[name].clone().reshape(shape) for name, shape in plan.shapes}
        module = object.__new__(plan.cls)
        nn.Module.__init__(module)
        children = {name: partial(self._pass_on, name) for name in plan.children}
        vars(module).update(
            plan.settings, **dict.fromkeys(plan.absent), **held, **children, training=training
        )
        before, given = dict(vars(module)), x.clone()
        versions = [(tensor, tensor._version) for tensor in (given, *held.values())]
        self.steps, self.tail, self._passed, self._numbers = (), (), [], {}
        self._number([tensor for tensor, _ in versions])
        try:
            with self, self.reads.noting():
                y = plan.forward(module, given)
        except Mismatch:
            raise
        except Exception as error:
            raise Mismatch(f"it fails on a feature map ({cause(error)})") from None
        rebound = any(name not in before or before[name] is not value for name, value in vars(module).items())
        written = any(tensor._version != version for tensor, version in versions)
        if type(x) is Tensor:  # BatchNorm moves its statistics without counting a version.
            written |= not all(torch.equal(held[name].flatten(), tensors[name]) for name in held)
        if rebound or written:
            raise Disqualified("its forward changes its input or its own state")
        if not isinstance(y, Tensor) or y.shape != x.shape or any(y is not each for each in self._passed):
            raise Mismatch("it does not return one map of its input's shape")
        self.steps += (*self._flat(y), *self.tail)
        return y

    def guard(self) -> Guard:
        """Watches all that the runs so far have read, apart from the module's own attributes."""
        plan = self.blueprint
        guard = Guard(self.reads, plan.cls, dict(plan.settings), self.ops & _SMOOTH)
        if hidden := guard.names & plan.others:
            guard.obstacle = f"its code reads its attribute {min(hidden)}, which cannot be guarded"
        if guard.names & {*plan.children} and self.reads.calls & {"isinstance", "hasattr", "getattr"}:
            guard.obstacle = "its code may look at its children, which cannot be guarded"
        return guard

    def _pass_on(self, name: str, x: Tensor, /) -> Tensor:
        self.tail += (name,)
        self._passed.append(x)
        return x

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        name, kwargs = op_name(func).strip("_"), kwargs or {}
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if caller.startswith((private.SUBCLASSES_MODULE, private.OPS_MODULE)):
            return func(*args, **kwargs)  # A fake tensor's own work, as on leaving a custom Function.
        self.ops.add(name)
        if not reads_only_metadata(func):
            if self.tail:
                raise Mismatch(f"it goes on computing after its child {self.tail[-1]}")
            if name not in _SMOOTH:
                raise Disqualified(f"its forward calls {name}")
        with self.reads.paused():
            result = func(*args, **kwargs)
            outputs = [
                each for each in (result if isinstance(result, tuple) else [result]) if torch.is_tensor(each)
            ]
            if name in _CASTS and outputs and result.is_floating_point() and id(args[0]) in self._numbers:
                self._numbers[id(result)] = self._numbers[id(args[0])][0], result
            elif outputs:
                arguments = self._flat((args, sorted(kwargs.items())))
                sized = name in _TAKE_SIZES
                self.steps += (
                    op_name(func),
                    *(each for each in arguments if not (sized and type(each) is int)),
                )
                self._number(outputs)
        return result

    def _number(self, tensors: list[Tensor]) -> None:
        for index, tensor in enumerate(tensors):
            self._numbers[id(tensor)] = f"tensor {len(self.steps)}.{index}", tensor

    def _flat(self, value: Any) -> list[object]:
        if isinstance(value, tuple | list):
            return ["(", *(leaf for item in value for leaf in self._flat(item)), ")"]
        if isinstance(value, Tensor):
            return [self._numbers.get(id(value), ("another tensor",))[0]]
        if isinstance(value, slice):
            return [repr(value)]
        is_a_form = isinstance(value, torch.device) or getattr(value, "is_floating_point", False)
        return [] if is_a_form else [value]
