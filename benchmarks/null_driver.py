"""A Triton driver that compiles for a real GPU and launches nothing.

With it, the host's work for a launch can be counted and timed on a machine without a GPU. The kernels take
CPU tensors meanwhile, and leave their outputs unwritten.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest import mock

from triton.backends.compiler import GPUTarget
from triton.runtime import driver

from autotune.kernels import gpu

TARGETS = {
    "sm_80": GPUTarget("cuda", 80, 32),
    "sm_90": GPUTarget("cuda", 90, 32),
    "gfx942": GPUTarget("hip", "gfx942", 64),
}

_devices = itertools.count(1000)  # Each driver has a new device, so that nothing is loaded on it yet.


class NullDriver:
    """`programs` names each program that was loaded, and `launches` each one that was launched.

    `on_launch(name, arguments)`, if set, also gets what the launcher got.
    """

    def __init__(self, target: str) -> None:
        self.target, self.device, self.stream = TARGETS[target], next(_devices), 0
        self.binaries: dict[str, str] = {}
        self.launches: list[str] = []
        self.on_launch: Callable[[str, tuple[Any, ...]], None] | None = None
        self.utils = SimpleNamespace(
            load_binary=self._load,
            get_device_properties=lambda device: {"max_shared_mem": 65536},
        )

    @property
    def programs(self) -> list[str]:
        return list(self.binaries.values())

    def _load(self, name: str, *rest: Any) -> tuple[Any, ...]:
        return None, 0, 0, 0, 1024  # The module, the function, registers, spills and the most threads.

    def get_current_device(self) -> int:
        return self.device

    def get_current_stream(self, device: int) -> int:
        return self.stream

    def get_current_target(self) -> GPUTarget:
        return self.target

    def launcher_cls(self, source: Any, metadata: Any) -> Callable[..., None]:
        name = metadata.name
        self.binaries[metadata.hash] = name

        def launch(*arguments: Any) -> None:
            self.launches.append(name)
            if self.on_launch is not None:
                self.on_launch(name, arguments)

        return launch


@contextmanager
def null_driver(target: str = "sm_90") -> Iterator[NullDriver]:
    null = NullDriver(target)
    gpu.DEVICE_TYPES.append("cpu")
    try:
        with mock.patch.object(driver, "_active", null):
            yield null
    finally:
        gpu.DEVICE_TYPES.remove("cpu")
