"""Let a layer wait for the ops that follow it, so that one kernel computes them all.

A convolution holds its bias back, and a norm its pass that writes the output. Their handle then holds a
*chain*, which further ops can join and which the first reader computes. Three rules keep that invisible:

- A norm takes its statistics at once, so its buffers change when stock's do.
- A chain holds only tensors that no unknown code can write to.
- It is fused only past handles that are dead by then. One that the model still holds gets its own values and
  its own place in the autograd graph.
"""

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from autotune.kernels import fused
from autotune.kernels.tensors import nhwc_strides
from autotune.patch.forms import Strides, strides_of
from autotune.patch.sealed import Content, Sealed, seal, thread
from autotune.pointwise import Step
from autotune.torch_utils import private
from autotune.torch_utils.private import current_stream, saved_tensor_hooks

if TYPE_CHECKING:
    from autotune.patch.sites import Site

_MEAN = Step("mean")


class Chain:
    """`steps` applied to `norm(x + pre)`, of which any part but `x` may be absent.

    Attributes:
        links: The contents whose work this chain has taken over.
        apart: Computes the last op by itself, from the contents of its operands.
        source: The waiting content that a norm took `x` and `pre` from.
    """

    begun: fused.Begun | None = None
    steps: tuple[Step, ...] = ()
    dtype: torch.dtype | None = None
    links: tuple[Content, ...] = ()
    apart: Callable[[], Tensor] | None = None
    source: Content | None = None
    is_cast = False  # Its only work is to widen `x`, which a norm's kernel does anyway.
    moves_channels = False  # Its result is permuted, so that the channels are the last axis.
    wants_mean = False
    mean: Tensor | None = None  # Over the pixels of the result, if that was wanted.

    def __init__(self, site: "Site", x: Tensor, pre: Tensor | None = None) -> None:
        self.site, self.x, self.pre = site, x, pre
        self.takes_any_step = site.sums
        self.grad, self.region, self.hooks = torch.is_grad_enabled(), thread.region, saved_tensor_hooks(True)

    def is_open(self) -> bool:
        """Whether an op that is called now can join."""
        return (
            self.grad is torch.is_grad_enabled() and self.region is thread.region and not self.moves_channels
        )

    def takes(self, step: Step) -> bool:
        if self.is_cast or len(self.steps) >= fused.MOST_STEPS or not self.is_open():
            return False
        follows_the_norm = self.begun is not None and not self.steps
        return self.site.fuses if follows_the_norm and step.is_activation() else self.takes_any_step

    def is_bias(self) -> bool:
        """Whether all that waits is a bias, which a norm can take over."""
        return self.begun is None and not self.steps and not self.is_cast and self.is_open()

    def finish(self, content: Content) -> Tensor:
        stream = content.stream
        is_same = self.grad is torch.is_grad_enabled() and self.hooks == saved_tensor_hooks(True)
        if is_same and (stream is None or stream == current_stream(stream[1])):
            return self._compute(content)
        with content.resumed(self.grad), private.back_under_hooks(self.hooks):
            return self._compute(content)

    def _compute(self, content: Content) -> Tensor:
        if self.apart is not None and _is_any_held(self.links, content):
            return self.apart()
        x, pre, source = self.x, self.pre, self.source
        if self.is_cast:
            return x.to(content.dtype)
        if self.begun is None and pre is None and not self.steps:
            return x
        if source is not None and _is_any_held(
            (source, *(source.chain.links if source.chain else ())), source
        ):
            x, pre = GradientTo.apply(source.read(), x), None if pre is None else pre.detach()
        self.site.note_fusion(pre, self.begun, (*self.steps, _MEAN) if self.wants_mean else self.steps)
        if self.begun is None:
            y = fused.run(x, None, self.steps, pre, self.dtype, self.wants_mean)
        else:
            y = self.begun.finish(x, pre, self.steps, self.dtype, self.wants_mean)
        if self.wants_mean:
            y, self.mean = y
        return y.movedim(1, -1) if self.moves_channels else y

    def extended(self, content: Content, apart: Callable[[], Tensor]) -> "Chain":
        chain = object.__new__(Chain)
        chain.__dict__.update(self.__dict__)
        chain.links, chain.apart = (*self.links, content), apart
        return chain


def _is_any_held(links: tuple[Content, ...], deciding: Content) -> bool:
    held = False
    for link in links:
        held = held or link.chain is None or link.handle() is not None
        held = held or any(view() is not None for view in link.views)
    region = deciding.region
    return held if region is None else region.decided(("held", deciding.key), held)


class GradientTo(torch.autograd.Function):
    """The values of `x`, whose gradient goes to `total`, which is `x` and a bias."""

    @staticmethod
    def forward(ctx: Any, total: Tensor, x: Tensor) -> Tensor:
        return x.detach()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient, None


def waiting(chain: Chain, dtype: torch.dtype, strides: Strides, *reads: Content) -> Content:
    """The content that `chain` will compute. A write to one of `reads` computes it first."""
    content = Content(chain.x, dtype, strides, chain.site)
    content.raw, content.chain = None, chain
    for read in reads:
        base = read.base or read
        base.readers = (*base.readers, weakref.ref(content))
    return content


def alias(content: Content, dtype: torch.dtype, strides: Strides) -> Sealed:
    """A handle for what is a copy in stock. Its values are shared until one of the two is written to."""
    chain = content.chain
    # The backward pass may need the output itself, which a write to the copy must then leave alone.
    if (
        chain
        and chain.is_open()
        and not chain.is_cast
        and not (chain.steps and chain.steps[-1].saves_output())
    ):
        copy = waiting(chain.extended(content, lambda: content.read().clone()), dtype, strides, content)
    else:
        raw = content.read()
        copy = Content(raw.view_as(raw), dtype, strides, content.origin)
        (content.base or content).is_shared = copy.is_shared = True
    return seal(copy)


def has_channels_last(view: Tensor, x: Tensor) -> bool:
    """Whether `view` is all of the NHWC map `x`, with the channels as its last axis."""
    is_moved = view.shape == (x.shape[0], *x.shape[2:], x.shape[1]) and view.is_contiguous()
    return is_moved and x.stride() == nhwc_strides(x.shape)


class _View(Chain):
    """A view of a content that still waits. Nothing joins it."""

    moves_channels = True

    def finish(self, content: Content) -> Tensor:
        assert content.base is not None
        with content.resumed(self.grad):
            return content.base.read().movedim(1, -1)


def waiting_view(content: Content, call: Callable[[Tensor], Tensor], stock: Tensor) -> Sealed | None:
    """A permute that leaves a bias waiting for the LayerNorm after it. `stock` is what it gives in stock."""
    chain = content.chain
    if chain is None or not chain.is_bias() or chain.x.requires_grad != torch.is_grad_enabled():
        return None
    like = call(chain.x)
    if thread.region is not None or not has_channels_last(like, chain.x):
        return None
    view = waiting(_View(chain.site, like), content.dtype, strides_of(stock))
    view.base, view.path = content, (call,)
    content.views = (*content.views, weakref.ref(view))
    return seal(view)
