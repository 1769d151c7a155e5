"""Builds the model and the inputs that a command line describes. Imports torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from autotune.cli import builtin
from autotune.cli.factories import find_factory
from autotune.cli.output import stdout_to_stderr
from autotune.cli.parsing import parse_args, parse_input
from autotune.cli.weights import load_weights
from autotune.errors import AutotuneError, cause
from autotune.plan import canonical
from autotune.torch_utils import private
from autotune.torch_utils.code import is_named
from autotune.torch_utils.modules import parameters_of

_DTYPES = {"fp32": "float32", "bf16": "bfloat16", "fp16": "float16"}


@dataclass(frozen=True)
class Loaded:
    """A model on its device, with either an example (as `tune` takes it) or a Lightning datamodule."""

    model: nn.Module
    example: Any
    datamodule: Any
    noise: bool  # The example was made up from shapes.

    def real_example(self, precision: str, device: torch.device, *, inference: bool = False) -> Any:
        """The example, or else the calls of one step on the datamodule's first batch.

        For `inference`, the model is put in eval mode and the step is one of validation or prediction.
        """
        if inference:
            self.model.eval()
        if self.datamodule is None:
            return self.example
        from autotune.callback.dry_run import capture_step

        return capture_step(self.model, self.datamodule, precision, device, inference=inference)


def load_model(
    spec: str | None,
    *,
    inputs: Sequence[str] | None = None,
    args: Sequence[str] | None = None,
    weights: Path | None = None,
    device: str | torch.device | None = None,
) -> Loaded:
    """Build `spec`, or the built-in model for None. The keywords take the options as they were typed.

    `inputs` replaces an example or a datamodule that the factory returns.
    """
    target = find_device(device)
    keywords = parse_args(args)
    shapes = [parse_input(text) for text in inputs or ()]
    if spec is None:
        shape, width = builtin.size_for(target)
        shapes, keywords = shapes or [(shape, None)], {"width": width, **keywords}
    name = spec or "the built-in model"
    with stdout_to_stderr():
        factory = builtin.MobileUNet if spec is None else find_factory(spec)
        try:
            built = factory(**keywords)
        except (Exception, SystemExit) as error:
            raise AutotuneError(f"building {name} failed: {cause(error)}") from error
    model, example = _split(built, name)
    if example is None and not shapes:
        raise AutotuneError(f"{name} comes with no example; give a shape, as in --input 16,3,160,160")
    if weights is not None:
        load_weights(model, Path(weights))
    try:
        model.to(target)
        if shapes:
            return Loaded(model, _noise(shapes, model, target), None, noise=True)
        if is_named(type(example), "LightningDataModule", "DataLoader"):
            if not is_named(type(model), "LightningModule"):
                raise AutotuneError(f"{name} returns a {type(example).__name__} but no LightningModule")
            return Loaded(model, None, example, noise=False)
        return Loaded(
            model, private.tree_map_only(Tensor, lambda each: each.to(target), example), None, noise=False
        )
    except (RuntimeError, MemoryError) as error:
        raise AutotuneError(f"cannot put {name} and its inputs on {target}: {cause(error)}") from error


def find_device(name: str | torch.device | None) -> torch.device:
    """The device that `--device` names, if it is present. None means the GPU where there is one."""
    if name is None:
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        device = torch.device(str(name).strip().lower().replace("gpu", "cuda"))
    except RuntimeError:
        device = None
    if device is None or device.type not in ("cpu", "cuda", "meta"):
        raise AutotuneError(f"--device must be cpu, cuda or cuda:N; got {str(name)!r}")
    if device.type != "cuda":
        return torch.device(device.type)
    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    if (device.index or 0) >= count:
        raise AutotuneError(f"the device {name} is not available: torch finds {count} GPU(s) here")
    return torch.device("cuda", torch.cuda.current_device() if device.index is None else device.index)


def _split(built: Any, name: str) -> tuple[nn.Module, Any]:
    if isinstance(built, nn.Module):
        return built, None
    if isinstance(built, tuple | list) and len(built) == 2 and isinstance(built[0], nn.Module):
        return built[0], built[1]
    raise AutotuneError(
        f"{name} must return a model, (model, example) or (LightningModule, datamodule); "
        f"got {type(built).__name__}"
    )


def _noise(
    shapes: Sequence[tuple[tuple[int, ...], str | None]], model: nn.Module, device: torch.device
) -> Any:
    """Seeded normal noise in the model's dtype. Whole numbers are zeros, which are valid as any index."""
    usual = next((each.dtype for each in parameters_of(model) if each.is_floating_point()), torch.float32)
    generator = torch.Generator().manual_seed(0)
    tensors = []
    for shape, name in shapes:
        dtype = getattr(torch, _DTYPES.get(str(canonical(name)), name), None) if name else usual
        if not isinstance(dtype, torch.dtype):
            raise AutotuneError(f"--input names the unknown dtype {name!r}; use one such as float32 or int64")
        if dtype.is_floating_point and device.type != "meta":
            tensors.append(torch.randn(shape, generator=generator, device="cpu").to(device, dtype))
        else:
            tensors.append(torch.zeros(shape, dtype=dtype, device=device))
    return tensors[0] if len(tensors) == 1 else tuple(tensors)
