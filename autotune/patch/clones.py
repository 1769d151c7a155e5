"""Find out which module was called.

A patch is stored on a module and bound to it. A shallow clone, as meta-learning makes, copies that binding
with all the other attributes, and Python does not tell a stored function through which object it was
reached. The caller's frame does.
"""

import dis
import functools
from types import CodeType, FrameType

from torch import nn

_CALLS_FORWARD = nn.Module._call_impl.__code__.co_filename
_LOADS_NAME = ("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL", "LOAD_NAME")


def receiver(caller: FrameType, method: str) -> object:
    """The object whose `method` the frame is calling. None if its code does not show that."""
    code = caller.f_code
    if code.co_filename == _CALLS_FORWARD:
        return caller.f_locals.get("self")
    if method not in code.co_names or not (names := _called_names(code, caller.f_lasti, method)):
        return None
    found = caller.f_locals.get(names[0], caller.f_globals.get(names[0]))
    for name in names[1:]:  # Not `getattr`, which could run a property a second time.
        attributes = getattr(found, "__dict__", {})
        found = attributes.get(name, attributes.get("_modules", {}).get(name))
    return found


@functools.lru_cache(maxsize=256)
def _called_names(code: CodeType, offset: int, method: str) -> tuple[str, ...]:
    """`("a", "b")` if the instruction at `offset` is the call `a.b.method(...)`."""
    *earlier, call = (each for each in dis.get_instructions(code) if each.offset <= offset)

    def start(instruction: dis.Instruction) -> object:
        return instruction.positions and (instruction.positions.lineno, instruction.positions.col_offset)

    # The name, its attributes and the call all start at the same place in the source.
    names = [
        each.argval
        for each in earlier
        if start(each) == start(call) and each.opname.startswith((*_LOADS_NAME, "LOAD_ATTR", "LOAD_METHOD"))
    ]
    return tuple(names[:-1]) if names[-1:] == [method] else ()
