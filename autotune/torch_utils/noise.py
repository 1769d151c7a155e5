"""Normal noise that is cheap to make and draws nothing from the user's generators, and their state."""

from collections.abc import Sequence
from functools import cache

import torch
from torch import Tensor

from autotune.torch_utils.tensors import RANKS, layout_of

# A prime, so that repeats never line up with rows or channels. The pool outlives tuning, and above 1 MiB it
# would lie in one of the large segments of a GPU's allocator, which could then never be freed.
_POOL = 262_139


@cache
def _pool(device: torch.device) -> Tensor:
    with torch.inference_mode(False):
        return torch.randn(
            _POOL, generator=torch.Generator().manual_seed(0), device="cpu", dtype=torch.float32
        ).to(device)


def noise(
    shape: tuple[int, ...], dtype: torch.dtype, device: torch.device, layout: str = "nchw", seed: int = 0
) -> Tensor:
    nhwc = layout == "nhwc" and len(shape) in RANKS
    stored = (shape[0], *shape[2:], shape[1]) if nhwc else shape
    tensor = torch.empty(stored, dtype=dtype, device=device)
    flat = tensor.view(-1)
    start = seed * 7919 % (_POOL // 2)
    pool = (
        _pool(device)[start : start + flat.numel()]
        if flat.numel() <= _POOL // 2
        else _pool(device).roll(-start)
    )
    pool = pool.to(dtype)
    whole = flat.numel() // max(1, len(pool)) * len(pool)
    if whole:
        flat[:whole].view(-1, len(pool)).copy_(pool)
    flat[whole:] = pool[: flat.numel() - whole]
    return tensor.movedim(-1, 1).detach() if nhwc else tensor


def noise_like(tensor: Tensor, seed: int = 0) -> Tensor:
    return noise(tuple(tensor.shape), tensor.dtype, tensor.device, layout_of(tensor), seed)


def random_state(device: torch.device) -> list[Tensor]:
    """That of the default generators of the host and of `device`."""
    on_device = (
        [] if device.type in ("cpu", "meta") else [torch.get_device_module(device).get_rng_state(device)]
    )
    return [torch.get_rng_state(), *on_device]


def set_random_state(state: Sequence[Tensor], device: torch.device) -> None:
    torch.set_rng_state(state[0])
    for on_device in state[1:]:
        torch.get_device_module(device).set_rng_state(on_device, device)
