"""Raw pointers for Numba, and loads and stores of vectors through them.

A pointer's type says what it points to. Numba has no 16-bit floats, so `uint16` stands for bf16 and
`int16` for fp16; both are loaded as fp32 and stored rounded to the nearest.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from autotune.kernels.simd.build import has_feature, intrinsic
from autotune.kernels.simd.vector import DOUBLE, LANES, SINGLE, WORDS, Vector, convert, lanes_of

_BF16, _FP16 = types.uint16, types.int16
_FLOATS = lanes_of(ir.FloatType())
_SHORTS = lanes_of(ir.IntType(16))
_BF16_NAN = 0x7FC0


def _loaded(pointer: Any) -> Vector:
    return DOUBLE if pointer.dtype == types.float64 else SINGLE


def decode(builder: Any, raw: Any, element: Any) -> Any:
    if element == _BF16:
        return builder.bitcast(builder.shl(builder.zext(raw, WORDS), WORDS(16)), _FLOATS)
    if element == _FP16:
        return builder.fpext(builder.bitcast(raw, lanes_of(ir.HalfType())), _FLOATS)
    return raw


def _encode(builder: Any, value: Any, element: Any) -> Any:
    if element == _BF16 and has_feature("avx512bf16"):  # Flushes subnormals to zero, as oneDNN's kernels do.
        kind = ir.FunctionType(_SHORTS, [_FLOATS])
        name = "llvm.x86.avx512bf16.cvtneps2bf16.512"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])
    if element == _BF16:
        bits = builder.bitcast(value, WORDS)
        odd = builder.and_(builder.lshr(bits, WORDS(16)), WORDS(1))
        rounded = builder.lshr(builder.add(builder.add(bits, WORDS(0x7FFF)), odd), WORDS(16))
        is_nan = builder.fcmp_unordered("uno", value, value)
        return builder.trunc(builder.select(is_nan, WORDS(_BF16_NAN), rounded), _SHORTS)
    if element == _FP16:
        return builder.bitcast(builder.fptrunc(value, lanes_of(ir.HalfType())), _SHORTS)
    return value


def _stack(builder: Any, kind: Any) -> Any:
    with builder.goto_entry_block():
        return builder.alloca(kind)


def _copy(builder: Any, target: Any, source: Any, count: Any, element: Any) -> None:
    target, source = (builder.bitcast(address, cgutils.voidptr_t) for address in (target, source))
    cgutils.raw_memcpy(builder, target, source, count, element.bitwidth // 8)


def read(builder: Any, first: Any, element: Any, count: Any = None, filler: Any = None) -> Any:
    """Emit a load of the vector at `first`. Lanes from `count` on are not read, and hold `filler` or 0."""
    kind = lanes_of(first.type.pointee)
    whole = builder.bitcast(first, kind.as_pointer())
    if count is None:
        return decode(builder, builder.load(whole, align=1), element)
    slot = _stack(builder, kind)
    with builder.if_else(builder.icmp_signed(">=", count, count.type(LANES)), likely=True) as (full, part):
        with full:
            builder.store(builder.load(whole, align=1), slot)
        with part:
            padded = _stack(builder, kind)
            builder.store(kind(None) if filler is None else _encode(builder, filler, element), padded)
            _copy(builder, padded, first, count, element)
            builder.store(builder.load(padded), slot)
    return decode(builder, builder.load(slot), element)


def write(builder: Any, first: Any, element: Any, count: Any, value: Any) -> None:
    """Emit the store of a vector at `first`. Given a `count`, the lanes from there on are not written."""
    raw = _encode(builder, value, element)
    whole = builder.bitcast(first, raw.type.as_pointer())
    if count is None:
        builder.store(raw, whole, align=1)
        return
    with builder.if_else(builder.icmp_signed(">=", count, count.type(LANES)), likely=True) as (full, part):
        with full:
            builder.store(raw, whole, align=1)
        with part:
            slot = _stack(builder, raw.type)
            builder.store(raw, slot)
            _copy(builder, first, slot, count, element)


def ask_for(builder: Any, element: Any) -> None:
    """Emit a request for an element's cache line. The address need not be valid."""
    address, word = builder.bitcast(element, cgutils.voidptr_t), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, word(0), word(3), word(1)])  # For reading, into every cache, data.


@intrinsic
def pointer_to(typing: Any, element: Any, address: Any) -> Any:
    result = types.CPointer(element.instance_type)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # Code that uses these pointers is vectorised already. Unrolling would triple the compile time.
        builder.function.attributes.add("optsize")
        return builder.inttoptr(args[1], context.get_value_type(result))

    return result(element, types.int64), lower


@intrinsic
def advance(typing: Any, pointer: Any, elements: Any) -> Any:
    return pointer(pointer, types.int64), lambda context, builder, _, args: builder.gep(args[0], [args[1]])


@intrinsic
def load(typing: Any, pointer: Any, index: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return read(builder, builder.gep(args[0], [args[1]]), pointer.dtype)

    return _loaded(pointer)(pointer, types.int64), lower


@intrinsic
def store(typing: Any, pointer: Any, index: Any, value: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = convert(context, builder, args[2], value, _loaded(pointer))
        write(builder, builder.gep(args[0], [args[1]]), pointer.dtype, None, vector)

    return types.void(pointer, types.int64, value), lower


@intrinsic
def load_until(typing: Any, pointer: Any, index: Any, end: Any, fill: Any) -> Any:
    """Like `load`, but the lanes from `end` on are not read, and hold `fill`. Needs `index <= end`."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        filler, count = (
            convert(context, builder, args[3], fill, _loaded(pointer)),
            builder.sub(args[2], args[1]),
        )
        return read(builder, builder.gep(args[0], [args[1]]), pointer.dtype, count, filler)

    return _loaded(pointer)(pointer, types.int64, types.int64, fill), lower


@intrinsic
def store_until(typing: Any, pointer: Any, index: Any, end: Any, value: Any) -> Any:
    """Like `store`, but the lanes from `end` on are not written. Needs `index <= end`."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector, count = (
            convert(context, builder, args[3], value, _loaded(pointer)),
            builder.sub(args[2], args[1]),
        )
        write(builder, builder.gep(args[0], [args[1]]), pointer.dtype, count, vector)

    return types.void(pointer, types.int64, types.int64, value), lower


@intrinsic
def prefetch(typing: Any, pointer: Any, index: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        ask_for(builder, builder.gep(args[0], [args[1]]))

    return types.void(pointer, types.int64), lower


@intrinsic
def take_ticket(typing: Any, record: Any, index: Any) -> Any:
    """Add one to the 64-bit field number `index` of a record, atomically, and return its earlier value."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        counter = builder.gep(builder.bitcast(args[0], args[1].type.as_pointer()), [args[1]])
        return builder.atomic_rmw("add", counter, args[1].type(1), "acq_rel")

    return types.int64(record, types.int64), lower
