"""What each mechanism of the search earns on the simulated GPU: the step that results without it."""

import argparse
import contextlib
import statistics
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from unittest import mock

from autotune.core.timing import Candidate
from autotune.pipeline import improve
from autotune.search import Search
from benchmarks.simulation.cases import CASES, Case
from benchmarks.simulation.costs import H200, Costs, varied
from benchmarks.simulation.gpu import Gpu
from benchmarks.simulation.networks import (
    batch_block,
    group_block,
    network,
    padded_block,
    pooling_block,
    shuffling_block,
)
from benchmarks.simulation.runs import tune
from benchmarks.table import markdown


def _untried_solver_plan(search: Search, *args: object) -> list[Candidate]:
    search.finished = True
    return [Candidate("solver", search._starts["solver"])]


def _no_sampled_trial(search: Search, study: Any, *args: Any, trial: Any = Search._trial) -> Any:
    return trial(search, study, *args) if study.sampler._fixed_params else ({}, float("inf"))


WHOLE = "nothing"
WITHOUT: dict[str, Callable[[], contextlib.AbstractContextManager[object]]] = {
    WHOLE: contextlib.nullcontext,
    "the whole search": lambda: mock.patch.object(improve, "search", lambda *args: ([], True)),
    "trials": lambda: mock.patch.object(Search, "run", _untried_solver_plan),
    "the solver": lambda: mock.patch.object(improve, "solve", lambda model, like, *args: like),
    "trials of layers' choices": lambda: mock.patch.object(improve, "uncertain_choices", lambda *args: []),
    "trials of rewrites": lambda: mock.patch.object(improve, "_rewrite_changes", lambda *args: []),
    "Optuna's sampler": lambda: mock.patch.object(Search, "_trial", _no_sampled_trial),
}


class Setting(NamedTuple):
    case: Case
    costs: Costs = H200


def settings() -> dict[str, Setting]:
    """In each, the fused kernels everywhere are not the best plan."""
    slow_triton, slow_copies = varied("triton", 3), varied("copies", 3)
    slow_both = {name: max(slow_triton[name], slow_copies[name]) for name in H200}
    quick_pooling = {**slow_both, "spatial byte": H200["byte"]}
    shuffling = [group_block(), *(shuffling_block() for _ in range(8))]
    padded = [block() for _ in range(3) for block in (padded_block, batch_block, batch_block)]
    pooling = [block() for _ in range(2) for block in (padded_block, pooling_block)]
    return {
        "shuffles": Setting(network(*shuffling), slow_copies),
        "padding": Setting(network(*padded), slow_both),
        "pooling": Setting(network(*pooling, batch=2, side=512), quick_pooling),
    }


def step_ms(setting: Setting, mechanism: str, seeds: int) -> float:
    """The true step of the recipe that tuning finds without the mechanism, averaged over the noise."""
    with WITHOUT[mechanism]():
        gpus = (Gpu(setting.costs, seed=seed) for seed in range(seeds))
        return 1000 * statistics.fmean(
            tune(setting.case, gpu, convert_weights=True).step.wall for gpu in gpus
        )


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    parser.add_argument(
        "--models", nargs="+", choices=CASES, default=(), help="instead of the small networks"
    )
    parser.add_argument("--seeds", type=int, default=2)
    args = parser.parse_args(argv)
    chosen = {name: Setting(CASES[name]) for name in args.models} or settings()
    steps = {
        mechanism: [step_ms(setting, mechanism, args.seeds) for setting in chosen.values()]
        for mechanism in WITHOUT
    }
    rows = [
        [mechanism, *(f"{ms / whole:.2f}" for ms, whole in zip(found, steps[WHOLE], strict=True))]
        for mechanism, found in steps.items()
    ]
    print("The recipe's simulated step, as a multiple of the one that the whole search finds.\n")
    print(markdown(["Without", *chosen], rows))


if __name__ == "__main__":
    main()
