"""Where a changed layout or dtype travels in a recording, and where the runtime will undo it.

This only predicts costs. The runtime reads the same table, and does not depend on what is found here.
"""

import torch

from autotune.core.graph import OpCall, Slot
from autotune.op_table import OPS, is_padded_pool
from autotune.recording.graph.forward import ForwardPasses, Op, Visit
from autotune.recording.graph.sites import Layers
from autotune.torch_utils.tensors import RANKS, empty_in

_BOTH = frozenset({"layout", "precision"})


class Flow:
    """Follows the outputs of `layers` through the ops of the table.

    Attributes:
        varies: For each value, which of its layout and its precision a plan can change.
        opens: The ops that are given stock's form, with the reason.
        scrambled: The values whose second axis is no longer the channels.
    """

    def __init__(self, recording: ForwardPasses, layers: Layers, excluded: set[str]) -> None:
        self.layers, self.excluded = layers, excluded
        self.layer_of = {op: name for name, calls in layers.items() for op in calls}
        self.varies: list[frozenset[str]] = [frozenset()] * len(recording.values)
        self.opens: dict[Op, str] = {}
        self.scrambled: set[int] = set()
        self._recording = recording
        self._opened = {recording.values[index].family for index in recording.opaque}
        for event in recording.events:
            if isinstance(event, Op):
                self._pass_through(event)

    def obstacle(self, op: Op) -> str | None:
        """Why an op that is no layer takes only stock's form."""
        visit: Visit | None = op.visit
        while visit is not None:
            if visit.name in self.excluded:
                return f"{visit.name} is excluded"
            visit = visit.parent
        call, entry = op.call, OPS.get(op.call.func)
        if entry is None or (entry.role == "view" and not _views_nhwc(call)):
            return f"{call.name} needs it"
        if entry.role == "layer" and (not entry.name.startswith("conv") or call.slots[1].needs_grad):
            return f"{call.name} is called outside a layer"
        return None

    def _pass_through(self, op: Op) -> None:
        values = self._recording.values
        if op in self.layer_of:
            for index in op.outputs:
                self.varies[index] = _BOTH if len(values[index].shape) in RANKS else _BOTH - {"layout"}
            return
        sealed = [i for i in op.inputs if self.varies[i] and values[i].family not in self._opened]
        if not sealed:
            return
        if reason := self.obstacle(op):
            self.opens[op] = reason
            self._opened.update(values[index].family for index in sealed)
            return
        entry, carried = OPS[op.call.func], frozenset().union(*(self.varies[index] for index in sealed))
        if entry.role in ("rows", "reduction", "factory") or is_padded_pool(
            entry, op.call.args, op.call.kwargs
        ):
            return
        if entry.role == "cast":
            carried -= {"layout" if entry.name == "contiguous" else "precision"}
        elif not entry.any_dtype or entry.role == "layer":
            carried -= {"precision"}
        if entry.name == "contiguous" and sealed[0] in self.scrambled:
            return
        for index in op.outputs:
            shape = values[index].shape
            if values[index].form is not None and len(shape) > 2:
                self.varies[index] = carried
            keeps_axes = entry.role != "view" or entry.name in (
                "getitem",
                "chunk",
                "split",
                "narrow",
                "expand",
            )
            if not keeps_axes or any(
                i in self.scrambled or len(values[i].shape) != len(shape) for i in sealed
            ):
                self.scrambled.add(index)


def _views_nhwc(call: OpCall) -> bool:
    """Whether the call gives a view of an NHWC map wherever it gives one of an NCHW map."""
    x = call.args[0] if call.args else None
    if not isinstance(x, Slot) or len(call.slots) > 1:
        return False
    is_view = []
    for layout in ("nchw", "nhwc"):
        probe = empty_in(layout, x.shape, device="meta")
        try:
            found = call.func(probe, *call.args[1:], **call.kwargs)
        except (RuntimeError, TypeError, ValueError, IndexError):
            return False
        is_view.append(not isinstance(found, torch.Tensor) or found is probe or found._base is not None)
    return is_view[0] <= is_view[1]
