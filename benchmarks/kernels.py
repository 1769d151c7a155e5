"""The NHWC norm kernel against stock, a plain copy and torch.compile: forward + backward of one layer."""

import argparse
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.errors import cause
from autotune.kernels import KERNELS, Activation, Kernel, NormCall
from autotune.kernels.tensors import memory_format
from benchmarks import machine
from benchmarks.blocks import Step, Timer
from benchmarks.results import BenchmarkError
from benchmarks.table import markdown

GROUPS = 8
ROUNDS = 7
BLOCK_SECONDS = 0.04
COMPILE_SECONDS = 75  # No compilation starts later than this, so that the run ends within two minutes.
COPIES = 2.5  # Reading x, x and dy and writing y and dx moves as many bytes as this many copies of x.
OVER_STOCK, OVER_COPY = 4.0, 2.5  # The targets, for InstanceNorm without an activation.


class Case(NamedTuple):
    kind: str
    shape: tuple[int, ...]
    dtype: torch.dtype = torch.float32
    activation: str | None = None

    def __str__(self) -> str:
        return f"{self.kind} + {self.activation}" if self.activation else self.kind


CASES = (
    Case("instance", (2, 16, 48, 48, 48)),
    Case("instance", (2, 16, 48, 48, 48), torch.bfloat16),
    Case("instance", (1, 16, 48, 48, 48)),
    Case("instance", (2, 32, 128, 128)),
    Case("group", (1, 16, 48, 48, 48), activation="relu"),
    Case("batch", (16, 96, 32, 32), activation="silu"),
    Case("batch", (16, 72, 40, 40), activation="relu"),
    Case("batch", (16, 960, 5, 5), activation="hardswish"),
)
SMALL_CASE = Case("instance", (2, 8, 8, 8), activation="relu")


def _stock(x: Tensor, call: NormCall, activation: str | None) -> Tensor:
    y = KERNELS["stock"].run(x, call, None)
    return getattr(F, activation)(y, inplace=True) if activation else y


def _steps(case: Case, device: torch.device, kernels: Sequence[Kernel]) -> dict[str, Step]:
    nchw = torch.randn(case.shape, device=device, dtype=case.dtype)
    x = nchw.contiguous(memory_format=memory_format(nchw))
    dy, target = torch.randn_like(x), torch.empty_like(x)
    weight, bias = (torch.rand(case.shape[1], device=device, requires_grad=True) for _ in range(2))
    mean, var = (torch.zeros_like(weight), torch.ones_like(weight)) if case.kind == "batch" else (None, None)
    call = NormCall(case.kind, weight, bias, mean, var, True, 0.1, 1e-5, GROUPS)

    def step(layer: Callable[[Tensor], Tensor], x: Tensor, dy: Tensor) -> Step:
        x = x.detach().requires_grad_()
        return lambda: torch.autograd.grad(layer(x), (x, weight, bias), dy)

    def stock(x: Tensor) -> Tensor:
        return _stock(x, call, case.activation)

    def fused(kernel: Kernel) -> Callable[[Tensor], Tensor]:
        activation = Activation(case.activation) if case.activation else None
        return lambda x: kernel.run(x, call, activation)

    torch.compiler.reset()
    return {
        **{kernel.name: step(fused(kernel), x, dy) for kernel in kernels},
        "stock": step(stock, x, dy),
        "nchw": step(stock, nchw, dy.contiguous()),
        "copy": lambda: target.copy_(x),
        "clone_add": lambda: (
            x.clone(),
            x + dy,
        ),  # The same bytes, through the four buffers that a norm uses.
        "compile": step(torch.compile(stock, dynamic=False), x, dy),
    }


def _milliseconds(steps: dict[str, Step], timer: Timer) -> dict[str, float]:
    """The median of shuffled blocks. The first step after a switch only sizes the block."""
    samples: dict[str, list[float]] = {name: [] for name in steps}
    shuffler = random.Random(0)
    for _ in range(ROUNDS):
        for name in shuffler.sample(list(steps), len(steps)):
            length = math.ceil(BLOCK_SECONDS / timer.block(steps[name]))
            samples[name].append(timer.block(steps[name], length))
    return {name: statistics.median(values) * 1e3 for name, values in samples.items()}


def _row(case: Case, ms: dict[str, float], kernel: str) -> list[str]:
    own, copy = ms[kernel], ms["copy"] * COPIES
    misses = [
        what
        for what, met in (("stock", ms["stock"] / own >= OVER_STOCK), ("copy", own / copy <= OVER_COPY))
        if not met
    ]
    verdict = f"missed: {', '.join(misses)}" if misses else "met"
    return [
        *(str(case), "x".join(map(str, case.shape)), str(case.dtype).removeprefix("torch.")),
        f"{math.prod(case.shape) * case.dtype.itemsize / 1e6:.1f}",
        f"{own:.2f} ({kernel})",
        *(f"{ms[name] / own:.1f}x" if name in ms else "not run" for name in ("stock", "nchw", "compile")),
        f"{own / copy:.1f}x",
        f"{own / ms['clone_add']:.1f}x",
        verdict if case.kind == "instance" else "",
    ]


def _measure(
    case: Case, device: torch.device, kernels: Sequence[Kernel], timer: Timer, compiles: bool
) -> list[str]:
    steps = _steps(case, device, kernels)
    compiled = steps.pop("compile")
    if compiles:
        try:
            compiled()
            steps["compile"] = compiled
        except RuntimeError as error:  # Inductor needs a C++ compiler, which the kernels do not.
            print(f"torch.compile failed: {cause(error)}")
    for step in steps.values():
        step()
    ms = _milliseconds(steps, timer)
    return _row(case, ms, min((k.name for k in kernels), key=ms.__getitem__))


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.kernels", description=__doc__)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--skip-compile", action="store_true", help="leave out torch.compile")
    parser.add_argument("--small", action="store_true", help="one small case, only to try the command")
    args = parser.parse_args(argv)
    deadline = time.monotonic() + (0 if args.skip_compile else COMPILE_SECONDS)
    try:
        device = machine.find(args.device)
    except BenchmarkError as error:
        parser.error(str(error))
    kernels = [k for k in KERNELS.values() if k.begin and "_" not in k.name and k.is_for(device)]
    if reason := kernels[0].unavailable(device):
        parser.error(reason)
    timer = Timer(synchronize=lambda: machine.synchronize(device))
    rows, failures = [], 0
    for case in [SMALL_CASE] if args.small else CASES:
        try:
            rows.append(_measure(case, device, kernels, timer, compiles=time.monotonic() < deadline))
        except Exception as error:  # The other cases may still run.
            print(f"{case} at {case.shape} failed: {cause(error)}")
            failures += 1
    print(f"{machine.describe(device)}. Forward + backward, medians of {ROUNDS} shuffled blocks.\n")
    header = ["Layer", "Input", "Dtype", "MB", "Kernel, ms", "Over stock NHWC", "Over stock NCHW"]
    print(markdown([*header, "Over compile", "Against copy", "Against clone + add", "Targets"], rows))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
