"""Trains small nets on scikit-learn's digits, stock and with a forced mixed plan, and compares accuracy."""

import argparse
import statistics
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from torch import Tensor, nn

import autotune
from autotune.recipe.schema import Recipe
from benchmarks import machine
from benchmarks.results import BenchmarkError
from benchmarks.table import markdown

BATCH = 64
EPOCHS = 6
NORMS: dict[str, Callable[[int], nn.Module]] = {
    "BatchNorm": nn.BatchNorm2d,
    "InstanceNorm": partial(nn.InstanceNorm2d, affine=True),
}
Data = tuple[Tensor, Tensor]


def network(norm: Callable[[int], nn.Module], seed: int) -> nn.Module:
    torch.manual_seed(seed)
    blocks = [
        nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False), norm(outputs), nn.ReLU())
        for inputs, outputs, stride in ((1, 8, 1), (8, 16, 2), (16, 16, 1), (16, 16, 1))
    ]
    return nn.Sequential(*blocks, nn.Flatten(), nn.Linear(16 * 4 * 4, 10))


def digits(device: torch.device) -> tuple[Data, Data]:
    pixels, labels = load_digits(return_X_y=True)
    parts = train_test_split(pixels / 16, labels, test_size=0.3, random_state=0, stratify=labels)
    train_x, test_x = (
        torch.tensor(x, dtype=torch.float32, device=device).view(-1, 1, 8, 8) for x in parts[:2]
    )
    train_y, test_y = (torch.tensor(y, device=device) for y in parts[2:])
    return (train_x, train_y), (test_x, test_y)


def forced_recipe(model: nn.Module, example: Tensor, precision: str) -> Recipe:
    """NHWC with the product's kernel, but for one stock NCHW site; under autocast, one site is fp32."""
    kernel, mixed = "triton" if example.is_cuda else "numba", precision != "32-true"
    pin: dict[str, dict[str, Any]] = {
        "*": {"layout": "nhwc", "kernel": kernel, "precision": "bf16" if mixed else "fp32", "fuse": False},
        "1.*": {"precision": "fp32"},
        "2.*": {"layout": "nchw", "kernel": "stock"},
        "3.*": {"fuse": True},
    }
    recipe = autotune.tune(model, example, precision=precision, budget=5, pin=pin)
    sites = recipe.sites.values()
    found = [{s.layout for s in sites}, {s.kernel for s in sites}, {s.precision for s in sites}]
    if found != [{"nchw", "nhwc"}, {"stock", kernel}, {"fp32", "bf16"} if mixed else {"fp32"}]:
        raise BenchmarkError(f"the pins did not give a mixed plan, but {found}")
    return recipe


def accuracy(model: nn.Module, train: Data, test: Data, seed: int, precision: str) -> float:
    """Train, then give the test accuracy in percent."""
    (images, labels), order = train, torch.Generator().manual_seed(seed)
    steps = len(labels) // BATCH
    optimizer = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-2, total_steps=EPOCHS * steps)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(labels), generator=order).split(BATCH)[:steps]:
            with torch.autocast(images.device.type, torch.bfloat16, enabled=precision != "32-true"):
                loss = nn.functional.cross_entropy(model(images[batch]), labels[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    with torch.no_grad():
        return 100 * (model.eval()(test[0]).argmax(1) == test[1]).float().mean().item()


def compare(name: str, device: torch.device, precision: str, seeds: int) -> tuple[list[str], bool]:
    """A row of the table, and whether the means differ by no more than stock's seeds do."""
    train, test = digits(device)
    recipe = forced_recipe(network(NORMS[name], 0).to(device), train[0][:BATCH], precision)
    print(
        f"{name}: " + ", ".join(f"{k} {s.layout} {s.precision} {s.kernel}" for k, s in recipe.sites.items())
    )
    stock, planned = [], []
    for seed in range(seeds):
        plain, patched = (network(NORMS[name], seed).to(device) for _ in range(2))
        stock.append(accuracy(plain, train, test, seed, precision))
        planned.append(accuracy(autotune.apply(patched, recipe), train, test, seed, precision))
        if all(map(torch.equal, plain.parameters(), patched.parameters())):
            raise BenchmarkError("the plan trained to stock's very weights, so it did not take effect")
    difference, spread = statistics.mean(planned) - statistics.mean(stock), statistics.stdev(stock)
    agrees = abs(difference) <= spread
    cells = [f"{statistics.mean(runs):.2f} ± {statistics.stdev(runs):.2f}" for runs in (stock, planned)]
    return [name, *cells, f"{difference:+.2f}", "yes" if agrees else "no"], agrees


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.convergence", description=__doc__)
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"])
    parser.add_argument("--precision", default="bf16-mixed", choices=["bf16-mixed", "32-true"])
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args(argv)
    if args.seeds < 2:
        parser.error(f"--seeds must be at least 2, to give a spread; got {args.seeds}")
    torch.set_num_threads(1)  # These nets are too small to share, and waiting threads spin on a busy machine.
    try:
        device = machine.find(args.device)
        rows, agreed = zip(
            *(compare(name, device, args.precision, args.seeds) for name in NORMS), strict=True
        )
    except (BenchmarkError, autotune.AutotuneError) as error:
        parser.error(str(error))
    print(f"\nTest accuracy in percent: mean ± deviation over {args.seeds} seeds, {args.precision}.")
    print(f"{machine.describe(device)}\n")
    print(markdown(["Net", "Stock", "Mixed plan", "Difference", "Within stock's deviation"], rows))
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
