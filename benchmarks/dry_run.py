"""Tune and train each benchmark model at its GPU size on the mock GPU, which computes nothing.

This shows that the GPU path runs to its end, and how much memory it takes. It shows no time and no accuracy.
"""

import argparse
import copy
import gc
import logging
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch

import autotune
from autotune.errors import cause
from autotune.torch_utils.device import Device
from benchmarks.contenders import Contender, loss_of
from benchmarks.models import ALL_MODELS, MODELS, MORE_MODELS, Case
from benchmarks.table import markdown
from tests.mock_gpu import build

STEPS = 3
PRECISION = "bf16-mixed"
FIRST_PLAN = {"*": {"layout": "nhwc", "precision": "bf16", "kernel": "triton", "fuse": True}}
SHARES = (0.93, 0.95, 0.98)
_FAILED = "FAILED"
_SEPARATOR = "\t"


def _start_afresh() -> None:
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()


def _train(case: Case, recipe: autotune.Recipe | None) -> str:
    from tests.mock_gpu.runtime import card

    model, launches = copy.deepcopy(case[0]), card.triton_launches
    step = Contender(autotune.apply(model, recipe) if recipe else model, case[1], "bf16")
    _start_afresh()
    for _ in range(STEPS):
        step()
    peak, launches = torch.cuda.max_memory_allocated() / 2**20, (card.triton_launches - launches) // STEPS
    return f"{peak:.0f} MiB" + (f", {launches} Triton launches" if recipe else "")


def _default_tune(case: Case) -> str:
    recipe = autotune.tune(*case, precision=PRECISION)
    if not recipe.evidence.is_verdict:
        raise RuntimeError(f"tuning ended as {recipe.evidence.status}")
    return f"{recipe.evidence.status}, {_train(case, recipe)}"


def _first_plan(case: Case) -> str:
    return _train(case, autotune.tune(*case, precision=PRECISION, pin=FIRST_PLAN, budget=1e-6))


class _Module(pl.LightningModule):
    def __init__(self, case: Case) -> None:
        super().__init__()
        self.net, self.example = case

    def training_step(self, _: int) -> torch.Tensor:
        output = self.net(*self.example)
        return loss_of(output)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), fused=True)


def _fit(name: str, *callbacks: Any) -> None:
    _start_afresh()
    quiet = dict.fromkeys(
        ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
    )
    trainer = pl.Trainer(
        accelerator="cuda", precision=PRECISION, max_epochs=1, callbacks=list(callbacks), **quiet
    )
    trainer.strategy.teardown = lambda: None  # It would copy the model and the optimizer's state to the host.
    trainer.fit(_Module(ALL_MODELS[name].build("cuda")), range(2 * STEPS))


def _fit_on_a_full_card(name: str, capacity: int) -> str:
    from tests.mock_gpu.runtime import card

    card.capacity = capacity
    try:
        _fit(name)
    except torch.OutOfMemoryError:
        return "stock does not fit"
    with tempfile.TemporaryDirectory() as folder:
        callback = autotune.AutotuneCallback(Path(folder, "recipe.yaml"))
        _fit(name, callback)
    return f"fits, {callback.result.status}"


def _outcome(work: Callable[[], str]) -> str:
    try:
        return work()
    except Exception as error:
        return f"{_FAILED}: {cause(error)[:200]}"


def _cells(name: str, shares: Sequence[float]) -> list[str]:
    """One model's row. This runs on the mock."""
    from tests.mock_gpu.runtime import card

    Device.clock = lambda device: card.clock()
    card.kernel_seconds = 2 * card.launch_seconds  # At these sizes the host waits for the device.
    warnings.simplefilter("ignore")
    logging.disable(logging.INFO)
    case = ALL_MODELS[name].build("cuda")
    cells = [
        _outcome(partial(work, case)) for work in (partial(_train, recipe=None), _default_tune, _first_plan)
    ]
    del case
    if shares:
        _fit(name)
        peak = torch.cuda.max_memory_allocated()
        cells += [_outcome(partial(_fit_on_a_full_card, name, int(peak / share))) for share in shares]
    return cells


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.dry_run", description=__doc__)
    parser.add_argument("--models", nargs="+", choices=list(ALL_MODELS), default=list(MODELS | MORE_MODELS))
    parser.add_argument(
        "--full",
        nargs="*",
        type=float,
        default=SHARES,
        metavar="SHARE",
        help="also fit on cards that stock's tensors fill to these shares (default %(default)s)",
    )
    args = parser.parse_args(argv)
    if not all(0 < share <= 1 for share in args.full):
        parser.error(f"--full takes shares above 0 and up to 1; got {args.full}")
    if build.is_active():
        print(*_cells(args.models[0], args.full), sep=_SEPARATOR)
        return 0
    try:
        environment = build.environment(dry=True)
    except build.Unavailable as error:
        parser.error(str(error))
    header = ["Model", "Stock", "Default tune", "First plan", *(f"{share:.0%} full" for share in args.full)]
    rows = []
    for name in args.models:  # Each has a process of its own, so that it starts with an empty card.
        with tempfile.TemporaryDirectory() as cache:
            done = subprocess.run(
                [
                    sys.executable,
                    "-m",
                    "benchmarks.dry_run",
                    "--models",
                    name,
                    "--full",
                    *map(str, args.full),
                ],
                env=environment | {"AUTOTUNE_CACHE_DIR": cache},
                capture_output=True,
                text=True,
            )
        if done.returncode:
            print(done.stderr[-3000:], file=sys.stderr)
            cells = [f"{_FAILED} with status {done.returncode}"] * (len(header) - 1)
        else:
            cells = done.stdout.splitlines()[-1].split(_SEPARATOR)
        rows.append([name, *cells])
        print(*rows[-1], sep=" | ", file=sys.stderr, flush=True)
    print(markdown(header, rows))
    return int(any(cell.startswith(_FAILED) for row in rows for cell in row))


if __name__ == "__main__":
    sys.exit(main())
