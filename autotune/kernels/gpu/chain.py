"""Several launches in a row, for the price of one look at their tensors and at the device."""

from collections.abc import Sequence
from math import gcd
from operator import itemgetter
from typing import Any

from torch import Tensor
from triton.runtime import driver

from autotune.kernels.gpu import ahead
from autotune.kernels.gpu.launch import Launch
from autotune.kernels.tensors import ALIGNMENT


class Chain:
    """Is called with the tensors that `names` lists. Each launch gets those that its program names."""

    def __init__(self, names: Sequence[str], *launches: Launch) -> None:
        self._steps = [(launch, itemgetter(*map(names.index, launch.program.tensors))) for launch in launches]
        self._direct: list[tuple[Any, ...]] = []
        self._index = -1

    def __call__(self, *tensors: Tensor | None) -> None:
        if self._direct and ahead.current is None:
            addresses = [0 if tensor is None else tensor.data_ptr() for tensor in tensors]
            active = driver.active
            if gcd(ALIGNMENT, *addresses) == ALIGNMENT and active.get_current_device() == self._index:
                stream = active.get_current_stream(self._index)
                for run, programs, handles, pick, fixed in self._direct:
                    run(programs, 1, 1, stream, *handles, *pick(addresses), *fixed)
                return
        direct = []
        for launch, pick in self._steps:
            launch(*pick(tensors))
            if launch.direct is not None:
                run, self._index, handles = launch.direct
                direct.append((run, launch.programs, handles, pick, launch.fixed))
        self._direct = direct if len(direct) == len(self._steps) else []

    def traced(self, *tensors: Tensor | None) -> None:
        for launch, pick in self._steps:
            launch.traced(*pick(tensors))
