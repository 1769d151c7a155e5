"""The GPU tests, the kernel benchmark and the suite. Any other option goes to `benchmarks.suite`.

The suite tunes each model with default options, and reports device, host and wall time for the recipe, the
switches and torch.compile, with CUDA graphs and without.
"""

import argparse
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import machine, results
from benchmarks.results import BenchmarkError
from benchmarks.table import markdown, report

ROOT = Path(__file__).resolve().parent.parent
_STAGES = ("tests", "kernels", "suite")
_OUT_OF_TIME = "stopped at the time limit"


def run(arguments: Sequence[str], seconds: float) -> str:
    """Run a Python module and say how it ended. At the limit it is stopped, with its workers."""
    print(f"$ python -m {' '.join(arguments)}", flush=True)
    with subprocess.Popen([sys.executable, "-m", *arguments], cwd=ROOT, start_new_session=True) as process:
        try:
            code = process.wait(None if math.isinf(seconds) else seconds)
        except subprocess.TimeoutExpired:
            return _OUT_OF_TIME
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    return "passed" if code == 0 else f"failed with status {code}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add(
        "--out", type=Path, default=Path("gpu-results"), help="a folder for results and recipes (gpu-results)"
    )
    add("--stages", nargs="+", choices=_STAGES, default=_STAGES)
    add("--minutes", type=float, default=math.inf, help="stop after this long; --resume goes on from there")
    args, for_suite = parser.parse_known_args(argv)
    if not args.minutes > 0:
        parser.error(f"--minutes must be a positive number; got {args.minutes}")
    deadline, out = time.monotonic() + 60 * args.minutes, args.out.resolve()
    try:
        machine.find("cuda")
        out.mkdir(parents=True, exist_ok=True)
    except BenchmarkError as error:
        parser.error(f"{error}. On the CPU, run `pytest` and `python -m benchmarks.suite`")
    except OSError as error:
        parser.error(str(error))
    saved = out / "suite.json"
    commands = {
        "tests": ["pytest", "-q", "-m", "gpu"],
        "kernels": ["benchmarks.kernels", "--device", "cuda"],
        "suite": ["benchmarks.suite", "--device=cuda", f"--out={saved}", f"--recipes={out}", *for_suite],
    }
    rows = []
    for name in args.stages:
        start = time.monotonic()
        outcome = run(commands[name], deadline - start)
        rows.append([name, outcome, f"{time.monotonic() - start:.0f}"])
        if name == "suite" and outcome == _OUT_OF_TIME and saved.exists():  # It had no time to print them.
            print(report(results.load(saved)), end="\n\n")
    print(markdown(["Stage", "Outcome", "Seconds"], rows))
    return 0 if all(outcome == "passed" for _, outcome, _ in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
