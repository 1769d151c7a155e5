"""Loads a weights file into a model without running any code that the file names."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import nn

from autotune.errors import AutotuneError, cause
from autotune.torch_utils import private
from autotune.torch_utils.modules import parameters_of

_CONTAINERS = ("state_dict", "model_state_dict", "model")  # Where checkpoints keep their weights.
_MAX_NAMED = 3


class _Skipped:
    """Stands in for a checkpoint's other objects, such as a path among the hyperparameters."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        pass


def load_weights(model: nn.Module, path: Path) -> None:
    """Load `path` into `model`. `FILE:PREFIX` picks one network out of a checkpoint that holds several."""
    path, prefix = path.expanduser(), None
    if not path.exists() and ":" in path.name:
        name, _, prefix = path.name.rpartition(":")
        path = path.with_name(name or path.name)
    if not path.is_file():
        raise AutotuneError(f"the weights file {path} does not exist")
    saved = {_uncompiled(key): value for key, value in _state_dict(_read(path), path).items()}
    own = {_uncompiled(key): key for key in model.state_dict()}
    prefix = _find_prefix(saved, own, path) if prefix is None else f"{prefix.rstrip('.')}."
    state = {key.removeprefix(prefix): value for key, value in saved.items() if key.startswith(prefix)}
    if getattr(next(parameters_of(model), None), "is_meta", False):
        state = {key: value.to("meta") if torch.is_tensor(value) else value for key, value in state.items()}
    try:
        result = model.load_state_dict(
            {own.get(key, key): value for key, value in state.items()}, strict=False
        )
    except RuntimeError as error:
        detail = next(iter(str(error).splitlines()[1:]), str(error)).strip()
        raise AutotuneError(f"{path} does not fit the model: {detail}") from error
    # safetensors keeps one name of a tied weight.
    tensors = model.state_dict(keep_vars=True)
    loaded = {id(tensor) for key, tensor in tensors.items() if key not in result.missing_keys}
    missing = [key for key in result.missing_keys if id(tensors.get(key)) not in loaded]
    faults = [
        f"{verb} {', '.join(keys[:_MAX_NAMED])}{f' ({len(keys)} in all)' * (len(keys) > _MAX_NAMED)}"
        for verb, keys in (("it lacks", missing), ("the model has no", result.unexpected_keys))
        if keys
    ]
    if faults:
        raise AutotuneError(f"{path} does not fit the model: {'; '.join(faults)}")


def _read(path: Path) -> Any:
    try:
        if path.suffix == ".safetensors":
            from safetensors.torch import load_file

            return load_file(path)
        others = (
            torch.serialization.get_unsafe_globals_in_checkpoint(path) if zipfile.is_zipfile(path) else []
        )
        with torch.serialization.safe_globals([(_Skipped, name) for name in others]):
            return torch.load(path, map_location="cpu", weights_only=True)
    except ImportError as error:
        raise AutotuneError(f"reading {path} needs safetensors: pip install safetensors") from error
    except Exception as error:
        # torch's own message for a refused file advises turning the protection off.
        reason = "it is damaged, or holds more than data" if "weights_only" in str(error) else cause(error)
        raise AutotuneError(f"cannot read the weights in {path}: {reason}") from error


def _state_dict(saved: Any, path: Path) -> Mapping[str, Any]:
    if isinstance(saved, Mapping):
        saved = next((saved[key] for key in _CONTAINERS if isinstance(saved.get(key), Mapping)), saved)
        if all(isinstance(key, str) for key in saved) and any(map(torch.is_tensor, saved.values())):
            return saved
    raise AutotuneError(f"{path} holds no state dict; write one with torch.save(model.state_dict(), FILE)")


def _uncompiled(key: str) -> str:
    return key.replace(f"{private.WRAPPED}.", "")


def _find_prefix(saved: Mapping[str, Any], own: Mapping[str, str], path: Path) -> str:
    """Where the model's keys are among the saved ones, as under `net.` in a Lightning checkpoint."""
    needed = [key for key in own if not key.endswith("num_batches_tracked")]
    if not needed:
        return ""
    starts = [key.removesuffix(needed[0]) for key in saved if f".{key}".endswith(f".{needed[0]}")]
    fits = [start for start in starts if all(start + key in saved for key in needed)]
    if "" in fits or not starts:
        return ""
    if len(fits) > 1:
        names = [start.rstrip(".") for start in fits]
        raise AutotuneError(
            f"{path} holds several networks that fit: {', '.join(names)}; "
            f"choose with --weights {path}:{names[0]}"
        )
    return (fits or starts)[0]
