"""Everything that differs between the CPU and a GPU."""

import contextlib
import functools
import os
import platform
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch

from autotune.core.rejection import Rejection
from autotune.core.timing import Times
from autotune.errors import AutotuneError, cause
from autotune.plan import Precision
from autotune.recipe.evidence import Environment
from autotune.torch_utils import allocator, private
from autotune.torch_utils.modules import parameters_of
from autotune.torch_utils.queue_timing import QueueTimer, Work
from autotune.torch_utils.tensors import DTYPES, PRECISION_OF

_MATMUL_PRECISIONS = {"tf32": "high", "bf16": "medium"}  # As `set_float32_matmul_precision` names them.
MIOPEN_VARIABLES = ("PYTORCH_MIOPEN_SUGGEST_NHWC", "PYTORCH_MIOPEN_SUGGEST_NHWC_BATCHNORM")


class DeviceLost(AutotuneError):
    """The device can run nothing more in this process."""


class Device:
    """The CPU. Subclasses override what an accelerator does differently."""

    default_max_memory = float("inf")
    queues_work = False  # A GPU does: the host only queues its work, and runs ahead.

    def __init__(self, where: torch.device) -> None:
        self.torch = where

    def clock(self) -> float:
        return time.perf_counter()

    def synchronize(self) -> None:
        pass

    def time(self, work: Work) -> float:
        """The seconds that `work` takes, until the device has finished it."""
        self.synchronize()
        start = self.clock()
        work()
        self.synchronize()
        return self.clock() - start

    def time_apart(self, prepare: Callable[[], Work]) -> Times:
        """The device time and the host time of the work that `prepare` returns. It may be called again."""
        return Times(self.time(prepare()))

    def notes(self) -> list[str]:
        """What the user should know about this device, however tuning ends."""
        return []

    def emulated_dtypes(self) -> set[torch.dtype]:
        """The 16-bit dtypes for which convolutions have only a slow fallback."""
        if self.torch.type != "cpu" or not torch.backends.mkldnn.is_available():
            return set()
        native = {
            torch.bfloat16: private.has_native_convolutions(torch.bfloat16),
            torch.float16: private.has_native_convolutions(torch.float16),
        }
        return {dtype for dtype, supported in native.items() if not supported}

    def convolves_in_tf32(self) -> bool:
        """Whether the user lets fp32 convolutions round their inputs."""
        return False

    def reset_peak(self) -> None:
        pass

    def peak_bytes(self) -> int | None:
        """The allocator's peak since `reset_peak`, or None where it keeps no count."""
        return None

    def total_bytes(self) -> float:
        return float("inf")

    def release_memory(self) -> None:
        pass

    def keeping_cache(self) -> contextlib.AbstractContextManager[object]:
        """After this block, the memory that the allocator keeps for reuse is as it was."""
        return contextlib.nullcontext()

    def recover(self, error: Exception) -> Rejection:
        """Describe a failed attempt, after making sure that the device survived it."""
        try:
            torch.ones(1, device=self.torch).add_(1)
            self.synchronize()
        except torch.OutOfMemoryError:
            pass
        except RuntimeError as second:
            raise DeviceLost(
                f"The {self.torch} context is dead after {cause(error)}. Restart the process, and exclude "
                "the layer or pin its kernel to stock."
            ) from second
        if isinstance(error, torch.OutOfMemoryError | MemoryError) or "can't allocate memory" in str(error):
            self.release_memory()
            return Rejection("out of memory")
        return Rejection("raised", cause(error))

    def keeping_random_state(self) -> contextlib.AbstractContextManager[object]:
        if self.torch.type in ("cpu", "meta"):
            return torch.random.fork_rng(devices=[])
        return torch.random.fork_rng(devices=[self.torch], device_type=self.torch.type)

    def environment(self) -> Environment:
        return Environment(
            device=self.torch.type,
            device_name=_processor_name(),
            torch=str(torch.__version__),
            threads=torch.get_num_threads(),
            flags={
                "instructions": torch.backends.cpu.get_cpu_capability(),
                "mkldnn.enabled": str(torch.backends.mkldnn.enabled),
                **_shared_flags(torch.backends.mkldnn.matmul),  # type: ignore[attr-defined]
            },
        )


class _Accelerator(Device):
    default_max_memory = 1.1
    queues_work = True

    def synchronize(self) -> None:
        torch.accelerator.synchronize(self.torch)


