"""How far a layout or a dtype that a rewrite changes would travel through the traced ops."""

from typing import TYPE_CHECKING

from autotune.trace import rules

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow
    from autotune.trace.record import Op


def reach(dataflow: "Dataflow", start: int, aspect: str) -> tuple[list[str], list[int]] | None:
    """The layers at which a change of a value's "layout" or "precision" ends, and the values on the way.

    None unless every reader on the way is known to accept the change.
    """
    recording, layer_of = dataflow.recording, dataflow.flow.layer_of
    layers: dict[str, None] = {}
    values, seen = [start], {start}
    for index in values:  # The list grows.
        value, readers = recording.values[index], dataflow.readers[index]
        # Code that the trace cannot see, such as an extension, may be the reader of a value that has none.
        if index in dataflow.exposed or index in recording.opaque or not 0 < len(readers) == value.readers:
            return None
        for op in readers:
            if op in layer_of and op.inputs[0] == index:
                layers[layer_of[op]] = None
                continue
            if not _accepts(dataflow, op, value.shape, aspect):
                return None
            # A `contiguous` does not end the change, because it may be rewritten too.
            ends = rules.plain_name(op.call) != "contiguous"
            for output in op.outputs:
                settled = ends and aspect in rules.settles(op.call, recording.values[output].shape)
                if not settled and output not in seen:
                    seen.add(output)
                    values.append(output)
    return list(layers), values


def _accepts(dataflow: "Dataflow", op: "Op", shape: tuple[int, ...], aspect: str) -> bool:
    name = rules.plain_name(op.call)
    if (
        op in dataflow.flow.layer_of
        or dataflow.is_excluded(op)
        or aspect in rules.needs(op.call, shape, False)
    ):
        return False
    if name in rules.MAY_ALIAS and is_written_later(dataflow, op):
        return False
    return aspect != "layout" or name not in rules.SCRAMBLE


def is_written_later(dataflow: "Dataflow", op: "Op") -> bool:
    """Whether it matters if the op returns its input or a copy."""
    recording = dataflow.recording
    families = (recording.values[index].family for index in (*op.inputs[:1], *op.outputs))
    return any(recording.last_write.get(family, -1) > op.time for family in families)


def source(dataflow: "Dataflow", index: int) -> str | None:
    """The nearest layer from which a value can have its layout."""
    values, layer_of = dataflow.recording.values, dataflow.flow.layer_of
    pending, seen = [index], {index}
    for each in pending:  # The list grows.
        if (op := values[each].producer) is not None:
            if op in layer_of:
                return layer_of[op]
            earlier = [i for i in op.inputs if i not in seen and len(values[i].shape) in (4, 5)]
            seen.update(earlier)
            pending += earlier
    return None
