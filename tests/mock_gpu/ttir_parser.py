"""Read the text of Triton's IR into nested lists of ops."""

import re
from dataclasses import dataclass, field

import numpy as np
from ml_dtypes import bfloat16

DTYPES = {
    "i1": np.bool_,
    **{f"i{bits}": np.dtype(f"int{bits}").type for bits in (8, 16, 32, 64)},
    **{f"f{bits}": np.dtype(f"float{bits}").type for bits in (16, 32, 64)},
    "bf16": bfloat16,
}
_VALUE = re.compile(r"%[\w.$-]+(?:#\d+)?")
_TYPE = re.compile(r"(?:tensor<((?:\d+x)+))?(!tt\.ptr<)?(?<![%_a-wyz])(bf16|[if]\d+)\b")
_OP = re.compile(r'(?:(%[^=]*?) = )?"?([\w.]+)"?(.*)')


@dataclass(frozen=True)
class Type:
    shape: tuple[int, ...]
    element: type  # Of a pointer, what it points to.
    is_pointer: bool

    @property
    def dtype(self):
        return np.int64 if self.is_pointer else self.element


@dataclass
class Op:
    name: str
    results: list[str]
    operands: list[str]  # Every value that the line names, in order.
    types: list[Type]  # Every type that follows the last colon. Mostly the last one is the result's.
    text: str
    regions: list[list["Op"]] = field(default_factory=list)

    def attribute(self, name):
        return int(re.search(rf"\b{name} = (-?\d+)", self.text)[1])


def parse(text):
    """The program's function. A block's label is an op named "label", whose operands are its arguments."""
    top = Op("top", [], [], [], "", [[]])
    open_ops = [top]
    for line in filter(None, (line.partition("//")[0].strip() for line in text.splitlines())):
        if line.startswith("}"):
            if line.endswith("{"):  # "} else {" or "} do {"
                open_ops[-1].regions.append([])
            else:
                open_ops.pop()
            continue
        op = Op("label", [], _VALUE.findall(line), [], line) if line.startswith("^") else _op(line)
        open_ops[-1].regions[-1].append(op)
        if line.endswith("{"):
            op.regions.append([])
            open_ops.append(op)
    (module,) = top.regions[0]
    (function,) = module.regions[0]
    return function


def _op(line):
    results, name, rest = _OP.fullmatch(line).groups()
    if name == "tt.func":
        types = [_types(argument)[0] for argument in re.findall(r"%[\w.$-]+: (\S+)", rest)]
    else:
        types = _types(rest.rpartition(" : ")[2]) if " : " in rest else []
    return Op(name, _names(results or ""), _VALUE.findall(rest), types, rest.strip())


def _names(results):
    """An op with several results has one name for all, such as "%a:2", or a name for each."""
    names = []
    for name, count in re.findall(r"(%[\w.$-]+)(?::(\d+))?", results):
        names += [f"{name}#{index}" for index in range(int(count))] if count else [name]
    return names


def _types(text):
    return [
        Type(tuple(map(int, shape.split("x")[:-1])), DTYPES[element], bool(pointer))
        for shape, pointer, element in _TYPE.findall(text)
    ]
