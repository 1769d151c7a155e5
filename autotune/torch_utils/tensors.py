"""Reading and changing the layout and dtype of tensors, alone or nested in containers."""

import copy
import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.plan import Form, Layout, Precision

DTYPES: dict[Precision, torch.dtype] = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
PRECISION_OF: dict[torch.dtype, Precision] = {dtype: name for name, dtype in DTYPES.items()}
_NHWC = {4: torch.channels_last, 5: torch.channels_last_3d}
RANKS = (3, 4, 5)  # Of the tensors that have a layout.
_OBJECT_DEPTH = 3  # How far to look into objects of unknown classes.


def memory_format(layout: str, rank: int) -> torch.memory_format:
    """PyTorch has no format for NHWC at rank 3. `empty_in` and `in_layout` take every rank."""
    return _NHWC[rank] if layout == "nhwc" and rank in _NHWC else torch.contiguous_format


def empty_in(layout: str, shape: Sequence[int], **options: Any) -> Tensor:
    if layout == "nhwc" and len(shape) == 3:
        return torch.empty_permuted(shape, (0, 2, 1), **options)
    return torch.empty(shape, memory_format=memory_format(layout, len(shape)), **options)


def in_layout(tensor: Tensor, layout: str, dtype: torch.dtype | None = None) -> Tensor:
    """`tensor` with the strides of `layout`, by at most one copy. At rank 3 it always is one."""
    if tensor.dim() != 3:
        return tensor.to(dtype or tensor.dtype, memory_format=memory_format(layout, tensor.dim()))
    if layout == "nchw":
        return tensor.to(dtype or tensor.dtype, memory_format=torch.contiguous_format, copy=True)
    return in_layout(tensor.mT, "nchw", dtype).mT


def layout_of(tensor: Tensor) -> Layout:
    """Judged by strides, as convolutions do: `is_contiguous` holds for both layouts on 1x1 maps."""
    strides = tensor.stride()
    return "nhwc" if len(strides) in RANKS and strides[1] == 1 and strides[2] > 1 else "nchw"


def form_of(tensor: Tensor) -> Form | None:
    """None for a tensor that no recipe can change: an integer, fp64 or sparse one."""
    if tensor.dtype not in PRECISION_OF or tensor.layout != torch.strided or tensor.is_nested:
        return None
    return Form(layout_of(tensor), PRECISION_OF[tensor.dtype])


def is_dense(tensor: Tensor) -> bool:
    layout = layout_of(tensor)
    if layout == "nhwc" and tensor.dim() == 3:
        return tensor.mT.is_contiguous()
    return tensor.is_contiguous(memory_format=memory_format(layout, tensor.dim()))


def shape_text(shape: Any) -> str:
    return "x".join(map(str, shape)) or "scalar"


def hold_gradient(tensor: Tensor) -> Tensor:
    """A view of `tensor` whose gradient arrives in the tensor's own layout.

    The backward of a flattening view is a reshape, which copies just when the layout differs. That costs a
    fraction of an `autograd.Function`, and double backward and compilation come for free.
    """
    if not tensor.requires_grad:
        return tensor
    if layout_of(tensor) == "nchw":
        return tensor.view(-1).view_as(tensor) if tensor.is_contiguous() else tensor
    moved = tensor.movedim(1, -1)
    return moved.view(-1).view_as(moved).movedim(-1, 1) if moved.is_contiguous() else tensor


def convert(tensor: Tensor, layout: str, dtype: torch.dtype) -> Tensor:
    """`tensor` in `layout` and `dtype`, by at most one copy. Only ranks 3 to 5 have a layout."""
    if tensor.dim() not in RANKS or layout_of(tensor) == layout:
        return tensor if tensor.dtype == dtype else tensor.to(dtype)
    return in_layout(hold_gradient(tensor), layout, dtype)


