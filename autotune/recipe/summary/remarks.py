"""What a reader needs to judge a result and to act on it, in a sentence or two each."""

import math
from collections.abc import Sequence

from autotune.advice import option
from autotune.recipe.contents import Contents
from autotune.recipe.evidence import Timing
from autotune.recipe.summary.sites import changes
from autotune.recipe.summary.words import (
    best_switch,
    count,
    milliseconds,
    printable,
    summary,
    switch_wins,
    timing_of,
)

_WORTH_SAYING = 1.05  # A smaller ratio between two times calls for no advice.
_SWITCHES = {
    "nchw": "the default layout",
    "fp32": 'precision="32-true"',
    "bf16": 'precision="bf16-mixed"',
    "fp16": 'precision="16-mixed"',
}

# By the ranks of the model's maps. `model.to` raises for a weight whose rank does not suit the format.
_CHANNELS_LAST = {
    (4,): "model.to(memory_format=torch.channels_last)",
    (5,): "model.to(memory_format=torch.channels_last_3d)",
    (4, 5): "torch.channels_last for the 2D convolutions and torch.channels_last_3d for the 3D ones",
}


def overview(recipe: Contents) -> str:
    """A few lines for `print(recipe)`."""
    place = recipe.environment.device_name
    lines = [
        f"Recipe for {recipe.model} ({recipe.precision}, {place})",
        summary(recipe),
        f"Changes: {', '.join(changes(recipe)) or 'none'}.",
        *advice(recipe),
    ]
    return "\n".join(map(printable, lines))


def advice(recipe: Contents) -> list[str]:
    """The remarks that tell how to get more speed."""
    evidence = recipe.evidence
    eager = []
    if evidence.mode == "eager":
        gain = evidence.gain_over_stock
        eager = [timing_of(evidence, "recipe" if gain and gain.low > 1 else "stock")]
    found = [
        _switch(recipe),
        _obstacle(recipe),
        _host_bound(recipe),
        compile_advice([timing for timing in eager if timing], evidence.compiled_timings),
    ]
    return list(filter(None, found))


def remarks(recipe: Contents) -> list[str]:
    evidence = recipe.evidence
    found = [*advice(recipe), _cost(recipe)]
    if evidence.cuts:
        cuts = ", ".join(f"{name} ({count(calls, 'call')})" for name, calls in evidence.cuts.items())
        found.append(f"Trials run none of your own code, so they left out: {cuts}.")
    if evidence.untimed:
        found.append(f"Not compared with: {', '.join(evidence.untimed)}.")
    if timing_of(evidence, "recipe") is None and (changed := changes(recipe)):
        found.append(f"Not timed: {', '.join(changed)}.")
    if any(timing.abandoned for timing in evidence.timings):
        found.append("An abandoned plan was far too slow to finish timing: its time is a lower bound.")
    before, after = evidence.conversions.get("stock"), evidence.conversions.get("recipe")
    if before is not None and after is not None and before != after:
        found.append(f"Layout conversions in a step: {before} in stock, {after} with the recipe.")
    if evidence.data == "noise":
        found.append(
            "Accuracy was judged on noise. For real data, tune with the callback "
            "or with a factory that returns an example."
        )
    return [*filter(None, found), *evidence.notes]


def steps_to_repay(recipe: Contents) -> int | None:
    """After how many steps the time saved equals the time spent tuning. None without a significant gain."""
    evidence = recipe.evidence
    stock, tuned, gain = timing_of(evidence, "stock"), timing_of(evidence, "recipe"), evidence.gain_over_stock
    if stock is None or tuned is None or tuned.abandoned or gain is None or gain.low <= 1:
        return None
    saved_ms = stock.ms.value - tuned.ms.value
    steps = evidence.tuning_seconds * 1000 / saved_ms if saved_ms > 0 else math.inf
    return math.ceil(steps) if 0 < steps < math.inf else None


