"""The fused activations and their derivatives, on vectors. NaN passes through each of them."""

import math
from typing import Any

from autotune.kernels.norm.nhwc.spec import ACTIVATIONS
from autotune.kernels.simd.build import inlined
from autotune.kernels.simd.vector import fma, low_bits_as_exponent, where

NONE, RELU, RELU6, LEAKY_RELU, SILU = map(ACTIVATIONS.index, ("none", "relu", "relu6", "leaky_relu", "silu"))

_LOG2_E = 1 / math.log(2)
_LN2_HIGH = 355 / 512  # Short enough for its product with any exponent to be exact.
_LN2_LOW = math.log(2) - _LN2_HIGH
_ROUNDER = 1.5 * 2**23 + 127  # Adding it rounds to a whole number and leaves that, biased, in the low bits.


@inlined
def _sigmoid(z: Any) -> Any:
    # exp(-z) = 2^n exp(-r) with |r| <= ln(2) / 2, where six Taylor terms reach fp32's precision.
    z = where(z > -89.0, z, -89.0)  # From here on 2^n is infinite, and the sigmoid zero.
    z = where(z < 87.0, z, 87.0)
    biased = fma(z, -_LOG2_E, _ROUNDER)
    n = biased - _ROUNDER
    r = fma(n, _LN2_LOW, fma(n, _LN2_HIGH, z))
    square = r * r
    tail = fma(square, fma(square, 1 / 720, fma(r, -1 / 120, 1 / 24)), fma(r, -1 / 6, 1 / 2))
    return 1.0 / fma(fma(square, tail, 1.0 - r), low_bits_as_exponent(biased), 1.0)


@inlined
def activate(z: Any, activation: int, slope: float) -> Any:
    if activation == NONE:
        return z
    if activation == RELU:
        return where(z < 0.0, 0.0, z)
    if activation == SILU:
        return z * _sigmoid(z)
    if activation == LEAKY_RELU:
        return where(z > 0.0, z, z * slope)
    gate = z if activation == RELU6 else z + 3.0
    gate = where(gate < 0.0, 0.0, gate)
    gate = where(gate > 6.0, 6.0, gate)
    return gate if activation == RELU6 else z * gate * (1 / 6)


@inlined
def pull_back(dy: Any, z: Any, activation: int, slope: float) -> Any:
    """The gradient of the activation's input `z`."""
    if activation == RELU:
        return where(z <= 0.0, 0.0, dy)
    if activation == SILU:
        sigmoid = _sigmoid(z)
        return dy * sigmoid * fma(z, 1.0 - sigmoid, 1.0)
    if activation == LEAKY_RELU:
        return where(z > 0.0, dy, dy * slope)
    if activation == RELU6:
        return where(z <= 0.0, 0.0, where(z >= 6.0, 0.0, dy))
    return where(z <= -3.0, 0.0, where(z >= 3.0, dy, dy * fma(z, 1 / 3, 0.5)))
