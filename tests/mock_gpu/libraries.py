"""The ops that call cuDNN or cuBLAS, and those whose CUDA kernel has other rules than its CPU twin.

`TWINS` take CPU tensors and compute. `DRY` take CUDA tensors and only allocate their results.
"""

import torch
from torch import Tensor
from torch._prims_common import suggest_memory_format

aten = torch.ops.aten


def _format(*tensors):
    """cuDNN works in NHWC if the input or the weight is."""
    formats = map(suggest_memory_format, tensors)
    return next((each for each in formats if each != torch.contiguous_format), torch.contiguous_format)


def _wide(tensor):
    """A GPU accumulates in fp32, and not every processor has 16-bit convolutions."""
    return tensor.to(torch.promote_types(tensor.dtype, torch.float32)).contiguous()


def _convolution(x, weight, bias, *geometry):
    if any(other is not None and other.dtype != x.dtype for other in (weight, bias)):
        raise RuntimeError(f"Input type ({x.dtype}) and weight type ({weight.dtype}) should be the same")
    y = aten.convolution(_wide(x), _wide(weight), None, *geometry)
    y = y.to(x.dtype, memory_format=_format(x, weight), copy=True)
    return y if bias is None else y.add_(bias.view(-1, *[1] * (x.dim() - 2)))


def _convolution_backward(dy, x, weight, *settings):
    found = aten.convolution_backward(_wide(dy), _wide(x), _wide(weight), *settings)
    formats = (_format(x, weight), _format(x, weight), torch.contiguous_format)
    return [
        gradient.to(x.dtype, memory_format=each, copy=True) if wanted else None
        for gradient, each, wanted in zip(found, formats, settings[-1], strict=True)
    ]


def _batch_norm(x, *rest):
    """The CPU's NHWC kernel loses digits at a large mean, which cuDNN's does not."""
    y, *statistics = aten.native_batch_norm(x.contiguous(), *rest)
    return y.contiguous(memory_format=_format(x)), *statistics, torch.empty(0, dtype=torch.uint8)


def _batch_norm_backward(x, dy, *rest):
    *statistics, eps, _ = rest
    dy = dy.contiguous(memory_format=_format(x))
    return aten.native_batch_norm_backward(dy, x, *statistics, True, eps, [True] * 3)


def _group_norm(x, weight, bias, *rest):
    if any(other is not None and other.dtype != x.dtype for other in (weight, bias)):
        raise RuntimeError(f"expected scalar type {x.dtype} but found another")
    return aten.native_group_norm(x.contiguous(), weight, bias, *rest)


def _rms_norm_backward(dy, x, shape, inverse_root, weight, wanted):
    inner, outer = tuple(range(-len(shape), 0)), tuple(range(x.dim() - len(shape)))
    normed, scaled = _wide(x) * inverse_root, _wide(dy) * (1 if weight is None else weight)
    dx = (scaled - normed * (scaled * normed).mean(inner, keepdim=True)) * inverse_root
    return dx.to(x.dtype), (dy * normed).sum(outer).to(weight.dtype) if wanted[1] else None


def _in_fp32(op):
    """For an op that has no 16-bit kernel on the CPU."""
    return lambda *args: op(*[_wide(each) if isinstance(each, Tensor) else each for each in args]).to(
        args[0].dtype
    )


def _dropout(x, probability, train):
    mask = torch.empty_like(x, dtype=torch.float32).uniform_() >= probability
    return x * mask / (1 - probability), mask


def _in_nchw(op):
    return lambda *args: op(*[each.contiguous() if isinstance(each, Tensor) else each for each in args])


_PADDING = [
    f"{mode}_pad{rank}d{suffix}"
    for mode in ("reflection", "replication")
    for rank in (2, 3)
    for suffix in ("", "_backward")
]
TWINS = {
    "convolution": _convolution,
    "convolution_backward": _convolution_backward,
    "cudnn_batch_norm": _batch_norm,
    "cudnn_batch_norm_backward": _batch_norm_backward,
    "native_group_norm": _group_norm,
    "_fused_rms_norm_backward": _rms_norm_backward,
    "avg_pool3d": _in_fp32(aten.avg_pool3d),
    "avg_pool3d_backward": _in_fp32(aten.avg_pool3d_backward),
    "native_dropout": _dropout,
    **{name: _in_nchw(getattr(aten, name)) for name in ("native_group_norm_backward", *_PADDING)},
}


def _empty(shape, like, memory_format=torch.contiguous_format):
    return torch.empty(shape, dtype=like.dtype, device=like.device, memory_format=memory_format)


def _dry_convolution(x, weight, bias, *geometry):
    shapes = [torch.empty(tensor.shape, device="meta") for tensor in (x, weight)]
    return _empty(aten.convolution(*shapes, None, *geometry).shape, x, _format(x, weight))


def _dry_convolution_backward(dy, x, weight, *settings):
    memory_format, wanted = _format(x, weight), settings[-1]
    dy = dy.contiguous(memory_format=memory_format)  # cuDNN needs this copy, so it counts towards the peak.
    return (
        _empty(x.shape, x, memory_format) if wanted[0] else None,
        _empty(weight.shape, weight, memory_format) if wanted[1] else None,
        _empty(dy.shape[1:2], dy) if wanted[2] else None,
    )


def _dry_batch_norm_backward(x, dy, weight, *rest):
    return _empty(x.shape, x, _format(x)), torch.empty_like(weight), torch.empty_like(weight)


def _dry_batch_norm(x, weight, *rest):
    return *_dry_batch_norm_backward(x, None, weight), x.new_empty(0, dtype=torch.uint8)


def _dry_product(a, b):
    return _empty((*a.shape[:-1], b.shape[-1]), a)


def _dry_product_and_sum(summand, a, b, **factors):
    return _dry_product(a, b)


DRY = {
    "convolution": _dry_convolution,
    "convolution_backward": _dry_convolution_backward,
    "cudnn_batch_norm": _dry_batch_norm,
    "cudnn_batch_norm_backward": _dry_batch_norm_backward,
    "mm": _dry_product,
    "bmm": _dry_product,
    "addmm": _dry_product_and_sum,
    "baddbmm": _dry_product_and_sum,
    "addmm_": lambda summand, a, b, **factors: summand,
    "dot": lambda a, b: _empty((), a),
    "addmv": lambda summand, a, b, **factors: _empty(a.shape[:1], a),
    "addmv_": lambda summand, a, b, **factors: summand,
}
