"""Writing machine code from Python, for functions that are generated.

Numba takes about a second to infer the types of a small function, and a model needs dozens of generated ones.
So their bodies are written straight in LLVM's IR, as the intrinsics in `vector.py` and `memory.py` are. A
`Value` makes that read like ordinary arithmetic.
"""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils

from autotune.kernels.simd import memory
from autotune.kernels.simd.build import c_function, intrinsic
from autotune.kernels.simd.vector import LANES, WORDS, lanes_of

INTEGER, SINGLES, DOUBLES = ir.IntType(64), lanes_of(ir.FloatType()), lanes_of(ir.DoubleType())

_LN2_HIGH = 355 / 512  # Short enough for its product with any exponent to be exact.
_LN2_LOW = math.log(2) - _LN2_HIGH
_ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and leaves that, biased, in the low bits.


def _operator(for_integers: str, for_vectors: str, reflected: bool = False) -> Callable[..., "Value"]:
    def compute(self: "Value", other: "Value | float") -> "Value":
        a, b = self.paired(other)[:: -1 if reflected else 1]
        if a.type == INTEGER:
            return Value(self.builder, getattr(self.builder, for_integers)(a, b))
        return Value(self.builder, getattr(self.builder, for_vectors)(a, b, flags=("contract",)))

    return compute


def _comparison(symbol: str) -> Callable[..., "Value"]:
    def compare(self: "Value", other: "Value | float") -> "Value":
        a, b = self.paired(other)
        emit = self.builder.icmp_signed if a.type == INTEGER else self.builder.fcmp_ordered
        return Value(self.builder, emit(symbol, a, b))

    return compare


@dataclass(frozen=True, eq=False)
class Value:
    """An integer, a vector, or the result of a comparison. Each operator on it emits an instruction."""

    builder: Any
    raw: Any

    __add__ = __radd__ = _operator("add", "fadd")
    __mul__ = __rmul__ = _operator("mul", "fmul")
    __sub__, __rsub__ = _operator("sub", "fsub"), _operator("sub", "fsub", reflected=True)
    __truediv__, __rtruediv__ = _operator("sdiv", "fdiv"), _operator("sdiv", "fdiv", reflected=True)
    __floordiv__, __mod__ = _operator("udiv", "fdiv"), _operator("urem", "frem")
    __lt__, __le__, __gt__, equals = _comparison("<"), _comparison("<="), _comparison(">"), _comparison("==")

    def paired(self, other: "Value | float") -> tuple[Any, Any]:
        """Both in one type. That is fp64 if either has it."""
        if not isinstance(other, Value):
            return self.raw, self.raw.type(other)
        if self.raw.type == other.raw.type:
            return self.raw, other.raw
        return self.to(DOUBLES).raw, other.to(DOUBLES).raw

    def to(self, kind: Any) -> "Value":
        convert = self.builder.fpext if kind == DOUBLES else self.builder.fptrunc
        return self if self.raw.type == kind else Value(self.builder, convert(self.raw, kind))

    def choose(self, a: "Value", b: "Value | float") -> "Value":
        """`a` where this comparison holds, and `b` elsewhere."""
        return Value(self.builder, self.builder.select(self.raw, *a.paired(b)))

    def at_most(self, other: "Value | float") -> "Value":
        return (self < other).choose(self, other)

    def spread(self) -> "Value":
        """An integer as an fp64 vector."""
        return _spread(self.builder, self.builder.sitofp(self.raw, ir.DoubleType()))

    def exp(self) -> "Value":
        """As `2^n exp(r)` with `|r| <= ln(2) / 2`, where six Taylor terms reach fp32's precision."""
        highest, lowest = (Value(self.builder, SINGLES(bound)) for bound in (89.0, -88.0))
        z = (self > highest).choose(
            highest, (self < lowest).choose(lowest, self)
        )  # 2^n is infinite, or zero.
        biased = z * (1 / math.log(2)) + _ROUNDER
        n = biased - _ROUNDER
        r = z - n * _LN2_HIGH - n * _LN2_LOW
        square = r * r
        tail = square * (square * (1 / 720) + (r * (1 / 120) + 1 / 24)) + (r * (1 / 6) + 1 / 2)
        power = self.builder.shl(self.builder.bitcast(biased.raw, WORDS), WORDS(23))
        return (square * tail + (r + 1.0)) * Value(self.builder, self.builder.bitcast(power, SINGLES))

    def sqrt(self) -> "Value":
        return Value(self.builder, _call(self.builder, f"llvm.sqrt.v{LANES}f32", SINGLES, self.raw))

    def lane_sum(self) -> "Value":
        """In every lane."""
        number, name = ir.FloatType(), f"llvm.vector.reduce.fadd.v{LANES}f32"
        return _spread(
            self.builder, _call(self.builder, name, number, number(0), self.raw, fastmath=("reassoc",))
        )


def _call(builder: Any, name: str, result: Any, *args: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args, **options)


def _spread(builder: Any, number: Any) -> Value:
    first = builder.insert_element(lanes_of(number.type)(ir.Undefined), number, ir.IntType(32)(0))
    return Value(builder, builder.shuffle_vector(first, first, WORDS(None)))


