"""What can join each layer's kernel in a recording, and why the next op cannot.

The runtime matches ops against the same table as the model runs, and does not depend on what is found here.
"""

from dataclasses import dataclass, field
from math import prod

import torch

from autotune import pointwise
from autotune.core.graph import Slot
from autotune.kernels import fused
from autotune.op_table import OPS, drops_channels, is_mean_of_pixels
from autotune.pointwise import Step
from autotune.recording.graph.dataflow import Dataflow
from autotune.recording.graph.forward import Op

NEXT_LAYER = "the next layer reads it"


@dataclass
class Chain:
    """What follows a layer. In its `steps`, the extent of a tensor stands for that tensor.

    Attributes:
        ops: The layer's call, and that of each step.
        taken: The ops of the steps, after all calls of the layer.
        norm: The norm that can take over a convolution's bias.
    """

    shape: tuple[int, ...]
    ops: list[Op]
    steps: list[Step] = field(default_factory=list)
    stop: str = ""
    taken: list[Op] = field(default_factory=list)
    norm: Op | None = None

    def starts_with_a_sum(self) -> bool:
        return bool(self.steps) and self.steps[0][:2] == ("add", ("full",))

    def described(self) -> tuple[list[str], str]:
        return [step.op for step in self.steps], self.stop


def find(dataflow: Dataflow) -> dict[str, Chain]:
    """For each layer, what all its calls have in common. A sum goes to the first norm among its terms."""
    found: dict[str, Chain] = {}
    by_norms: set[Op] = set()
    for name in sorted(dataflow.layers, key=lambda name: not dataflow.is_norm(name)):
        chains = [_follow(dataflow, op, by_norms) for op in dataflow.layers[name]]
        chain = min(chains, key=lambda chain: len(chain.steps))
        starts = {(*(step.op for step in each.steps[: len(chain.steps)]),) for each in chains}
        if len(starts) > 1 or len({each.norm and dataflow.flow.layer_of[each.norm] for each in chains}) > 1:
            chain = Chain(chain.shape, chain.ops[:1], stop="other ops follow each of its calls")
        if chain.steps and not dataflow.is_norm(name) and _gains_nothing(dataflow, name, chain):
            chain = Chain(
                chain.shape, chain.ops[:1], stop="fusing what follows would save no pass over a map"
            )
        chain.taken = [op for each in chains for op in each.ops[1 : len(chain.ops)]]
        by_norms.update(chain.taken if dataflow.is_norm(name) else ())
        found[name] = chain
    return {name: found[name] for name in dataflow.layers}


def _gains_nothing(dataflow: Dataflow, convolution: str, chain: Chain) -> bool:
    """One op by itself gains nothing, and nor does a map of one pixel."""
    ops = (dataflow.modules[convolution].bias is not None) + len(chain.steps)
    return chain.norm is None and (ops < 2 or prod(chain.shape[2:]) == 1)


def _follow(dataflow: Dataflow, layer: Op, by_norms: set[Op]) -> Chain:
    chain, layers = Chain(dataflow.recording.values[layer.outputs[0]].shape, [layer]), dataflow.flow.layer_of
    while not chain.stop:
        last = chain.ops[-1]
        op = dataflow.next_op(last)
        if op is None:
            chain.stop = _why_no_next_op(dataflow, last, len(chain.shape))
        elif op in layers:
            has_only_a_bias = [step[:2] for step in chain.steps] in _EMBEDDINGS
            if dataflow.is_norm(layers[op]) and not dataflow.is_norm(layers[layer]) and has_only_a_bias:
                chain.norm = op
            chain.stop = NEXT_LAYER
        elif op in by_norms:
            chain.stop = f"another norm takes the {op.call.name}"
        elif len(chain.steps) == fused.MOST_STEPS:
            chain.stop = f"it has {fused.MOST_STEPS} steps"
        elif (step := step_of(dataflow, op, dataflow.position_in(op, last), chain.shape)) is None:
            is_in_table = op.call.func in pointwise.SPELLINGS
            chain.stop = f"{op.call.name} cannot be fused{' with these arguments' if is_in_table else ''}"
        else:
            chain.ops.append(op)
            chain.steps.append(step)
    return chain


_EMBEDDINGS: tuple[list[object], ...] = ([], [("add", ("sample_channel",))], [("add", ("channel",))])


def step_of(dataflow: Dataflow, op: Op, position: int, shape: tuple[int, ...]) -> Step | None:
    """The step that `op` applies to its argument at `position`, which is a map of this shape."""
    call, entry = op.call, OPS.get(op.call.func)
    if entry is not None and drops_channels(entry, len(shape)):
        return Step("mul", ("sample_channel",))
    step = pointwise.match(call.func, call.args, call.kwargs, position)
    if step is None or not step.operands or type(step.operands[0]) in (int, float):
        return step
    if not isinstance(slot := step.operands[0], Slot):
        return None
    source = dataflow.recording.values[op.inputs[-1 if position == 0 else 0]].producer
    if source is not None and source.call.name == "expand_as":
        slot = source.call.slots[0]
    operand, x = torch.empty(slot.shape, dtype=slot.dtype, device="meta"), torch.empty(shape, device="meta")
    extent = fused.extent_of(operand, x, pointwise.OPS[step.op].by_channel)
    return extent and step._replace(operands=(extent,))


def _why_no_next_op(dataflow: Dataflow, op: Op, rank: int) -> str:
    index = op.outputs[0]
    readers = dataflow.readers[index]
    if index in dataflow.exposed or not readers:
        return "its result is returned or kept"
    if index in dataflow.recording.opaque:
        return f"{dataflow.recording.opaque[index]} reads its result"
    if len(readers) > 1:
        calls = [(OPS.get(reader.call.func), reader.call) for reader in readers]
        if any(entry and is_mean_of_pixels(entry, rank, call.args, call.kwargs) for entry, call in calls):
            return "a gate needs the mean of its result"
        return "several ops read its result"
    (reader,) = readers
    if dataflow.normalised_map(reader) is not None:
        return NEXT_LAYER
    if dataflow.flow.obstacle(reader) and reader not in dataflow.flow.layer_of:
        return f"{reader.call.name} takes only stock's form"
    if reader.call.grad != op.call.grad:
        return "gradients are switched on or off"
    return _why_no_next_op(dataflow, reader, rank) if reader.outputs else "other code reads its result"
