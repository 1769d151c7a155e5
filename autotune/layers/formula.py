"""Find out whether a module's forward computes a given norm, and which of its tensors is which."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

import torch
from torch import Tensor

from autotune.kernels import NormCall
from autotune.layers.blueprint import Blueprint
from autotune.layers.probe import Disqualified, Mismatch, Probe, Steps
from autotune.torch_utils.tensors import in_layout

ROLES = ("weight", "bias", "running_mean", "running_var")  # As `NormCall` names and orders them.
Reference = Callable[[Tensor, NormCall], Tensor]

_TOLERANCE = 2e-5  # Well above fp32's rounding, and below what an unbiased variance of 8192 channels changes.
_SCALES = (1.0, 1e3, 1e-3, 1e-6)  # The small ones show where eps enters.
_TINY = 1e-18  # Its square is still a normal fp32 number, but far below any eps.
_SIDES = {4: (3, 5), 5: (3, 2, 5)}  # Of the maps that are tried, by rank.
_ANY_CHANNELS = (6, 11)
_MOST_CHANNELS = 8192
OTHER_MATHS = "it computes none of them over the channels of a feature map"


class Match(NamedTuple):
    names: tuple[str | None, ...]  # The module's attribute for each of `ROLES`.
    eps: float
    channels: int | None  # None if any number will do.
    ranks: tuple[int, ...]
    tail: tuple[str, ...]  # The children that the result then passes through.
    checked: frozenset[Steps] = frozenset()  # Each way through the code that was seen to compute the norm.


def match(
    probe: Probe, reference: Reference, role_sets: Sequence[Sequence[str]], channels: int | None = None
) -> Match:
    """Compare outputs and gradients with `reference`, for each way to give the module's tensors roles."""
    reasons: list[str] = []  # Those that say more than that the maths differs.
    tensors = [name for name, _ in probe.blueprint.shapes]
    counts = [channels] if channels else _channel_counts(probe.blueprint)
    for count, roles, order in product(counts, role_sets, permutations(tensors)):
        if len(roles) != len(order):
            continue
        comparison = _Comparison(probe, reference, dict(zip(roles, order, strict=True)), count)
        eps, ranks = None, []
        for rank in _SIDES:
            try:
                eps = comparison.check(rank, eps)
                ranks.append(rank)
            except Mismatch as mismatch:
                reasons += [str(mismatch)] if isinstance(mismatch, Disqualified) else []
        if eps is not None and len(tails := set(comparison.checked.values())) == 1:
            names = tuple(map(comparison.names.get, ROLES))
            return Match(names, eps, count, tuple(ranks), tails.pop(), frozenset(comparison.checked))
    raise Mismatch(next(iter(reasons), OTHER_MATHS))


def _channel_counts(blueprint: Blueprint) -> list[int | None]:
    for _, shape in blueprint.shapes:
        return [shape.numel()] if shape.numel() <= _MOST_CHANNELS else []
    numbers = (value[0] if isinstance(value, tuple) and value else value for _, value in blueprint.settings)
    return [None, *(number for number in numbers if type(number) is int and 1 < number <= _MOST_CHANNELS)]


class _Comparison:
    """The module against the reference, with each of its tensors in one role."""

    def __init__(
        self, probe: Probe, reference: Reference, names: dict[str, str], channels: int | None
    ) -> None:
        self.probe, self.names = probe, names
        self.checked: dict[Steps, tuple[str, ...]] = {}  # With the tail of each.
        self._reference = reference
        self._counts = (channels,) if channels else _ANY_CHANNELS
        self._generator = torch.Generator().manual_seed(0)

    def check(self, rank: int, eps: float | None) -> float:
        """Raise unless the module is the norm on maps of this rank. Gives its eps, found if not given."""
        eps = eps or self._find_eps((2, self._counts[0], *_SIDES[rank]))
        checked = {}
        for shape, scale, layout, training, grad in self._cases(rank):
            x = in_layout((self._noise(shape) + 0.5).mul(scale), layout)
            with torch.set_grad_enabled(grad is not None):
                self._compare(x.requires_grad_(bool(grad)), eps, training)
            checked[self.probe.steps] = self.probe.tail
        self.checked |= checked
        return eps

    def _cases(self, rank: int) -> Iterator[tuple[tuple[int, ...], float, str, bool, bool | None]]:
        """The last of each says whether the input needs a gradient. With None, gradients are off."""
        for channels in self._counts:
            shape = (2, channels, *_SIDES[rank])
            yield from ((shape, scale, "nchw", True, True) for scale in _SCALES)
            yield shape, 1.0, "nhwc", False, True
            yield shape, 1.0, "nhwc", True, False  # Some classes take a shorter way without gradients.
            yield shape, 1.0, "nchw", False, None
            if self.probe.read_a_shape:  # It may guess from the shape which dimension holds the channels.
                yield (1, channels, *[1] * (rank - 3), channels), 1.0, "nchw", True, False

    def _noise(self, shape: Sequence[int]) -> Tensor:
        return torch.randn(shape, generator=self._generator, dtype=torch.float32, device="cpu")

    def _find_eps(self, shape: tuple[int, ...]) -> float:
        """With next to no variance, a norm divides by the root of eps."""
        x = self._noise(shape) * _TINY
        neutral = dict(zip(ROLES, (1.0, 0.0, 0.0, _TINY**2), strict=True))
        values = {role: x.new_full(shape[1:2], neutral[role]) for role in self.names}
        ratio = self._exact(x, values, 1.0).norm() / self._run(x, values, True).double().norm()
        return float(f"{float(ratio) ** 2:.6g}")

    def _compare(self, x: Tensor, eps: float, training: bool) -> None:
        values = {role: self._noise(x.shape[1:2]) for role in self.names}
        if "running_var" in values:
            values["running_var"] = 10 ** (2 * values["running_var"] - 3).clamp(-7, 1)
        leaves = [x] if x.requires_grad else []
        for role in ("weight", "bias") if leaves else ():
            if self.names.get(role) in self.probe.blueprint.learned:
                leaves.append(values[role].requires_grad_())
        gradient = self._noise(x.shape)

        def results(y: Tensor) -> list[Tensor]:
            if not (leaves and y.requires_grad):
                return [y.detach()]
            with self.probe.reads.noting():  # The module may have a backward pass of its own.
                found = torch.autograd.grad(y, leaves, gradient.to(y.dtype), materialize_grads=True)
            return [y.detach(), *found]

        try:
            found = results(self._run(x, values, training))
        except RuntimeError as error:  # From the backward pass of the module's own code.
            raise Mismatch(OTHER_MATHS) from error
        exact = results(self._exact(x, values, eps))
        if len(found) != len(exact) or not all(map(_is_close, found, exact)):
            raise Mismatch(OTHER_MATHS)

    def _run(self, x: Tensor, values: Mapping[str, Tensor], training: bool) -> Tensor:
        return self.probe.run(x, {self.names[role]: value for role, value in values.items()}, training)

    def _exact(self, x: Tensor, values: Mapping[str, Tensor], eps: float) -> Tensor:
        tensors: dict[str, Any] = {role: values[role].double() if role in values else None for role in ROLES}
        call = NormCall(kind="", use_input_stats=False, momentum=0.0, eps=eps, **tensors)
        return self._reference(x.double(), call)


def _is_close(found: Tensor, exact: Tensor) -> bool:
    return bool((found.double() - exact).norm() <= _TOLERANCE * exact.double().norm())
