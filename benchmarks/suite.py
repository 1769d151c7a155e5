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
from benchmarks.blocks import MIN_ROUNDS
from benchmarks.contenders import RUN_PRECISIONS
from benchmarks.models import ALL_MODELS, MODELS, MORE_MODELS
from benchmarks.one_model import Settings, measure
from benchmarks.race import say
from benchmarks.results import BenchmarkError, Results

_COMPILE_MODES = ("default", "reduce-overhead", "max-autotune", "max-autotune-no-cudagraphs")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.suite", description=__doc__)
    add = parser.add_argument
    add("--device", default="cpu", choices=["cpu", "cuda"])
    add(
        "--models",
        default=",".join(MODELS | MORE_MODELS),
        help=f"comma-separated, from {', '.join(ALL_MODELS)}",
    )
    add("--precision", default="bf16-mixed", choices=list(RUN_PRECISIONS))
    add("--budget", type=float, help="seconds for tuning a model; by default the tuner decides")
    add("--seconds", type=float, default=20, help=f"for a model's rounds, at least {MIN_ROUNDS} (default 20)")
    add("--skip-control", action="store_true", help="leave out the identical copy that shows the noise")
    add("--skip-graphs", action="store_true", help="on a GPU, leave out CUDA graphs and their second tuning")
    add("--skip-compile", action="store_true", help="leave out torch.compile, which takes most of the time")
    add("--compile-models", help="compile only these of the models, comma-separated")
    add(
        "--compile-switches",
        type=int,
        default=2,
        help="compile this many of the fastest switches (default 2)",
    )
    add(
        "--compile-modes",
        help=f"comma-separated, from {', '.join(_COMPILE_MODES)} (default: 1st, on a GPU also 2nd)",
    )
    add(
        "--cache",
        type=Path,
        help="keep the compiler's and the tuner's caches here; by default they start empty",
    )
    add("--out", type=Path, help="JSON results; other models' results in an existing file are kept")
    add("--resume", action="store_true", help="skip the models that are already in --out")
    add("--recipes", type=Path, help="a folder for the recipes, named MODEL-HARDWARE.yaml")
    add("--profile", action="store_true", help="print the top ops of each recipe's step")
    add("--small", action="store_true", help="the CPU's sizes and short blocks, only to try the command")
    return parser


def _choose(option: str, given: str, known: Sequence[str]) -> tuple[str, ...]:
    words = tuple(dict.fromkeys(word.strip() for word in given.split(",")))
    if unknown := [word for word in words if word not in known]:
        raise BenchmarkError(f"{option} takes {', '.join(known)}; got {unknown[0]!r}")
    return words


def _settings(args: argparse.Namespace) -> Settings:
    for option in ("budget", "seconds", "compile_switches"):
        if (value := getattr(args, option)) is not None and not 0 < value < math.inf:
            raise BenchmarkError(f"--{option.replace('_', '-')} must be a positive number; got {value}")
    graphs = args.device == "cuda" and not args.skip_graphs
    modes = args.compile_modes or ("default,reduce-overhead" if graphs else "default")
    compiled = _choose("--compile-models", args.compile_models or args.models, list(ALL_MODELS))
    return Settings(
        device=args.device,
        precision=args.precision,
        budget=args.budget,
        seconds=args.seconds,
        compile_models=() if args.skip_compile else compiled,
        compile_modes=_choose("--compile-modes", modes, _COMPILE_MODES),
        compile_switches=args.compile_switches,
        graphs=graphs,
        control=not args.skip_control,
        recipes=args.recipes,
        profile=args.profile,
        small=args.small,
        warm_caches=bool(args.cache and args.cache.exists() and any(args.cache.iterdir())),
    )


def check_options(argv: Sequence[str]) -> None:
    """Exit with a message if the suite would refuse these options."""
    parser = _parser()
    args = parser.parse_args(argv)
    try:
        _choose("--models", args.models, list(ALL_MODELS))
        _settings(args)
    except BenchmarkError as error:
        parser.error(str(error))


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
        names, settings = _choose("--models", args.models, list(ALL_MODELS)), _settings(args)
        here = machine.describe(machine.find(args.device))
        collected = Results(machine=here, precision=args.precision)
        if args.out:
            collected = results.resume(args.out, here, args.precision)
            check_writable(args.out)
        elif args.resume:
            raise BenchmarkError("--resume needs --out, the file to go on with")
        for folder in filter(None, (args.recipes, args.cache)):
            folder.mkdir(parents=True, exist_ok=True)
    except (AutotuneError, BenchmarkError, OSError) as error:
        parser.error(str(error))

    with tempfile.TemporaryDirectory(prefix="autotune-suite-") as scratch:
        cache = (args.cache or Path(scratch)).resolve()
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(cache / "inductor")
        os.environ["AUTOTUNE_CACHE_DIR"] = str(cache / "autotune")
        os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # Or the profiler logs every start and stop.
        names = [name for name in names if not (args.resume and name in collected.models)]
        failures = _run(names, settings, collected, args.out)
    print(table.report(collected, full=True))
    for failure in failures:
        say(failure)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
