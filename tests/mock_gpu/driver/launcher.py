"""Triton's real CUDA driver and launcher, on `libcuda.c`. That library hides CUDA's, so it needs a process.

Run as a module, this checks that each direct launch hands the driver the very bytes of an ordinary one.
"""

import ctypes
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import torch
from triton.backends.nvidia import driver as nvidia
from triton.runtime import driver

from autotune.kernels.gpu import build, launch
from tests.kernels.chains import Chain
from tests.mock_gpu.driver import triton_on_the_host
from tests.mock_gpu.driver.emulator import COMPILER

_STREAM = 0x7FFF_1234_5678
_ADDRESS, _NUMBER = ctypes.c_void_p, ctypes.c_uint
launches = []


@ctypes.CFUNCTYPE(None, _ADDRESS, _NUMBER, _NUMBER, _NUMBER, _ADDRESS, ctypes.POINTER(_ADDRESS))
def _on_launch(function, programs, threads, shared, stream, parameters):
    (code,) = [each for each in build.built.values() if each.function == function]
    sizes = [int(bits) // 8 for bits in re.findall(r"\.param \.[a-z](\d+)", code.asm["ptx"])]
    arguments = [ctypes.string_at(parameters[i], size) for i, size in enumerate(sizes)]
    launches.append((code.hash, programs, threads, shared, stream, arguments))


def _install(folder):
    torch.cuda.is_available()  # Torch must look for a driver before the mock is there.
    library, source = Path(folder, "libcuda.so.1"), Path(__file__).with_name("libcuda.c")
    options = ["-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", f"-I{nvidia.include_dirs[0]}"]
    subprocess.run([COMPILER, *options, source, "-o", library], check=True)
    os.environ["TRITON_LIBCUDA_PATH"] = folder
    ctypes.CDLL(str(library)).mock_on_launch(_on_launch)
    driver.set_active(active := nvidia.CudaDriver())
    active.get_current_device, active.get_current_stream = lambda: 0, lambda device: _STREAM
    active.get_device_capability = lambda device: (9, 0)


def _launch_both_ways(self, *tensors, launch_directly=launch.Launches.__call__):
    launches.clear()
    launch_directly(self, *tensors)
    direct = launches.copy()
    launches.clear()
    for each, pick in self._steps:
        assert each.direct is not None
        each.program.jit[(each.programs,)](*pick(tensors), *each.fixed, num_warps=each.variant.warps)
    assert direct == launches and {each[4] for each in direct} == {_STREAM}


def _step():
    chain = Chain("batch", (("mul", "sample"), ("add", "full"), "relu"), dtype=torch.bfloat16, constant=(3,))
    chain.solve(chain.by_kernels, *chain.tensors())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        _install(folder)
        with triton_on_the_host(), mock.patch.object(launch.Launches, "__call__", _launch_both_ways):
            _step()
            ThreadPoolExecutor().submit(_step).result()
    print(len(build.built), "programs")
