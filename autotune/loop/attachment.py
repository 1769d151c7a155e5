"""`attach`."""

import functools
import os
import weakref
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer
from torch.optim.optimizer import register_optimizer_step_post_hook

from autotune.core.options import disabled
from autotune.errors import AutotuneError, Interrupted, cause, warn
from autotune.loop.discovery import ranks_of, unwrapped
from autotune.loop.pacing import PATIENCE, Pacing
from autotune.patch.api import is_patched
from autotune.recipe import load
from autotune.torch_utils import private
from autotune.torch_utils.device import DeviceLost, device_of, has_process_group
from autotune.torch_utils.modules import named_modules
from autotune.training.phase import check_options
from autotune.training.ranks import Ranks
from autotune.training.run import Run
from autotune.training.settings import TRAINING, Host, Result, Retune, Settings
from autotune.training.training import Training

_attachments: list["Attachment"] = []


def attach(
    model: nn.Module,
    path: str | os.PathLike[str] = "recipe.yaml",
    *,
    budget: float | None = None,
    precisions: Sequence[str] | None = None,
    max_memory: float | None = None,
    convert_weights: bool = False,
    exclude: Sequence[str] | None = None,
    pin: Mapping[str, Mapping[str, Any]] | None = None,
    block: Mapping[str, str | Sequence[str]] | None = None,
    storage: str | None = None,
    cuda_graphs: bool | None = None,
    compile: bool = False,
    retune: Retune = "never",
    strict: bool = False,
    start_step: int = 0,
    trace_steps: int = 1,
    prefix: str | None = None,
) -> "Attachment":
    """Tune `model` during the training that follows and write the recipe, or apply the recipe that exists.

    The loop needs no other change. Its steps, its precision and its ranks are found by watching it.
    Validation runs stock, and copies and pickles of the model are stock.

    Args:
        model: A network, with or without DDP around it, or a `torch.nn.ModuleDict` of several.
        path: The recipe's file. The other arguments are those of `AutotuneCallback`.

    Raises:
        AutotuneError: For bad arguments or a damaged file. A recipe that does not fit the model raises here
            too, or else in the first optimizer step.
    """
    settings = Settings.checked(
        path,
        budget=budget,
        precisions=precisions,
        max_memory=max_memory,
        convert_weights=convert_weights,
        exclude=exclude,
        pin=pin,
        block=block,
        storage=storage,
        cuda_graphs=cuda_graphs,
        compile=compile,
        retune=retune,
        strict=strict,
        start_step=start_step,
        trace_steps=trace_steps,
        prefix=prefix,
    )
    named_modules(model)  # This raises for what is no module.
    model = unwrapped(model)
    for earlier in [each for each in _attachments if each.model is model]:
        earlier.detach()
    attachment = Attachment(
        model, replace(settings, path=settings.path.absolute()), private.compiled_graphs()
    )
    if not disabled():
        attachment._open()
        _listeners().add(attachment)
    return attachment


