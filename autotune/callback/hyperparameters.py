"""Keep the recipe out of networks that `save_hyperparameters` pickles into a checkpoint."""

import copy
from typing import Any

from torch import Tensor, nn

from autotune.patch import weights
from autotune.patch.api import is_patched
from autotune.patch.install import uninstall


def without_recipe(value: Any) -> Any:
    """`value`, with a plain copy in the place of each patched module."""
    if isinstance(value, nn.Module):
        return _plain_copy(value) if is_patched(value) else value
    if type(value) in (list, tuple):
        return type(value)(map(without_recipe, value))
    if type(value) is dict:
        return {key: without_recipe(item) for key, item in value.items()}
    return value


def _plain_copy(model: nn.Module) -> nn.Module:
    """It shares the model's tensors, since a full device has no room for more."""
    attributes = [value for module in model.modules() for value in vars(module).values()]
    tensors = [*model.parameters(), *model.buffers(), *attributes]
    shared: dict[int, Any] = {id(tensor): tensor for tensor in tensors if isinstance(tensor, Tensor)}
    for layer in weights.converted(model.modules()):
        for weight in weights.stored_weights(layer):
            shared[id(weight)] = nn.Parameter(weight.data, weight.requires_grad)
    plain = copy.deepcopy(model, shared)
    weights.restore_weights(plain.modules())
    uninstall(plain.modules())
    return plain
