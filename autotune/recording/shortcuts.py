"""Take the runtime's shortcuts in a trial too, so that a plan costs the host what it will in training."""

from collections.abc import Mapping
from typing import Any

from torch import nn

from autotune.patch.sealed import Sealed, thread
from autotune.patch.shortcuts import ROWS
from autotune.patch.sites import Site
from autotune.recording.tape import Op, Recording
from autotune.torch_utils.private import is_outside_functions, saved_tensor_hooks


class Shortcut:
    """Stands for one call of a module of PyTorch's own. `ops` follow its entry, up to and with its exit."""

    def __init__(
        self, module: nn.Module, site: Site | None, entry: Op, ops: list[Op], tensors: Mapping[str, int]
    ) -> None:
        visit = ops[-1].visit
        assert visit is not None
        self.length, self.state = len(ops), ops[-1].state
        self._direct, self._site = ROWS[type(module)][0], site
        (self._input,), (self._output,) = visit.inputs, visit.outputs
        self._frees = [index for op in (entry, *ops) for index in op.frees]
        # The shortcut reads a module. This one has the real one's settings, and gets the trial's tensors.
        self._twin = twin = object.__new__(type(module))
        tables = {name: dict.fromkeys(vars(module)[name]) for name in ("_parameters", "_buffers")}
        vars(twin).update(vars(module), training=visit.training, **tables)
        self._places = [
            (table, key, tensors[key]) for table in tables.values() for key in table if key in tensors
        ]

    def take(self, tensors: dict[int, Any]) -> bool:
        """False leaves the call to its ops, as the runtime leaves an unusual one to the module."""
        x, site = tensors[self._input], self._site
        if type(x) is not Sealed or x._content.is_borrowed or thread.site:
            return False
        if saved_tensor_hooks(True) is not None or not is_outside_functions():
            return False
        for table, key, index in self._places:
            table[key] = tensors[index]
        if (site and not site.begins(self._twin)) or (y := self._direct(site, self._twin, x)) is None:
            return False
        tensors[self._output] = y
        for index in self._frees:
            tensors.pop(index, None)
        return True


def find(
    recording: Recording, modules: Mapping[str, nn.Module], sites: Mapping[str, Site]
) -> dict[Op, Shortcut]:
    """By the op that marks the entry. A call has one if it ran only its class's function, on its tensors."""
    found, entries = {}, {}
    for position, op in enumerate(recording.ops):
        if op.role == "enter":
            entries[op.visit] = position
        if op.role != "leave" or op.visit is None or type(module := modules[op.name]) not in ROWS:
            continue
        visit, site = op.visit, sites.get(op.name)
        entry, *ops = recording.ops[entries[visit] : position + 1]
        work = [each for each in ops[:-1] if each.role != "ask" and each.name != "add_"]
        read = {index for each in ops[:-1] for index in each.inputs} - {*visit.inputs}
        owners = {i: constant.owner for i in read if (constant := recording.constants.get(i))}
        own = {owner[1]: index for index, owner in owners.items() if owner and owner[0] == op.name}
        is_plain = [each.name for each in work] == [ROWS[type(module)][2]] and len(own) == len(read)
        if (
            is_plain
            and len(visit.inputs) == 1
            and visit.outputs == work[0].outputs
            and visit.is_layer == bool(site)
        ):
            found[entry] = Shortcut(module, site, entry, ops, own)
    return found
