"""Capture real training steps from between two of Lightning's hooks."""

import contextlib
import time

import torch
from torch import nn

from autotune.pipeline.session import Captured
from autotune.torch_utils.device import device_of
from autotune.torch_utils.tensors import tensors_in
from autotune.trace import Capture


class StepWatch:
    """Notes the network calls between `begin` and `end`, and how long those steps take."""

    def __init__(self, model: nn.Module, *, inference: bool = False) -> None:
        self._device = device_of(model)
        self._capture = Capture(model, self._device.torch.type, each_once=inference)
        self._inference = inference
        self._stack = contextlib.ExitStack()
        self._start = 0.0
        self._seconds: list[float] = []

    def begin(self) -> None:
        self.close()
        with self._capture.deferring_failure():
            self._stack.enter_context(self._capture.watching())
        self._device.synchronize()
        self._start = time.perf_counter()

    def end(self) -> None:
        self.close()
        self._device.synchronize()
        self._seconds.append(time.perf_counter() - self._start)

    def close(self) -> None:
        self._stack.close()

    def captured(self) -> Captured:
        self._capture.require_complete()
        # Of an evaluation step only one window is kept, so its share of the step would mean nothing.
        return Captured(self._capture.calls, None if self._inference else max(self._seconds, default=None))

    def is_usable(self) -> bool:
        """False if no network ran, or one was fed NaN or infinity, as after an overflow."""
        inputs = [x for call in self._capture.calls for x in tensors_in((call.args, call.kwargs))]
        images = [x for x in inputs if x.is_floating_point() and x.layout == torch.strided]
        # Attention masks hold -inf on purpose.
        return bool(self._capture.calls) and not any(x.isnan().any() or x.isposinf().any() for x in images)