def stored(module: Any, name: str) -> Any:
    """A module's parameter or buffer, without the cost of `nn.Module.__getattr__`."""
    if name in module._parameters:
        return module._parameters[name]
    return module._buffers[name] if name in module._buffers else getattr(module, name)


def widened(tensor: Tensor) -> Tensor:
    return tensor.float() if tensor.dtype in (torch.bfloat16, torch.float16) else tensor


def map_tensors(change: Callable[[Tensor], Any], tree: Any) -> Any:
    """`tree` with `change` applied to each tensor. Containers in which nothing changed are not rebuilt.

    PyTorch's pytree treats unregistered dataclasses and dict subclasses as leaves, and models return both.
    """
    return _mapped(change, tree)[0]


def copy_tensors(change: Callable[[Tensor], Tensor], tree: Any) -> Any:
    """Like `map_tensors`, but every list and dict is new, since a network may write into its arguments."""
    if isinstance(tree, list | tuple):
        items = [copy_tensors(change, item) for item in tree]
        return type(tree)(*items) if hasattr(tree, "_fields") else type(tree)(items)
    if isinstance(tree, dict) and not dataclasses.is_dataclass(tree):
        twin = copy.copy(tree)
        for key, item in tree.items():
            twin[key] = copy_tensors(change, item)
        return twin
    return map_tensors(change, tree)


def _mapped(change: Callable[[Tensor], Any], tree: Any) -> tuple[Any, bool]:
    """Also says whether anything changed, since Dynamo cannot compare containers by identity."""
    if isinstance(tree, Tensor):
        result = change(tree)
        return result, result is not tree
    old = _items(tree)
    if old is None:
        return tree, False
    new, changed = {}, False
    for key, value in old.items():
        new[key], differs = _mapped(change, value)
        changed = changed or differs
    return (_rebuilt(tree, new) if changed else tree), changed


def _items(tree: Any) -> dict[Any, Any] | None:
    """What a container holds, by key. None for anything else."""
    if type(tree) is dict:
        return tree
    if isinstance(tree, (list, tuple)):
        return dict(enumerate(tree))
    if dataclasses.is_dataclass(tree) and not isinstance(tree, type):
        return {field.name: getattr(tree, field.name, None) for field in dataclasses.fields(tree)}
    return tree if isinstance(tree, dict) else None


def _rebuilt(container: Any, values: dict[Any, Any]) -> Any:
    if isinstance(container, list | tuple):
        items = list(values.values())
        return type(container)(*items) if hasattr(container, "_fields") else type(container)(items)
    if type(container) is dict:
        return values
    is_dataclass = dataclasses.is_dataclass(container)
    if torch.compiler.is_compiling():  # Dynamo cannot follow copy.copy.
        return type(container)(**values) if is_dataclass else type(container)(values)
    clone = copy.copy(container)
    for key, value in values.items():
        if is_dataclass:
            object.__setattr__(clone, key, value)
        if isinstance(clone, dict) and key in clone:
            clone[key] = value
    return clone


def tensors_in(tree: Any) -> list[Tensor]:
    """The tensors that `map_tensors` visits, in its order."""
    if isinstance(tree, Tensor):
        return [tree]
    return [tensor for item in (_items(tree) or {}).values() for tensor in tensors_in(item)]


def hidden_tensors(tree: Any, depth: int = _OBJECT_DEPTH) -> list[Tensor]:
    """Tensors that `map_tensors` cannot reach, such as those of a returned distribution object."""
    if isinstance(tree, Tensor | torch.nn.Module | type) or depth == 0:
        return []
    if isinstance(tree, list | tuple | dict):
        items = tree.values() if isinstance(tree, dict) else tree
        return [tensor for item in items for tensor in hidden_tensors(item, depth)]
    attributes = list(getattr(tree, "__dict__", {}).values())
    if dataclasses.is_dataclass(tree):
        return hidden_tensors(attributes, depth)
    return tensors_in(attributes) + hidden_tensors(attributes, depth - 1)