class _Cuda(_Accelerator):
    """NVIDIA and AMD GPUs."""

    def time_apart(self, prepare: Callable[[], Work]) -> Times:
        with torch.cuda.device(self.torch):
            return self._queue_timer.time(prepare)

    @functools.cached_property
    def _queue_timer(self) -> QueueTimer:
        return QueueTimer(self.clock)

    def notes(self) -> list[str]:
        name = MIOPEN_VARIABLES[0]
        if torch.version.hip and os.environ.get(name) != "1":
            return [f"Convolutions on ROCm ignore NHWC unless {name}=1 is set. Set it and tune again."]
        return []

    def convolves_in_tf32(self) -> bool:
        return _conv_precision() == "tf32"

    def reset_peak(self) -> None:
        torch.cuda.reset_peak_memory_stats(self.torch)

    def peak_bytes(self) -> int | None:
        return torch.cuda.max_memory_allocated(self.torch)

    def total_bytes(self) -> float:
        return torch.cuda.mem_get_info(self.torch)[1]

    def release_memory(self) -> None:
        torch.cuda.empty_cache()

    def keeping_cache(self) -> contextlib.AbstractContextManager[object]:
        return allocator.keeping_cache(self.torch)

    def environment(self) -> Environment:
        cudnn = torch.backends.cudnn
        flags = {
            "cudnn.enabled": str(cudnn.enabled),
            "cudnn.benchmark": str(cudnn.benchmark),
            "cudnn.deterministic": str(cudnn.deterministic),
            "cudnn.conv.fp32_precision": _conv_precision(),
            **_shared_flags(torch.backends.cuda.matmul),
        }
        if torch.version.hip:
            flags |= {name: os.environ.get(name, "unset") for name in MIOPEN_VARIABLES}
            flags["miopen.immediate"] = str(torch.backends.miopen.immediate)
        return Environment(
            device="cuda",
            device_name=torch.cuda.get_device_name(self.torch),
            torch=str(torch.__version__),
            backend=f"{'MIOpen' if torch.version.hip else 'cuDNN'} {cudnn.version()}",
            flags=flags,
        )


def device_at(where: torch.device) -> Device:
    return {"cpu": Device, "meta": Device, "cuda": _Cuda}.get(where.type, _Accelerator)(where)


def device_of(model: torch.nn.Module) -> Device:
    """The device of the model's weights, preferring an accelerator when they are spread."""
    places = [tensor.device for tensor in (*parameters_of(model), *model.buffers())]
    return device_at(next((place for place in places if place.type != "cpu"), torch.device("cpu")))


def has_process_group() -> bool:
    return torch.distributed.is_available() and torch.distributed.is_initialized()


def autocast_dtype(tensor: torch.Tensor) -> torch.dtype | None:
    """The dtype to which autocast now casts on the tensor's device, if it is on."""
    device_type = "cuda" if tensor.is_cuda else "cpu" if tensor.is_cpu else tensor.device.type
    return torch.get_autocast_dtype(device_type) if torch.is_autocast_enabled(device_type) else None


def current_autocast(device_type: str) -> Precision:
    """The autocast dtype now in force; fp32 when autocast is off."""
    if device_type != "meta" and torch.is_autocast_enabled(device_type):
        return PRECISION_OF[torch.get_autocast_dtype(device_type)]
    return "fp32"


@contextlib.contextmanager
def autocast(device_type: str, precision: Precision) -> Iterator[None]:
    """Set what `current_autocast` returns."""
    if current_autocast(device_type) == precision:
        yield
        return
    on = precision != "fp32"
    with torch.autocast(device_type, DTYPES[precision] if on else None, enabled=on):
        yield


def _shared_flags(matmul: Any) -> dict[str, str]:
    """`get_float32_matmul_precision` can raise once the newer switches have been used, so ask the backend."""
    return {
        "float32_matmul_precision": _MATMUL_PRECISIONS.get(matmul.fp32_precision, "highest"),
        "deterministic_algorithms": str(torch.are_deterministic_algorithms_enabled()),
    }


def _conv_precision() -> str:
    """Reading `allow_tf32` can raise once the newer switch has been used; this one never does."""
    return str(torch.backends.cudnn.conv.fp32_precision)  # type: ignore[attr-defined]


def _processor_name() -> str:
    try:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
    except OSError:
        lines = []
    facts = {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    name = facts.get("model name") or platform.processor() or platform.machine()
    # Virtual machines often give several generations one name.
    return f"{name} (family {facts['cpu family']})" if "cpu family" in facts else name
