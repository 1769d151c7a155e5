"""`tune`, the entry from Python."""

from collections.abc import Mapping, Sequence
from typing import Any

from torch import nn

from autotune.core.options import Options
from autotune.errors import warn
from autotune.pipeline.tuner import tune_example
from autotune.progress import progress_display
from autotune.recipe import Recipe
from autotune.recipe.summary.words import summary
from autotune.signals import stoppable
from autotune.terminal import announce


def tune(
    model: nn.Module,
    example: Any,
    *,
    precision: str = "32-true",
    budget: float | None = None,
    precisions: Sequence[str] | None = None,
    max_memory: float | None = None,
    convert_weights: bool = False,
    exclude: Sequence[str] = (),
    pin: Mapping[str, Mapping[str, Any]] | None = None,
    block: Mapping[str, str | Sequence[str]] | None = None,
    storage: str | None = None,
    inference: bool = False,
    cuda_graphs: bool = False,
    compile: bool = False,
) -> Recipe:
    """Find the fastest layout, precision and kernel for each site of `model`, and leave the model as it was.

    Args:
        model: On its device, and in the mode that it trains in.
        example: A tensor, a tuple of arguments, a dict of keyword arguments, or a function that takes the
            model and returns a loss. Accuracy is judged on it, so real data is best.
        precision: The run's precision, by Lightning's name. The training loop keeps its own autocast.
        budget: Wall-clock seconds. By default tuning lasts until there is a verdict, at most 5 minutes.
        precisions: What a site may choose among, instead of what `precision` implies.
        max_memory: Plans that need more than this ratio to stock's peak are skipped. By default 1.1 on a
            GPU and unbounded on the CPU.
        convert_weights: Let the recipe store convolution weights in NHWC.
        exclude: Globs over module names. These modules run stock, on inputs in stock's form.
        pin: Fixes parts of the choice, gain or no gain: `{"*": {"layout": "nhwc"}}`. Later globs win.
        block: Keeps a glob or a kind of norm out of a precision: `{"InstanceNorm": "fp16"}`.
        storage: An Optuna storage URL, in which an interrupted search resumes.
        inference: Tune the forward pass alone, without gradients, in the mode that the model is in.
        cuda_graphs: Let the recipe replay networks as CUDA graphs. Their Python code then no longer runs at
            each step.
        compile: Also time stock and the recipe under `torch.compile`. Compilation is outside the budget.

    Raises:
        AutotuneError: For bad arguments, a model that does not run on the example, or a lost device.
        KeyboardInterrupt: After Ctrl-C or SIGTERM. Its `recipe` is the best plan confirmed so far, or None.
    """
    options = Options(
        precision=precision,
        budget=budget,
        precisions=precisions,
        max_memory=max_memory,
        convert_weights=convert_weights,
        exclude=exclude,
        pin=pin,
        block=block,
        storage=storage,
        inference=inference,
        cuda_graphs=cuda_graphs,
        compile=compile,
    )
    with stoppable(), progress_display(f"Tuning {type(model).__name__}.") as progress:
        recipe = tune_example(model, example, options, progress=progress)
    announce(summary(recipe))
    if recipe.trace.layers and not inference and not any(module.training for module in model.modules()):
        warn(
            "The whole model is in eval mode, as `from_pretrained` leaves it, so the recipe is for that "
            "mode. For training, call model.train() and tune again. For inference, pass inference=True."
        )
    return recipe
