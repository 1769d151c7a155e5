"""Play a recording on a part of its batch, where memory is short."""

import re

from autotune.recording.player import Player
from autotune.recording.tape import Recording

# An index past the end of the smaller batch would trip an assertion on the GPU, which no process survives.
_INDEXES = re.compile(r"index|gather|scatter|take|__[gs]etitem__|roi_")


def can_be_cut(recording: Recording) -> bool:
    return not any(
        _INDEXES.search(op.name) and any(recording.values[index].form is None for index in op.inputs)
        for op in recording.ops
        if op.func is not None
    )


def on_part_of_batch(player: Player, part: int) -> Player:
    """Only the data is cut. An op whose arguments name the batch's size will raise when it is played."""
    recording = player.recording
    inputs = [index for each in recording.networks if each.visit for index in each.visit.inputs]
    shapes = [
        player.constants[i].shape if i in player.constants else recording.values[i].shape for i in inputs
    ]
    batch = tuple(max(shapes, key=len, default=())[:1])
    parts = {
        index: data[: max(1, len(data) // part)]
        for index, data in player.constants.items()
        if batch and data.shape[:1] == batch and not recording.constants[index].owner
    }
    return player.changed(parts)
