"""Draws a result file: `python -m benchmarks.chart RESULTS.json [--out FILE.png]`."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.results import (
    COMPILED,
    CONTROL,
    CONVERTED,
    GRAPHED,
    GRAPHED_SWITCH,
    RECIPE,
    BenchmarkError,
    ModelResult,
    Results,
    load,
)

_STOCK = "stock"
_BEST_COMPILE = "best torch.compile"
# Contender: legend and colour. The colours are Okabe and Ito's, which colour-blind readers can tell apart.
_SERIES = {
    _STOCK: (_STOCK, "#999999"),
    CONTROL: ("identical copy (noise)", "#d9d9d9"),
    _BEST_COMPILE: (_BEST_COMPILE, "#e69f00"),
    RECIPE: (RECIPE, "#56b4e9"),
    CONVERTED: (CONVERTED, "#0072b2"),
    COMPILED: (COMPILED, "#009e73"),
    GRAPHED_SWITCH: (GRAPHED_SWITCH, "#d55e00"),
    GRAPHED: (GRAPHED, "#cc79a7"),
}
_LABEL = {"ha": "center", "fontsize": 8, "rotation": 90}


def _contender(model: ModelResult, series: str) -> str:
    return {_STOCK: model.stock, _BEST_COMPILE: model.best("compile") or ""}.get(series, series)


def draw(results: Results) -> Figure:
    models = list(results.models.values())
    if not models:
        raise BenchmarkError("the result file holds no models")
    shown = [series for series in _SERIES if any(model.timed(_contender(model, series)) for model in models)]
    figure = Figure(figsize=(max(8, 1.7 * len(models)), 4.8), layout="constrained")
    axes, width = figure.subplots(), 0.84 / len(shown)
    for offset, series in enumerate(shown):
        label, colour = _SERIES[series]
        for place, model in enumerate(models):
            gain = model.gain(
                _contender(model, series), model.twin if series == CONTROL else model.best("uniform")
            )
            if gain is None:
                continue
            x, low, high = place + (offset - (len(shown) - 1) / 2) * width, gain.low, gain.high
            axes.bar(x, gain.value, width, color=colour, label=label)
            if low and high:
                axes.plot([x, x], [low, high], color="black", linewidth=0.9)
            axes.text(x, (high or gain.value) + 0.02, f"{gain.value:.2f}", **_LABEL)
            label = ""
    axes.margins(y=0.1)
    axes.axhline(1, color="black", linewidth=0.8, linestyle="--")
    axes.set_xticks(range(len(models)), list(results.models))
    axes.set_ylabel("Speed over the best switch (higher is faster)")
    axes.set_title(f"Forward + backward, {results.precision}, 95% intervals\n{results.machine}", fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.chart", description="Draw the suite's results."
    )
    parser.add_argument("results", type=Path)
    parser.add_argument("--out", type=Path, help="default: the results' path with .png")
    args = parser.parse_args()
    out = args.out or args.results.with_suffix(".png")
    try:
        draw(load(args.results)).savefig(out, dpi=130)
    except (BenchmarkError, OSError, ValueError) as error:
        parser.error(str(error))
    print(f"Wrote {out}")


if __name__ == "__main__":
    main()
