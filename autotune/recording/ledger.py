"""Tell which recorded value each real tensor is, where an unknown one comes from, and when each one dies.

All of this runs with torch functions off, so that a subclass of Tensor reads as a plain one.
"""

import sys
import weakref
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.autograd.function import BackwardCFunction
from torch.autograd.graph import Node
from torch.multiprocessing.reductions import StorageWeakRef
from torch.utils.weak import WeakIdKeyDictionary

from autotune.core.graph import Slot
from autotune.patch.weights import converted, stored_weights
from autotune.recording import cuts
from autotune.recording.tape import Constant, Recording, Ref, Value
from autotune.torch_utils.autograd import notes_of
from autotune.torch_utils.private import is_held_in_cpp
from autotune.torch_utils.tensors import form_of, is_dense, layout_of

# Takes a cut's name, function, arguments and inputs and the tensor that it stands for. Gives the new value.
AddCut = Callable[[str, Callable[..., Tensor], tuple[object, ...], list[int], Tensor], int]

_UNSEEN = "TorchScript or an extension"


class _Hidden(NamedTuple):
    """Code that cannot be played, and the values that it read."""

    name: str
    sources: list[int]


class Ledger:
    """Lives for one step. It keeps no real tensor alive."""

    def __init__(self, recording: Recording, modules: Mapping[str, nn.Module], add_cut: AddCut) -> None:
        self.deaths: dict[int, int] = {}  # For each value, the time of the last op that it was alive for.
        self._values, self._constants = recording.values, recording.constants
        self._add_cut = add_cut
        self._owners = {
            id(tensor): (name, key)
            for name, module in modules.items()
            for key, tensor in (*module._parameters.items(), *module._buffers.items())
        }
        self._converted = {id(w) for layer in converted(modules.values()) for w in stored_weights(layer)}
        # For each tensor its value with and without `requires_grad`, which a step may switch.
        self._known: WeakIdKeyDictionary = WeakIdKeyDictionary()
        self._by_memory: dict[Hashable, int] = {}
        self._families: dict[Hashable, int] = {}
        self._alive: dict[int, weakref.ref[Tensor]] = {}
        self._hidden: dict[int, _Hidden] = {}
        self._outdated: set[int] = set()
        self._returned_as_it_was: dict[int, int] = {}  # With the value that the tensor had before.
        self._mark = object()  # Under this key, autograd's nodes hold the values that they made.

    def find(self, tensor: Tensor) -> int:
        """The tensor's value. For one that no recorded op has made, that is a new cut or a new constant."""
        needs_grad, node = tensor.requires_grad, tensor.grad_fn
        known = self._known.get(tensor, {})
        if self._holds(known.get(needs_grad), tensor):
            return known[needs_grad]
        twin = self._by_memory.get((_memory(tensor), needs_grad))
        if self._holds(twin, tensor) and (node is not None or not needs_grad):
            assert twin is not None
            if isinstance(node, BackwardCFunction):
                return self._add_cut(_name(node), cuts.passed_on, (Ref(twin),), [twin], tensor)
            self._bind(tensor, twin)  # The same data under another class, as `as_subclass` gives.
            return twin
        hidden = next((self._hidden[i] for i in (*known.values(), twin) if i in self._hidden), None)
        if node is not None:
            name = hidden.name if hidden else _name(node)
            hidden = _Hidden(name, [*(hidden.sources if hidden else ()), *self._sources(node)])
        if hidden and hidden.sources and _memory(tensor) is not None and tensor.numel():
            return self._cut(tensor, hidden)
        index = self.constant(tensor)
        self._bind(tensor, index)
        return index

    def constant(self, tensor: Tensor) -> int:
        """A new constant that holds what the tensor holds now."""
        owner = self._owners.get(id(tensor))
        if id(tensor) in self._converted:  # A recipe that is already on the model is no part of stock.
            stock = tensor.detach().clone(memory_format=torch.contiguous_format)
            tensor = stock.requires_grad_(tensor.requires_grad)
        index = self.add(tensor)
        # A norm's kernel writes to running statistics without a trace, so nothing of rank 1 is borrowed.
        borrowed = isinstance(tensor, nn.Parameter) and tensor.dim() > 1
        with torch.inference_mode(False):
            data = tensor.data if borrowed else tensor.detach().to("cpu", copy=True)
        self._constants[index] = Constant(data, tensor.device, borrowed, owner)
        return index

    def add(self, tensor: Tensor) -> int:
        """A new value that describes `tensor`."""
        index, form = len(self._values), form_of(tensor)
        if (memory := _memory(tensor)) is None:
            slot, family = Slot((), torch.bool, "nchw", tensor.requires_grad), index
        else:
            slot = Slot(tuple(tensor.shape), tensor.dtype, layout_of(tensor), tensor.requires_grad)
            family = self._families.setdefault(memory[0], index)
        self._values.append(Value(slot, form, form is not None and is_dense(tensor), family))
        return index

    def made(self, tensor: Tensor, time: int, *, pinned: bool = False, unchanged: bool = False) -> int:
        """The value of an op's output.

        The readers of a `pinned` one get a constant instead. With `unchanged`, the op has written nothing.
        """
        earlier = self._known.get(tensor, {}).get(tensor.requires_grad)
        index = self.add(tensor)
        self.deaths[index] = time
        if earlier in self._constants and self._holds(earlier, tensor) and tensor.grad_fn is None:
            return index  # A buffer stays one value, however often it is written to.
        if earlier in self._alive:
            del self._alive[earlier]
            self.deaths[earlier] = time
        if earlier is not None and unchanged:
            self._returned_as_it_was[index] = earlier
        self._bind(tensor, index)
        if pinned:
            self._outdated.add(index)
        return index

    def hide(self, indices: list[int], name: str, sources: list[int]) -> None:
        """These values come from code that cannot be played. Whichever is read later becomes a cut."""
        self._hidden |= dict.fromkeys(indices, _Hidden(name, sources))
        for index in reversed(indices):  # A call such as `x.contiguous()` in that code has not changed `x`.
            if index in self._returned_as_it_was and (tensor := self._tensor(index)) is not None:
                self._bind(tensor, self._returned_as_it_was[index])

    def outdate(self, tensor: Tensor) -> None:
        """Something has filled this tensor unseen, so its next reader gets a new constant."""
        if tensor.grad_fn is None and not isinstance(tensor, nn.Parameter):
            self._outdated.update(self._known.get(tensor, {}).values())

    def adopt(self, indices: list[int]) -> bool:
        """A Function has returned. Says whether autograd has since taken up any of the values it made."""
        adopted = False
        for index in indices:
            if (tensor := self._tensor(index)) is not None and tensor.grad_fn is not None:
                self._bind(tensor, index)
                adopted = True
        for value in (self._values[index] for index in indices if adopted):
            value.slot = replace(value.slot, needs_grad=value.slot.dtype.is_floating_point)
        return adopted

    def note_deaths(self, time: int) -> None:
        """A tensor that only autograd or a view still holds counts as dead, since a trial has those too."""
        for index, reference in list(self._alive.items()):
            # One reference is the argument itself, and one stands for all holders in C++.
            unnamed = sys.getrefcount(reference()) <= 2
            if (tensor := reference()) is None or (unnamed and is_held_in_cpp(tensor)):
                self.deaths[index] = time
                del self._alive[index]
            del tensor

    def _tensor(self, index: int) -> Tensor | None:
        return self._alive[index]() if index in self._alive else None

    def _holds(self, index: int | None, tensor: Tensor) -> bool:
        if index is None or index in self._hidden or index in self._outdated:
            return False
        return _memory(tensor) is None or self._values[index].shape == tensor.shape

    def _bind(self, tensor: Tensor, index: int) -> None:
        self._known.setdefault(tensor, {})[tensor.requires_grad] = index
        if (memory := _memory(tensor)) is not None:
            self._by_memory[memory, tensor.requires_grad] = index
        if tensor.grad_fn is not None:
            notes_of(tensor.grad_fn)[self._mark, tensor.output_nr] = index
        if index not in self._constants:
            self._alive[index] = weakref.ref(tensor)
            self.deaths.pop(index, None)

    def _cut(self, tensor: Tensor, hidden: _Hidden) -> int:
        sources = list(dict.fromkeys(hidden.sources))
        piece = self.constant(cuts.piece_of(tensor.detach()))
        strides = torch.empty_like(tensor, device="meta").stride()
        args = (Ref(piece), tuple(tensor.shape), strides, *map(Ref, sources))
        return self._add_cut(hidden.name, cuts.cut, args, [piece, *sources], tensor)

    def _sources(self, start: Node) -> list[int]:
        """Extensions and TorchScript show none of their ops, but autograd knows what they read."""
        found, pending, seen = [], [start], set()
        while pending:
            for node, position in pending.pop().next_functions:
                if node is None or (node, position) in seen:
                    continue
                seen.add((node, position))
                index = notes_of(node).get((self._mark, position))
                if type(node).__name__ == "AccumulateGrad":
                    found.append(self.find(node.variable))  # type: ignore[attr-defined]
                elif index is None or index in self._hidden:
                    pending.append(node)
                else:
                    found.append(index)
        return found


def _name(node: Node) -> str:
    """A custom Function is free to keep something else under `ctx.name`."""
    return type(node).__name__.partition("Backward")[0] if isinstance(node, BackwardCFunction) else _UNSEEN


def _memory(tensor: Tensor) -> tuple[Hashable, ...] | None:
    """Equal for tensors that show the same data in the same way. None for sparse and nested tensors."""
    if tensor.layout != torch.strided or tensor.is_nested:
        return None
    storage = StorageWeakRef(tensor.untyped_storage())
    return storage, tensor.storage_offset(), tensor.shape, tensor.stride(), tensor.dtype
