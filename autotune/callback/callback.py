"""The Lightning callback: its arguments, and which hook does what."""

import contextlib
import os
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import torch

from autotune.callback.pace import Pace
from autotune.callback.spawned import Mailbox
from autotune.callback.trainers import Callback, may_build_late, require_supported
from autotune.core.options import disabled
from autotune.recipe.reuse import is_reusable
from autotune.recipe.writing import to_text
from autotune.torch_utils.modules import wrapped
from autotune.training.evaluation import Evaluation
from autotune.training.ranks import Ranks
from autotune.training.run import Run
from autotune.training.settings import TRAINING, Host, Result, Settings
from autotune.training.training import Training


class AutotuneCallback(Callback):
    """Tunes when the recipe's file is missing and writes it; applies it when it exists.

    The recipe is on the model only while the Trainer runs. Afterwards, `result` holds it and a `status`:
    tuned, loaded, no gain, out of budget, inconclusive or failed.

    Args:
        path: The recipe's file.
        budget: Wall-clock seconds for tuning. By default it lasts until there is a verdict, at most 300.
        precisions: What a site may choose among, instead of what the Trainer's precision implies.
        max_memory: Plans that need more than this ratio to stock's peak are skipped.
        convert_weights: Let the recipe store convolution weights in NHWC.
        exclude: Globs over the LightningModule's module names. These modules run stock.
        pin: Fixes parts of the choice for the modules that a glob matches.
        block: Keeps a glob or a kind of norm out of a precision.
        storage: An Optuna storage URL.
        cuda_graphs: Let the recipe replay networks as CUDA graphs, which has not yet run on a GPU. By
            default a loaded recipe decides, and False overrides it.
        compile: Also time stock and the recipe under `torch.compile`, and say which to use.
        inference: Extend the recipe to validation, test and prediction, each traced on its own steps.
        retune: Whether an existing file is tuned again: never, if the model, shapes or environment have
            changed, or always. A resumed run never is.
        strict: Raise when tuning fails, instead of warning and training as stock.
        start_step: The first training batch to trace, counted from 0.
        trace_steps: How many batches to trace, for networks that do not run in each.
        prefix: The submodule that a loaded recipe is for, where it fits several.
    """

    def __init__(
        self,
        path: str | os.PathLike = "recipe.yaml",
        *,
        budget: float | None = None,
        precisions: list[str] | None = None,
        max_memory: float | None = None,
        convert_weights: bool = False,
        exclude: list[str] | None = None,
        pin: dict[str, dict[str, str | bool]] | None = None,
        block: dict[str, str | list[str]] | None = None,
        storage: str | None = None,
        cuda_graphs: bool | None = None,
        compile: bool = False,
        inference: bool = False,
        retune: Literal["never", "if-changed", "always"] = "never",
        strict: bool = False,
        start_step: int = 0,
        trace_steps: int = 1,
        prefix: str | None = None,
    ) -> None:
        self._settings = Settings.checked(
            path,
            budget=budget,
            precisions=precisions,
            max_memory=max_memory,
            convert_weights=convert_weights,
            exclude=exclude,
            pin=pin,
            block=block,
            storage=storage,
            cuda_graphs=cuda_graphs,
            compile=compile,
            inference=inference,
            retune=retune,
            strict=strict,
            start_step=start_step,
            trace_steps=trace_steps,
            prefix=prefix,
        )
        self._pace: Pace | None = None
        self._run: Run | None = None
        self._training: Training | None = None
        self._evaluation: Evaluation | None = None
        self._finished = Mailbox()
        self._saved: dict[str, str] = {}  # A checkpoint's recipes as text, by phase.
        self._until_fit_starts = contextlib.ExitStack()

    @property
    def result(self) -> Result | None:
        """The result for training. It is None until a recipe has been loaded or tuning has ended."""
        return self.results.get(TRAINING)

    @property
    def results(self) -> dict[str, Result]:
        """The result of each phase: training, later training phases, validation, test and prediction."""
        return self._finished.results | (self._run.results if self._run else {})

    def state_dict(self) -> dict[str, Any]:
        """The recipes as text, so that a checkpoint loads without this package."""
        recipes = {name: result.recipe for name, result in self.results.items()}
        texts = self._saved | {
            name: to_text(each) for name, each in recipes.items() if each and is_reusable(each)
        }
        state = {"recipe": texts.pop(TRAINING, None), "phases": texts}
        return {key: value for key, value in state.items() if value}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._saved.clear()
        self._saved.update(state_dict.get("phases", {}))
        if text := state_dict.get("recipe"):
            self._saved[TRAINING] = text

    def setup(self, trainer: Any, pl_module: Any, stage: str) -> None:
        if stage == "fit":
            self._finished.results = {}
            self._saved.clear()
        if disabled() or not (stage == "fit" or self._settings.inference):
            return
        precision = require_supported(trainer)
        group = torch.distributed.group.WORLD if trainer.world_size > 1 else None
        host = Host(
            weakref.ref(pl_module),
            Ranks(group, trainer.strategy.root_device),
            precision,
            tunes=not trainer.fast_dev_run,
            batches_per_update=trainer.accumulate_grad_batches,
        )
        self._run = Run(self._settings, host, self._saved)
        if stage != "fit":
            return
        training = self._training = Training(self._run)
        self._pace = Pace(trainer)

        def start_then_wrap(configure_ddp: Any) -> None:
            """No hook runs when the model is complete and DDP has yet to record its weights' strides."""
            training.start()
            configure_ddp()

        if hasattr(trainer.strategy, "configure_ddp"):
            self._until_fit_starts.enter_context(wrapped(trainer.strategy, "configure_ddp", start_then_wrap))

    def on_fit_start(self, trainer: Any, pl_module: Any) -> None:
        self._until_fit_starts.close()
        if self._training and not may_build_late(pl_module):
            self._training.start()

    def on_train_batch_start(self, trainer: Any, pl_module: Any, batch: Any, batch_idx: int) -> None:
        if self._training:
            self._training.before_step(trainer.fit_loop.total_batch_idx, starts_epoch=batch_idx == 0)
            self._log(Pace.begin, self._training.recipe)

    def on_train_batch_end(self, *args: Any, **kwargs: Any) -> None:
        if self._training:
            self._log(Pace.end)
            self._training.after_step()

    def on_train_epoch_end(self, trainer: Any, pl_module: Any) -> None:
        if self._training:
            self._log(Pace.skip_gap)
            self._training.between_steps()

    def on_train_end(self, trainer: Any, pl_module: Any) -> None:
        if self._training:
            self._log(Pace.flush)
            self._training.after_training()

    def on_validation_start(self, trainer: Any, pl_module: Any) -> None:
        self._begin_evaluation(trainer, "validation")

    def on_test_start(self, trainer: Any, pl_module: Any) -> None:
        self._begin_evaluation(trainer, "test")

    def on_predict_start(self, trainer: Any, pl_module: Any) -> None:
        self._begin_evaluation(trainer, "prediction")

    def on_validation_batch_start(self, *args: Any, **kwargs: Any) -> None:
        if self._evaluation:
            self._evaluation.before_step()

    def on_validation_batch_end(self, *args: Any, **kwargs: Any) -> None:
        if self._evaluation:
            self._evaluation.after_step()

    def on_validation_end(self, trainer: Any, pl_module: Any) -> None:
        if self._evaluation:
            self._evaluation.end()
            self._evaluation = None

    on_test_batch_start = on_predict_batch_start = on_validation_batch_start
    on_test_batch_end = on_predict_batch_end = on_validation_batch_end
    on_test_end = on_predict_end = on_validation_end

    def on_exception(self, trainer: Any, pl_module: Any, exception: BaseException) -> None:
        self._end()

    def teardown(self, trainer: Any, pl_module: Any, stage: str) -> None:
        self._end()
        self._finished.send_home(trainer)

    def _log(self, method: Callable[..., None], *args: Any) -> None:
        if self._run and self._pace:
            self._run.attempt("Logging the pace", partial(method, self._pace, *args))

    def _begin_evaluation(self, trainer: Any, name: str) -> None:
        if self._training:
            self._log(Pace.skip_gap)
            self._training.between_steps()
        if self._run:
            self._evaluation = Evaluation(self._run, name)
            self._evaluation.begin(is_sanity_check=trainer.sanity_checking)

    def _end(self) -> None:
        self._until_fit_starts.close()
        self._finished.results = self.results
        parts: tuple[Any, ...] = self._pace, self._evaluation, self._training, self._run
        self._pace = self._evaluation = self._training = self._run = None
        for part in filter(None, parts):
            part.close()
