"""What leaves a network's call: tensors in stock's form, and errors that name the recipe."""

import traceback
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from autotune.advice import option
from autotune.patch.boundaries import Forms, Loan
from autotune.patch.switch import Switch
from autotune.torch_utils.tensors import layout_of, replace_tensors, tensors_in

# PyTorch has no class for the errors that a layout or a dtype causes, so only their text tells them.
_ABOUT_A_FORM = ("stride", "contiguous", "dtype", "type (", "scalar type")


def leave(output: Any, loan: Loan, forms: Forms, switch: Switch) -> Any:
    """Restore the outputs, and what the call has written into its arguments."""
    results = {id(each): each for each in loan.given} | {id(lent): each for each, lent in loan.pairs}
    if loan.is_flat and isinstance(output, Tensor) and id(output) not in results:
        return forms.restored(output, forms.targets_of([output])[0])
    tree, returned = (output, loan.args, loan.kwargs), tensors_in(output)
    written = [
        each
        for each in tensors_in(tree[1:])
        if id(each) not in results and each.layout == torch.strided and layout_of(each) != forms.layout
    ]
    targets = [*forms.targets_of(returned), *[(forms.layout, None)] * len(written)]
    tensors = returned + written
    for tensor, target in zip(tensors, targets, strict=True):
        if id(tensor) not in results:
            copy = forms.restored(tensor, target)
            if copy is not tensor and _leads_to(tensor, tensors):
                copy = _restored_in_place(tensor, copy, switch)
            results[id(tensor)] = copy
    return replace_tensors(lambda tensor: results.get(id(tensor), tensor), tree)[0]


def _leads_to(tensor: Tensor, others: list[Tensor]) -> bool:
    """Whether one of `others` was computed from `tensor`, so that a gradient passes through it."""
    goal = tensor.grad_fn
    if goal is None:
        return False
    number = goal._sequence_nr()
    pending = {node for other in others if (node := other.grad_fn) and node._sequence_nr() > number}
    seen = set(pending)
    while pending:
        for node, output in pending.pop().next_functions:
            if node is goal and output == tensor.output_nr:
                return True
            if node is not None and node not in seen and node._sequence_nr() > number:
                seen.add(node)
                pending.add(node)
    return False


def _restored_in_place(tensor: Tensor, copy: Tensor, switch: Switch) -> Tensor:
    """No gradient would pass through a copy, so the tensor itself takes the copy's memory where it can."""
    if copy.dtype == tensor.dtype and not tensor._is_view():
        tensor.data = copy.detach()
        strides = copy.stride()
        tensor.register_hook(
            lambda dy: dy if dy is None else dy.new_empty_strided(dy.shape, strides).copy_(dy)
        )
    else:
        switch.say(
            "A network returns a tensor from which it also computes another output, which tuning did not "
            "see. That tensor keeps the recipe's layout and dtype. Tune again to give it stock's."
        )
    return tensor


def explain(error: RuntimeError, switch: Switch, names: Mapping[nn.Module, str]) -> None:
    """Add the recipe and the remedy to an error that a changed layout or dtype may have caused."""
    text = str(error)
    if (
        type(error) is not RuntimeError
        or "exclude" in text
        or not any(word in text for word in _ABOUT_A_FORM)
    ):
        return
    callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__))
    inside = [names[each] for each in callers if isinstance(each, nn.Module) and names.get(each)]
    error.args = (
        f"{text}\nautotune has applied {switch.recipe} here, and code that tuning did not see may have met a "
        f"tensor in NHWC or in another dtype. Keep the module that makes this tensor stock with "
        f"{option('exclude', inside[-1:] or None)}, or tune on an example that runs this code.",
    )
