"""Play a recording's networks as CUDA graphs."""

import warnings
from collections.abc import Collection
from functools import partial
from typing import Any

from torch import Tensor, nn

from autotune.errors import AutotuneWarning
from autotune.graphs import GraphedNetwork
from autotune.recording.player import Observer, Play, Player, Tensors
from autotune.recording.tape import Block


class AsGraphs(Observer):
    """Hands the calls of some networks, given by module and method, to the graphs that training would use."""

    def __init__(self, player: Player, wanted: Collection[tuple[str, str]]) -> None:
        self._networks = {
            network: _Network(network, player.constants)
            for network in player.recording.networks
            if network.call and (network.call.module, network.call.method) in wanted
        }

    def network(self, network: Block, tensors: Tensors, play: Play) -> None:
        if (module := self._networks.get(network)) is None:
            play(tensors)
            return
        arguments = tuple(tensors[index] for index in module.arguments)
        with warnings.catch_warnings(action="ignore", category=AutotuneWarning):
            outputs = module.graphs(module, partial(module.forward, play), arguments, {})
        tensors.update(zip(network.outputs, outputs, strict=True))

    def release(self) -> None:
        for module in self._networks.values():
            module.graphs.release()


class _Network(nn.Module):
    """Holds a recorded network's constants where a capture looks for parameters and buffers."""

    def __init__(self, network: Block, constants: Tensors) -> None:
        super().__init__()
        assert network.visit is not None
        self.graphs, self.outputs = GraphedNetwork(network.visit.name), network.outputs
        self.arguments = [i for i in network.inputs if i in network.visit.inputs or i not in constants]
        for index in set(network.inputs) - set(self.arguments):
            is_weight = constants[index].requires_grad or constants[index].dim() > 1
            table: dict[str, Any] = self._parameters if is_weight else self._buffers
            table[str(index)] = constants[index]

    def forward(self, play: Play, *arguments: Tensor) -> list[Tensor]:
        tensors: Tensors = {int(key): x for key, x in (*self._parameters.items(), *self._buffers.items())}
        tensors.update(zip(self.arguments, arguments, strict=True))
        play(tensors)
        return [tensors[index] for index in self.outputs]
