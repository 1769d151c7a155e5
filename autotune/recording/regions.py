"""Find the checkpoints and the custom Functions within which the current op runs.

PyTorch announces neither, but both leave a frame on Python's stack.
"""

import sys
from types import FrameType
from typing import Literal, NamedTuple

import torch
import torch.utils.checkpoint
from torch.autograd.function import BackwardCFunction

from autotune.torch_utils.private import is_outside_functions, saved_tensor_hooks


class Region(NamedTuple):
    frame: FrameType | None
    kind: Literal["checkpoint", "reentrant"]  # Any custom Function may turn out to be a checkpoint.
    name: str


def is_in_function() -> bool:
    return not (is_outside_functions() or torch.is_inference_mode_enabled())


def enclosing_regions() -> list[Region]:
    """The outermost comes first."""
    in_function = is_in_function()
    if not in_function and saved_tensor_hooks(True) is None:
        return []
    found = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        code = frame.f_code
        if code.co_filename == torch.utils.checkpoint.__file__ and "gen" in code.co_varnames:
            if frame.f_locals.get("use_reentrant") is False:
                found.append(Region(frame, "checkpoint", "checkpoint"))
        elif in_function and code.co_name == "forward" and code.co_varnames[:1] not in ((), ("self",)):
            context = frame.f_locals.get(code.co_varnames[0])
            if isinstance(context, BackwardCFunction):
                found.append(Region(frame, "reentrant", type(context).__name__.removesuffix("Backward")))
        frame = frame.f_back
    if in_function and all(region.kind == "checkpoint" for region in found):  # Its forward takes no context.
        found.insert(0, Region(None, "reentrant", "a custom Function"))
    return found[::-1]
