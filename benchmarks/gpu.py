"""The GPU tests, the kernel benchmark and the suite. Any other option goes to `benchmarks.suite`.

The suite tunes each model with default options, and reports device, host and wall time for the recipe, the
switches and torch.compile, with CUDA graphs and without.
"""

import argparse
import contextlib
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks import machine, results, suite
from benchmarks.results import BenchmarkError
from benchmarks.table import markdown, report

ROOT = Path(__file__).resolve().parent.parent
_STAGES = ("tests", "kernels", "suite")
_OUT_OF_TIME = "stopped at the time limit"


def run(arguments: Sequence[str], seconds: float, log: Path) -> str:
    """Run a Python module and say how it ended. At the limit it is stopped, with its workers.

    What it prints also goes to `log`, so that a lost terminal loses no result.
    """
    print(f"$ python -m {' '.join(arguments)}", flush=True)
    with subprocess.Popen(
        [sys.executable, "-u", "-m", *arguments],
        cwd=ROOT,
        start_new_session=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        copier = threading.Thread(target=_copy, args=(process.stdout, log))
        copier.start()
        try:
            code = process.wait(None if math.isinf(seconds) else seconds)
        except subprocess.TimeoutExpired:
            return _OUT_OF_TIME
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            copier.join()
    return "passed" if code == 0 else f"failed with status {code}"


def _copy(lines: Iterable[bytes], log: Path) -> None:
    with log.open("ab", buffering=0) as file:
        for line in lines:
            file.write(line)
            print(line.decode(errors="replace"), end="", flush=True)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        default=Path("gpu-results"),
        help="a folder for results, logs and recipes (gpu-results)",
    )
    add("--stages", nargs="+", choices=_STAGES, default=_STAGES)
    add("--minutes", type=float, default=math.inf, help="stop after this long; --resume goes on from there")
    add("--tests", nargs="+", default=["tests"], metavar="PATH", help="run only the GPU tests in these")
    add("--small", action="store_true", help="small sizes, only to try the command")
    add("--skip-compile", action="store_true", help="leave out torch.compile, which takes most of the time")
    args, for_suite = parser.parse_known_args(argv)
    if not args.minutes > 0:
        parser.error(f"--minutes must be a positive number; got {args.minutes}")
    suite.check_options(for_suite)  # A misspelt option must not come to light only after the other stages.
    deadline, out = time.monotonic() + 60 * args.minutes, args.out.resolve()
    try:
        machine.find("cuda")
        out.mkdir(parents=True, exist_ok=True)
    except BenchmarkError as error:
        parser.error(f"{error}. On the CPU, run `pytest` and `python -m benchmarks.suite`")
    except OSError as error:
        parser.error(str(error))
    saved = out / "suite.json"
    shared = ["--device=cuda", *["--small"] * args.small, *["--skip-compile"] * args.skip_compile]
    commands = {
        "tests": ["pytest", "-q", "-m", "gpu", *args.tests],
        "kernels": ["benchmarks.kernels", *shared],
        "suite": ["benchmarks.suite", *shared, f"--out={saved}", f"--recipes={out}", *for_suite],
    }
    rows = []
    for name in args.stages:
        start = time.monotonic()
        outcome = run(commands[name], deadline - start, out / f"{name}.log")
        rows.append([name, outcome, f"{time.monotonic() - start:.0f}"])
        if name == "suite" and outcome == _OUT_OF_TIME and saved.exists():  # It had no time to print them.
            print(report(results.load(saved)), end="\n\n")
    print(markdown(["Stage", "Outcome", "Seconds"], rows))
    return 0 if all(outcome == "passed" for _, outcome, _ in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
