"""Holds the gain that the callback prints against the gain between whole fits with and without its recipe."""

import argparse
import logging
import sys
import tempfile
import time
import warnings
from collections.abc import Sequence
from pathlib import Path

import pytorch_lightning as pl
import torch
from torch import Tensor
from torch.utils.data import DataLoader, TensorDataset

import autotune
from autotune.recipe.evidence import RealSteps
from benchmarks import machine
from benchmarks.contenders import loss_of
from benchmarks.intervals import Estimate, paired_ratios, typical
from benchmarks.models import ALL_MODELS
from benchmarks.results import BenchmarkError
from benchmarks.table import markdown

DEFAULT_MODELS = ["mobilenet_v3_large", "efficientnet_b0", "dynunet", "cyclegan"]
TOLERANCE = 0.10  # Between the two gains.
PRECISE = 1.05  # Fits are repeated until their interval reaches no further than this ratio on each side.
LEAST_PAIRS, MOST_PAIRS = 3, 20
PROOF_STEPS = 101  # The recorded step, and the longest comparison.


class Module(pl.LightningModule):
    def __init__(self, name: str, device: str) -> None:
        super().__init__()
        self.net, example = ALL_MODELS[name].build(device)
        self.data = TensorDataset(*(torch.cat([x.cpu()] * PROOF_STEPS) for x in example))
        self.batch_size = len(example[0])

    def training_step(self, batch: list[Tensor], batch_idx: int) -> Tensor:
        output = self.net(*batch)
        return loss_of(output)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), lr=1e-5)

    def train_dataloader(self) -> DataLoader:
        return DataLoader(self.data, self.batch_size, shuffle=True)


def fit(module: Module, args: argparse.Namespace, steps: int, *callbacks: pl.Callback) -> float:
    """The seconds that the whole call of `fit` takes."""
    trainer = pl.Trainer(
        accelerator=args.device,
        devices=1,
        precision=args.precision,
        max_steps=steps,
        callbacks=list(callbacks),
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
        enable_model_summary=False,
    )
    start = time.perf_counter()
    trainer.fit(module)
    return time.perf_counter() - start


def printed_gain(module: Module, args: argparse.Namespace, path: Path) -> RealSteps | None:
    """None if no recipe stayed on the model."""
    callback = autotune.AutotuneCallback(path, budget=args.budget, strict=True)

    def stop_when_settled(trainer: pl.Trainer, *args: object) -> None:
        result = callback.result
        trainer.should_stop = bool(result and (result.status != "tuned" or result.recipe.evidence.real_steps))

    fit(
        module, args, PROOF_STEPS, callback, pl.callbacks.LambdaCallback(on_train_batch_end=stop_when_settled)
    )
    return callback.result.recipe.evidence.real_steps if callback.result.status == "tuned" else None


def whole_fits(module: Module, args: argparse.Namespace, path: Path) -> tuple[Estimate, int]:
    """The gain, and the pairs of fits that it took. The order within a pair alternates."""
    seconds: dict[bool, list[float]] = {False: [], True: []}
    for pairs in range(1, MOST_PAIRS + 1):
        for with_recipe in (False, True) if pairs % 2 else (True, False):
            callbacks = [autotune.AutotuneCallback(path, strict=True)] if with_recipe else []
            seconds[with_recipe].append(fit(module, args, args.steps, *callbacks))
        gain = typical(paired_ratios(seconds[False], seconds[True]))
        if pairs >= LEAST_PAIRS and gain.high <= PRECISE * gain.value:
            break
    return gain, pairs


def compare(name: str, args: argparse.Namespace) -> tuple[list[str], bool]:
    module = Module(name, args.device)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "recipe.yaml")
        if (real := printed_gain(module, args, path)) is None:
            return [name, "no gain was found", "", "", "", "", "no"], False
        fits, pairs = whole_fits(module, args, path)
    printed = Estimate(real.gain.value, real.gain.low, real.gain.high)
    difference, is_precise = printed.value / fits.value - 1, fits.high <= PRECISE * fits.value
    verdict = "the fits are too noisy" if not is_precise else "yes" if abs(difference) <= TOLERANCE else "no"
    row = [name, printed.text(), str(real.steps), fits.text(), str(pairs), f"{difference:+.1%}", verdict]
    return row, verdict == "yes"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.real_steps", description=__doc__)
    parser.add_argument("--models", nargs="+", default=DEFAULT_MODELS, choices=list(ALL_MODELS))
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"])
    parser.add_argument("--precision", default="32-true", choices=["bf16-mixed", "32-true"])
    parser.add_argument("--budget", type=float, default=60, help="seconds for tuning each model")
    parser.add_argument("--steps", type=int, default=20, help="in each whole fit")
    args = parser.parse_args(argv)
    for name in ("pytorch_lightning", "lightning"):
        logging.getLogger(name).setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", module="pytorch_lightning")
    try:
        device = machine.find(args.device)
        rows, agreed = zip(*(compare(name, args) for name in args.models), strict=True)
    except (BenchmarkError, autotune.AutotuneError) as error:
        parser.error(str(error))
    print(f"\nGains over stock under Lightning, {args.precision}, with fits of {args.steps} steps.")
    print(f"{machine.describe(device)}\n")
    header = ["Model", "Printed", "Steps", "Whole fits", "Pairs", "Difference", f"Within {TOLERANCE:.0%}"]
    print(markdown(header, rows))
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
