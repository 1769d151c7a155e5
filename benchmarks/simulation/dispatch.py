"""Run PyTorch's ops on the CPU as CUDA would dispatch them, and charge them to a simulated GPU."""

import contextlib
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from math import prod
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch.utils._python_dispatch import (
    TorchDispatchMode,
    _disable_current_modes,
    _get_current_dispatch_mode,
)

import autotune
from benchmarks.simulation.charges import charges_of, is_nhwc, on_host
from benchmarks.simulation.gpu import Charge, Record
from benchmarks.simulation.sizes import Sizes

T = TypeVar("T")
_aten = torch.ops.aten
_PACKAGE, _FUNCTION = str(Path(autotune.__file__).parent), torch.autograd.function.__file__
# These stand in for the Python of the model's own modules, which the cost of an op includes.
_PLAYER = tuple(f"recording/{name}.py" for name in ("player", "tape", "playable"))
_NHWC = {4: torch.channels_last, 5: torch.channels_last_3d}
_PADS = [f"{mode}_pad{rank}d" for mode in ("reflection", "replication") for rank in (2, 3)]
_NCHW_ONLY = {getattr(_aten, name + suffix).default for name in _PADS for suffix in ("", "_backward")}
_FP32_ON_CPU_ONLY = [*_PADS, "max_pool3d", "avg_pool3d", "_adaptive_avg_pool3d", "adaptive_avg_pool3d"]
_UPSAMPLING = ["nearest2d", "nearest3d", "bilinear2d", "trilinear3d"]
_WEIGHT_COPIES = (_aten._to_copy.default, _aten.clone.default, _aten.copy_.default)
_WATCHING = Charge({"function": 1})


class _EmptyOp:
    namespace = "aten"

    def __call__(self) -> None:
        pass