class Attachment:
    """What `attach` returns. It lasts as long as the model does, whether or not the caller keeps it."""

    def __init__(self, model: nn.Module, settings: Settings, graphs_before: int, late: bool = False) -> None:
        """A `late` one joins a program that has trained for a while, so bad input only gives a warning."""
        self._settings, self._late = settings, late
        self._host = Host(weakref.ref(model), Ranks(), loose_steps=True, graphs_before=graphs_before)
        self._pacing = Pacing()
        self._run: Run | None = None
        self._training: Training | None = None
        self._steps = 0
        self._overtaken = 0  # Steps of other attachments that have waited for this one since its last.
        # Nothing else may hold a mere container of networks. It lives as long as their optimizers do.
        self._container = model if type(model) in (nn.ModuleDict, nn.ModuleList) else None
        self._holders: weakref.WeakKeyDictionary[Optimizer, nn.Module] = weakref.WeakKeyDictionary()
        self._finalizer: weakref.finalize | None = None

    @property
    def model(self) -> nn.Module | None:
        """None once the program has dropped it."""
        return self._host.model_ref()

    @property
    def result(self) -> Result | None:
        """The result for training. It is None until a recipe has been loaded or tuning has ended."""
        return self.results.get(TRAINING)

    @property
    def results(self) -> dict[str, Result]:
        """The result of each phase of training."""
        return self._run.results if self._run else {}

    def detach(self) -> None:
        """Stop watching the loop, and take the recipe off the model."""
        if self._finalizer and self._finalizer.detach():
            self._leave()
            if self._run:
                self._run.close()
        self._container = None

    def _open(self) -> None:
        """Check what can be checked before training. A process that is alone applies its file at once."""
        settings, model = self._settings, self._host.model
        check_options(settings.options, self._host)
        if settings.retune == "never" and os.path.exists(settings.path) and not _may_have_ranks():
            is_in_place = load(settings.path).environment.device == device_of(model).torch.type
            if is_in_place:  # Otherwise the program has yet to move the model.
                self._start()
        self._join()

    def _join(self) -> None:
        _attachments.append(self)
        self._finalizer = weakref.finalize(self._host.model, self._finish)  # It also runs as Python exits.

    def _finish(self) -> None:
        self._leave()
        if self._run is None:
            warn("Nothing was tuned: training ended before an optimizer had stepped the model twice.")

    def _leave(self) -> None:
        _attachments.remove(self)
        if self._training:
            self._training.close()
            self._training.after_training()

    def _start(self) -> Training:
        self._run = Run(self._settings, replace(self._host, ranks=ranks_of(self._host.model)), {})
        training = Training(self._run)
        training.start()
        self._training = training
        return training

    def _after_update(self, optimizer: Optimizer) -> None:
        if (model := self.model) is None:
            return
        is_under_way = self._late or self._training is not None
        try:
            ends_step = self._pacing.ends_step(optimizer, model)
            if (self._container is not None or self._holders) and self._pacing.trains(optimizer):
                self._holders[optimizer], self._container = model, None
            if ends_step:
                self._next_step(model)
        except Exception as error:
            self.detach()
            is_bad_input = isinstance(error, AutotuneError) and not is_under_way
            if self._settings.strict or is_bad_input or isinstance(error, DeviceLost):
                raise
            warn(f"Watching the training loop failed, so it goes on as stock. {cause(error)}")

    def _next_step(self, model: nn.Module) -> None:
        training = self._training or self._start()
        if training.is_on and not is_patched(model):  # The user has called `remove`.
            self.detach()
            return
        self._steps, self._overtaken = self._steps + 1, 0
        with torch.inference_mode(False), torch.enable_grad():
            training.after_step()
            training.before_step(self._steps, may_record=self._is_its_turn())

    def _is_its_turn(self) -> bool:
        """Attachments record and prove one at a time, or each would measure the other's doings."""
        for other in list(_attachments):
            if other is not self and other._training and other._training.is_measuring:
                other._overtaken += 1
                if other._overtaken <= PATIENCE:
                    return False
                other._training.rest()
        return True


def attached_models() -> list[nn.Module]:
    return [model for attachment in _attachments if (model := attachment.model) is not None]


def after_update(listeners: Container[Attachment], optimizer: Optimizer, *args: Any) -> None:
    """The hook after each optimizer's step. A step inside compiled code or a backward pass cannot pause."""
    if torch.compiler.is_compiling() or private.is_in_backward():
        return
    try:
        for attachment in [each for each in _attachments if each in listeners]:
            attachment._after_update(optimizer)
    except Interrupted:  # Only the plain exception makes Python exit as it does after Ctrl-C.
        raise KeyboardInterrupt from None


@functools.cache
def _listeners() -> weakref.WeakSet[Attachment]:
    """One hook serves all calls of `attach` for good, since hooks cannot be removed while they are run."""
    listeners: weakref.WeakSet[Attachment] = weakref.WeakSet()
    register_optimizer_step_post_hook(functools.partial(after_update, listeners))
    return listeners


def _may_have_ranks() -> bool:
    return has_process_group() or os.environ.get("WORLD_SIZE", "1") != "1"
