"""A SIMD vector type for Numba, with arithmetic.

LLVM's own vectoriser gives up on short rows, 16-bit data and `exp`. Explicit vectors are fast for every
channel count and compile sooner. LLVM maps them to the registers that the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from autotune.kernels.simd.build import intrinsic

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
def where(typing: Any, mask: Any, a: Any, b: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(args[0], *_promoted(context, builder, args[1:], signature.args[1:]))

    return _common(a, b)(mask, a, b), lower
