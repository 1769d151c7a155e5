"""The hooks around a network's call. At its end every handle is opened, so nothing outside sees one."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch import Tensor, nn
from torch.compiler import is_dynamo_compiling

from autotune.core.shapes import is_near
from autotune.graphs import GraphedNetwork, make_room
from autotune.kernels.context import is_transformed
from autotune.patch import hooks, shortcuts
from autotune.patch.sealed import open_all, opened, thread
from autotune.torch_utils.tensors import PRECISION_OF, map_tensors, shape_text

if TYPE_CHECKING:
    from autotune.patch.runtime import Runtime
    from autotune.patch.sites import Site

REPLACED = "its module was replaced after the recipe was applied"


class Network(hooks.Hook):
    """The start of a call of a module that encloses sites. It is also what replays CUDA graphs."""

    role = "network"

    def __init__(self, runtime: "Runtime", name: str, settings: dict[str, Any]) -> None:
        super().__init__(runtime, name)
        self.title, self.training = settings["title"], settings["training"]
        self.sites = [runtime.sites[layer] for layer in settings["layers"]]
        self.graphs = {method: GraphedNetwork(self.title) for method in settings["graphed"]}
        self.compares = runtime.compares  # Whether its first call has yet to be compared with tuning.
        self.is_validating = False
        self.idle: list[Site] = []  # The layers that its last call did not reach.
        self._shortcuts: shortcuts.Shortcuts | None = None
        for site in self.sites:
            site.network = self
        if self.sites:
            self.sites[0].is_first = self.sites[-1].is_last = True

    def __call__(self, module: nn.Module, args: tuple[Any, ...]) -> None:
        self.runtime.meet(module)
        self.is_validating = self.validates(module)
        thread.called = module if self.graphs else None
        if is_dynamo_compiling():
            return
        thread.in_network = True
        if not (self.is_validating or self.runtime.paused or self.graphs or is_transformed()):
            if (own := self._shortcuts) is None or own.network() is not module:
                own = self._shortcuts = shortcuts.Shortcuts(module)
            own.put_on()

    def validates(self, module: nn.Module) -> bool:
        """Validation runs stock. A network that is merely frozen goes on."""
        return self.training and not module.training and not self.runtime.is_training()

    def end(self, module: nn.Module) -> None:
        was_on = not (self.is_validating or self.runtime.paused)
        self.is_validating = False
        if is_dynamo_compiling():
            return
        thread.in_network, thread.called = False, None
        shortcuts.take_off()
        open_all()
        step = self.runtime.step
        if was_on and (idle := [site for site in self.sites if site.step is not step]) != self.idle:
            self.idle = idle
            if self.missing(module):
                self.runtime.say(
                    f"A layer of {self.title} runs stock, because {REPLACED}. Tune it as it is now."
                )

    def missing(self, module: nn.Module) -> "list[Site]":
        """The layers whose modules are no longer in the network."""
        found = {
            hook.name for each in module.modules() for hook in hooks.attached(each) if hook.role == "layer"
        }
        return [site for site in self.sites if site.is_changed and site.name not in found]

    def compare(self, site: "Site", x: Tensor, autocast: torch.dtype | None) -> None:
        """Tell the user once how the first call differs from tuning."""
        self.compares, differences = False, []
        if autocast is not site.autocast:
            was, now = (
                "off" if dtype is None else PRECISION_OF[dtype] for dtype in (site.autocast, autocast)
            )
            differences.append(f"the precision of autocast {was}, now {now}, so only its layouts apply")
        if not is_near(x.shape, shapes := site.settings["shapes"]):
            differences.append(f"input shape {' or '.join(shapes)}, now {shape_text(x.shape)}")
        if differences:
            self.runtime.say(
                f"The recipe for {self.title} was measured with {'; and with '.join(differences)}."
            )

    def stand_in(self, module: nn.Module, own: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        if self.runtime.paused or self.validates(module):
            make_room(args, kwargs)
            return own(*args, **kwargs)

        open_all("a CUDA graph ran")
        method = next((name for name in self.graphs if name == getattr(own, "__name__", None)), "forward")
        return self.graphs[method](module, ending_open(own), args, kwargs)


def ending_open(run: Callable[..., Any]) -> Callable[..., Any]:
    """`run`, as a whole call of a network. A graph must hold the conversions at its end too."""

    def whole(*args: Any, **kwargs: Any) -> Any:
        before, thread.in_network = thread.in_network, True
        try:
            output = run(*args, **kwargs)
        finally:
            thread.in_network = before
        open_all()
        return output

    return whole


class End(hooks.Hook):
    """The end of a network's call."""

    role = "end"
    runs_after = True

    def __init__(self, network: Network) -> None:
        super().__init__(network.runtime, network.name)
        self.network = network

    def __call__(self, module: nn.Module, args: tuple[Any, ...], output: Any) -> None:
        if output is None and sys.exception() is not None:
            # The call has failed, perhaps for lack of memory. Its handles wait for the next call's end.
            thread.in_network = self.network.is_validating = False
            shortcuts.take_off()
        else:
            self.network.end(module)


class Excluded(hooks.Hook):
    """Gives a module that the user has excluded its inputs in stock's form."""

    role = "excluded"

    def __call__(self, module: nn.Module, args: tuple[Any, ...]) -> None:
        if not is_dynamo_compiling():
            thread.site = None
            map_tensors(lambda x: opened(x, f"{self.name} is excluded"), args)
