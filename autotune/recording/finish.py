"""Turn the block that was written during a step into one that can be played."""

import bisect

from autotune.recording import networks
from autotune.recording.tape import Block, Op, Recording


def finish(step: Block, recording: Recording, deaths: dict[int, int]) -> None:
    _note_gradients(step, recording)
    _leave_out_evaluations(step)
    step.body = _spliced(step)
    ops = step.ops()
    _note_frees(ops, deaths)
    last_read = {index: op.time for op in ops for index in op.inputs}
    for block in (item for item in step.walk() if isinstance(item, Block)):
        inside = block.ops()
        made = dict.fromkeys(index for op in inside for index in op.outputs)
        block.inputs = list(dict.fromkeys(i for op in inside for i in op.inputs if i not in made))
        block.outputs = [index for index in made if last_read.get(index, 0) > inside[-1].time]
        block.frees = [index for op in inside for index in op.frees]


def _note_gradients(step: Block, recording: Recording) -> None:
    """Tell each network's call which of its outputs receive a gradient."""
    reached: set[int] = set()
    returned = {}
    for op in reversed(step.ops()):
        if op.role == "backward" or not reached.isdisjoint(op.outputs):
            reached.update(index for index in op.inputs if recording.values[index].needs_grad)
        if op.role == "leave":
            returned[op.visit] = op.inputs
    for network in step.networks():
        assert network.call is not None
        outputs = {at for at, index in enumerate(returned[network.visit]) if index in reached}
        # A loss may use only a map that a hook has taken from inside.
        from_inside = not outputs and any(index in reached for op in network.ops() for index in op.outputs)
        network.call.backward = None if from_inside else outputs


def _leave_out_evaluations(step: Block) -> None:
    """Such a call runs as stock in a trial, or not at all if nothing uses its result."""
    found = networks.evaluations([network.call for network in step.networks() if network.call])
    for network in reversed(step.networks()):
        if any(network.call is call for call in found):
            inside = set(network.ops())
            made = {index for op in inside for index in op.outputs}
            readers = (op for op in step.ops() if op.role != "leave" and op not in inside)
            network.kind = "plain"
            if all(made.isdisjoint(op.inputs) for op in readers):
                network.body.clear()


def _spliced(block: Block) -> list[Op | Block]:
    """The body, with the ops of plain blocks in their places."""
    body: list[Op | Block] = []
    for item in block.body:
        if isinstance(item, Block):
            item.body = _spliced(item)
            body += item.body if item.kind == "plain" or not item.body else [item]
        else:
            body.append(item)
    return body


def _note_frees(ops: list[Op], deaths: dict[int, int]) -> None:
    """A trial lets go of each value when the real step did. Memory depends on that, and so does fusion."""
    times = [op.time for op in ops]
    last_use = {index: op.time for op in ops for index in (*op.inputs, *op.outputs)}
    for index, time in last_use.items():
        if index in deaths:
            ops[bisect.bisect_right(times, max(time, deaths[index])) - 1].frees.append(index)
