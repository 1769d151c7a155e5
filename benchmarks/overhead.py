"""What the tool itself costs: how trace, solve and apply grow with the model, and the patch per call."""

import argparse
import copy
import gc
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch import Tensor, nn

import autotune
from autotune.core.budget import Budget
from autotune.core.options import Options
from autotune.pipeline.improve import measure, plans_from
from autotune.pipeline.session import session
from autotune.pipeline.tuning import Tuning
from benchmarks import machine
from benchmarks.table import markdown

NHWC = {"*": {"layout": "nhwc", "kernel": "stock"}}
SITES, REPEATS = (100, 1000), 3
MOST_GROWTH, MOST_MICROSECONDS = 12, 10


class Block(nn.Module):
    """Two sites and a residual sum."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(*site(3), *site(1))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


def site(taps: int) -> list[nn.Module]:
    return [nn.Conv2d(4, 4, taps, padding=taps // 2, bias=False), nn.BatchNorm2d(4), nn.ReLU()]


def _cost(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds at best, and the peak of Python's own allocations in MB."""
    seconds = []
    for _ in range(REPEATS):
        gc.collect()
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 1e6


def _stage_costs(sites: int) -> dict[str, tuple[float, float]]:
    model, x = nn.Sequential(*(Block() for _ in range(sites // 2))), torch.randn(2, 4, 8, 8)
    options = Options(precision="bf16-mixed")

    def trace() -> None:
        with session(model, x, options):
            pass

    recipe = autotune.tune(model, x, budget=1e-6, pin={"*": {"layout": "nhwc", "norm_layout": "nchw"}})
    with session(model, x, options) as traced:
        run = Tuning.start(traced, options, Budget(60))
        table = measure(run, 60)
        solving = _cost(lambda: plans_from(run, table))
    return {
        "trace": _cost(trace),
        "solve": solving,
        "apply": _cost(lambda: autotune.apply(model, recipe)),
    }


def growth() -> list[list[str]]:
    small, large = map(_stage_costs, SITES)
    rows = []
    for stage in small:
        times, memory = (b / a for a, b in zip(small[stage], large[stage], strict=True))
        verdict = "met" if max(times, memory) <= MOST_GROWTH else "missed"
        seconds = (f"{costs[stage][0]:.2f}" for costs in (small, large))
        rows.append([stage, *seconds, f"{times:.1f}x", f"{memory:.1f}x", verdict])
    return rows


def _forward_and_backward(model: nn.Module, x: Tensor) -> None:
    model(x).sum().backward()
    model.zero_grad()


def patch_cost(sites: int = 100, rounds: int = 60) -> list[list[str]]:
    """Against the channels_last switch, which runs the same kernels. Tiny tensors leave only the overhead."""
    rows = []
    for taps, convert_weights in ((1, False), (3, False), (3, True)):
        model = nn.Sequential(*(layer for _ in range(sites) for layer in site(taps)))
        x = torch.randn(2, 4, 2, 2)
        recipe = autotune.tune(model, x, budget=1e-6, pin=NHWC, convert_weights=convert_weights)
        for each in recipe.sites.values():  # The accuracy check may have moved a norm elsewhere.
            each.kernel, each.fuse, each.norm_layout = "stock", False, None
        patched = autotune.apply(copy.deepcopy(model), recipe)
        # With NHWC input, stock converts a weight itself, so both sides make the same copies.
        switched = model.to(memory_format=torch.channels_last) if convert_weights else model
        nhwc = x.to(memory_format=torch.channels_last)
        row = [f"{taps}x{taps} convolution + BatchNorm", "yes" if convert_weights else "no"]
        for run in (nn.Module.__call__, _forward_and_backward):
            extra = _difference(partial(run, patched, x), partial(run, switched, nhwc), rounds) / sites * 1e6
            row.append(f"{extra:.1f}")
        rows.append([*row, "met" if float(row[2]) < MOST_MICROSECONDS else "missed"])
    return rows


def _difference(ours: Callable[[], object], theirs: Callable[[], object], rounds: int) -> float:
    shuffle, gaps = random.Random(0), []
    for _ in range(rounds):
        seconds = {}
        for step in shuffle.sample([ours, theirs], 2):
            step()
            start = time.perf_counter()
            step()
            seconds[step] = time.perf_counter() - start
        gaps.append(seconds[ours] - seconds[theirs])
    return statistics.median(gaps)


def main(argv: Sequence[str] | None = None) -> None:
    argparse.ArgumentParser(prog="python -m benchmarks.overhead", description=__doc__).parse_args(argv)
    torch.set_num_threads(1)  # This is all Python's work.
    print(f"{machine.describe(torch.device('cpu'))}.\n")
    header = ["Site", "convert_weights", "Forward, µs", "Forward + backward, µs", "Under 10 µs a call"]
    print(markdown(header, patch_cost()), end="\n\n", flush=True)
    print(markdown(["Stage", "100 sites, s", "1,000 sites, s", "Time", "Memory", "At most 12x"], growth()))


if __name__ == "__main__":
    main()
