"""What a squeeze-and-excitation gate needs of a chain: the mean before it, and its `expand_as`."""

from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from autotune.kernels import fused
from autotune.kernels.tensors import nhwc_strides
from autotune.patch.chains import Chain, GradientTo, waiting
from autotune.patch.forms import is_nhwc, strides_of
from autotune.patch.sealed import Content, seal

if TYPE_CHECKING:
    from autotune.patch.sites import Site


def is_gated(content: Content) -> bool:
    like = content.like
    return content.origin.runtime.rewrites("gate", content) and like.stride() == nhwc_strides(like.shape)


class Expanded(Chain):
    """`gate.expand_as(x)`, which a chain can take as the small tensor that it is."""

    def __init__(self, site: "Site", gate: Tensor, shape: torch.Size) -> None:
        super().__init__(site, gate.expand(shape))
        self.gate = gate

    def is_open(self) -> bool:
        return False


def expanded_as(gate: Tensor, content: Content) -> Tensor:
    chain = Expanded(content.origin, gate, content.like.shape)
    if not is_gated(content) or fused.extent_of(gate, content.like) in (None, "full"):
        return chain.x
    return seal(waiting(chain, gate.dtype, strides_of(chain.x)))


def link(chain: Chain, expanded: Content, content: Content) -> None:
    """If the model still holds the expanded gate, the gradient must pass through that."""
    step, dtype = chain.steps[-1], chain.dtype

    def apart() -> Tensor:
        gate = GradientTo.apply(expanded.read(), step.operands[0].detach().expand(expanded.like.shape))
        return step._replace(operands=(gate,)).reference(content.read()).to(dtype)

    chain.links, chain.apart = (*chain.links, expanded), apart


def mean_of_pixels(content: Content) -> Tensor | None:
    """The mean over the pixels, as a map of one pixel in stock's form, if the chain can give it."""
    chain = content.chain
    if chain is None or chain.is_cast or not chain.is_open() or not is_gated(content):
        return None
    chain.wants_mean = True
    y, mean = content.read(), chain.mean
    if mean is None:
        return None
    if mean.requires_grad:
        content.openings = []
        mean = _MeanOf.apply(y, mean, content.openings)
    shape = (*mean.shape, *[1] * (y.dim() - 2))
    mean = mean.to(content.dtype).view(shape)
    return mean.as_strided(shape, nhwc_strides(shape)) if is_nhwc(content.strides) else mean


class _MeanOf(torch.autograd.Function):
    """The gradient goes straight to the kernel, unless the model has since got hold of `y` itself."""

    @staticmethod
    def forward(ctx: Any, y: Tensor, mean: Tensor, openings: list[object]) -> Tensor:
        ctx.state = y.shape, openings
        return mean.clone()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        shape, openings = ctx.state
        if not openings:
            return None, gradient, None
        share = gradient.reshape(*shape[:2], *[1] * (len(shape) - 2)) / shape[2:].numel()
        return share.expand(shape), None, None
