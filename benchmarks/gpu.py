"""The GPU tests, the kernel benchmark and a shortened suite, in under ten minutes."""

import argparse
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks import machine
from benchmarks.results import BenchmarkError
from benchmarks.table import markdown

ROOT = Path(__file__).resolve().parent.parent
TOTAL_SECONDS = 570
# One model for each kind of norm.
SHORT_SUITE = ("--models", "dynunet,unet2d,resnet50", "--budget", "20", "--seconds", "5", "--skip-compile")


def run(arguments: Sequence[str], seconds: float) -> str:
    """Run a Python module and say how it ended. At the limit it is stopped, with its workers."""
    print(f"$ python -m {' '.join(arguments)}", flush=True)
    with subprocess.Popen([sys.executable, "-m", *arguments], cwd=ROOT, start_new_session=True) as process:
        try:
            code = process.wait(seconds)
        except subprocess.TimeoutExpired:
            return "stopped at its time limit"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    return "passed" if code == 0 else f"failed with status {code}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu", description=__doc__)
    parser.add_argument("--out", type=Path, help="a folder for the suite's results and recipes")
    args = parser.parse_args(argv)
    deadline = time.monotonic() + TOTAL_SECONDS
    try:
        machine.find("cuda")
    except BenchmarkError as error:
        parser.error(f"{error}. On the CPU, run `pytest` and `python -m benchmarks.suite`")
    out = args.out and args.out.resolve()
    keep = ["--out", str(out / "suite.json"), "--recipes", str(out)] if out else []
    # Each stage has a limit, so that none starves the next. The suite gets whatever is left.
    stages = {
        "tests": (["pytest", "-q", "-m", "gpu"], 200),
        "kernels": (["benchmarks.kernels", "--device", "cuda"], 130),
        "suite": (["benchmarks.suite", "--device", "cuda", *SHORT_SUITE, *keep], TOTAL_SECONDS),
    }
    rows = []
    for name, (arguments, limit) in stages.items():
        start = time.monotonic()
        outcome = run(arguments, min(limit, deadline - start))
        rows.append([name, outcome, f"{time.monotonic() - start:.0f}"])
    print(markdown(["Stage", "Outcome", "Seconds"], rows))
    return 0 if all(outcome == "passed" for _, outcome, _ in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
