"""CUDA graphs on the simulated GPU. A replay costs what a real one does, but it computes nothing."""

from collections import Counter
from collections.abc import Callable

import torch

from autotune.graphs.backend import Pool, Replay, Result
from benchmarks.simulation.costs import DEVICE
from benchmarks.simulation.dispatch import Dispatch
from benchmarks.simulation.gpu import Charge


def pool_class(dispatch: Dispatch) -> type[Pool]:
    gpu = dispatch.gpu

    class SimulatedPool(Pool):
        ignores_modes = True
        generator = torch.default_generator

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

        def free_bytes(self) -> float:
            return gpu.capacity - gpu.allocated

    return SimulatedPool
