"""What can be learned about Python code without running it."""

import contextlib
import dis
import functools
import sys
import types
from collections.abc import Iterator

# Their code is taken to depend only on its arguments, and on the switches that a call's key holds.
_LIBRARIES = {*sys.stdlib_module_names, "autotune", "torch", "numpy"}


def package_of(definition: object) -> str:
    """The top package of a module, a function, a class or a frame."""
    if isinstance(definition, types.FrameType):
        name = definition.f_globals.get("__name__")
    elif isinstance(definition, types.FunctionType):  # A decorator copies `__module__`, but not the globals.
        name = definition.__globals__.get("__name__")
    elif isinstance(definition, types.ModuleType):
        name = vars(definition).get("__name__")
    else:
        name = getattr(definition, "__module__", None)
    return str(name).partition(".")[0]


def is_library(definition: object) -> bool:
    return package_of(definition) in _LIBRARIES


def is_named(cls: type, *names: str) -> bool:
    """Whether the class or one of its bases has such a name. Asking by name spares importing a library."""
    return any(base.__name__ in names for base in cls.__mro__)


def slots_of(cls: type) -> list[types.MemberDescriptorType]:
    own = (vars(base).values() for base in cls.__mro__ if "__slots__" in vars(base))
    return [slot for members in own for slot in members if isinstance(slot, types.MemberDescriptorType)]


def with_inner(code: types.CodeType) -> Iterator[types.CodeType]:
    """`code`, and that of the functions and comprehensions which it defines."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from with_inner(constant)


@functools.lru_cache(4096)
def names_in(code: types.CodeType, *operations: str) -> frozenset[str]:
    """The names that `code` uses with these bytecode operations."""
    return frozenset(step.argval for step in dis.get_instructions(code) if step.opname in operations)


def global_names(code: types.CodeType) -> frozenset[str]:
    return names_in(code, "LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_NAME")


def contents(cell: types.CellType) -> object:
    """The value of a closure's variable, or `...` while it has none."""
    with contextlib.suppress(ValueError):
        return cell.cell_contents
    return ...


def wrapped_by(function: types.FunctionType) -> list[object]:
    """The callables that a library's function holds, as a decorator holds what it decorates."""
    kinds = (types.FunctionType, types.MethodType, functools.partial)
    return [held for held in map(contents, function.__closure__ or ()) if issubclass(type(held), kinds)]
