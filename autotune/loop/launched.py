"""What `autotune launch` does inside the program: attach to the networks that its optimizers train."""

import hashlib
import weakref
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.optim import Optimizer

from autotune.advice import command_line
from autotune.errors import cause, warn
from autotune.loop.attachment import Attachment, after_update, attached_models
from autotune.loop.discovery import architecture, trained_networks, weights_of
from autotune.patch.api import is_patched
from autotune.terminal import announce
from autotune.torch_utils.modules import parameters_of
from autotune.training.run import hosted_models
from autotune.training.settings import Settings

# A search goes through all of the program's objects, and some programs make an optimizer for each sample.
_MOST_SEARCHES = 20


class Launcher:
    """Looks for networks whenever an optimizer steps for the first time."""

    def __init__(self, arguments: dict[str, Any], receipt: str) -> None:
        """The file `receipt` is removed once there is something to tune, which tells the command so."""
        self._settings, self._receipt = Settings.checked(**arguments), Path(receipt)
        self._known: weakref.WeakSet[Optimizer] = weakref.WeakSet()
        self._attachments: weakref.WeakSet[Attachment] = weakref.WeakSet()
        self._searches = 0
        self._first: str | None = None  # The architecture that the file at `path` is for.

    def after_update(self, optimizer: Optimizer) -> None:
        with command_line():
            if optimizer not in self._known and self._searches < _MOST_SEARCHES:
                self._known.add(optimizer)
                try:
                    self._search(optimizer)
                except Exception as error:
                    self._receipt.unlink(missing_ok=True)  # It is not known that there is nothing to tune.
                    if self._settings.strict:
                        raise
                    warn(f"The search for networks failed, so they run stock. {cause(error)}")
            after_update(self._attachments, optimizer)

    def _search(self, optimizer: Optimizer) -> None:
        taken, weights = [*attached_models(), *hosted_models], set(map(id, weights_of(optimizer)))
        if weights <= {id(weight) for model in taken for weight in parameters_of(model)}:
            self._receipt.unlink(missing_ok=True)
            return
        self._searches += 1
        # A program that has applied a recipe by hand keeps it.
        networks = [network for network in trained_networks(optimizer, taken) if not is_patched(network)]
        if not networks:
            return
        self._receipt.unlink(missing_ok=True)
        model = networks[0] if len(networks) == 1 else _container(networks)
        settings, late = self._settings, self._first is not None
        self._first = self._first or architecture(model)
        if architecture(model) != self._first:  # Another fold shares the file, and another network does not.
            digest = hashlib.sha256(architecture(model).encode()).hexdigest()[:6]
            path = settings.path.with_suffix(f".network-{digest}{settings.path.suffix}")
            settings = replace(settings, path=path, prefix=None)
        if not torch.distributed.is_initialized() or torch.distributed.get_rank() == 0:
            announce(f"Found {', '.join(type(each).__name__ for each in networks)} in training.")
        attachment = Attachment(model, settings, graphs_before=0, late=late)
        attachment._join()
        self._attachments.add(attachment)


def _container(networks: list[nn.Module]) -> nn.ModuleDict:
    """Each network goes by its class's name, and from the second of a class on by a number too."""
    container, counts = nn.ModuleDict(), Counter[str]()
    for network in networks:
        name = type(network).__name__
        counts[name] += 1
        container._modules[name if counts[name] == 1 else f"{name}_{counts[name]}"] = network
    return container
