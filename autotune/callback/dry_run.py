"""Capture one step of a LightningModule on a real batch, without training it."""

import importlib
import tempfile
from typing import Any

import torch

from autotune.callback.trainers import Callback, packages
from autotune.errors import AutotuneError, cause
from autotune.recording import Recorder, Recording
from autotune.torch_utils.modules import wrapped


class _StepTaken(BaseException):
    """Ends `fit` before any end-of-training hook can save or publish something."""


class _OneStep(Callback):
    """Captures the first step and takes its update back."""

    def __init__(self) -> None:
        self.watch: Recorder | None = None
        self._before: dict[str, torch.Tensor] = {}

    def on_train_batch_start(self, trainer: Any, pl_module: Any, batch: Any, batch_idx: int) -> None:
        state = pl_module.state_dict().items()
        self._before = {
            name: value.to("cpu", copy=True) for name, value in state if type(value) is torch.Tensor
        }
        self.watch = Recorder(pl_module)
        self.watch.begin()

    def on_train_batch_end(
        self, trainer: Any, pl_module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        assert self.watch is not None
        self.watch.end()
        pl_module.load_state_dict(self._before, strict=False)
        pl_module.zero_grad()
        raise _StepTaken


class _OneEvaluation(Callback):
    """Captures the first step of validation or prediction."""

    watch: Recorder | None = None

    def on_validation_batch_start(self, trainer: Any, pl_module: Any, *args: Any, **kwargs: Any) -> None:
        self.watch = Recorder(pl_module, inference=True)
        self.watch.begin()

    def on_validation_batch_end(self, *args: Any, **kwargs: Any) -> None:
        assert self.watch is not None
        self.watch.end()
        raise _StepTaken

    on_predict_batch_start, on_predict_batch_end = on_validation_batch_start, on_validation_batch_end


def capture_step(
    module: Any, datamodule: Any, precision: str, device: torch.device | str, *, inference: bool = False
) -> Recording:
    """The network calls of the module's first training step. The module ends up on `device`.

    For `inference` it is the first validation step or, if the module has none, the first of prediction.
    """
    device = torch.device(device)
    package = next(package for package in packages() if isinstance(module, package.LightningModule))
    # Modules write to `self.logger.experiment` without asking whether there is a logger.
    logger = importlib.import_module(f"{package.__name__}.loggers.logger").DummyLogger()
    one_step = _OneEvaluation() if inference else _OneStep()
    validates = type(module).validation_step is not package.LightningModule.validation_step
    stage = "training" if not inference else "validation" if validates else "prediction"
    # Inside a cluster's job, the Trainer must neither join the job's ranks nor resume from its checkpoints.
    alone = importlib.import_module(f"{package.__name__}.plugins.environments").LightningEnvironment()
    folder = tempfile.TemporaryDirectory()
    try:
        trainer = package.Trainer(
            plugins=[alone],
            default_root_dir=folder.name,
            accelerator=device.type,
            devices=1 if device.type == "cpu" else [device.index or 0],
            precision=precision,
            callbacks=[one_step],
            max_epochs=1,
            limit_val_batches=1.0 if inference else 0,
            logger=logger,
            enable_checkpointing=False,
            enable_progress_bar=False,
            enable_model_summary=False,
        )
        if trainer.precision != precision:
            raise AutotuneError(f"Lightning runs {trainer.precision} instead of {precision} on {device}.")
        with wrapped(module, "configure_callbacks", lambda original: []):  # They save, publish or tune.
            loops = {"training": trainer.fit, "validation": trainer.validate, "prediction": trainer.predict}
            loops[stage](module, datamodule)
    except _StepTaken:
        assert one_step.watch is not None
        module.to(device)  # Lightning's teardown has moved it to the host.
        return one_step.watch.recording()
    except AutotuneError:
        raise
    except Exception as error:
        raise AutotuneError(f"The module's first {stage} step failed: {cause(error)}") from error
    finally:
        folder.cleanup()
        if one_step.watch:
            one_step.watch.close()
    raise AutotuneError(f"The datamodule gave no {stage} batch.")