def compile_advice(eager: Sequence[Timing], compiled: Sequence[Timing]) -> str:
    """Which to use of the recipe, torch.compile and both: the simplest within noise of the fastest."""
    if not compiled:
        return ""
    ways = [("the recipe alone" if each.name == "recipe" else "stock", each) for each in eager]
    for timing in sorted(compiled, key=lambda each: each.name == "recipe"):
        ways.append((f"torch.compile {'with the recipe' if timing.name == 'recipe' else 'alone'}", timing))
    finished = [way for way in ways if not way[1].abandoned] or ways
    fastest = min((timing.ms for _, timing in finished), key=lambda ms: ms.value)
    best = next(way for way in finished if way[1].ms.low <= fastest.high or way[1].ms is fastest)
    others = [f"{name} takes {_time(timing)}" for name, timing in ways if name != best[0]]
    sentence = f"Use {best[0]}: a step takes {_time(best[1])}."
    return f"{sentence} By comparison, {' and '.join(others)}." if others else sentence


def _time(timing: Timing) -> str:
    time = f"{'over ' if timing.abandoned else ''}{milliseconds(timing.ms.value)} ms"
    return (
        time
        if timing.compile_seconds is None
        else f"{time} after {timing.compile_seconds:.0f} s of compiling"
    )


def _switch(recipe: Contents) -> str:
    if not switch_wins(recipe.evidence):
        return ""
    name = str(recipe.evidence.best_uniform)
    ranks = {shape.count("x") + 1 for layer in recipe.trace.layers.values() for shape in layer.shapes}
    code = _SWITCHES | {"nhwc": _CHANNELS_LAST[tuple(sorted(ranks & {4, 5})) or (4,)]}
    return f"To get {name}, use {' with '.join(code.get(word, word) for word in name.split()[1:])}."


def _obstacle(recipe: Contents) -> str:
    """What keeps the recipe from a switch's speed. Where that was not measured, the likeliest cause."""
    evidence = recipe.evidence
    if evidence.behind_because_of == "accuracy":
        return (
            "Accuracy holds the recipe back: the switch runs kernels that failed the checks. "
            "`autotune report` lists them."
        )
    if evidence.behind_because_of == "speed":
        return "No timed plan matched the switch, and neither accuracy nor stored weights explain that."
    if evidence.behind_because_of == "convert_weights":
        return (
            "With its weights stored in NHWC, the best plan was as fast as the switch. "
            f"To get that gain, tune with {option('convert_weights', True)}."
        )
    gain = evidence.gain_over_best_uniform
    if recipe.convert_weights or gain is None or "nhwc" not in (best_switch(evidence) or "").split():
        return ""
    if not (switch_wins(evidence) or gain.value * _WORTH_SAYING < 1):
        return ""
    return (
        "The channels_last switch stores weights in NHWC, while a recipe by default converts them in every "
        f"call. To let the recipe store them too, tune with {option('convert_weights', True)}."
    )


def _host_bound(recipe: Contents) -> str:
    evidence = recipe.evidence
    if not evidence.host_bound:
        return ""
    timing = timing_of(evidence, "recipe") or timing_of(evidence, "stock")
    if timing is None or not timing.device_ms or timing.host_ms is None:
        return "The step is host-bound: the GPU waits for Python, so faster kernels gain little."
    if recipe.cuda_graphs:
        return "Without CUDA graphs the step is host-bound: the GPU waits for Python."
    sentence = (
        f"The step is host-bound: Python needs {milliseconds(timing.host_ms)} ms to queue the work that the "
        f"GPU does in {milliseconds(timing.device_ms)} ms, so faster kernels gain little."
    )
    ceiling = timing.ms.value / timing.device_ms
    if evidence.left_eager or ceiling < _WORTH_SAYING:
        return sentence
    return (
        f"{sentence} CUDA graphs remove that wait, and could make it about {ceiling:.1f}x as fast: "
        f"tune with {option('cuda_graphs', True)}."
    )


def _cost(recipe: Contents) -> str:
    evidence = recipe.evidence
    if not evidence.tuning_seconds:  # It was not recorded.
        return ""
    cost = f"Tuning took {evidence.tuning_seconds:.1f} s and {count(evidence.trials, 'trial')}"
    if (steps := steps_to_repay(recipe)) is None:
        return f"{cost}."
    stock = timing_of(evidence, "stock")
    return (
        f"{cost}, repaid after {'at most' if stock and stock.abandoned else 'about'} {count(steps, 'step')}."
    )