@dataclass(frozen=True)
class Array:
    """Memory with elements of a type that `memory.py` knows. `left` limits an access to some lanes."""

    address: Value
    element: type

    def _first(self, index: Value | int) -> tuple[Any, Any, Any]:
        builder, element = self.address.builder, numba.from_dtype(self.element)
        kinds = {numba.float32: ir.FloatType(), numba.float64: ir.DoubleType()}
        start = builder.inttoptr(self.address.raw, kinds.get(element, ir.IntType(16)).as_pointer())
        return builder, builder.gep(start, [self.address.paired(index)[1]]), element

    def load(self, index: Value | int, left: Value | None = None, filler: Value | None = None) -> Value:
        return Value(
            self.address.builder, memory.read(*self._first(index), left and left.raw, filler and filler.raw)
        )

    def store(self, index: Value | int, value: Value, left: Value | None = None) -> None:
        wide = value.to(DOUBLES if numba.from_dtype(self.element) == numba.float64 else SINGLES)
        memory.write(*self._first(index), left and left.raw, wide.raw)

    def broadcast(self, index: Value | int) -> Value:
        builder, first, element = self._first(index)
        return Value(builder, memory.decode(builder, _spread(builder, builder.load(first)).raw, element))

    def store_one(self, index: Value | int, value: Value) -> None:
        """The first lane of an fp32 vector."""
        builder, first, _ = self._first(index)
        builder.store(builder.extract_element(value.raw, ir.IntType(32)(0)), first)

    def prefetch(self, index: Value) -> None:
        memory.ask_for(*self._first(index)[:2])


class Sum:
    """A vector that is added to in a loop."""

    def __init__(self, builder: Any, kind: Any = SINGLES) -> None:
        self._builder, self._cell = builder, cgutils.alloca_once_value(builder, kind(None))

    @property
    def value(self) -> Value:
        return Value(self._builder, self._builder.load(self._cell))

    def add(self, term: Value, left: Value | None = None) -> None:
        builder, before = self._builder, self.value
        builder.store((before + term).raw, self._cell)
        if left is not None:
            with builder.if_then((left < LANES).raw, likely=False):
                limits = _spread(builder, builder.sitofp(left.raw, ir.FloatType()))
                kept = Value(builder, SINGLES([float(lane) for lane in range(LANES)])) < limits
                builder.store(kept.choose(self.value, before).raw, self._cell)


class Function:
    """The body of a function of a record with 64-bit fields. The first of them counts the tasks begun."""

    def __init__(self, builder: Any, record: Any, fields: list[str]) -> None:
        self.builder, self._fields = builder, fields
        self._record = builder.bitcast(record, INTEGER.as_pointer())

    def integer(self, name: str) -> Value:
        field = self.builder.gep(self._record, [INTEGER(self._fields.index(name))])
        return Value(self.builder, self.builder.load(field))

    def number(self, name: str) -> Value:
        """An fp64 field, as an fp32 vector."""
        return _spread(self.builder, self.builder.bitcast(self.integer(name).raw, ir.DoubleType())).to(
            SINGLES
        )

    def constant(self, number: float) -> Value:
        return Value(self.builder, SINGLES(number))

    @contextlib.contextmanager
    def loop(
        self, start: Value | int, stop: Value | int, step: Value | int = 1
    ) -> Iterator[tuple[Value, Value]]:
        """Gives the index, and the number of turns so far."""
        bounds = [each.raw if isinstance(each, Value) else INTEGER(each) for each in (start, stop, step)]
        with cgutils.for_range_slice(self.builder, *bounds) as (index, count):
            yield Value(self.builder, index), Value(self.builder, count)

    def vectors(
        self, start: Value, stop: Value, step: Value | int, left: Value | None = None
    ) -> Iterator[tuple[Value, Value, Value | None]]:
        """A loop whose body is emitted twice: for the whole vectors, and for a last one that ends at `stop`.

        Gives the index, the number of turns so far, and for that last vector the lanes that are left. Given
        `left`, every vector has that many.
        """
        if left is not None:
            with self.loop(start, stop, step) as (index, turn):
                yield index, turn, left
            return
        whole = (start + LANES <= stop).choose((stop - start - LANES) // step + 1, 0)
        with self.loop(0, whole) as (turn, _):
            yield start + turn * step, turn, None
        with self.when((last := start + whole * step) < stop):
            yield last, whole, stop - last

    def when(self, condition: Value) -> contextlib.AbstractContextManager[object]:
        return self.builder.if_then(condition.raw)

    @contextlib.contextmanager
    def tasks(self, count: Value) -> Iterator[Value]:
        """Take one task after another, until this thread and the others have begun `count` of them."""
        builder = self.builder
        again = builder.append_basic_block("next_task")
        builder.branch(again)
        builder.position_at_end(again)
        task = Value(builder, builder.atomic_rmw("add", self._record, INTEGER(1), "acq_rel"))
        with self.when(task < count):
            yield task
            builder.branch(again)


def _entry(job: Any) -> None:
    body(job)  # type: ignore[name-defined]  # noqa: F821  # Each copy of this function has its own.


def compile_function(write: Callable[[Function], None], fields: list[str], variant: str) -> Any:
    """The C function whose body `write` emits. Numba's cache knows it by `variant` alone."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.function.attributes.add("optsize")  # It is vectorised already, and unrolling gains nothing.
        write(Function(builder, args[0], fields))

    body = intrinsic(lambda typing, job: (numba.void(job), lower))
    return c_function(
        FunctionType(_entry.__code__, {"__name__": __name__, "body": body}), numba.types.voidptr, variant
    )
