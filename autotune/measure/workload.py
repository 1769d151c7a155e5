"""One op with its data, ready to be timed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor

from autotune.core.timing import Times
from autotune.plan import Form
from autotune.torch_utils.device import Device
from autotune.torch_utils.noise import noise_like
from autotune.torch_utils.tensors import form_of, tensors_in


@dataclass
class Workload:
    """`prepare` does what must not be timed, and returns the op itself."""

    device: Device
    prepare: Callable[[], Callable[[], Any]]
    tensors: list[Tensor]
    grad: bool
    gives: Form | None = None  # The form of the output, once the op has run.
    _gradient: Tensor | None = None

    def time(self) -> Times:
        """Forward and backward. The first call also builds caches and is not representative."""
        with torch.set_grad_enabled(self.grad):
            return self.device.time_apart(lambda: partial(self.run, self.prepare()))

    def run(self, op: Callable[[], Any]) -> None:
        output = tensors_in(op())[0]
        if self._gradient is None:
            self.gives, self._gradient = form_of(output), noise_like(output.detach(), seed=1)
        leaves = [tensor for tensor in self.tensors if tensor.requires_grad]
        if self.grad and leaves and output.requires_grad:
            torch.autograd.grad(output, leaves, self._gradient, allow_unused=True)
