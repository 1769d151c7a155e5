"""How a pointwise call joins a chain. A gate's product may also start one, without any layer."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune import pointwise
from autotune.kernels import fused
from autotune.patch.chains import Chain, waiting
from autotune.patch.forms import Strides
from autotune.patch.gates import Expanded, is_gated, link
from autotune.patch.sealed import Content, Sealed, repoint, seal
from autotune.pointwise import Step
from autotune.torch_utils.device import autocast_dtype
from autotune.torch_utils.tensors import convert, layout_of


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
        other._content if type(other) is Sealed and type(other._content.chain) is Expanded else None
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
    elif step.op == "mul" and extent not in ("number", "full") and is_gated(content):
        longer = _with_step(content, None, step, extent, form[0])
    if longer is None:
        return None
    if expanded is not None:
        link(longer, expanded, content)
    if step.op == "prelu":  # Autocast computes it in 16 bits.
        form = autocast_dtype(content.like) or form[0], form[1]
    reads = (content, other._content) if type(other) is Sealed else (content,)
    result = waiting(longer, *form, *reads)
    return repoint(args[position], result) if step.in_place else seal(result)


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
