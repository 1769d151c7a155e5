"""CUDA graphs on the simulated GPU. A replay costs what a real one does, but it computes nothing."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator
from unittest import mock

import torch

from autotune import graphs
from autotune.graphs import backend, network
from autotune.graphs.backend import Replay, Result
from autotune.graphs.state import State
from benchmarks.simulation.costs import DEVICE
from benchmarks.simulation.dispatch import Dispatch
from benchmarks.simulation.gpu import Charge


@contextlib.contextmanager
def simulated_graphs(dispatch: Dispatch) -> Iterator[None]:
    gpu = dispatch.gpu

    class SimulatedPool:
        def __init__(self, device: torch.device) -> None:
            self.device, self.generator = device, torch.default_generator

        def warm_up(self, work: Callable[[], object]) -> None:
            work()

        def capture(self, work: Callable[[], Result]) -> tuple[Replay, Result]:
            gpu.synchronize()
            with gpu.recording_aside() as record:
                result = work()
            host, device = Counter[str](), Counter[str]({"graph launch": 1})
            for charge, _ in record.charges:
                for name, amount in charge.amounts.items():
                    (device if name in DEVICE else host)[name] += amount
            host["op"] += device["kernel"]  # Each kernel is also made a node of the graph.
            most = record.base + record.peak

            def use_pool(charge: Charge) -> None:
                gpu.charge(charge, max(0.0, most - gpu.allocated))

            use_pool(Charge(host))
            return lambda: use_pool(Charge(device)), result

    with (
        mock.patch.multiple(backend, Pool=SimulatedPool, available=lambda device: True),
        mock.patch.object(graphs, "available", backend.available),
        mock.patch.object(
            network, "_is_observed", lambda: False
        ),  # The simulation is itself a dispatch mode.
        mock.patch.object(
            State, "watch_bytes", lambda *args: None
        ),  # Its tensors only seem to be on the host.
    ):
        yield
