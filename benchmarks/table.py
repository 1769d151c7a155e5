"""Prints a result file as Markdown: `python -m benchmarks.table RESULTS.json [--full]`."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.intervals import Estimate
from benchmarks.results import (
    CONTROL,
    CONVERTED,
    RECIPE,
    STOCK_FP32,
    BenchmarkError,
    ModelResult,
    Results,
    load,
)
from benchmarks.targets import judge

_VERDICTS = {True: "met", False: "missed", None: "incomplete"}


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def report(results: Results, full: bool = False) -> str:
    parts = [
        f"{results.machine}, {results.precision}. Forward + backward, with 95% intervals.",
        _overview(results),
        _tuner(results),
        markdown(
            ["What", "Target", "Measured", "Verdict"],
            ([v.what, v.target, v.measured, _VERDICTS[v.met]] for v in judge(results)),
        ),
    ]
    if warm := [name for name, model in results.models.items() if model.warm_caches]:
        parts.append(f"Compile and tuning times had warm caches for: {', '.join(warm)}.")
    if full:
        for model in results.models.values():
            parts += [f"### {model.title}, {'x'.join(map(str, model.shape))}", _details(model)]
    return "\n\n".join(parts)


def _text(estimate: Estimate | None) -> str:
    return estimate.text() if estimate else ""


def _number(value: float | None, style: str = ".0f") -> str:
    return "" if value is None else format(value, style)


def _ms(model: ModelResult, name: str | None, labelled: bool = False) -> str:
    if name is None or not model.timed(name):
        return ""
    return f"{model.entries[name].time.value:.1f}" + (f" ({name.split(' ', 1)[1]})" if labelled else "")


def _overview(results: Results) -> str:
    header = ["Model", "Stock fp32, ms", "Best uniform, ms", "Best compile, ms", "Recipe over uniform"]
    header += ["With convert_weights", "That, over compile", "Identical pair"]
    rows = []
    for name, model in results.models.items():
        uniform, compiled = model.best("uniform"), model.best("compile")
        times = [_ms(model, STOCK_FP32), _ms(model, uniform, True), _ms(model, compiled, True)]
        pairs = [(RECIPE, uniform), (CONVERTED, uniform), (CONVERTED, compiled), (CONTROL, model.twin)]
        rows.append([name, *times, *(_text(model.gain(*pair)) for pair in pairs)])
    return markdown(header, rows)


def _tuner(results: Results) -> str:
    rows = [
        [
            *(name, label, tuning.status, str(tuning.sites), f"{tuning.seconds:.0f} of {model.budget:g}"),
            *(_text(tuning.gain_over_best_uniform), _text(model.gain(label, model.best("uniform")))),
        ]
        for name, model in results.models.items()
        for label, entry in model.entries.items()
        if (tuning := entry.tuning)
    ]
    return markdown(
        ["Model", "Recipe", "Status", "Sites", "Tuning, s", "Reported gain", "Measured gain"], rows
    )


def _details(model: ModelResult) -> str:
    header = ["Contender", "ms", "Samples", "Over best uniform", "Peak MB", "Compile, s", "Loss", "Note"]
    rows = [
        [
            f"{name} (same as {model.twin})" if name == CONTROL else name,
            entry.time.text(1, "") if entry.ms else "",
            str(len(entry.ms)),
            _text(model.gain(name, model.best("uniform"))),
            *(_number(entry.peak_mb), _number(entry.compile_seconds), _number(entry.loss, ".4g"), entry.note),
        ]
        for name, entry in model.entries.items()
    ]
    return markdown(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.table", description="Print results as Markdown."
    )
    parser.add_argument("results", type=Path)
    parser.add_argument("--full", action="store_true", help="add a table of all contenders for each model")
    args = parser.parse_args()
    try:
        print(report(load(args.results), args.full))
    except BenchmarkError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
