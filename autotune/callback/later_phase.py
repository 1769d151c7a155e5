"""Extend the training recipe to steps that it was not traced on: other modes, validation or prediction."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from torch import nn

from autotune.callback.phase import Phase
from autotune.callback.recipe_file import RecipeFile
from autotune.callback.settings import Settings
from autotune.core.graph import Call
from autotune.patch.api import modes_differ
from autotune.patch.placement import place
from autotune.pipeline import tune_example
from autotune.pipeline.session import Captured
from autotune.progress import Display
from autotune.recipe import Recipe
from autotune.torch_utils.modules import named_modules


class LaterPhase(Phase):
    """A phase whose recipe keeps the NHWC sites of the first one, and has a file beside that one's.

    Everything else is tuned and checked on this phase's own steps, which may run other code and other ops.
    """

    def __init__(
        self,
        name: str,
        settings: Settings,
        trainer: Any,
        model: nn.Module,
        first: Phase | None,
        *,
        inference: bool,
    ) -> None:
        """`first` is None where nothing trains. The training recipe is then read from its file."""
        self._first, self._first_path = first, settings.path
        self._first_prefix = first.prefix if first else settings.prefix
        options = settings.options
        if inference:  # Weights keep their ordinary strides during evaluation.
            options = replace(
                options, inference=True, convert_weights=False, cuda_graphs=False, compile=False
            )
        elif first and first.recipe:
            options = replace(
                options,
                convert_weights=options.convert_weights or first.recipe.convert_weights,
                cuda_graphs=first.recipe.cuda_graphs if options.cuda_graphs is None else options.cuda_graphs,
            )
        outdated = first is not None and first.result is not None and not first.is_loaded
        own = replace(
            settings,
            path=settings.path.with_suffix(f".{name}{settings.path.suffix}"),
            options=options,
            retune="always" if outdated else settings.retune,
            prefix=None,
        )
        super().__init__(name, own, trainer, model)

    def _read(self) -> Recipe | None:
        """A file that an earlier model left behind is no error, since the user never named it."""
        recipe = super()._read()
        return recipe if recipe is not None and self._fits(recipe) else None

    def _serving(self, captured: Captured) -> Recipe | None:
        # A step that sets modes itself, and sets them back, only looks like a new phase from outside.
        recipe = self._first.recipe if self._first and not self.settings.options.inference else None
        if recipe is not None and self._first_prefix is None:
            with _modes_of(captured.calls):
                if not modes_differ(self._model, recipe):
                    return recipe
        return super()._serving(captured)

    def _tune(self, captured: Captured, progress: Display) -> Recipe:
        first = self._first.recipe if self._first else RecipeFile(self._first_path).read()
        options = self.settings.options
        kept = self._nhwc_sites(first) if first else {}
        recipe = tune_example(
            self._model, captured, replace(options, pin=kept | options.pin), progress=progress
        )
        then, now = first and first.evidence.gain_over_stock, recipe.evidence.gain_over_stock
        if kept and then and then.low > 1 and now and now.high < 1:
            # Those layouts were chosen for their speed, and here they cost time.
            return tune_example(self._model, captured, options, progress=progress)
        return recipe

    def _nhwc_sites(self, recipe: Recipe) -> dict[str, dict[str, str]]:
        """Pins for the sites that `recipe` moves to NHWC, by the model's names."""
        names = {id(module): name for name, module in named_modules(self._model).items()}
        placed = place(named_modules(self._model, aliases=True), recipe.trace, self._first_prefix).modules
        return {
            names[id(placed[name])]: site.model_dump(include={"layout", "norm_layout"}, exclude_none=True)
            for name, site in recipe.sites.items()
            if site.layout == "nhwc" and name in placed
        }


@contextlib.contextmanager
def _modes_of(calls: list[Call]) -> Iterator[None]:
    """Within this block, modules have the train or eval mode that they had in their first call."""
    modes = dict(pair for call in reversed(calls) for pair in call.modes)
    before = {module: module.training for module in modes}
    try:
        for module, mode in modes.items():
            module.training = mode
        yield
    finally:
        for module, mode in before.items():
            module.training = mode
