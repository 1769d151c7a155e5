"""The Lightning callback: its arguments, and which hook does what."""

import contextlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from autotune.callback.hyperparameters import without_recipe
from autotune.callback.run import Result, Run, Settings
from autotune.callback.spawned import Mailbox
from autotune.callback.trainers import Callback, may_build_late, require_supported
from autotune.core.options import Options
from autotune.errors import AutotuneError
from autotune.patch.api import disabled, paused
from autotune.patch.weights import ordinary_strides
from autotune.recipe.writing import to_text
from autotune.torch_utils.modules import wrapped

_RETUNE = ("never", "if-changed", "always")


class AutotuneCallback(Callback):
    """Tunes when the recipe's file is missing and writes it; applies it when it exists.

    The recipe is on the model only while `fit` trains. Afterwards, `result` holds it and a `status`: tuned,
    loaded, no gain, out of budget or failed.

    Args:
        path: The recipe's file.
        budget: Wall-clock seconds for tuning.
        precisions: What a site may choose among, instead of what the Trainer's precision implies.
        max_memory: Plans that need more than this ratio to stock's peak are skipped.
        convert_weights: Let the recipe store convolution weights in NHWC.
        exclude: Globs over the LightningModule's module names. These modules run stock.
        pin: Fixes parts of the choice for the modules that a glob matches.
        block: Keeps a glob or a kind of norm out of a precision.
        storage: An Optuna storage URL.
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
        retune: Literal["never", "if-changed", "always"] = "never",
        strict: bool = False,
        start_step: int = 0,
        trace_steps: int = 1,
        prefix: str | None = None,
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise AutotuneError(f"path must be the path of a recipe's file; got {type(path).__name__}.")
        if retune not in _RETUNE:
            raise AutotuneError(f"retune must be one of {', '.join(_RETUNE)}; got {retune!r}.")
        for name, value, least in (("start_step", start_step, 0), ("trace_steps", trace_steps, 1)):
            if type(value) is not int or value < least:
                raise AutotuneError(f"{name} must be a whole number of at least {least}; got {value!r}.")
        options = Options(
            budget=budget,
            precisions=precisions,
            max_memory=max_memory,
            convert_weights=convert_weights,
            exclude=exclude,
            pin=pin,
            block=block,
            storage=storage,
        )
        self._settings = Settings(
            Path(path).expanduser(), options, retune, strict, start_step, trace_steps, prefix
        )
        self._run: Run | None = None
        self._last = Mailbox()
        self._from_checkpoint: str | None = None
        self._until_fit_starts = contextlib.ExitStack()
        self._while_validating = contextlib.ExitStack()

    @property
    def result(self) -> Result | None:
        """None until a recipe has been loaded or tuning has ended."""
        return self._run.result if self._run else self._last.result

    def state_dict(self) -> dict[str, Any]:
        """The recipe as text, so that a checkpoint loads without this package."""
        recipe = self.result.recipe if self.result else None
        text = to_text(recipe) if recipe else self._from_checkpoint
        return {"recipe": text} if text else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._from_checkpoint = state_dict.get("recipe")

    def on_save_checkpoint(self, trainer: Any, pl_module: Any, checkpoint: dict[str, Any]) -> None:
        if (key := pl_module.CHECKPOINT_HYPER_PARAMS_KEY) in checkpoint:
            checkpoint[key] = without_recipe(checkpoint[key])

    def setup(self, trainer: Any, pl_module: Any, stage: str) -> None:
        if stage != "fit":
            return
        self._last.result = self._from_checkpoint = None
        if disabled():
            return
        options = replace(self._settings.options, precision=require_supported(trainer))
        run = self._run = Run(replace(self._settings, options=options), trainer, pl_module)

        def start_then_wrap(configure_ddp: Any) -> None:
            """No hook runs when the model is complete and DDP has yet to record its weights' strides."""
            run.start(self._from_checkpoint)
            configure_ddp()

        if hasattr(trainer.strategy, "configure_ddp"):
            self._until_fit_starts.enter_context(wrapped(trainer.strategy, "configure_ddp", start_then_wrap))

    def on_fit_start(self, trainer: Any, pl_module: Any) -> None:
        self._until_fit_starts.close()
        if self._run and not may_build_late(pl_module):
            self._run.start(self._from_checkpoint)

    def on_train_batch_start(self, trainer: Any, pl_module: Any, batch: Any, batch_idx: int) -> None:
        if self._run:
            self._run.start(self._from_checkpoint)
            self._run.before_step()

    def on_train_batch_end(
        self, trainer: Any, pl_module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        if self._run:
            self._run.after_step()

    def on_train_epoch_end(self, trainer: Any, pl_module: Any) -> None:
        if self._run:
            self._run.between_steps()

    def on_validation_start(self, trainer: Any, pl_module: Any) -> None:
        if self._run:
            self._run.between_steps()
            self._while_validating.enter_context(paused(pl_module))
            self._while_validating.enter_context(ordinary_strides(pl_module.modules()))

    def on_validation_end(self, trainer: Any, pl_module: Any) -> None:
        self._while_validating.close()

    def on_train_end(self, trainer: Any, pl_module: Any) -> None:
        if self._run:
            self._run.after_training()

    def on_exception(self, trainer: Any, pl_module: Any, exception: BaseException) -> None:
        self._end()

    def teardown(self, trainer: Any, pl_module: Any, stage: str) -> None:
        self._end()
        if stage == "fit":
            self._last.send_home(trainer)

    def _end(self) -> None:
        self._until_fit_starts.close()
        self._while_validating.close()
        if self._run:
            run, self._run = self._run, None
            self._last.result = run.result
            run.finish()
