"""Extend the training recipe to steps that it was not traced on: other modes or networks, or evaluation."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from autotune.core.graph import Call
from autotune.core.options import Options
from autotune.patch.api import modes_differ
from autotune.patch.placement import place
from autotune.progress import Display
from autotune.recipe import Recipe
from autotune.torch_utils.modules import named_modules
from autotune.training.observer import Observer
from autotune.training.phase import Phase
from autotune.training.recipe_file import RecipeFile
from autotune.training.settings import Host, Settings


class LaterPhase(Phase):
    """A phase whose recipe keeps the NHWC sites of the first one, and has a file beside that one's.

    Everything else is tuned and checked on this phase's own steps, which may run other code and other ops.
    """

    def __init__(
        self,
        name: str,
        settings: Settings,
        host: Host,
        first: Phase | None,
        *,
        inference: bool = False,
        newcomers: frozenset[str] = frozenset(),
    ) -> None:
        """`first` is None where nothing trains. The training recipe is then read from its file.

        `newcomers` names the layers that have begun to run since the first phase.
        """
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
        super().__init__(name, own, host)
        self.newcomers = newcomers

    def _read(self) -> Recipe | None:
        """A file that an earlier model left behind is no error, since the user never named it."""
        recipe = super()._read()
        return recipe if recipe is not None and self._fits(recipe) else None

    def _awaited(self) -> set[str]:
        """A discriminator may run only now and then, or take turns with its generator."""
        first = self._first.layers() if self._first and self.newcomers else set()
        return first | self.newcomers

    def _serving(self, observer: Observer) -> Recipe | None:
        # A step that sets modes itself, and sets them back, only looks like a new phase from outside.
        recipe = self._first.recipe if self._first and not self.settings.options.inference else None
        if recipe is not None and self._first_prefix is None and self.newcomers.isdisjoint(observer.shapes):
            with _modes_of(observer.recording().calls):
                if not modes_differ(self._host.model, recipe):
                    return recipe
        return super()._serving(observer)

    def _tune(self, observer: Observer, options: Options, progress: Display) -> Recipe:
        first = self._first.recipe if self._first else RecipeFile(self._first_path).read()
        kept = self._nhwc_sites(first) if first else {}
        recipe = super()._tune(observer, replace(options, pin=kept | options.pin), progress)
        then, now = first and first.evidence.gain_over_stock, recipe.evidence.gain_over_stock
        if kept and then and then.low > 1 and now and now.high < 1:
            # Those layouts were chosen for their speed, and here they cost time.
            return super()._tune(observer, options, progress)
        return recipe

    def _nhwc_sites(self, recipe: Recipe) -> dict[str, dict[str, str]]:
        """Pins for the sites that `recipe` moves to NHWC, by the model's names."""
        names = {id(module): name for name, module in named_modules(self._host.model).items()}
        placed = place(
            named_modules(self._host.model, aliases=True), recipe.trace, self._first_prefix
        ).modules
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
