"""One simulated tune, and how its plan compares with the obvious ones."""

import contextlib
import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import autotune
from autotune.core.budget import Budget
from autotune.core.options import Options
from autotune.core.timing import STOCK_RUN, Candidate
from autotune.pipeline.plans import nhwc_plan
from autotune.pipeline.session import session
from autotune.pipeline.tuning import Tuning
from benchmarks.simulation.cases import Case
from benchmarks.simulation.costs import H200, Costs
from benchmarks.simulation.gpu import Gpu, Record, Totals
from benchmarks.simulation.seams import simulated, step_key

PRECISION = "bf16-mixed"
CHANNELS_LAST = Candidate("channels_last", switches=("nhwc", None))


@dataclass(frozen=True)
class Result:
    """Times are in simulated seconds. `step` is the true cost of the recipe's step, free of noise."""

    recipe: autotune.Recipe
    seconds: float
    first_use_seconds: float
    confirmed_at: float  # When the first plan was confirmed. Infinite if none was.
    step: Totals
    log: list[str]


def tune(case: Case, gpu: Gpu, **options: Any) -> Result:
    with _logged(gpu) as lines, simulated(case.on(gpu)):
        recipe = autotune.tune(*case.built, precision=PRECISION, **options)
    confirmed_at = min((at for at, text in lines if " is confirmed " in text), default=math.inf)
    tuned = recipe.evidence.status == "tuned"
    candidate = Candidate("recipe", recipe._plan()) if tuned else STOCK_RUN
    step = true_step(case, candidate, gpu.costs, options.get("convert_weights", False))
    log = [f"{at:6.1f} s  {text}" for at, text in lines]
    return Result(recipe, gpu.now, gpu.first_use_seconds, confirmed_at, step, log)


def true_step(case: Case, candidate: Candidate, costs: Costs = H200, convert_weights: bool = True) -> Totals:
    return Gpu(costs).totals(_step_record(case, candidate, convert_weights))


def fused_everywhere(case: Case) -> Candidate:
    """NHWC, the fused kernel and every rewrite, wherever they apply."""
    if "fused" not in case.records:
        with _traced(case, True) as run:
            case.records["fused"] = Candidate("fused everywhere", nhwc_plan(run, fused=True))
    return case.records["fused"]


def _step_record(case: Case, candidate: Candidate, convert_weights: bool) -> Record:
    key = step_key(candidate, convert_weights, case.built[1])
    if key not in case.records:
        with _traced(case, convert_weights) as run:
            run.history.timer.sample(candidate, 1, False)
    return case.records[key][-1]


@contextlib.contextmanager
def _traced(case: Case, convert_weights: bool) -> Iterator[Tuning]:
    options = Options(precision=PRECISION, convert_weights=convert_weights)
    with simulated(case.on(Gpu())), session(*case.built, options) as traced:
        yield Tuning.start(traced, options, Budget(None))


@contextlib.contextmanager
def _logged(gpu: Gpu) -> Iterator[list[tuple[float, str]]]:
    lines: list[tuple[float, str]] = []
    handler, logger = logging.Handler(), logging.getLogger("autotune")
    handler.emit = lambda record: lines.append((gpu.now, record.getMessage()))
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield lines
    finally:
        logger.setLevel(level)
        logger.removeHandler(handler)
