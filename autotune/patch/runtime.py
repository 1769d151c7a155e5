"""One applied recipe: its sites and networks, made from plain data, and the state that they share."""

import logging
import weakref
from collections.abc import Callable
from typing import Any, cast

import torch
from torch import Tensor, nn

from autotune.errors import warn
from autotune.kernels import NormCall
from autotune.layers import KINDS
from autotune.layers.custom import OwnForward
from autotune.patch import bypasses, hooks, pickles
from autotune.patch.convolutions import ConvSite, LinearSite
from autotune.patch.functional import FunctionalNorm
from autotune.patch.networks import End, Excluded, Network
from autotune.patch.norms import HandWrittenSite, NormSite
from autotune.patch.sealed import Content, Sealed
from autotune.patch.sites import Site
from autotune.patch.steps import Step

logger = logging.getLogger(__name__)


class Runtime:
    """What all the hooks of one recipe share. It keeps no module alive.

    `install.py` makes `data`. Pickles store it, so a change to its keys needs a new `pickles.VERSION`.
    """

    def __init__(self, data: dict[str, Any]) -> None:
        self.data, self.inference, self.compares = data, data["inference"], data["compares"]
        self.withheld: dict[str, str] = data[
            "withheld"
        ]  # The sites that `apply` left stock, with the reason.
        self.has_stock_copies = False  # Whether deep copies and pickles of the model are made without it.
        self.paused = 0  # Above 0, everything runs stock.
        self.is_removed = False
        self.step = Step()
        self.model: weakref.ref[nn.Module] | None = None  # What the recipe was applied to.
        self.sites = {name: _site_class(each)(self, name, each) for name, each in data["layers"].items()}
        self.linear = data["linear"] and LinearSite(self, "linear layers", data["linear"])
        self.networks = {name: Network(self, name, each) for name, each in data["networks"].items()}
        self._functional: dict[Any, FunctionalNorm] = {}
        self._said: set[str] = set()
        self._release = bypasses.keep_closed(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickles.reduced("recipe", self.data | {"compares": False})

    def hook(self, role: str, name: str) -> hooks.Hook:
        if role == "layer":
            return self.sites.get(name) or self.linear
        if role == "excluded":
            return Excluded(self, name)
        return self.networks[name] if role == "network" else End(self.networks[name])

    def enter(self, layer: str, x: Tensor) -> Tensor:
        """The input for a layer's ops, for a caller that has no modules."""
        return self.sites[layer].enter(x) if layer in self.sites else x

    def enter_linear(self, x: Tensor) -> Tensor:
        return self.linear.enter(x) if self.linear else x

    def stand_in(self, layer: str, x: Tensor, call: NormCall) -> Tensor:
        """A hand-written norm without its tail, for a caller that has no modules."""
        site, own = self.sites.get(layer), cast(OwnForward, call.own_forward)
        if isinstance(site, HandWrittenSite) and site.begin is not None:
            entered = site.enter(x)
            if type(entered) is Sealed and (y := site.with_call(entered, call)) is not None:
                return y
        return own.as_written(x, call)

    def functional_norm(self, origin: Site, func: Callable[..., Any], is_cpu: bool) -> FunctionalNorm:
        key = origin.name, func, is_cpu
        if key not in self._functional:
            self._functional[key] = FunctionalNorm(origin, func, is_cpu)
        return self._functional[key]

    def rewrites(self, kind: str, content: Content) -> bool:
        """Whether a rewrite is on for this map. Its channels and its last layer tell the places apart."""
        like = content.like
        off = self.data["rewrites"].get(kind, {}).get(like.shape[1]) if like.dim() > 2 else None
        return off is not None and content.origin.name not in off

    def meet(self, network: nn.Module) -> None:
        """A copy does not know its model, and takes its first network for it."""
        if not torch.compiler.is_dynamo_compiling() and (self.model is None or self.model() is None):
            self.model = weakref.ref(network)

    def is_training(self) -> bool:
        """Whether the model as a whole is in a training step, whatever the mode of one part."""
        model = None if self.model is None else self.model()
        return model is not None and model.training and torch.is_grad_enabled()

    def say(self, message: str) -> None:
        """Warn, but only once for each message."""
        if not torch.compiler.is_dynamo_compiling() and message not in self._said:
            self._said.add(message)
            (logger.debug if self.data["quiet"] else warn)(message)

    def release(self) -> None:
        """Called once none of its hooks is left."""
        self.is_removed = True
        for network in self.networks.values():
            for graphs in network.graphs.values():
                graphs.release()
        self._release()


pickles.MAKERS.update(recipe=Runtime, hook=Runtime.hook)


def _site_class(settings: dict[str, Any]) -> type[Site]:
    kind = KINDS[settings["kind"]]
    return ConvSite if kind.role == "conv" else NormSite if kind.functions else HandWrittenSite
