"""The ops of Triton's IR that only compute one value from others, as NumPy functions."""

import re

import numpy as np
import scipy.special


def _unsigned(values):
    return values if values.dtype == bool else values.view(f"uint{8 * values.itemsize}")


def _on_unsigned(function):
    return lambda a, b: function(_unsigned(a), _unsigned(b)).view(a.dtype)


def _truncating_division(a, b):
    return (a - np.fmod(a, b)) // b


def _select(condition, a, b):
    """One condition may choose between whole tensors."""
    return np.where(condition.reshape(condition.shape + (1,) * (a.ndim - condition.ndim)), a, b)


def _fma(a, b, c):
    return (a.astype(np.float64) * b + c).astype(a.dtype)


# Those of `math` and of libdevice have the same names.
_MATH = {
    **{name: getattr(np, name) for name in ("exp", "exp2", "expm1", "log", "log2", "log1p", "sqrt")},
    **{
        name: getattr(np, name)
        for name in ("sin", "cos", "tanh", "floor", "ceil", "isnan", "isinf", "signbit")
    },
    **dict.fromkeys(("absf", "absi", "fabs"), np.abs),
    "erf": scipy.special.erf,
    "erfc": scipy.special.erfc,
    "pow": np.power,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "fma": _fma,
}
_ELEMENTWISE = {
    **dict.fromkeys(("addf", "addi"), np.add),
    **dict.fromkeys(("subf", "subi"), np.subtract),
    **dict.fromkeys(("mulf", "muli"), np.multiply),
    **dict.fromkeys(("divf", "precise_divf"), np.divide),
    **dict.fromkeys(("remf", "remsi"), np.fmod),
    **dict.fromkeys(("maximumf", "maxsi"), np.maximum),
    **dict.fromkeys(("minimumf", "minsi"), np.minimum),
    "maxnumf": np.fmax,
    "minnumf": np.fmin,
    "negf": np.negative,
    "precise_sqrt": np.sqrt,
    "divsi": _truncating_division,
    "andi": np.bitwise_and,
    "ori": np.bitwise_or,
    "xori": np.bitwise_xor,
    "shli": np.left_shift,
    "shrsi": np.right_shift,
    "shrui": _on_unsigned(np.right_shift),
    "divui": _on_unsigned(np.floor_divide),
    "remui": _on_unsigned(np.remainder),
    "maxui": _on_unsigned(np.maximum),
    "minui": _on_unsigned(np.minimum),
    "mulhiui": _on_unsigned(lambda a, b: (a.astype(np.uint64) * b >> np.uint64(32)).astype(np.uint32)),
    "select": _select,
    "join": lambda a, b: np.stack(np.broadcast_arrays(a, b), -1),
}
_RELATIONS = {
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}


def pure_function(op):
    name, result = op.name.partition(".")[2], op.types[-1] if op.types else None
    if name in _ELEMENTWISE:
        return _ELEMENTWISE[name]
    if name == "extern_elementwise":
        symbol = re.search(r'symbol = "__nv_(?:fast_)?(\w+)"', op.text)[1]
        name = symbol if symbol in _MATH else symbol[:-1]  # The last letter names the precision.
    if name in _MATH:
        return lambda *values: _MATH[name](*values).astype(result.dtype, copy=False)
    match name:
        case "constant":
            value = _constant(op, result)
            return lambda: value
        case "make_range":
            return lambda: np.arange(op.attribute("start"), op.attribute("end"), dtype=np.int32)[None]
        case "cmpi" | "cmpf":
            return _comparison(name, op.text.partition(",")[0])
        case "clampf":
            lower, upper = (np.maximum, np.minimum) if "propagateNan = all" in op.text else (np.fmax, np.fmin)
            return lambda x, low, high: upper(lower(x, low), high)
        case "addptr":
            size = np.int64(np.dtype(op.types[0].element).itemsize)
            return lambda pointers, offsets: pointers + offsets * size
        case "extf" | "truncf" | "extsi" | "trunci" | "sitofp" | "fptosi" | "fptoui" | "fp_to_fp":
            return lambda x: x.astype(result.dtype)
        case "extui" | "uitofp":
            return lambda x: _unsigned(x).astype(result.dtype)
        case "bitcast" | "ptr_to_int" | "int_to_ptr":
            return lambda x: x.view(result.dtype)
        case "splat":
            return lambda x: np.broadcast_to(x.reshape(-1, *[1] * len(result.shape)), (len(x), *result.shape))
        case "broadcast":
            return lambda x: np.broadcast_to(x, (len(x), *result.shape))
        case "reshape" | "expand_dims":
            return lambda x: x.reshape(len(x), *result.shape)
        case "unsplat":
            return np.ravel
        case "trans":
            order = re.search(r"array<i32: ([\d, ]+)>", op.text)[1].split(",")
            return lambda x: x.transpose(0, *[int(axis) + 1 for axis in order])
    raise NotImplementedError(f"The mock GPU cannot run {op.name} {op.text}")


def _constant(op, kind):
    literal = op.text.partition(" : ")[0].removeprefix("dense<").removesuffix(">")
    if literal in ("true", "false"):
        value = np.array(literal == "true")
    elif literal.startswith("0x"):  # The bits of a float that has no short decimal form.
        value = np.array(int(literal, 16), f"uint{8 * np.dtype(kind.dtype).itemsize}").view(kind.dtype)
    else:
        value = np.array(float(literal) if "." in literal else int(literal)).astype(kind.dtype)
    return np.broadcast_to(value, (1, *(kind.shape if kind else ())))


def _comparison(name, predicate):
    """A leading "u" means unsigned for integers. For floats it means true if either side is NaN."""
    if predicate in ("ord", "uno"):
        return lambda a, b: (np.isnan(a) | np.isnan(b)) == (predicate == "uno")
    relation = _RELATIONS[predicate[-2:]]
    if name == "cmpi":
        return (lambda a, b: relation(_unsigned(a), _unsigned(b))) if predicate[0] == "u" else relation
    return lambda a, b: np.where(np.isnan(a) | np.isnan(b), predicate[0] == "u", relation(a, b))
