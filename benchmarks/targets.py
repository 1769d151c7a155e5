"""The project's speed targets, judged from a result file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.intervals import geometric_mean
from benchmarks.models import MODELS
from benchmarks.results import CONTROL, CONVERTED, RECIPE, Group, ModelResult, Results

OVERALL = 1.25
DEPTHWISE = ("mobilenet_v3_large", "efficientnet_b0")
NORM_HEAVY = {"dynunet": 1.3, "segresnet": 1.25, "cyclegan": 1.2, "unet2d": 1.1}
OVERRUN = 0.1


@dataclass(frozen=True)
class Verdict:
    what: str
    target: str
    measured: str
    met: bool | None  # None when models that the target covers were not measured.


def judge(results: Results) -> Iterator[Verdict]:
    everything = list(MODELS)
    yield _mean(results, "all models", everything, CONVERTED, "uniform", OVERALL)
    yield _mean(results, "all models", everything, CONVERTED, "compile", OVERALL)
    yield _mean(results, " and ".join(DEPTHWISE), DEPTHWISE, RECIPE, "uniform", OVERALL)
    for name, target in NORM_HEAVY.items():
        yield _mean(results, name, [name], RECIPE, "uniform", target)

    models = {name: results.models.get(name) for name in everything}
    checks = {
        f"{CONVERTED} is not significantly slower than the best uniform": _keeps_up,
        "the tuner's interval overlaps the suite's": _agrees,
        f"tuning overruns its budget by at most {OVERRUN:.0%} or one step": _in_budget,
        "the identical pair's interval includes 1": _quiet,
    }
    for what, check in checks.items():
        yield _each(what, {name: check(model) if model else None for name, model in models.items()})
    resnet = models["resnet50"]
    yield _each("recipe is not slower than stock", {"resnet50": _beats_stock(resnet) if resnet else None})


def _mean(
    results: Results, label: str, names: Sequence[str], recipe: str, group: Group, target: float
) -> Verdict:
    what = f"{recipe} over the best {group}: {label}"
    models = [results.models[name] for name in names if name in results.models]
    groups = [ratios for model in models if (ratios := model.ratios(recipe, model.best(group)))]
    if not groups:
        return Verdict(what, f"{target}x", "", None)
    mean = geometric_mean(groups)
    if len(groups) < len(names):
        return Verdict(what, f"{target}x", f"{mean.text()} on {len(groups)} of {len(names)}", None)
    return Verdict(what, f"{target}x", mean.text(), mean.value >= target)


def _each(what: str, outcomes: dict[str, bool | None]) -> Verdict:
    failed = [name for name, outcome in outcomes.items() if outcome is False]
    passed = sum(outcome is True for outcome in outcomes.values())
    measured = f"{passed} of {passed + len(failed)}" + (f"; not {', '.join(failed)}" if failed else "")
    met = False if failed else None if None in outcomes.values() else True
    return Verdict(what, "every model" if len(outcomes) > 1 else next(iter(outcomes)), measured, met)


def _not_slower(model: ModelResult, name: str, baseline: str | None) -> bool | None:
    gain = model.gain(name, baseline)
    return (gain.high or gain.value) >= 1 if gain else None


def _keeps_up(model: ModelResult) -> bool | None:
    return _not_slower(model, CONVERTED, model.best("uniform"))


def _beats_stock(model: ModelResult) -> bool | None:
    return _not_slower(model, RECIPE, model.stock)


def _agrees(model: ModelResult) -> bool | None:
    measured = model.gain(CONVERTED, model.best("uniform"))
    tuning = model.entries[CONVERTED].tuning
    if not (measured and tuning and tuning.gain_over_best_uniform):
        return None
    return measured.overlaps(tuning.gain_over_best_uniform)


def _in_budget(model: ModelResult) -> bool | None:
    seconds = [entry.tuning.seconds for entry in model.entries.values() if entry.tuning]
    step = model.entries[model.stock].time.value / 1e3 if model.timed(model.stock) else 0.0
    return max(seconds) <= model.budget + max(OVERRUN * model.budget, step) if seconds else None


def _quiet(model: ModelResult) -> bool | None:
    gain = model.gain(CONTROL, model.twin)
    return gain.low <= 1 <= gain.high if gain and gain.low and gain.high else None
