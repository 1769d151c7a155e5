"""Find among a program's live objects what it has not told: its ranks, and the networks that it trains."""

import gc
from collections.abc import Iterable
from typing import Any

from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim import Optimizer

from autotune.errors import AutotuneError
from autotune.layers import kind_of
from autotune.patch.weights import distributed_wrapper
from autotune.torch_utils import private
from autotune.torch_utils.device import device_of, has_process_group
from autotune.torch_utils.modules import parameters_of
from autotune.training.ranks import Ranks


def weights_of(optimizer: Optimizer) -> list[Tensor]:
    return [weight for group in optimizer.param_groups for weight in group["params"]]


def unwrapped(model: nn.Module) -> nn.Module:
    """The user's module inside the wrappers of data parallelism and of torch.compile."""
    if isinstance(model, DistributedDataParallel | nn.DataParallel):
        return unwrapped(model.module)
    inner = dict(model.named_children()).get(private.WRAPPED)
    return model if inner is None else unwrapped(inner)


def ranks_of(model: nn.Module) -> Ranks:
    """The process group of the DDP wrapper around the model or a part of it.

    Without one, nothing says that the other processes train this model in step, so each decides alone. The
    same holds under DDP's `join`, where a rank may run out of batches.
    """
    if not has_process_group():
        return Ranks()
    modules = set(model.modules())
    for wrapper in _live(DistributedDataParallel, "reducer"):
        if not modules.isdisjoint(wrapper.modules()):
            in_step = not private.is_joined(wrapper)
            return Ranks(wrapper.process_group, device_of(model).torch) if in_step else Ranks()
    if sharding := distributed_wrapper(modules):
        raise AutotuneError(
            f"Tuning during a run works on one device and with DDP, but not with {sharding}. "
            "Set AUTOTUNE_DISABLE=1 to train without it."
        )
    return Ranks()


def trained_networks(stepped: Optimizer, taken: Iterable[nn.Module]) -> list[nn.Module]:
    """The networks with convolutions or norms that any optimizer trains, apart from those that are `taken`.

    A network is the module that holds the most trained weights and the fewest others. That passes over a
    wrapper that also holds an EMA copy, say.
    """
    optimizers = [stepped, *_live(Optimizer, "param_groups")]
    trained = list(dict.fromkeys(id(weight) for each in optimizers for weight in weights_of(each)))
    left = set(trained) - {id(weight) for model in taken for weight in parameters_of(model)}
    # Most live modules have no part in training, and some have given `parameters` a meaning of their own.
    modules = [
        module
        for module in _live(nn.Module, "_modules")
        if any(id(weight) in left for _, weight in nn.Module.named_parameters(module))
        and unwrapped(module) is module
    ]
    held = {id(module): set(map(id, parameters_of(module))) for module in modules}

    def merit(module: nn.Module) -> tuple[int, ...]:
        weights = held[id(module)]
        is_wrapper = any(unwrapped(child) is not child for child in module.children())
        return len(weights & left), -len(weights), not is_wrapper, len(list(module.modules()))

    networks = []
    for module in sorted(modules, key=merit, reverse=True):
        if held[id(module)] & left:
            left -= held[id(module)]
            networks += [module] if any(map(kind_of, module.modules())) else []

    # The order gives networks of one class their names, so it must be the same on each rank and in each run.
    position = {weight: index for index, weight in enumerate(map(id, weights_of(stepped)))}
    return sorted(
        networks,
        key=lambda network: (
            min(position.get(weight, len(position)) for weight in held[id(network)]),
            architecture(network),
        ),
    )


def architecture(model: nn.Module) -> str:
    """A text that tells networks apart, and is the same for two instances of one."""
    return " ".join(f"{type(module).__name__}({module.extra_repr()})" for module in model.modules())


def _live(cls: type, attribute: str) -> list[Any]:
    """The instances of `cls` that are built far enough to have `attribute`."""
    gc.collect()
    return [item for item in gc.get_objects() if issubclass(type(item), cls) and attribute in vars(item)]
