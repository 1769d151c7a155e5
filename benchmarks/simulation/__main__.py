"""Tune the benchmark models on the simulated GPU, and exit with 1 if the tuner misses a target."""

import argparse
import gc
import itertools
import sys
from collections.abc import Sequence

from benchmarks.simulation.cases import CASES
from benchmarks.simulation.checks import Judged, judge, scenarios

_ROW = "{:20}{:8}{:22}{:14}{:>6}{:>11}{:>8}{:>10}{:>8}  {}"
_HEADER = _ROW.format(
    "model", "search", "scenario", "status", "took", "confirmed", "trials", "step, ms", "behind", ""
)


def _row(model: str, search: str, scenario: str, judged: Judged) -> str:
    result, evidence = judged.result, judged.result.recipe.evidence
    status = evidence.status + result.recipe.cuda_graphs * ", graphs"
    times = f"{result.seconds:.1f}", f"{result.confirmed_at:.1f}"
    step = f"{1000 * result.step.wall:.1f}", f"{judged.behind:.3f}"
    return _ROW.format(
        model, search, scenario, status, *times, evidence.trials, *step, ", ".join(judged.misses)
    )


def main(argv: Sequence[str] | None = None) -> int:
    groups = list(dict.fromkeys(scenario.group for scenario in scenarios()))
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulation", description=__doc__)
    parser.add_argument("--models", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--scenarios", nargs="+", default=groups, help=f"names, or the groups {groups}")
    parser.add_argument("--search", nargs="+", choices=("off", "on"), default=("off", "on"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--log", choices=("never", "misses", "always"), default="misses")
    args = parser.parse_args(argv)
    chosen = [scenario for scenario in scenarios() if {scenario.group, scenario.name} & {*args.scenarios}]
    if not chosen:
        parser.error(f"no scenario is called {' or '.join(args.scenarios)}")

    print(f"All times are simulated. `search` is cudnn.benchmark.\n\n{_HEADER}")
    missed = 0
    for model in args.models:
        for scenario, search in itertools.product(chosen, args.search):
            judged = judge(model, CASES[model], scenario, search == "on", args.seed)
            missed += bool(judged.misses)
            print(_row(model, search, scenario.name, judged), flush=True)
            if args.log == "always" or (args.log == "misses" and judged.misses):
                print(*(f"    {line}" for line in judged.result.log), sep="\n")
            gc.freeze()  # Tracing collects garbage, which would otherwise walk through all the records.
        CASES[model].records.clear()
    print(f"\n{missed} of {len(args.models) * len(chosen) * len(args.search)} runs missed a target.")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
