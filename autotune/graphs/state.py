"""The Python state that a forward pass reads. A graph is valid only while none of it changes."""

import contextlib
import ctypes
import operator
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import chain

import torch
from torch import Tensor, nn

from autotune.graphs.trees import CONSTANTS, is_plain

_MOST_VALUES = 100_000  # Comparing these takes about a millisecond before each replay.
_BYTES_A_VALUE = 64  # Comparing this many bytes of an array takes as long as one value does.
_requires_grad = operator.attrgetter("requires_grad")
_shape = operator.attrgetter("shape")


class State:
    """Values as they were before a forward pass, each with the way to read it again.

    `reach.py` decides which values belong here.

    Attributes:
        obstacle: Why the pass may depend on more than is watched.
    """

    def __init__(self) -> None:
        self.modules: list[nn.Module] = []
        self.loose_tensors: list[Tensor] = []  # Those that are neither parameters nor buffers.
        self.obstacle: str | None = None
        self._size = 0
        self._seen: dict[object, object] = {}  # Holds the objects too, so that their ids stay their own.
        self._readers: list[Callable[[], object]] = []
        self._containers: list[Collection[object]] = []
        self._tensors: list[Tensor] = []
        self._storages: list[torch.UntypedStorage] = []  # Kept, so that no new tensor gets an old address.
        self._values: list[object] = []
        self._items: list[object] = []
        self._lengths: list[int] = []
        self._placements: list[tuple[object, ...]] = []

    def is_unchanged(self) -> bool:
        """Runs before every replay, so the loops are left to C."""
        return (
            _all_same(list(map(operator.call, self._readers)), self._values)
            and list(map(len, self._containers)) == self._lengths
            and _all_same(list(chain.from_iterable(self._containers)), self._items)
            and _placements(self._tensors) == self._placements
        )

    def tensors(self, table: str) -> list[Tensor]:
        """The modules' `_parameters` or `_buffers`, each once."""
        found = (tensor for module in self.modules for tensor in vars(module)[table].values())
        return list({id(tensor): tensor for tensor in found if tensor is not None}.values())

    @contextlib.contextmanager
    def swapped(self, replacements: Mapping[int, Tensor]) -> Iterator[None]:
        """Within this block, the parameters and buffers with these ids are replaced."""
        tables = [table for module in self.modules for table in (module._parameters, module._buffers)]
        places = [(t, name, old) for t in tables for name, old in t.items() if id(old) in replacements]
        try:
            for table, name, old in places:
                table[name] = replacements[id(old)]  # type: ignore[assignment]
            yield
        finally:
            for table, name, old in places:
                table[name] = old  # type: ignore[assignment]

    def refuse(self, obstacle: str) -> None:
        self.obstacle = self.obstacle or obstacle

    def has_seen(self, key: object) -> bool:
        return key in self._seen

    def is_new(self, key: object, holder: object) -> bool:
        """Whether `key` comes for the first time. Where it holds an id, `holder` is that id's object."""
        new = key not in self._seen
        self._seen[key] = holder
        return new

    def watch(self, reader: Callable[[], object]) -> object:
        """Watch what `reader` returns, and return that."""
        self.expect(reader, value := reader())
        return value

    def expect(self, reader: Callable[[], object], value: object) -> None:
        if self._has_room(1):
            self._readers.append(reader)
            self._values.append(value)

    def watch_items(self, container: Collection[object]) -> None:
        if self._has_room(len(container)):
            self._containers.append(container)
            self._lengths.append(len(container))
            self._items += container

    def watch_bytes(self, reader: Callable[[], bytes], count: int) -> None:
        if self._has_room(count // _BYTES_A_VALUE):
            self.watch(reader)

    def watch_tensor(self, tensor: Tensor) -> None:
        """A graph reads a tensor on its device anew. But Python may read the values of one on the host."""
        if not is_plain(tensor):
            self.refuse(f"holds a tensor that is sparse, sharded or of a subclass ({type(tensor).__name__})")
            return
        storage = tensor.untyped_storage()
        self._tensors.append(tensor)
        self._storages.append(storage)
        self._placements += _placements([tensor])
        if tensor.is_cpu:
            self.watch_bytes(partial(_contents, storage), storage.nbytes())

    def _has_room(self, values: int) -> bool:
        self._size += values
        if self._size > _MOST_VALUES:
            self.refuse("can reach more Python state than can be compared before each replay")
        return self._size <= _MOST_VALUES


def _contents(storage: torch.UntypedStorage) -> bytes:
    return ctypes.string_at(storage.data_ptr(), storage.nbytes())


def _placements(tensors: list[Tensor]) -> list[tuple[object, ...]]:
    facts = (Tensor.data_ptr, _shape, Tensor.stride, _requires_grad)
    return list(zip(*(map(fact, tensors) for fact in facts), strict=True))


def _all_same(now: Collection[object], before: Collection[object]) -> bool:
    return all(map(operator.is_, now, before)) or all(map(_same, now, before))


def _same(now: object, before: object) -> bool:
    if now is before or type(now) is not type(before):
        return now is before
    if isinstance(now, tuple) and isinstance(before, tuple):
        return len(now) == len(before) and _all_same(now, before)
    return isinstance(now, CONSTANTS) and now == before
