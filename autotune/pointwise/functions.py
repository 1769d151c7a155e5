"""Functions that the table's formulas share. A backend then needs no special function but `exp`."""

import math

from autotune.pointwise.expression import Expr, constant, exp, where, with_slope

# Abramowitz and Stegun, formula 7.1.26: erf to 1.5e-7, as PyTorch's own vector code computes it.
_ERF_SCALE, _ERF_TERMS = 0.3275911, (0.254829592, -0.284496736, 1.421413741, -1.453152027, 1.061405429)


def _polynomial(z: Expr, *coefficients: float) -> Expr:
    """The coefficients start with that of the lowest power."""
    value = constant(0)
    for coefficient in reversed(coefficients):
        value = value * z + coefficient
    return value


def sigmoid(z: Expr) -> Expr:
    value = 1 / (1 + exp(-z))
    return with_slope(value, z, value * (1 - value))


def expm1(z: Expr) -> Expr:
    """Near zero, where `exp(z) - 1` loses its digits, the series takes over."""
    series = z * _polynomial(z, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120)
    return with_slope(where(z * z < 0.01, series, exp(z) - 1), z, exp(z))


def tanh(z: Expr) -> Expr:
    series = z * _polynomial(z * z, 1, -1 / 3, 2 / 15, -17 / 315)
    value = where(z * z < 0.04, series, 1 - 2 / (1 + exp(2 * z)))
    return with_slope(value, z, 1 - value * value)


def normal_cdf(z: Expr) -> Expr:
    t = 1 / (1 + where(z < 0, -z, z) * (_ERF_SCALE / math.sqrt(2)))
    bell = exp(z * z * -0.5)
    tail = _polynomial(t, 0, *(term / 2 for term in _ERF_TERMS)) * bell
    return with_slope(where(z < 0, tail, 1 - tail), z, bell * (1 / math.sqrt(2 * math.pi)))
