"""Let a layer wait for the ops that follow it, so that one kernel computes them all.

A convolution holds its bias back, and a norm its pass that writes the output. Their handle then holds a
*chain*, which further ops can join and which the first reader computes. Three rules keep that invisible:

- A norm takes its statistics at once, so its buffers change when stock's do.
- A chain holds only tensors that no unknown code can write to.
- It is fused only past handles that are dead by then. One that the model still holds gets its own values and
  its own place in the autograd graph.

A gate, which multiplies a map by one value for each channel or sample, starts a chain without a layer.
"""

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor

from autotune import pointwise
from autotune.kernels import fused
from autotune.kernels.tensors import nhwc_strides
from autotune.patch.forms import Strides, is_nhwc, strides_of
from autotune.patch.sealed import Content, Sealed, repoint, seal, thread
from autotune.pointwise import Step
from autotune.torch_utils import private
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.private import current_stream, saved_tensor_hooks
from autotune.torch_utils.tensors import convert, layout_of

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
            x, pre = _GradientTo.apply(source.read(), x), None if pre is None else pre.detach()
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


class _GradientTo(torch.autograd.Function):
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


def join(
    func: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    position: int,
    form: tuple[torch.dtype, Strides],
) -> Sealed | None:
    """The result of a pointwise call, if it can join the chain of `args[position]`. `form` is stock's."""
    content = args[position]._content
    step = pointwise.match(func, args, kwargs, position)
    if step is None or (step.in_place and (content.base or content.views)):
        return None
    chain = content.chain
    if step.in_place and chain and chain.apart is None and not content.readers and step.is_activation():
        if not chain.takes(step):
            return None
        chain.steps += (step,)  # Nothing has seen the values that it overwrites.
        return args[position]
    other = step.operands[0] if step.operands else 0
    expanded: Any = (
        other._content if type(other) is Sealed and type(other._content.chain) is _Expanded else None
    )
    if expanded is not None:
        step = step._replace(operands=(other := expanded.chain.gate,))
    extent = fused.extent_of(other, content.like, pointwise.OPS[step.op].by_channel)
    if extent is None or other is args[position]:
        return None
    longer = None
    if chain is not None and chain.takes(step):
        if step.op == "add" and chain.begun is None and not chain.steps and expanded is None:
            longer = (
                _with_bias(content, chain, other)
                if extent == "full"
                else _with_embedding(content, chain, other)
            )
        longer = longer or _with_step(content, chain, step, extent, form[0])
    elif step.op == "mul" and extent not in ("number", "full") and _is_gated(content):
        longer = _with_step(content, None, step, extent, form[0])
    if longer is None:
        return None
    if expanded is not None:
        _link(longer, expanded, content)
    if step.op == "prelu":  # Autocast computes it in 16 bits.
        form = autocast_dtype(content.like) or form[0], form[1]
    reads = (content, other._content) if type(other) is Sealed else (content,)
    result = waiting(longer, *form, *reads)
    return repoint(args[position], result) if step.in_place else seal(result)


class _Expanded(Chain):
    """`gate.expand_as(x)`, which a chain can take as the small tensor that it is."""

    def __init__(self, site: "Site", gate: Tensor, shape: torch.Size) -> None:
        super().__init__(site, gate.expand(shape))
        self.gate = gate

    def is_open(self) -> bool:
        return False


def expanded_as(gate: Tensor, content: Content) -> Tensor:
    chain = _Expanded(content.origin, gate, content.like.shape)
    if not _is_gated(content) or fused.extent_of(gate, content.like) in (None, "full"):
        return chain.x
    return seal(waiting(chain, gate.dtype, strides_of(chain.x)))


def _link(chain: Chain, expanded: Content, content: Content) -> None:
    """If the model still holds the expanded gate, the gradient must pass through that."""
    step, dtype = chain.steps[-1], chain.dtype

    def apart() -> Tensor:
        gate = _GradientTo.apply(expanded.read(), step.operands[0].detach().expand(expanded.like.shape))
        return step._replace(operands=(gate,)).reference(content.read()).to(dtype)

    chain.links, chain.apart = (*chain.links, expanded), apart


def _is_gated(content: Content) -> bool:
    like = content.like
    return content.origin.runtime.rewrites("gate", content) and like.stride() == nhwc_strides(like.shape)


def _with_step(
    content: Content, chain: Chain | None, step: Step, extent: str, stock: torch.dtype
) -> Chain | None:
    """Without a `chain`, the step starts one."""
    dtype = (chain and chain.dtype) or content.like.dtype
    if extent != "number":
        other = step.operands[0]
        if step.op == "prelu" and other.dtype is not content.dtype and autocast_dtype(content.like) is None:
            return None
        if (term := _private(other, extent)) is None:
            return None
        step = step._replace(operands=(term,))
        if term.dim() and not step.in_place and step.op != "prelu":
            dtype = torch.promote_types(dtype, term.dtype)
    # A product could overflow where stock's does not.
    if dtype is torch.float16 and step.op in ("mul", "div"):
        dtype = stock
    if chain is None:
        longer = Chain(content.origin, content.read())
        longer.takes_any_step = (content.base or content).is_shared = True  # The kernel may save `x`.
    else:
        longer = chain.extended(content, lambda: step.reference(content.read()).to(dtype))
    longer.steps, longer.dtype = (*longer.steps, step), dtype
    return longer


def _private(operand: Any, extent: str) -> Tensor | None:
    """The operand as a tensor that the model cannot write to before the chain runs."""
    if type(operand) is Sealed:
        return operand._content.read()
    if extent != "full":
        return operand.clone()
    return None if layout_of(operand) == "nhwc" else convert(operand, "nhwc", operand.dtype)


def _with_bias(content: Content, chain: Chain, other: Any) -> Chain | None:
    """Of two convolutions that are added, one kernel adds both biases."""
    second = other._content if type(other) is Sealed else None
    if second is None or second.chain is None or not second.chain.is_bias():
        return None
    if second.chain.x.dtype is not chain.x.dtype:
        return None
    longer = chain.extended(content, lambda: content.read().add(second.read()))
    longer.links += (*second.chain.links, second)
    longer.steps, longer.pre = (Step("add", (second.chain.x,)),), _sum(chain.pre, second.chain.pre)
    return longer


def _with_embedding(content: Content, chain: Chain, other: Any) -> Chain | None:
    """A term with one value for each sample and channel joins a convolution's bias."""
    x, before = chain.x, chain.pre
    shape = (x.shape[1], *[1] * (x.dim() - 2))
    if not isinstance(other, Tensor) or other.shape[1:] != shape or other.dtype is not content.dtype:
        return None
    term = (other._content.read() if type(other) is Sealed else other).flatten(1).expand(len(x), -1)
    pre = term.clone() if before is None else before.add(term)

    def apart() -> Tensor:
        added = pre if before is None else pre.sub(before)
        return content.read().add(added.to(x.dtype).view(len(x), *shape))

    longer = chain.extended(content, apart)
    longer.pre = pre
    return longer


def _sum(first: Tensor | None, second: Tensor | None) -> Tensor | None:
    return first if second is None else second if first is None else first.add(second)


def mean_of_pixels(content: Content) -> Tensor | None:
    """The mean over the pixels, as a map of one pixel in stock's form, if the chain can give it."""
    chain = content.chain
    if chain is None or chain.is_cast or not chain.is_open() or not _is_gated(content):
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
