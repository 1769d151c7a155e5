"""Find out what a recognised norm's code does in one setting: a dtype, a device, a shape and autocast.

The formula is matched in fp32 on the CPU. In any other setting the code runs on fake tensors, and must take
the same steps, apart from casts and from the value of eps.
"""

import math
from itertools import product
from typing import NamedTuple

import torch

from autotune.layers.formula import Match
from autotune.layers.probe import Mismatch, Probe, Steps
from autotune.plan import LAYOUTS, Layout
from autotune.torch_utils.private import FakeMode
from autotune.torch_utils.tensors import empty_in, layout_of

Autocast = tuple[tuple[str, torch.dtype], ...]  # Each type of device for which it is on, with its dtype.

_EPS_TOLERANCE = 1e-4  # A matched eps was measured, and then rounded to six digits.


class Setting(NamedTuple):
    """All that a norm's code can learn about one call, other than from the module's settings."""

    shape: tuple[int, ...]
    dtype: torch.dtype
    device: torch.device
    autocast: Autocast
    training: bool
    tensors: tuple[tuple[str, torch.dtype, bool], ...]  # The name, the dtype and `requires_grad` of each.


class Behaviour(NamedTuple):
    """What the code computes and returns in one setting."""

    match: Match
    setting: Setting
    outputs: dict[Layout, tuple[torch.dtype, Layout]]  # For each layout of the input.
    reads_precision: bool  # In another dtype, the code may compute something else.


def autocast_around(device_type: str) -> Autocast:
    """Code that does not say which device it means asks about CUDA."""
    on: Autocast = (("cuda", torch.get_autocast_dtype("cuda")),) if torch.is_autocast_enabled() else ()
    if device_type not in ("cuda", "meta") and torch.is_autocast_enabled(device_type):
        return *on, (device_type, torch.get_autocast_dtype(device_type))
    return on


def behaviour(probe: Probe, match: Match, setting: Setting) -> Behaviour:
    """Raises `Mismatch` unless the code is still the norm. It sets autocast, so it needs its own thread."""
    for device_type, dtype in setting.autocast:
        torch.set_autocast_enabled(device_type, True)
        torch.set_autocast_dtype(device_type, dtype)
    torch.set_autocast_cache_enabled(False)
    epsilons, outputs = set(), set()
    with FakeMode():
        for grad, layout in product((True, False, None), LAYOUTS):
            if grad or "requires_grad" in probe.ops or "is_grad_enabled" in probe.reads.calls:
                y = _run(probe, setting, layout, grad)
                epsilons.add(_eps(probe.steps, match))
                outputs.add((layout, (y.dtype, layout_of(y))))
    if len(epsilons) > 1 or len(outputs) > len(LAYOUTS):
        raise Mismatch("its result depends on its input's layout or on whether it needs a gradient")
    reads_precision = "dtype" in probe.ops or any("autocast" in name for name in probe.reads.calls)
    return Behaviour(match._replace(eps=epsilons.pop()), setting, dict(outputs), reads_precision)


def _run(probe: Probe, setting: Setting, layout: Layout, grad: bool | None) -> torch.Tensor:
    shape, device = setting.shape, setting.device
    x = empty_in(layout, shape, dtype=setting.dtype, device=device)
    tensors = {
        name: torch.empty(shape[1], dtype=dtype, device=device, requires_grad=learned)
        for name, dtype, learned in setting.tensors
    }
    with torch.set_grad_enabled(grad is not None):
        return probe.run(x.requires_grad_(bool(grad)), tensors, setting.training)


def _eps(steps: Steps, match: Match) -> float:
    """The number that `steps` have wherever the steps that were checked have eps."""
    if steps in match.checked:
        return match.eps
    for checked in match.checked:
        if len(checked) == len(steps):
            pairs = [(_is_eps(old, match.eps), old, new) for old, new in zip(checked, steps, strict=True)]
            found = {new for is_eps, _, new in pairs if is_eps}
            is_alike = len(found) == 1 and all(is_eps or old == new for is_eps, old, new in pairs)
            if is_alike and isinstance(eps := found.pop(), float) and eps > 0:
                return eps
    raise Mismatch("its code takes other steps for this input than in fp32 on the CPU")


def _is_eps(value: object, eps: float) -> bool:
    return isinstance(value, float) and math.isclose(value, eps, rel_tol=_EPS_TOLERANCE)
