"""The suite's result file. It keeps raw samples; every statistic is derived from them."""

import re
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from autotune.files import write_text
from benchmarks.intervals import Estimate, paired_ratios, typical

Group = Literal["uniform", "composer", "compile", "recipe", "control", "graphed"]

RECIPE = "recipe"
CONVERTED = "recipe + convert_weights"
COMPILED = "recipe + convert_weights, compiled"
GRAPHED = "recipe + convert_weights + cuda_graphs"
GRAPHED_SWITCH = "best switch, graphed"
CONTROL = "control"


class BenchmarkError(Exception):
    """Bad input to a benchmark. The message names the cause."""


class Machine(BaseModel):
    device: str
    name: str
    features: list[str]
    threads: int
    torch: str

    @property
    def slug(self) -> str:
        name = re.sub(r"\((r|tm)\)|\d+-core|processor|\bcpu\b|@.*", "", self.name.lower())
        return "-".join(re.findall(r"[a-z0-9]+", name))

    def __str__(self) -> str:
        details = [*self.features, f"{self.threads} threads"] if self.device == "cpu" else []
        return f"{self.name} ({', '.join([*details, f'torch {self.torch}'])})"


class Tuning(BaseModel):
    """What the tuner said of its own recipe."""

    status: str
    seconds: float  # By the suite's clock, around the whole call.
    sites: int
    best_uniform: str | None
    gain_over_best_uniform: Estimate | None
    gain_over_stock: Estimate | None


class Entry(BaseModel):
    """One contender on one model."""

    group: Group
    ms: list[float] = []
    paired: bool = False  # One sample from each shuffled round, and not just the probes.
    device_ms: float | None = None  # On a GPU, the sum of a step's kernels.
    host_ms: float | None = None  # On a GPU, the time until a step is queued.
    peak_mb: float | None = None
    compile_seconds: float | None = None
    loss: float | None = None
    tuning: Tuning | None = None
    note: str = ""

    @property
    def time(self) -> Estimate:
        return typical(self.ms) if self.paired else Estimate(typical(self.ms).value)


class ModelResult(BaseModel):
    title: str
    shape: tuple[int, ...]
    budget: float | None  # None is the tuner's default.
    stock: str  # The run that the recipes were tuned for.
    twin: str  # The contender that the control is identical to.
    seconds: float
    warm_caches: bool = False  # Compile and tuning times are then not a first run's.
    entries: dict[str, Entry]

    def timed(self, name: str | None) -> bool:
        return name in self.entries and bool(self.entries[name].ms)

    def best(self, group: Group) -> str | None:
        names = [name for name, entry in self.entries.items() if entry.group == group and entry.ms]
        return min(names, key=lambda name: self.entries[name].time.value, default=None)

    def ratios(self, name: str, baseline: str | None) -> list[float]:
        """Speed-ups by round. One overall value if either sat out the rounds, none if either is missing."""
        if baseline is None or not (self.timed(name) and self.timed(baseline)):
            return []
        own, base = self.entries[name], self.entries[baseline]
        return (
            paired_ratios(base.ms, own.ms)
            if own.paired and base.paired
            else [base.time.value / own.time.value]
        )

    def gain(self, name: str, baseline: str | None) -> Estimate | None:
        ratios = self.ratios(name, baseline)
        return typical(ratios) if ratios else None


class Results(BaseModel):
    format: Literal[1] = 1
    machine: Machine
    precision: str
    models: dict[str, ModelResult] = {}

    def save(self, path: Path) -> None:
        write_text(self.model_dump_json(indent=1) + "\n", path)


def load(path: Path) -> Results:
    try:
        return Results.model_validate_json(path.read_bytes())
    except OSError as error:
        raise BenchmarkError(f"cannot read {path}: {error.strerror}") from error
    except ValidationError as error:
        raise BenchmarkError(
            f"{path} is not a result file of the suite: {error.errors()[0]['msg']}"
        ) from error


def resume(path: Path, machine: Machine, precision: str) -> Results:
    """The results to add to: those in `path` when it exists, and they must be of the same setting."""
    if not path.exists():
        return Results(machine=machine, precision=precision)
    results = load(path)
    if (results.machine, results.precision) != (machine, precision):
        raise BenchmarkError(
            f"{path} holds {results.precision} results from {results.machine}, but this run is {precision} "
            f"on {machine}; choose another --out"
        )
    return results
