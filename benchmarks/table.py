"""Prints result files as Markdown: `python -m benchmarks.table RESULTS.json... [--full]`."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.intervals import Estimate, geometric_mean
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


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def report(results: Results, full: bool = False) -> str:
    tables = (_overview, _compiled, _graphed, _device_and_host, _tuner)
    parts = [f"{results.machine}, {results.precision}. Forward + backward, with 95% intervals."]
    parts += filter(None, (table(results) for table in tables))
    measured = [m.ratios(RECIPE, m.best("uniform")) for m in results.models.values() if m.timed(RECIPE)]
    if len(measured) > 1:
        parts.append(
            f"The recipe over the best switch, as a geometric mean: {geometric_mean(measured).text()}."
        )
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


def _table(
    results: Results, header: Sequence[str], rows_of: Callable[[ModelResult], Iterable[Sequence[str]]]
) -> str:
    """Each model's rows, without the columns that are empty. No rows give no table."""
    rows = [[name, *row] for name, model in results.models.items() for row in rows_of(model)]
    columns = [column for column in zip(["Model", *header], *rows, strict=True) if any(column[1:])]
    lines = list(zip(*columns, strict=True))
    return markdown(lines[0], lines[1:]) if rows else ""


def _overview(results: Results) -> str:
    def rows(model: ModelResult) -> Iterable[Sequence[str]]:
        switch = model.best("uniform")
        gains = (model.gain(*pair) for pair in ((RECIPE, switch), (CONVERTED, switch), (CONTROL, model.twin)))
        yield [_ms(model, model.stock), _ms(model, switch, True), *map(_text, gains)]

    header = ["Stock, ms", "Best switch, ms", "Recipe over it", "With convert_weights", "Identical pair"]
    return _table(results, header, rows)


def _compiled(results: Results) -> str:
    def rows(model: ModelResult) -> Iterable[Sequence[str]]:
        if best := model.best("compile"):
            gains = (model.gain(name, best) for name in (RECIPE, CONVERTED, COMPILED))
            yield [_ms(model, best, True), _number(model.entries[best].compile_seconds), *map(_text, gains)]

    header = ["torch.compile, ms", "Compiling, s", "Recipe over it", "With convert_weights", "That, compiled"]
    return _table(results, header, rows)


def _graphed(results: Results) -> str:
    def rows(model: ModelResult) -> Iterable[Sequence[str]]:
        if GRAPHED in model.entries:
            overhead = [
                name for name in model.entries if name.endswith("reduce-overhead") and model.timed(name)
            ]
            compiled = min(overhead, key=lambda name: model.entries[name].time.value, default=None)
            gains = (model.gain(GRAPHED, name) for name in (model.best("uniform"), GRAPHED_SWITCH, compiled))
            yield [_ms(model, GRAPHED), *map(_text, gains), model.entries[GRAPHED].note]

    header = [
        "Graphed recipe, ms",
        "Over the best switch",
        "Over that, graphed",
        "Over reduce-overhead",
        "Note",
    ]
    return _table(results, header, rows)


def _device_and_host(results: Results) -> str:
    def rows(model: ModelResult) -> Iterable[Sequence[str]]:
        for name, entry in model.entries.items():
            if entry.device_ms is not None and name != CONTROL:
                yield [name, _number(entry.device_ms, ".1f"), _number(entry.host_ms, ".1f"), _ms(model, name)]

    return _table(results, ["Contender", "Device, ms", "Host, ms", "Wall, ms"], rows)


def _tuner(results: Results) -> str:
    def rows(model: ModelResult) -> Iterable[Sequence[str]]:
        for name, entry in model.entries.items():
            if tuning := entry.tuning:
                seconds = f"{tuning.seconds:.0f}" + (f" of {model.budget:g}" if model.budget else "")
                gains = (tuning.gain_over_best_uniform, model.gain(name, model.best("uniform")))
                yield [
                    "" if name == RECIPE else name,
                    tuning.status,
                    str(tuning.sites),
                    seconds,
                    *map(_text, gains),
                ]

    return _table(
        results, ["Options", "Status", "Sites", "Tuning, s", "Reported gain", "Measured gain"], rows
    )


def _details(model: ModelResult) -> str:
    header = ["Contender", "ms", "Samples", "Over the best switch", "Peak MB", "Compile, s", "Loss", "Note"]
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
    parser.add_argument("results", type=Path, nargs="+")
    parser.add_argument("--full", action="store_true", help="add a table of all contenders for each model")
    args = parser.parse_args()
    try:
        print("\n\n".join(report(load(path), args.full) for path in args.results))
    except BenchmarkError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
