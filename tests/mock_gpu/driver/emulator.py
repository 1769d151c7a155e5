"""Runs the PTX of each launch, thread by thread.

That shows what Triton's IR cannot: a vector load that is misaligned or runs past its tensor, a race between
programs or between threads without a barrier, and a barrier that only some threads reach.
"""

import contextlib
import ctypes
import functools
import os
import struct
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import torch

from autotune.kernels.gpu import launch
from tests.mock_gpu.driver import mock_driver
from tests.mock_gpu.driver.ptx import Translation

COMPILER = os.environ.get("CC", "cc")
_FORMATS = {"i32": "i", "i64": "q", "fp32": "f"}  # Anything else is an address.


class DeviceFault(Exception):
    pass


@functools.cache
def _library(ptx):
    translation = Translation(ptx)
    source = Path(__file__).with_suffix(".c").read_text() + translation.source
    with tempfile.TemporaryDirectory() as folder:
        options = ["-w", "-fwrapv", "-ffp-contract=off", "-shared", "-fPIC", "-o", f"{folder}/program.so"]
        subprocess.run([COMPILER, *options, "-xc", "-", "-lm"], input=source.encode(), check=True)
        return ctypes.CDLL(f"{folder}/program.so"), len(translation.registers)


def _bounds(tensor):
    last = sum((size - 1) * step for size, step in zip(tensor.shape, tensor.stride(), strict=True))
    return tensor.data_ptr(), tensor.data_ptr() + (last + 1) * tensor.element_size()


def _run(ptx, compiled, programs, arguments, tensors):
    values = [each.data_ptr() if isinstance(each, torch.Tensor) else each for each in arguments]
    pairs = zip(compiled.src.signature.values(), values, strict=True)
    packed = [struct.pack(_FORMATS.get(kind, "Q"), value) for kind, value in pairs if kind != "constexpr"]
    bounds = [end for tensor in tensors if tensor is not None for end in _bounds(tensor)]
    (library, registers), message = _library(ptx), ctypes.create_string_buffer(200)
    library.launch(
        (ctypes.c_char_p * len(packed))(*packed),
        *(programs, compiled.metadata.num_warps, registers, compiled.metadata.shared),
        *((ctypes.c_uint64 * len(bounds))(*bounds), len(bounds) // 2, message),
    )
    if message.value:
        raise DeviceFault(f"{compiled.name}: {message.value.decode()}")


@contextlib.contextmanager
def emulated(target="sm_90", change=lambda ptx: ptx):
    """The mock driver, on a small GPU whose launches compute. `change` may plant a fault in the PTX."""
    latest, look_at = [], launch._addresses_and_stream

    def remember(tensors, index):
        latest[:] = tensors
        return look_at(tensors, index)

    with (
        mock_driver(target, processors=1) as driver,
        mock.patch.object(launch, "_addresses_and_stream", remember),
    ):
        driver.on_launch = lambda compiled, *rest: _run(change(compiled.asm["ptx"]), compiled, *rest, latest)
        yield driver
