"""Run a Triton program with NumPy, all its instances at once.

Every value has one more axis in front, for the instances, which has length one where the value is the same
for all. Where instances take different paths, `active` marks those that are on this one.
"""

import ctypes
import math
import re

import numpy as np

from tests.mock_gpu import runtime
from tests.mock_gpu.ttir_functions import pure_function
from tests.mock_gpu.ttir_parser import parse

_ENDS = {"scf.yield", "scf.condition", "tt.reduce.return"}
_IGNORED = {"ttg.barrier", "gpu.barrier", "llvm.intr.assume"}


class Program:
    def __init__(self, text):
        self._function = parse(text)
        self._pure = {}
        self._moved = {}

    def run(self, grid, arguments):
        function, count = self._function, math.prod(grid)
        if count == 0:
            return
        launch = _Launch(grid, self._pure)
        for name, kind, value in zip(function.operands, function.types, arguments, strict=True):
            launch.values[name] = np.array([value]).astype(kind.dtype)
        with np.errstate(all="ignore"):
            launch.blocks(function.regions[0], 0, np.ones(count, bool))
        self._moved[count] = launch.moved_bytes

    def moved_bytes(self, instances):
        """What the latest launch of this size read and wrote."""
        return self._moved.get(instances, 0)


class _Launch:
    def __init__(self, grid, pure):
        self.values, self.moved_bytes = {}, 0
        self._grid, self._pure = grid, pure

    def blocks(self, ops, start, active):
        """Run a function's body from `start`. An early return is a branch to one of its labels."""
        labels = {re.match(r"\^\w+", op.text)[0]: i for i, op in enumerate(ops) if op.name == "label"}
        end = next(i for i in range(start, len(ops)) if ops[i].name in ("tt.return", "cf.br", "cf.cond_br"))
        self.region(ops[start:end], [], active)
        targets = re.findall(r"(\^\w+)(\(.*?\))?", ops[end].text)
        taken = self.values[ops[end].operands[0]] if len(targets) == 2 else np.True_
        for (label, passed), chosen in zip(targets, (taken, ~taken), strict=False):
            if (active & chosen).any():
                arguments = [
                    self.values[name] for name in ops[end].operands if name in re.split("[(, ]", passed)
                ]
                self.values.update(zip(ops[labels[label]].operands, arguments, strict=True))
                self.blocks(ops, labels[label] + 1, active & chosen)

    def region(self, ops, arguments, active):
        """Run ops that have no branch among them, and return the values that the last one hands back."""
        values = self.values
        for op in ops:
            if op.name == "label":
                values.update(zip(op.operands, arguments, strict=True))
            elif op.name in _ENDS:
                return [values[name] for name in op.operands]
            elif method := self._METHODS.get(op.name):
                values.update(zip(op.results, method(self, op, active) or (), strict=True))
            elif op.name not in _IGNORED:
                if id(op) not in self._pure:
                    self._pure[id(op)] = pure_function(op)
                values[op.results[0]] = self._pure[id(op)](*[values[name] for name in op.operands])
        return []

    def _get(self, names):
        return [self.values[name] for name in names]

    def _program_id(self, op, active):
        ids = np.unravel_index(np.arange(len(active)), self._grid, order="F")
        return [ids["xyz".index(op.text[0])].astype(np.int32)]

    def _program_count(self, op, active):
        return [np.array([self._grid["xyz".index(op.text[0])]], np.int32)]

    def _for(self, op, active):
        counter, *bounds = op.operands[:4]
        position, end, step = self._get(bounds)
        names, carried = op.operands[4::2], self._get(op.operands[5::2])
        while (active := active & (position < end)).any():
            self.values.update(zip([counter, *names], [position, *carried], strict=True))
            carried = _merged(active, self.region(op.regions[0], [], active), carried)
            position = position + step
        return carried

    def _while(self, op, active):
        names, carried, results = op.operands[::2], self._get(op.operands[1::2]), None
        while True:
            self.values.update(zip(names, carried, strict=True))
            goes_on, *passed = self.region(op.regions[0], [], active)
            results = _merged(active, passed, results or passed)
            if not (active := active & goes_on).any():
                return results
            carried = self.region(op.regions[1], passed, active)

    def _if(self, op, active):
        (condition,) = self._get(op.operands)
        paths = zip(op.regions, (active & condition, active & ~condition), strict=False)
        found = [self.region(region, [], chosen) for region, chosen in paths if chosen.any()]
        return _merged(condition, *found) if len(found) == 2 else next(iter(found), [])

    def _reduce(self, op, active):
        axis, parts = op.attribute("axis") + 1, self._get(op.operands)
        while parts[0].shape[axis] > 1:
            halves = [np.split(part, 2, axis) for part in parts]
            parts = self._combine(op, [half[0] for half in halves], [half[1] for half in halves], active)
        return [part.squeeze(axis) for part in parts]

    def _combine(self, op, left, right, active):
        """The region works on scalars, so each instance's values are given to it as one flat array."""
        arguments = np.broadcast_arrays(*left, *right)
        found = self.region(op.regions[0], [argument.ravel() for argument in arguments], active)
        return [each.reshape(arguments[0].shape) for each in found]

    def _split(self, op, active):
        (pairs,) = self._get(op.operands)
        return [pairs[..., 0], pairs[..., 1]]

    def _load(self, op, active):
        pointers, *rest = self._get(op.operands)
        element = op.types[0].element
        pointers, mask = np.broadcast_arrays(pointers, _mask(active, pointers, rest[:1]))
        # What a masked lane reads is undefined unless the program gives a value, so it is made to show.
        other = (
            rest[1] if len(rest) > 1 else np.array(np.nan if "f" in element.__name__ else 0).astype(element)
        )
        found = np.broadcast_to(other, pointers.shape).copy()
        memory, positions = self._memory(pointers[mask], element)
        found[mask] = memory[positions]
        return [found]

    def _store(self, op, active):
        pointers, values, *rest = self._get(op.operands)
        pointers, values, mask = np.broadcast_arrays(pointers, values, _mask(active, pointers, rest))
        memory, positions = self._memory(pointers[mask], op.types[0].element)
        memory[positions] = values[mask]

    def _memory(self, addresses, element):
        """An array over the device's memory, and the positions of `addresses` in it."""
        if addresses.size == 0:
            return np.empty(0, element), addresses
        size = np.dtype(element).itemsize
        start, end = int(addresses.min()), int(addresses.max()) + size
        runtime.require_device_memory(start, end)
        self.moved_bytes += min(end - start, addresses.size * size)
        memory = np.frombuffer((ctypes.c_char * (end - start)).from_address(start), element)
        return memory, (addresses - start) // size

    def _assert(self, op, active):
        (holds,) = self._get(op.operands)
        assert not _mask(active, holds, [~holds]).any(), f"device-side assert triggered: {op.text}"

    _METHODS = {  # noqa: RUF012
        "tt.get_program_id": _program_id,
        "tt.get_num_programs": _program_count,
        "scf.for": _for,
        "scf.while": _while,
        "scf.if": _if,
        "tt.reduce": _reduce,
        "tt.split": _split,
        "tt.load": _load,
        "tt.store": _store,
        "tt.assert": _assert,
    }


def _per_instance(flags, like):
    return flags.reshape(-1, *[1] * (like.ndim - 1))


def _mask(active, like, masks):
    return _per_instance(active, like) & masks[0] if masks else _per_instance(active, like)


def _merged(chosen, new, old):
    """The new values for the chosen instances, and the old ones for the others."""
    if chosen.all():
        return new
    return [np.where(_per_instance(chosen, a), a, b) for a, b in zip(new, old, strict=True)]
