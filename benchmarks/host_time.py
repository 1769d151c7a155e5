"""The host's work for a BatchNorm + ReLU on a GPU, forward and backward, measured under a mock driver."""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch import Tensor, nn
from torch.utils._python_dispatch import TorchDispatchMode

import autotune
from benchmarks import machine
from benchmarks.table import markdown
from tests.mock_gpu.driver import Driver, mock_driver

SITES, ROUNDS, MOST_LAUNCHES = 20, 200, 6


def sites(count: int = SITES) -> nn.Module:
    return nn.Sequential(*(layer for _ in range(count) for layer in (nn.BatchNorm2d(8), nn.ReLU(True))))


def tiny_input() -> Tensor:
    x = torch.randn(2, 8, 2, 2, generator=torch.Generator().manual_seed(0))
    return x.contiguous(memory_format=torch.channels_last).requires_grad_()


def triton_recipe(model: nn.Module, *example: Tensor) -> autotune.Recipe:
    """The first plan of a GPU, written into a recipe that holds only a trace: all fused, and all rewrites."""
    recipe = autotune.tune(model, example, precision="32-true", budget=1e-6)
    for site in recipe.sites.values():
        site.layout, site.kernel, site.fuse = "nhwc", "triton", True
    recipe.rewrites = list(recipe.trace.rewrites)
    return recipe


def step(model: nn.Module, x: Tensor) -> None:
    model(x).backward(x.detach())


def microseconds(steps: dict[str, Callable[[], None]]) -> dict[str, float]:
    """The least time of each step for one site. The steps take turns, so that all meet the same load."""
    best = dict.fromkeys(steps, float("inf"))
    for _ in range(ROUNDS):
        for name, run in steps.items():
            run()
            start = time.perf_counter()
            run()
            best[name] = min(best[name], time.perf_counter() - start)
    return {name: 1e6 * seconds / SITES for name, seconds in best.items()}


class _Operators(TorchDispatchMode):
    """Counts the operators that would be launches on a GPU: all but allocations and views."""

    observes_only = True
    count = 0

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.count += not (func.is_view or "empty" in func.name())
        return func(*args, **(kwargs or {}))


def launches(model: nn.Module, x: Tensor, driver: Driver) -> tuple[int, int]:
    """The Triton launches of one step from cleared gradients, and its other operators."""
    model.zero_grad()
    x.grad = None
    driver.launches.clear()
    with _Operators() as operators:
        step(model, x)
    return len(driver.launches), operators.count


def main(argv: Sequence[str] | None = None) -> None:
    argparse.ArgumentParser(prog="python -m benchmarks.host_time", description=__doc__).parse_args(argv)
    torch.set_num_threads(1)  # This is all Python's work.
    stock, patched, x = sites(), sites(), tiny_input()
    recipe = triton_recipe(patched, x)
    with mock_driver() as driver:
        autotune.apply(patched, recipe)
        times = microseconds({"stock": partial(step, stock, x), "patched": partial(step, patched, x)})
        triton, others = (count / SITES for count in launches(patched, x, driver))
    verdict = "met" if triton + others <= MOST_LAUNCHES else "missed"
    print(f"{machine.describe(torch.device('cpu'))}. The least of {ROUNDS} steps of {SITES} sites.\n")
    header = [
        "Patched, µs",
        "Stock on the CPU, µs",
        "Triton launches",
        "Other operators",
        "At most 6 launches",
    ]
    row = [f"{times['patched']:.0f}", f"{times['stock']:.0f}", f"{triton:g}", f"{others:g}", verdict]
    print(markdown(header, [row]))


if __name__ == "__main__":
    main()
