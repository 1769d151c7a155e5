"""What each stage of the search earns at an equal budget, and what a warm cache saves."""

import argparse
import contextlib
import copy
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from unittest import mock

import optuna
import torch

import autotune
from autotune.core.budget import Stage
from autotune.core.timing import Candidate
from autotune.plan import Plan
from autotune.search import Search, greedy
from benchmarks import contenders, machine
from benchmarks.blocks import Timer
from benchmarks.intervals import paired_ratios, typical
from benchmarks.models import MODELS, SMOKE, Case
from benchmarks.table import markdown

BOTH, WARM = "solver + Optuna", "the same, warm cache"


def _only(choose: Callable[[Search], Plan]) -> contextlib.AbstractContextManager[object]:
    """Replace the study by one plan. Measuring, the accuracy check and the confirmation stay."""

    def finalists(search: Search, count: int) -> dict[Candidate, float]:
        return {Candidate("only", choose(search)): search._history.best_first_step}

    return mock.patch.multiple(Search, run=lambda search, stage: None, finalists=finalists)


def _blind() -> contextlib.AbstractContextManager[object]:
    """TPE over every layer's choice, seeded with the uniform plans, with neither solver nor table."""

    def run(search: Search, stage: Stage) -> None:
        choices, history = search._problem.choices, search._history
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0, n_startup_trials=2))
        for name, seed in search._seeds.items():
            if name.startswith("uniform"):
                study.enqueue_trial({layer: str(choice) for layer, choice in seed.choices.items()})
        while stage.allows():
            trial = study.ask()
            named = {layer: {str(choice): choice for choice in options} for layer, options in choices.items()}
            picked = {layer: by[trial.suggest_categorical(layer, list(by))] for layer, by in named.items()}
            candidate = Candidate(f"trial {trial.number}", Plan(picked, search.proposal.other_ops))
            if not history.warm_up(candidate, history.cliff_limit(stage)).completed:
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                continue
            seconds = min(history.sample(candidate, 2, settle=False))
            search.trials += 1
            search._timed[candidate.key] = candidate, seconds
            study.tell(trial, seconds)

    return mock.patch.object(Search, "run", run)


@contextlib.contextmanager
def _empty_cache() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, AUTOTUNE_CACHE_DIR=folder):
        yield


def compare(case: Case, device: torch.device, precision: str, budget: float) -> list[list[str]]:
    low = contenders.RUN_PRECISIONS[precision]
    strategies = {
        "greedy per site": _only(lambda s: Plan(greedy(s._problem).choices, s.proposal.other_ops)),
        "solver alone": _only(lambda search: search.proposal),
        "Optuna alone": _blind(),
        BOTH: contextlib.nullcontext(),
    }
    recipes, seconds = {}, {}

    def tune(name: str) -> None:
        start = time.perf_counter()
        recipes[name] = autotune.tune(*case, precision=precision, budget=budget, convert_weights=True)
        seconds[name] = time.perf_counter() - start

    for name, strategy in strategies.items():
        with _empty_cache(), strategy:
            tune(name)
            if name == BOTH:
                tune(WARM)

    _, layout, dtype = (recipes[BOTH].evidence.best_uniform or f"uniform nchw {low}").split()
    steps = {"uniform": contenders.uniform(case, layout, dtype)}
    for name in strategies:
        steps[name] = contenders.Contender(
            autotune.apply(copy.deepcopy(case[0]), recipes[name]), case[1], low
        )
    samples = Timer(synchronize=lambda: machine.synchronize(device)).rounds(steps, budget / 2)
    return [
        [
            name,
            typical(paired_ratios(samples["uniform"], samples[name])).text() if name in samples else "",
            str(recipe.evidence.conversions.get("recipe", "")),
            str(recipe.evidence.trials),
            f"{seconds[name]:.0f}",
        ]
        for name, recipe in recipes.items()
    ]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search", description=__doc__)
    parser.add_argument("--model", choices=MODELS | SMOKE, default="mobilenet_v3_large")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--precision", choices=contenders.RUN_PRECISIONS, default="bf16-mixed")
    parser.add_argument("--budget", type=float, default=60)
    args = parser.parse_args(argv)
    device = machine.find(args.device)
    rows = compare((MODELS | SMOKE)[args.model].build(args.device), device, args.precision, args.budget)
    print(f"{args.model}, {args.precision}, {args.budget:g} s. {machine.describe(device)}.\n")
    print(markdown(["Search", "Over the best uniform plan", "Conversions", "Trials", "Tuning, s"], rows))


if __name__ == "__main__":
    main()
