"""Which input positions each output position reads along one axis, and with what weight.

Padding, interpolation and pooling all treat the axes separately. So a small table for each axis describes
any of them, and the transposed tables describe the backward pass, which then needs no atomic additions.
"""

import functools
from dataclasses import dataclass

import numpy as np

CACHED_AXES = 1024


@dataclass(frozen=True, eq=False)
class Taps:
    """Row `o` of `index` lists the inputs of output `o` in ascending order, and then -1 for each unused tap.

    `weight` has the same shape. For max pooling it holds each tap's position in the window instead.
    """

    inputs: int
    index: np.ndarray
    weight: np.ndarray

    @property
    def outputs(self) -> int:
        return self.index.shape[0]

    @property
    def width(self) -> int:
        """The most taps that an output has."""
        return self.index.shape[1]

    @functools.cached_property
    def transposed(self) -> "Taps":
        rows, taps = np.nonzero(self.index >= 0)
        return _grouped(self.outputs, self.inputs, self.index[rows, taps], rows, self.weight[rows, taps])

    @functools.cached_property
    def packed(self) -> bytes:
        """The table as the kernels read it, in 32-bit words.

        Each row has its number of taps, and then an index and a weight for each of `width` taps.
        """
        words = np.empty((self.outputs, 1 + 2 * self.width), np.int32)
        words[:, 0] = (self.index >= 0).sum(1)
        words[:, 1::2], words[:, 2::2] = self.index, self.weight.view(np.int32)
        return words.tobytes()


def _grouped(inputs: int, outputs: int, rows: np.ndarray, columns: np.ndarray, weights: np.ndarray) -> Taps:
    """The table in which output `rows[i]` reads input `columns[i]` with `weights[i]`."""
    order = np.argsort(rows, kind="stable")
    rows, counts = rows[order], np.bincount(rows, minlength=outputs)
    taps = np.arange(len(rows)) - (counts.cumsum() - counts)[rows]
    shape = (outputs, max(1, counts.max()))
    index, weight = np.full(shape, -1, np.int32), np.zeros(shape, np.float32)
    index[rows, taps], weight[rows, taps] = columns[order], weights[order]
    return Taps(inputs, index, weight)


def _inside(inputs: int, index: np.ndarray, weight: np.ndarray | float = 1.0) -> Taps:
    """The table of those entries of `index`, which has a row for each output, that lie within the input."""
    rows, taps = np.nonzero((index >= 0) & (index < inputs))
    weights = np.broadcast_to(weight, index.shape)[rows, taps]
    return _grouped(inputs, len(index), rows, index[rows, taps], weights)


@functools.lru_cache(CACHED_AXES)
def padding(size: int, before: int = 0, after: int = 0, mode: str = "constant") -> Taps | None:
    longest = {"reflect": size - 1, "circular": size}.get(mode, np.inf)
    if min(before, after) < 0 or max(before, after) > longest:
        return None
    index = np.arange(-before, size + after)
    if mode == "reflect":
        index = size - 1 - np.abs(size - 1 - np.abs(index))
    elif mode == "replicate":
        index = index.clip(0, size - 1)
    elif mode == "circular":
        index = index % size
    elif mode != "constant":
        return None
    return _inside(size, index[:, None])


def _step(size: int, outputs: int, scale: float | None) -> np.float32:
    """The distance in the input from one output to the next, rounded as in stock."""
    return np.float32(1 / scale) if scale else np.float32(size) / np.float32(outputs)


@functools.lru_cache(CACHED_AXES)
def nearest(size: int, outputs: int, scale: float | None, exact: bool) -> Taps | None:
    if scale and outputs in (size, 2 * size) and outputs != size * scale:
        return None  # Some of stock's kernels then ignore the scale, and others do not.
    centres = np.arange(outputs, dtype=np.float32) + np.float32(0.5 if exact else 0)
    index = (centres * _step(size, outputs, scale)).astype(np.int64)
    return _inside(size, index.clip(0, size - 1)[:, None])


@functools.lru_cache(CACHED_AXES)
def linear(size: int, outputs: int, scale: float | None, align_corners: bool) -> Taps | None:
    if outputs == size:  # With another scale than 1, stock's kernels disagree.
        return padding(size) if scale in (None, 1) else None
    centres, half = np.arange(outputs, dtype=np.float32), np.float32(0.5)
    if align_corners:
        source = centres * (_step(size - 1, outputs - 1, None) if outputs > 1 else np.float32(0))
    else:
        source = ((centres + half) * _step(size, outputs, scale) - half).clip(0)
    left = source.astype(np.int64).clip(0, size - 1)
    share = (source - left).clip(0, 1)
    # A tap of weight zero stays, because stock spreads a NaN through it.
    return _inside(size, np.stack([left, (left + 1).clip(0, size - 1)], 1), np.stack([1 - share, share], 1))


def _windows(size: int, kernel: int, stride: int, pad: int, dilation: int, ceil: bool) -> np.ndarray | None:
    """The positions in each window, those in the padding included."""
    room = size + 2 * pad - dilation * (kernel - 1) - 1
    if min(kernel, stride, dilation) < 1 or not 0 <= pad <= kernel // 2 or room < 0:
        return None
    outputs = (room + (stride - 1) * ceil) // stride + 1
    outputs -= ceil and (outputs - 1) * stride >= size + pad  # No window starts in the padding at the end.
    index = np.arange(outputs)[:, None] * stride - pad + np.arange(kernel) * dilation
    return index if ((index >= 0) & (index < size)).any(1).all() else None


@functools.lru_cache(CACHED_AXES)
def maximum(size: int, kernel: int, stride: int, pad: int, dilation: int, ceil: bool) -> Taps | None:
    index = _windows(size, kernel, stride, pad, dilation, ceil)
    return None if index is None else _inside(size, index, np.arange(kernel))


@functools.lru_cache(CACHED_AXES)
def average(
    size: int, kernel: int, stride: int, pad: int, ceil: bool, count_padding: bool, divisor: int | None
) -> Taps | None:
    index = _windows(size, kernel, stride, pad, 1, ceil)
    if index is None or size < kernel:  # Stock's 3D pool refuses the latter, whatever the padding.
        return None
    counted = index < size + pad if count_padding else (index >= 0) & (index < size)
    return _inside(size, index, 1 / (divisor or counted.sum(1, keepdims=True)))
