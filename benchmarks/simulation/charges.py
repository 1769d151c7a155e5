"""What each of PyTorch's ops would have a GPU do."""

from collections.abc import Sequence
from math import prod
from typing import Any

import torch
from torch import Tensor

from benchmarks.simulation.gpu import Charge
from benchmarks.simulation.sizes import Sizes

MULTIPROCESSORS = 132
_TILE = 32  # Tensor cores work on this many channels, however few a convolution has.
_VIEW = Charge({"view": 1})
_ALLOCATIONS = {"empty", "empty_like", "empty_strided", "new_empty", "new_empty_strided", "_unsafe_view"}
_COPIES = {"clone", "_to_copy", "copy_", "cat"}
_READS = {"_local_scalar_dense", "equal", "nonzero"}
_FLOPS = {torch.float32: ("flop", 2), torch.float64: ("double flop", 1)}


def is_nhwc(tensor: Tensor) -> bool:
    strides = tensor.stride()
    return len(strides) in (4, 5) and strides[1] == 1 and strides[2] > 1


def charges_of(
    func: Any, args: Sequence[Any], inputs: list[Tensor], outputs: list[Tensor], sizes: Sizes
) -> list[Charge]:
    name = func.overloadpacket.__name__
    if name == "detach":  # Autograd makes these only because a dispatch mode is watching.
        return []
    if func.is_view or name in _ALLOCATIONS or not inputs + outputs:
        return [_VIEW]
    if name == "convolution":
        return _convolution(args[0], args[1], outputs[0], args[3:9], args[2] is not None, None, sizes)
    if name == "convolution_backward":
        return _convolution(args[1], args[2], args[0], args[4:10], args[10][2], args[10], sizes)
    touched = [*inputs[name == "copy_" :], *outputs] if not name.endswith("_like") else outputs
    moved = sum(map(sizes.bytes, touched))
    if "batch_norm" in name or "group_norm" in name:
        return [_norm(name, args, moved, sizes)]
    amounts = {"op": 1.0, "kernel": 1.0}
    if any(word in name for word in ("pool", "upsample", "_pad")):
        return [Charge(amounts | {"spatial byte": moved}, "spatial")]
    if name in ("mm", "addmm", "bmm"):
        unit, times = _FLOPS.get(outputs[0].dtype, ("flop", 1))
        rows = max(map(sizes.factor, touched))
        amounts[unit] = 2 * times * rows * outputs[0].numel() * inputs[-1].shape[-2]
    amounts[_traffic(touched)] = moved
    return [Charge(amounts, "copies" if name in _COPIES else "other", waits=name in _READS)]


def _traffic(tensors: list[Tensor]) -> str:
    """Only an op on equal, dense tensors reaches the memory's bandwidth."""
    maps = [t for t in tensors if t.dim() in (4, 5) and t.shape[1] > 1 and prod(t.shape[2:]) > 1]
    if len({is_nhwc(tensor) for tensor in maps if 0 not in tensor.stride()}) > 1:
        return "transposed byte"
    return "byte" if len({tensor.stride() for tensor in tensors if tensor.dim()}) < 2 else "strided byte"


def _norm(name: str, args: Sequence[Any], moved: float, sizes: Sizes) -> Charge:
    backward = name.endswith("backward")
    x = args[1] if backward else args[0]
    amounts = {"op": 1.0, "norm call": 1.0, "kernel": 3.0}
    # cuDNN, which takes only fp32, is as quick in both layouts.
    cudnn = "batch" in name and x.dtype == torch.float32 and args[2 if backward else 1] is not None
    if cudnn or (is_nhwc(x) and x.dim() == 4 and is_nhwc(args[0])):
        return Charge(amounts | {"nhwc norm byte": moved}, "norm")
    # An InstanceNorm arrives as a BatchNorm over one sample. GroupNorm's backward reduces channel by channel.
    if "group" in name:
        rows = x.shape[0] * sizes.batch_scale * (x.shape[1] if backward else args[6])
    else:
        rows = x.shape[1] * (sizes.batch_scale if x.shape[0] == 1 else 1)
    row = sizes.elements(x) / min(rows, MULTIPROCESSORS)
    return Charge(amounts | {"group norm element" if "group" in name else "batch norm element": row}, "norm")


def _convolution(
    x: Tensor,
    weight: Tensor,
    y: Tensor,
    settings: Sequence[Any],
    bias: bool,
    wanted: Sequence[bool] | None,
    sizes: Sizes,
) -> list[Charge]:
    """`wanted` says which gradients a backward pass computes, and `y` is then the output's gradient."""
    transposed, groups = settings[3], settings[5]
    nhwc, depthwise = is_nhwc(x) or is_nhwc(weight), groups > 1 and weight.shape[1] == 1
    passes = 1 if wanted is None else sum(wanted[:2])
    moved = passes * (sizes.bytes(x) + sizes.bytes(y) + weight.nbytes)
    amounts = {"op": 1.0, "conv call": 1.0, "kernel": 2.0 * passes}
    if depthwise:
        amounts["depthwise byte"] = moved
    else:
        # A reference in fp64 computes a window of fixed size.
        dense = x if transposed else y
        pixels = (dense.numel() if x.dtype == torch.float64 else sizes.elements(dense)) / dense.shape[1]
        taps = max(weight.shape[0], _TILE) * max(prod(weight.shape[1:]), _TILE)
        unit, times = _FLOPS.get(x.dtype, ("flop", 1))
        unit = "3d flop" if unit == "flop" and x.dim() == 5 else unit
        amounts |= {unit: 2 * times * passes * pixels * taps, "conv byte": moved}
    first_use = None
    if torch.backends.cudnn.enabled and (nhwc or not depthwise) and x.dtype != torch.float64:
        how = ("search" if torch.backends.cudnn.benchmark else "heuristic") + depthwise * " nhwc depthwise"
        first_use = how, (x.shape, weight.shape, str(settings), x.dtype, nhwc, wanted is None)
    found = [Charge(amounts, "conv", first_use)]
    if not (nhwc or depthwise or prod(weight.shape[2:]) == 1):
        found.append(Charge({"cudnn transpose byte": 2 * moved, "kernel": 3 * passes}, "copies"))
    for tensor in (x, weight, y):
        if is_nhwc(tensor) != nhwc and tensor.shape[1] > 1 and prod(tensor.shape[2:]) > 1:
            found.append(Charge({"op": 1, "kernel": 1, "transposed byte": 2 * sizes.bytes(tensor)}, "copies"))
    if bias:  # cuDNN leaves the bias, and its gradient, to a kernel of their own.
        found.append(Charge({"op": 1, "kernel": 1, "strided byte": sizes.bytes(y) * (1 if wanted else 2)}))
    return found


def on_host(charge: Charge) -> Charge:
    """The same work, done by the host."""
    moved = sum(amount for name, amount in charge.amounts.items() if name.endswith("byte"))
    amounts = {"view": 1, "host byte": moved, "host flop": charge.amounts.get("double flop", 0.0)}
    return Charge(amounts, waits=True)
