"""Fit the constants to the profiles of an H200, and show how well the present ones fit.

`h200.csv` holds forward and backward in bf16-mixed, measured with torch 2.11 and cuDNN 9.19 at
commit e2e702d. Where only a model's best switch was profiled, its row assumes which switch that was.
"""

import copy
import csv
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import nnls
from torch import nn

from benchmarks.simulation.cases import CASES, Case, case_of
from benchmarks.simulation.costs import DEVICE, H200, HOST, Costs
from benchmarks.simulation.gpu import Gpu, Record
from benchmarks.table import markdown

_KINDS = ("conv", "norm", "copies", "spatial", "other")
_FITTED = (*list(HOST)[:4], *list(DEVICE)[:-3])
_SMALL_MS = 5.0  # Errors in shorter times count as if they were this long.
# The host's time in ms for one layer, forward and backward, on the same machine.
_LAYERS = {
    "convolution": (nn.Conv2d(8, 8, 3, bias=False), 0.190),
    "BatchNorm + ReLU": (nn.Sequential(nn.BatchNorm2d(8), nn.ReLU(inplace=True)), 0.231),
    "GroupNorm": (nn.GroupNorm(2, 8), 0.265),
    "InstanceNorm": (nn.InstanceNorm2d(8, affine=True), 0.450),
}


class Figure(NamedTuple):
    """One measured time, and the work that the simulation counts towards it."""

    name: str
    measured_ms: float
    amounts: Counter[str]

    def ms(self, costs: Costs) -> float:
        return 1000 * sum(amount * costs[name] for name, amount in self.amounts.items())


def stock_step(case: Case, channels_last: bool) -> Record:
    """A step of the untouched model, whose record starts from an empty GPU."""
    model, example = copy.deepcopy(case.built)
    if channels_last:
        layout = torch.channels_last if example[0].dim() == 4 else torch.channels_last_3d
        model, example = model.to(memory_format=layout), (example[0].to(memory_format=layout), *example[1:])
    gpu = Gpu(noise=0)
    with gpu.recording() as record, case.on(gpu).installed():
        with torch.autocast("cpu", torch.bfloat16):
            output = model(*example)
        output = getattr(output, "sample", output)
        output.backward(torch.zeros_like(output))
    return record


def profiles(models: Collection[str] = CASES) -> Iterator[tuple[dict[str, str], Record]]:
    with Path(__file__).with_name("h200.csv").open() as file:
        for row in csv.DictReader(file):
            if row["model"] in models:
                yield row, stock_step(CASES[row["model"]], row["variant"] == "channels_last")


def figures(row: dict[str, str], record: Record) -> list[Figure]:
    amounts: dict[str, Counter[str]] = {column: Counter() for column in ("host", "device", *_KINDS)}
    for charge, _ in record.charges:
        for name, amount in charge.amounts.items():
            for column in ("device", charge.kind) if name in DEVICE else ("host",):
                amounts[column][name] += amount
    return [
        Figure(name, float(row[f"{name}_ms"]), work) for name, work in amounts.items() if row[f"{name}_ms"]
    ]


def layer_figures() -> Iterator[Figure]:
    """Each stands for a hundred such layers, and so weighs as much as a model."""
    for name, (layer, ms) in _LAYERS.items():
        case = case_of(lambda layer=layer: layer, (2, 8, 4, 4), (2, 8, 4, 4))
        x, gpu = case.built[1][0].requires_grad_(), Gpu()
        gradient = torch.ones_like(layer(x))
        with gpu.recording() as record, case.on(gpu).installed():
            torch.autograd.grad(layer(x), [x, *layer.parameters()], gradient)
        work = sum((Counter(charge.amounts) for charge, _ in record.charges), Counter())
        yield Figure(name, 100 * ms, Counter({unit: 100 * work[unit] for unit in HOST}))


def fitted(found: list[Figure]) -> Costs:
    """Least squares on relative errors, with no negative constant."""
    fixed = {name: 0.0 if name in _FITTED else seconds for name, seconds in H200.items()}
    weights = np.array([1 / max(figure.measured_ms, _SMALL_MS) for figure in found])
    matrix = np.array([[1000 * figure.amounts[name] * H200[name] for name in _FITTED] for figure in found])
    rest = np.array([figure.measured_ms - figure.ms(fixed) for figure in found])
    factors, _ = nnls(matrix * weights[:, None], rest * weights)
    return {name: factor * H200[name] for name, factor in zip(_FITTED, factors, strict=True)}


def main() -> None:
    columns, rows, found = ("host", "device", *_KINDS), [], []
    for row, record in profiles():
        found += (own := figures(row, record))
        cells = {figure.name: f"{figure.ms(H200):.1f} / {figure.measured_ms:g}" for figure in own}
        peak = f"{record.peak / 2**20:.0f} / {row['peak_mb']}" if row["peak_mb"] else ""
        rows.append([f"{row['model']}, {row['variant']}", *(cells.get(name, "") for name in columns), peak])
    print(markdown(["Simulated / measured, ms", *columns, "peak, MB"], rows), end="\n\n")
    found += (layers := list(layer_figures()))
    rows = [[each.name, f"{10 * each.ms(H200):.0f} / {10 * each.measured_ms:.0f}"] for each in layers]
    print(markdown(["Simulated / measured, us", "host"], rows), end="\n\n")
    rows = [[name, f"{H200[name]:.3g}", f"{seconds:.3g}"] for name, seconds in fitted(found).items()]
    print(markdown(["Seconds for one", "In use", "Fitted"], rows))


if __name__ == "__main__":
    main()
