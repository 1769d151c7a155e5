"""What differs by device: its description, synchronisation and peak memory."""

import platform
import re
import statistics
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import torch
from torch.profiler import ProfilerActivity, profile

from autotune.torch_utils.device import device_at
from benchmarks.results import BenchmarkError, Machine

_INSTRUCTIONS = ("avx2", "avx512f", "avx512_bf16", "amx_bf16", "bf16")
_STEPS = 3


def find(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise BenchmarkError("this needs a GPU, and torch sees no CUDA or ROCm device")
    return torch.device(name)


def describe(device: torch.device) -> Machine:
    if device.type == "cuda":
        name, features = torch.cuda.get_device_name(device), []
    else:
        name = _cpu_field("model name") or platform.processor() or platform.machine()
        flags = (_cpu_field("flags") or _cpu_field("Features")).split()
        features = [flag for flag in _INSTRUCTIONS if flag in flags]
    return Machine(
        device=device.type,
        name=name,
        features=features,
        threads=torch.get_num_threads(),
        torch=str(torch.__version__),
    )


def _cpu_field(key: str) -> str:
    path = Path("/proc/cpuinfo")
    found = re.search(rf"^{key}\s*: (.*)$", path.read_text(), re.MULTILINE) if path.exists() else None
    return found[1].strip() if found else ""


def synchronize(device: torch.device) -> None:
    if device.type == "cuda":
        torch.cuda.synchronize(device)


def device_and_host_ms(step: Callable[[], object], device: torch.device) -> tuple[float, float]:
    """The time of a step's kernels on a GPU, and the time that the host needs to queue them."""
    timer = device_at(device)
    device_seconds, host_seconds = zip(*(timer.time_apart(lambda: step) for _ in range(_STEPS)), strict=True)
    return 1e3 * statistics.median(device_seconds), 1e3 * statistics.median(host_seconds)


def held_mb(device: torch.device) -> float:
    """What torch holds on a GPU between steps. The pools of CUDA graphs show only here."""
    if device.type != "cuda":
        return 0.0
    torch.cuda.empty_cache()
    return torch.cuda.memory_reserved(device) / 1e6


def peak_mb(step: Callable[[], object], device: torch.device) -> float:
    """The most that torch's allocator held during `step`, beyond what it held before."""
    if device.type == "cuda":
        torch.cuda.reset_peak_memory_stats(device)
        before = torch.cuda.memory_allocated(device)
        step()
        return (torch.cuda.max_memory_allocated(device) - before) / 1e6
    with profile(activities=[ProfilerActivity.CPU], profile_memory=True) as run:
        step()
    events = [event for event in run.profiler.kineto_results.events() if event.name() == "[memory]"]
    events.sort(key=lambda event: event.start_ns())
    return max(accumulate(event.nbytes() for event in events), default=0) / 1e6
