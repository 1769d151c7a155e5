"""The recipe against the global switches and torch.compile, on whole training steps."""

import argparse
import math
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from autotune.errors import AutotuneError, cause
from autotune.files import check_writable
from benchmarks import machine, results, table
from benchmarks.contenders import RUN_PRECISIONS
from benchmarks.models import MODELS, SMOKE
from benchmarks.one_model import Settings, measure
from benchmarks.race import say
from benchmarks.results import BenchmarkError, Results

_COMPILE_MODES = ("default", "reduce-overhead", "max-autotune", "max-autotune-no-cudagraphs")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.suite", description=__doc__)
    add = parser.add_argument
    add("--device", default="cpu", choices=["cpu", "cuda"])
    add("--models", default=",".join(MODELS), help=f"comma-separated, from {', '.join(MODELS | SMOKE)}")
    add("--precision", default="bf16-mixed", choices=list(RUN_PRECISIONS))
    add("--budget", type=float, default=60, help="seconds for each of a model's two tunings (default 60)")
    add(
        "--seconds",
        type=float,
        default=45,
        help="for each model's rounds, of which at least 8 run (default 45)",
    )
    add("--skip-compile", action="store_true", help="leave out torch.compile, which takes most of the time")
    add("--compile-modes", default="default", help=f"comma-separated, from {', '.join(_COMPILE_MODES)}")
    add(
        "--cache",
        type=Path,
        help="keep the compiler's and the tuner's caches here; by default they start empty",
    )
    add("--out", type=Path, help="JSON results; other models' results in an existing file are kept")
    add("--recipes", type=Path, help="a folder for the recipes, named MODEL-HARDWARE.yaml")
    add("--profile", action="store_true", help="print the top ops of each recipe's step")
    return parser


def _choose(option: str, given: str, known: Sequence[str]) -> tuple[str, ...]:
    words = tuple(dict.fromkeys(word.strip() for word in given.split(",")))
    if unknown := [word for word in words if word not in known]:
        raise BenchmarkError(f"{option} takes {', '.join(known)}; got {unknown[0]!r}")
    return words


def _settings(args: argparse.Namespace) -> Settings:
    for option, value in (("--budget", args.budget), ("--seconds", args.seconds)):
        if not 0 < value < math.inf:
            raise BenchmarkError(f"{option} must be a positive number of seconds; got {value}")
    modes = () if args.skip_compile else _choose("--compile-modes", args.compile_modes, _COMPILE_MODES)
    warm = bool(args.cache and args.cache.exists() and any(args.cache.iterdir()))
    return Settings(
        args.device, args.precision, args.budget, args.seconds, modes, args.recipes, args.profile, warm
    )


def _run(names: Sequence[str], settings: Settings, collected: Results, out: Path | None) -> list[str]:
    """Measure each model in a process of its own, so that none inherits another's caches or crash."""
    failures = []
    for name in names:
        say(f"{name}:")
        try:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                result = pool.submit(measure, name, settings).result()
        except Exception as error:
            failures.append(f"{name}: {cause(error)}")
            say(f"  failed: {error.__cause__ or error}")
            continue
        failures += [
            f"{name}, {k}: {e.note}" for k, e in result.entries.items() if e.note.startswith("failed")
        ]
        collected.models[name] = result
        if out:
            collected.save(out)
        say(f"  done in {result.seconds:.0f} s")
    return failures


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    try:
        names, settings = _choose("--models", args.models, list(MODELS | SMOKE)), _settings(args)
        here = machine.describe(machine.find(args.device))
        collected = Results(machine=here, precision=args.precision)
        if args.out:
            collected = results.resume(args.out, here, args.precision)
            check_writable(args.out)
        for folder in filter(None, (args.recipes, args.cache)):
            folder.mkdir(parents=True, exist_ok=True)
    except (AutotuneError, BenchmarkError, OSError) as error:
        parser.error(str(error))

    with tempfile.TemporaryDirectory(prefix="autotune-suite-") as scratch:
        cache = (args.cache or Path(scratch)).resolve()
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(cache / "inductor")
        os.environ["AUTOTUNE_CACHE_DIR"] = str(cache / "autotune")
        os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # Or the profiler logs every start and stop.
        failures = _run(names, settings, collected, args.out)
    print(table.report(collected, full=True))
    for failure in failures:
        say(failure)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
