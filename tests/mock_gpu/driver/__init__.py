"""A mock of the GPU's driver, under Triton's whole compiler. The kernels take CPU tensors meanwhile.

The rest of the mock stops at Triton's IR. This half compiles to the machine code of a real GPU, and needs no
process of its own. `machine_code.py` reads that code, and `emulator.py` can run it. Without the emulator a
launch computes nothing, so the host's work can be counted and timed.
"""

import contextlib
import itertools
from types import SimpleNamespace
from unittest import mock

from autotune.kernels import gpu
from autotune.kernels.base import KernelBase
from autotune.kernels.fused import function, operator
from autotune.kernels.spatial import resample

TARGETS = {"sm_80": ("cuda", 80, 32), "sm_90": ("cuda", 90, 32), "gfx942": ("hip", "gfx942", 64)}
PROCESSORS = 132  # An H200's.

_devices = itertools.count(1000)  # Each driver has a new device, so that nothing is loaded on it yet.


def forget_plans():
    """Plans hold launches, which belong to one device."""
    function._norms.clear()
    function._chains.clear()
    operator._plan_of.cache_clear()
    resample._launcher.cache_clear()


@contextlib.contextmanager
def triton_on_the_host(processors=PROCESSORS):
    """The package takes the CPU for a GPU."""

    def is_for(kernel, device):
        return kernel.name.startswith("triton") or kernel.device_types is None

    with (
        mock.patch.object(gpu, "takes", lambda device: True),
        mock.patch.object(gpu, "processors", lambda device: processors),
        mock.patch.object(KernelBase, "is_for", is_for),
        mock.patch("autotune.kernels.gpu.build.on", contextlib.nullcontext),
    ):
        forget_plans()
        try:
            yield
        finally:
            forget_plans()


class Driver:
    """`launches` names each program that was launched.

    `on_launch(compiled, grid, arguments)`, if set, gets each launch with the arguments of its program.
    """

    def __init__(self, target):
        from triton.backends.compiler import GPUTarget

        self.target, self.device = GPUTarget(*TARGETS[target]), next(_devices)
        self.launches, self.on_launch = [], None
        self.utils = SimpleNamespace(
            load_binary=lambda *binary: (
                None,
                0,
                0,
                0,
                1024,
            ),  # Module, function, registers, spills, threads.
            get_device_properties=lambda device: {"max_shared_mem": 65536},
        )

    @property
    def compiled(self):
        """Triton's `CompiledKernel` of each program that the package has built."""
        from autotune.kernels.gpu import build

        return [code for variant, code in build.built.items() if variant.index == self.device]

    def get_current_device(self):
        return self.device

    def get_current_stream(self, device):
        return 0

    def get_current_target(self):
        return self.target

    def launcher_cls(self, source, metadata):
        def launch(x, y, z, stream, function, packed, launch_metadata, on_enter, on_exit, *arguments):
            self.launches.append(metadata.name)
            if self.on_launch is not None:
                self.on_launch(
                    next(code for code in self.compiled if code.hash == metadata.hash), x, arguments
                )

        return launch


@contextlib.contextmanager
def mock_driver(target="sm_90", processors=PROCESSORS):
    from triton.runtime import driver

    with mock.patch.object(driver, "_active", Driver(target)), triton_on_the_host(processors):
        yield driver.active
