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

from autotune import pointwise
from autotune.kernels import fused
from autotune.patch.forms import Strides
from autotune.patch.sealed import Content, Sealed, repoint, seal, thread
from autotune.pointwise import Step
from autotune.torch_utils import private
from autotune.torch_utils.private import current_stream, saved_tensor_hooks
from autotune.torch_utils.tensors import PRECISION_OF, convert, layout_of

if TYPE_CHECKING:
    from autotune.patch.sites import Site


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

    def __init__(self, site: "Site", x: Tensor, pre: Tensor | None = None) -> None:
        self.site, self.x, self.pre = site, x, pre
        self.grad, self.region, self.hooks = torch.is_grad_enabled(), thread.region, saved_tensor_hooks(True)

    def is_open(self) -> bool:
        """Whether an op that is called now can join."""
        return self.grad is torch.is_grad_enabled() and self.region is thread.region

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
        if self.begun is None:
            if pre is None and not self.steps:
                return x
            self.site.note_fusion(pre, None, self.steps)
            return fused.run(x, None, self.steps, pre, self.dtype)
        if source is not None and _is_any_held(
            (source, *(source.chain.links if source.chain else ())), source
        ):
            x, pre = _GradientTo.apply(source.read(), x), None if pre is None else pre.detach()
        self.site.note_fusion(pre, self.begun, self.steps)
        return self.begun.finish(x, pre, self.steps, self.dtype)

    def extended(self, content: Content, apart: Callable[[], Tensor]) -> "Chain":
        chain = object.__new__(Chain)
        chain.__dict__.update(self.__dict__)
        chain.links, chain.apart = (*self.links, content), apart
        return chain


def _is_any_held(links: tuple[Content, ...], deciding: Content) -> bool:
    held = False
    for link in links:
        held = held or link.chain is None or link.handle() is not None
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
    if chain is not None and chain.is_open() and not chain.is_cast:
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
    chain = content.chain
    if (
        chain.is_cast
        or (step := pointwise.match(func, args, kwargs, position)) is None
        or not chain.is_open()
    ):
        return None
    other = step.operands[0] if step.operands else None
    if not isinstance(other, Tensor):
        found = _with_activation(content, chain, step)
    elif step.op == "add" and chain.site.sums and not chain.steps and other is not args[position]:
        found = _with_sum(content, chain, other, step.in_place)
    else:
        return None
    if found is None:
        return None
    reads = (content, other._content) if type(other) is Sealed else (content,)
    result = waiting(found, *form, *reads)
    return repoint(args[position], result) if step.in_place else seal(result)


def _with_activation(content: Content, chain: Chain, step: Step) -> Chain | None:
    if chain.begun is None or pointwise.OPS[step.op].is_affine:
        return None
    if not (chain.steps[-1].op == "add" if chain.steps else chain.site.fuses):
        return None
    longer = chain.extended(content, lambda: step.reference(content.read()))
    longer.steps = (*chain.steps, step)
    return longer


def _with_sum(content: Content, chain: Chain, other: Any, in_place: bool) -> Chain | None:
    x, pre = chain.x, chain.pre
    if other.dtype not in PRECISION_OF or other.device != x.device or other.dim() != x.dim():
        return None
    if other.shape != x.shape:
        return _with_embedding(content, chain, other)
    if type(other) is not Sealed:
        if layout_of(other) == "nhwc":  # The model could write to it before the chain runs.
            return None
        term = convert(other, "nhwc", other.dtype)
        longer = chain.extended(content, lambda: content.read() + term)
    elif chain.begun is None and (second := other._content).chain is not None and second.chain.is_bias():
        longer = chain.extended(content, lambda: content.read() + second.read())
        longer.links += (*second.chain.links, second)
        term, longer.pre = second.chain.x, _sum(pre, second.chain.pre)
    else:
        term = other._content.read()
        longer = chain.extended(content, lambda: content.read() + term)
    dtype = chain.dtype or x.dtype
    if term.dtype is not dtype and in_place:
        return None
    longer.steps, longer.dtype = (Step("add", (term,)),), torch.promote_types(dtype, term.dtype)
    return longer


def _with_embedding(content: Content, chain: Chain, other: Tensor) -> Chain | None:
    """A term with one value for each sample and channel joins a convolution's bias."""
    x, before = chain.x, chain.pre
    shape = (x.shape[1], *[1] * (x.dim() - 2))
    if chain.begun is not None or other.shape[1:] != shape or len(other) not in (1, len(x)):
        return None
    if other.dtype is not content.dtype:
        return None
    term = (other._content.read() if type(other) is Sealed else other).flatten(1).expand(len(x), -1)
    pre = term.clone() if before is None else before + term

    def apart() -> Tensor:
        added = pre if before is None else pre - before
        return content.read() + added.to(x.dtype).view(len(x), *shape)

    longer = chain.extended(content, apart)
    longer.pre = pre
    return longer


def _sum(first: Tensor | None, second: Tensor | None) -> Tensor | None:
    return first if second is None else second if first is None else first + second