class Dispatch(TorchDispatchMode):
    """Charges every op. To spare the CPU, convolutions give zeros unless `computes` is set."""

    observes_only = True  # The package's kernels therefore take the same path as without a dispatch mode.

    def __init__(self, sizes: Sizes, records: dict[Hashable, Any], doubles_on_host: bool = False) -> None:
        super().__init__()
        self.sizes, self.gpu, self.records = sizes, sizes.gpu, records
        self.computes = False
        self._doubles_on_host = doubles_on_host
        self._calls: Counter[str] = Counter()  # Since the last op.

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        # Ops note whether a search was allowed, and the simulated GPU decides whether there is one.
        benchmark, torch.backends.cudnn.benchmark = torch.backends.cudnn.benchmark, True
        try:
            with _cuda_rules(), self:
                yield
        finally:
            torch.backends.cudnn.benchmark = benchmark

    @contextlib.contextmanager
    def computing(self) -> Iterator[None]:
        outer, self.computes = self.computes, True
        try:
            yield
        finally:
            self.computes = outer

    @contextlib.contextmanager
    def uncharged(self) -> Iterator[None]:
        with _profiled(None), _disable_current_modes():
            yield

    def counting_python(self) -> contextlib.AbstractContextManager[None]:
        """Inside, the host also pays for each call of a function of the package."""
        return _profiled(self._count)

    def recorded(self, key: Hashable, work: Callable[[], T]) -> tuple[Record, T]:
        """The charges and the result of `work`, which is done only if it has never been done under `key`."""
        if key not in self.records:
            with self.gpu.recording_aside() as record, self.counting_python():
                result = work()
            self.records[key] = record, result
        return self.records[key]

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        record, result = self.recorded(key, work)
        self.replay(record)
        return result

    def replay(self, record: Record) -> None:
        """A dispatch mode that is watching sees an empty op for each charge, and the host pays for that."""
        watcher = _get_current_dispatch_mode()

        def show() -> None:
            self.gpu.charge(_WATCHING)
            watcher.__torch_dispatch__(_EmptyOp(), (), (), {})

        self.gpu.change_pace()
        with _profiled(None):
            self.gpu.replay(record, None if watcher is self else show)

    def charge(self, charge: Charge) -> None:
        if self._calls:
            charge = charge._replace(amounts={**charge.amounts, **self._calls})
            self._calls.clear()
        self.gpu.charge(charge)

    def _count(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call":
            code = frame.f_code
            if code.co_filename.startswith(_PACKAGE) and not code.co_filename.endswith(_PLAYER):
                self._calls["python"] += 1
            elif code.co_name == "apply" and code.co_filename == _FUNCTION:
                self._calls["function"] += 1

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        profile = sys.getprofile()
        sys.setprofile(None)
        try:
            return self._dispatch(func, args, kwargs or {})
        finally:
            sys.setprofile(profile)

    def _dispatch(self, func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if func.namespace == "autotune":  # What the package's operators do is charged, and not they.
            with self:
                return func._op_dk(torch._C.DispatchKey.CPU, *args, **kwargs)
        if func in _NCHW_ONLY:
            args = [self._in_nchw(arg) if isinstance(arg, Tensor) else arg for arg in args]
        inputs = _tensors([*args, *kwargs.values()])
        if func is _aten._to_copy.default and self._is_backup(args[0], kwargs):
            self.charge(Charge({"op": 1, "host byte": args[0].nbytes}, waits=True))
            return func(*args, **kwargs)
        result = self._run(func, args, kwargs)
        outputs = _tensors([result])
        if not func.is_view:
            for output in outputs:
                self.sizes.allocate(output, inputs)
        doubles = self._doubles_on_host and any(t.dtype == torch.float64 for t in inputs + outputs)
        for charge in charges_of(func, args, inputs, outputs, self.sizes):
            self.charge(on_host(charge) if doubles else charge)
        return result

    def _is_backup(self, x: Tensor, kwargs: dict[str, Any]) -> bool:
        """Whether a copy takes a convolution's weight to the host."""
        is_weight = x.shape in self.sizes.filter_shapes and not self.computes
        return is_weight and "device" in kwargs and kwargs.get("dtype") == x.dtype

    def _in_nchw(self, x: Tensor) -> Tensor:
        if x.is_contiguous():
            return x
        return self._dispatch(_aten.clone.default, (x,), {"memory_format": torch.contiguous_format})

    def _run(self, func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        # Values are computed in fp32, since a CPU's 16-bit convolutions can be slow, and wrong on tiny maps.
        if func is _aten.convolution.default and args[0].dim() in _NHWC:
            x, weight = args[:2]
            if not self.computes:
                return _zeros(_output_shape(*args), x, weight)
            return func(*map(_wide, args[:3]), *args[3:]).to(x.dtype, memory_format=_format(x, weight))
        if func is _aten.convolution_backward.default and args[1].dim() in _NHWC:
            (dy, x, weight), wanted, layout = args[:3], args[10], _format(*args[1:3])
            if self.computes:
                *maps, dbias = func(*map(_wide, args[:3]), *args[3:])
                maps = [None if each is None else each.to(x.dtype, memory_format=layout) for each in maps]
                return *maps, None if dbias is None else dbias.to(x.dtype)
            return (
                _zeros(x.shape, x, weight) if wanted[0] else None,
                torch.empty_like(weight, memory_format=layout) if wanted[1] else None,
                dy.new_zeros(dy.shape[1]) if wanted[2] else None,
            )
        if func in _WEIGHT_COPIES and not self.computes and args[0].shape in self.sizes.filter_shapes:
            return args[0] if func is _aten.copy_.default else torch.empty_like(args[0], **_options(kwargs))
        return func(*args, **kwargs)


def _options(kwargs: dict[str, Any]) -> dict[str, Any]:
    return {name: kwargs[name] for name in ("dtype", "memory_format") if kwargs.get(name) is not None}


def _tensors(values: Any) -> list[Tensor]:
    found = []
    for value in values:
        if isinstance(value, Tensor):
            found.append(value)
        elif isinstance(value, list | tuple) and value and not isinstance(value[0], int):
            found += _tensors(value)
    return found


def _format(x: Tensor, weight: Tensor) -> torch.memory_format:
    return _NHWC[x.dim()] if is_nhwc(x) or is_nhwc(weight) else torch.contiguous_format


def _wide(x: Tensor | None) -> Tensor | None:
    return x.float() if x is not None and x.itemsize == 2 else x


def _zeros(shape: Any, x: Tensor, weight: Tensor) -> Tensor:
    return torch.empty(shape, dtype=x.dtype, memory_format=_format(x, weight)).zero_()


def _output_shape(x: Tensor, weight: Tensor, bias: Any, *settings: Any) -> list[int]:
    stride, padding, dilation, transposed, extra, groups = settings
    rank = x.dim() - 2
    per_axis = [
        values * rank if len(values) == 1 else values for values in (stride, padding, dilation, extra)
    ]
    axes = zip(x.shape[2:], weight.shape[2:], *per_axis, strict=True)
    if transposed:
        sizes = [(size - 1) * s - 2 * p + d * (k - 1) + e + 1 for size, k, s, p, d, e in axes]
        return [x.shape[0], weight.shape[1] * groups, *sizes]
    sizes = [(size + 2 * p - d * (k - 1) - 1) // s + 1 for size, k, s, p, d, _ in axes]
    return [x.shape[0], weight.shape[0], *sizes]


@contextlib.contextmanager
def _profiled(function: Any) -> Iterator[None]:
    outer = sys.getprofile()
    sys.setprofile(function)
    try:
        yield
    finally:
        sys.setprofile(outer)


@contextlib.contextmanager
def _cuda_rules() -> Iterator[None]:
    """Autocast's lists as they are on CUDA, and a GroupNorm that works in NCHW only."""
    with torch.library._scoped_library("aten", "IMPL") as library:
        with warnings.catch_warnings(action="ignore"):  # That kernels are being overridden.
            for name in _FP32_ON_CPU_ONLY:
                library.impl(name, torch.library.fallthrough_kernel, "AutocastCPU")
            for op in (_aten.group_norm.default, *(getattr(_aten, f"upsample_{n}").vec for n in _UPSAMPLING)):
                library.impl(op, _in_fp32(op), "AutocastCPU")
            library.impl("group_norm", _group_norm, "AutogradCPU")
        yield


def _in_fp32(op: Any) -> Callable[..., Tensor]:
    def run(*args: Any) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            narrow = (torch.bfloat16, torch.float16)
            return op(*(a.float() if isinstance(a, Tensor) and a.dtype in narrow else a for a in args))

    return run


def _group_norm(
    x: Tensor, groups: int, weight: Any = None, bias: Any = None, eps: float = 1e-5, cudnn: bool = True
) -> Tensor:
    samples, channels = x.shape[:2]
    pixels = prod(x.shape[2:])
    return torch.native_group_norm(x.contiguous(), weight, bias, samples, channels, pixels, groups, eps)[0]
