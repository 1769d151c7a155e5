"""A SIMD vector type for Numba, with arithmetic.

LLVM's own vectoriser gives up on short rows, 16-bit data and `exp`. Explicit vectors are fast for every
channel count and compile sooner. LLVM maps them to the registers that the processor has.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from autotune.kernels.simd.build import inlined, intrinsic

LANES = 16  # One cache line of fp32.

_ELEMENTS = {types.float32: ir.FloatType(), types.float64: ir.DoubleType(), types.boolean: ir.IntType(1)}


class Vector(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(name=f"Vector_{element}")


def lanes_of(element: ir.Type) -> ir.VectorType:
    return ir.VectorType(element, LANES)


@register_model(Vector)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, lanes_of(_ELEMENTS[vector.element]))


SINGLE, DOUBLE, MASK = Vector(types.float32), Vector(types.float64), Vector(types.boolean)
WORDS = lanes_of(ir.IntType(32))


def _common(*operands: Any) -> Vector:
    return DOUBLE if DOUBLE in operands else SINGLE


def convert(context: Any, builder: Any, value: Any, source: Any, target: Vector) -> Any:
    """A number or a vector as a vector of type `target`."""
    shape = context.get_value_type(target)
    if source == target:
        return value
    if isinstance(source, Vector):
        return builder.fpext(value, shape) if target == DOUBLE else builder.fptrunc(value, shape)
    number = context.cast(builder, value, source, target.element)
    first = builder.insert_element(shape(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, WORDS(None))


def _promoted(context: Any, builder: Any, values: Any, kinds: Any) -> list[Any]:
    target = _common(*kinds)
    return [convert(context, builder, value, kind, target) for value, kind in zip(values, kinds, strict=True)]


def _define(operation: Any, emit: Callable[..., Any], result: Vector | None = None) -> None:
    """Give a binary operator its meaning for two vectors, or a vector and a number."""

    def typer(a: Any, b: Any) -> Vector | None:
        return result or _common(a, b) if isinstance(a, Vector) or isinstance(b, Vector) else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, *_promoted(context, builder, args, signature.args))

    type_callable(operation)(lambda context: typer)
    for operands in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
        lower_builtin(operation, *operands)(lower)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.lt, lambda builder, a, b: builder.fcmp_ordered("<", a, b), MASK)
_define(operator.le, lambda builder, a, b: builder.fcmp_ordered("<=", a, b), MASK)
_define(operator.gt, lambda builder, a, b: builder.fcmp_ordered(">", a, b), MASK)
_define(operator.ge, lambda builder, a, b: builder.fcmp_ordered(">=", a, b), MASK)


def _llvm_function(name: str) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = _promoted(context, builder, args, signature.args)
        kind = ir.FunctionType(values[0].type, [value.type for value in values])
        symbol = f"llvm.{name}.v{LANES}f{signature.return_type.element.bitwidth}"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, symbol), values)

    return lower


def _conversion(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return convert(context, builder, args[0], signature.args[0], signature.return_type)


@intrinsic
def single(typing: Any, value: Any) -> Any:
    """A number or a vector as an fp32 vector."""
    return SINGLE(value), _conversion


@intrinsic
def double(typing: Any, value: Any) -> Any:
    """A number or a vector as an fp64 vector."""
    return DOUBLE(value), _conversion


@intrinsic
def fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, in one instruction where there is one."""
    return _common(a, b, c)(a, b, c), _llvm_function("fmuladd")


@intrinsic
def sqrt(typing: Any, value: Any) -> Any:
    return value(value), _llvm_function("sqrt")


@intrinsic
def where(typing: Any, mask: Any, a: Any, b: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(args[0], *_promoted(context, builder, args[1:], signature.args[1:]))

    return _common(a, b)(mask, a, b), lower


@intrinsic
def _low_bits_as_exponent(typing: Any, value: Any) -> Any:
    """The fp32 vector whose exponent fields are the lowest bits of `value`."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.shl(builder.bitcast(args[0], WORDS), WORDS(23)), args[0].type)

    return SINGLE(SINGLE), lower


_LN2_HIGH = 355 / 512  # Short enough for its product with any exponent to be exact.
_LN2_LOW = math.log(2) - _LN2_HIGH
_ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and leaves that, biased, in the low bits.


@inlined
def exp(z: Any) -> Any:
    """As `2^n exp(r)` with `|r| <= ln(2) / 2`, where six Taylor terms reach fp32's precision."""
    z = where(z > 89.0, 89.0, z)  # At these bounds 2^n is infinite, and zero.
    z = where(z < -88.0, -88.0, z)
    biased = fma(z, 1 / math.log(2), _ROUNDER)
    n = biased - _ROUNDER
    r = fma(n, -_LN2_LOW, fma(n, -_LN2_HIGH, z))
    square = r * r
    tail = fma(square, fma(square, 1 / 720, fma(r, 1 / 120, 1 / 24)), fma(r, 1 / 6, 1 / 2))
    return fma(square, tail, 1.0 + r) * _low_bits_as_exponent(biased)


@intrinsic
def first_lanes(typing: Any, value: Any, count: Any) -> Any:
    """`value` with zeros from lane `count` on."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole = builder.block
        with builder.if_then(builder.icmp_signed("<", args[1], args[1].type(LANES)), likely=False):
            limits = convert(context, builder, args[1], types.int64, SINGLE)
            kept = builder.fcmp_ordered("<", limits.type([float(lane) for lane in range(LANES)]), limits)
            masked, part = builder.select(kept, args[0], args[0].type(None)), builder.block
        result = builder.phi(args[0].type)
        result.add_incoming(args[0], whole)
        result.add_incoming(masked, part)
        return result

    return value(value, types.int64), lower


@intrinsic
def lane_sum(typing: Any, value: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = ir.FloatType()
        kind, name = ir.FunctionType(number, [number, args[0].type]), f"llvm.vector.reduce.fadd.v{LANES}f32"
        function = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(function, [number(0), args[0]], fastmath=("reassoc",))

    return types.float32(SINGLE), lower
