"""Which Lightning packages are installed, and which of their set-ups the callback can serve."""

import importlib
import importlib.util
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any

import torch

from autotune.core.options import run_precision
from autotune.errors import AutotuneError
from autotune.plan import RunPrecision
from autotune.torch_utils.code import is_named

_PRECISION_PLUGINS = ("Precision", "MixedPrecision", "HalfPrecision")
_SHARDING = (
    "FSDPStrategy",
    "DeepSpeedStrategy",
    "ModelParallelStrategy",
    "XLAStrategy",
    "SingleDeviceXLAStrategy",
)


def packages() -> list[Any]:
    """Each refuses callbacks of the other, so ours inherit from both."""
    # The name `lightning` may also be a module of the user's, which must not even be imported.
    unified = importlib.util.find_spec("lightning")
    folders = list(unified.submodule_search_locations or ()) if unified else []
    names = ["lightning.pytorch"] if PathFinder.find_spec("lightning.pytorch", folders) else []
    return [importlib.import_module(name) for name in (*names, "pytorch_lightning")]


if TYPE_CHECKING:
    from pytorch_lightning import Callback
else:

    class Callback(*dict.fromkeys(package.Callback for package in packages())):
        pass


def may_build_late(module: Any) -> bool:
    """Whether the module has hooks of its own between a callback's `on_fit_start` and the first batch."""
    hooks = (getattr(module, name) for name in ("on_fit_start", "on_train_start"))
    return any(not getattr(hook, "__qualname__", "").startswith("ModelHooks.") for hook in hooks)


def require_supported(trainer: Any) -> RunPrecision:
    """The run's precision. Raises for a device, strategy or plugin under which no recipe can be trusted."""
    strategy = type(trainer.strategy)
    spread = trainer.world_size > 1 and not torch.distributed.is_initialized()
    if spread or is_named(strategy, *_SHARDING):
        raise AutotuneError(
            f"AutotuneCallback works on one device and with DDP, but not with {strategy.__name__}. "
            "Remove the callback, or set AUTOTUNE_DISABLE=1."
        )
    if (device := trainer.strategy.root_device.type) not in ("cpu", "cuda"):
        raise AutotuneError(
            f"AutotuneCallback works on CUDA, ROCm and the CPU, but not on {device}. "
            'Use Trainer(accelerator="cpu"), remove the callback, or set AUTOTUNE_DISABLE=1.'
        )
    plugin = trainer.precision_plugin
    nearest = next(base for base in type(plugin).__mro__ if "lightning" in base.__module__.split(".")[0])
    if nearest.__name__ not in _PRECISION_PLUGINS:
        raise AutotuneError(
            f"AutotuneCallback does not work with precision {plugin.precision!r} ({type(plugin).__name__}). "
            "Use 32-true, bf16-mixed, 16-mixed, bf16-true or 16-true, or remove the callback."
        )
    return run_precision(plugin.precision)
