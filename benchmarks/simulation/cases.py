"""The benchmark models at their GPU widths, on small inputs that stand for the GPU's."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod
from typing import Any

from torch import Tensor, nn

from benchmarks.models import MODELS, Size, Spec
from benchmarks.simulation.dispatch import Dispatch
from benchmarks.simulation.gpu import Gpu
from benchmarks.simulation.sizes import Sizes


@dataclass(eq=False)
class Case:
    """A model and its small input, with the records of all that has been run on them."""

    spec: Spec
    small: tuple[int, ...]  # No feature map may shrink to one pixel, where the layouts are the same.
    records: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def built(self) -> tuple[nn.Module, tuple[Tensor, ...]]:
        return replace(self.spec, cpu=Size(self.spec.gpu.network, self.small)).build()

    def on(self, gpu: Gpu, *, doubles_on_host: bool = False) -> Dispatch:
        full, small = self.spec.gpu.shape, self.small
        sizes = Sizes(gpu, self.built[0], prod(full) / prod(small), full[0] / small[0])
        return Dispatch(sizes, self.records, doubles_on_host)


def case_of(network: Callable[[], nn.Module], full: tuple[int, ...], small: tuple[int, ...]) -> Case:
    return Case(Spec("", Size(network, small), Size(network, full)), small)


_SMALL = {
    "dynunet": (2, 1, 32, 32, 32),
    "segresnet": (1, 1, 16, 16, 16),
    "resnet50": (4, 3, 64, 64),
    "cyclegan": (2, 3, 32, 32),
    "unet2d": (4, 3, 8, 8),
    "efficientnet_b0": (4, 3, 64, 64),
    "mobilenet_v3_large": (4, 3, 64, 64),
}
CASES = {name: Case(MODELS[name], small) for name, small in _SMALL.items()}
