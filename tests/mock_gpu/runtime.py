"""Python's side of `runtime.c`. Importing this loads the libraries, whose functions then hide CUDA's."""

import ctypes
import os
from pathlib import Path

from tests.mock_gpu import build

_CYCLES_A_SECOND = 1.5e9
_TICK = 1e-9  # Each look at the clock takes this long, so that nothing seems to take no time at all.
_INVALIDATED = 2

_folder = Path(os.environ[build.FOLDER_VARIABLE])
_library, _ = (ctypes.CDLL(str(_folder / name), ctypes.RTLD_GLOBAL) for name in build.LIBRARIES.values())
_library.mock_capture_status.argtypes = _library.cudaStreamSynchronize.argtypes = [ctypes.c_void_p]
_library.mock_launch.argtypes = [ctypes.c_void_p, ctypes.c_double]
_library.mock_owns.argtypes = [ctypes.c_void_p, ctypes.c_void_p]


def _variable(kind, name):
    cell = kind.in_dll(_library, f"mock_{name}")
    return property(lambda self: cell.value, lambda self, value: setattr(cell, "value", value))


class Card:
    """What a test can set and read. Its times follow a toy model, and say nothing about a real GPU."""

    capacity = _variable(ctypes.c_size_t, "capacity")
    used = _variable(ctypes.c_size_t, "used")
    dry = _variable(ctypes.c_int, "dry")  # Set it through `aten.install`.
    launches = _variable(ctypes.c_size_t, "launches")
    now = _variable(ctypes.c_double, "now")
    launch_seconds = _variable(ctypes.c_double, "launch_seconds")  # The host's time for a launch.
    kernel_seconds = _variable(ctypes.c_double, "kernel_seconds")  # The device's time for any kernel,
    byte_seconds = 0.0  # and for each byte that it moves. A dry run knows of no bytes.
    triton_launches = 0

    def reset(self):
        self.capacity = (140 if self.dry else 4) << 30  # What it computes takes the host's memory.
        self.launch_seconds, self.kernel_seconds, self.byte_seconds = 1e-4, 1e-5, 1e-7

    def clock(self):
        self.now += _TICK
        return self.now


card = Card()
_recorded = []  # The kernels of the graph that is being captured.


def current_stream():
    import torch

    return torch._C._cuda_getCurrentRawStream(0)


def is_capturing(stream):
    status = _library.mock_capture_status(stream)
    if status == _INVALIDATED:
        _raise("operation failed due to a previous error during capture")
    return bool(status)


def wait(stream):
    """The host needs a result. That is an error during a capture, and spoils it."""
    if _library.cudaStreamSynchronize(stream):
        _library.cudaGetLastError()
        _raise("operation not permitted when stream is capturing")


def require_device_memory(start, end):
    if not _library.mock_owns(start, end):
        _raise("an illegal memory access was encountered")


def _raise(message):
    import torch

    raise torch.AcceleratorError(f"CUDA error: {message}")


def launch(stream, kernel, moved_bytes):
    """Call `kernel` now, or at each replay if the stream is being captured."""
    if is_capturing(stream):
        _recorded.append(kernel)
    else:
        kernel()
    _library.mock_launch(stream, card.kernel_seconds + card.byte_seconds * moved_bytes)


def sleep(cycles):
    _library.mock_launch(current_stream(), cycles / _CYCLES_A_SECOND)


def record_graphs(graph_class):
    """Let `torch.cuda.CUDAGraph` keep the kernels that it captures, and call them when it is replayed."""
    begin, replay = graph_class.capture_begin, graph_class.replay

    def begin_recording(graph, *args, **kwargs):
        global _recorded
        begin(graph, *args, **kwargs)
        _recorded = graph.kernels = []

    def replay_kernels(graph):
        replay(graph)
        for kernel in graph.kernels:
            kernel()

    graph_class.capture_begin, graph_class.replay = begin_recording, replay_kernels
