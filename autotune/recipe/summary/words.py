"""A recipe's result in plain sentences."""

from autotune.advice import option
from autotune.recipe.contents import Contents
from autotune.recipe.evidence import Evidence, Interval, RealSteps, Timing
from autotune.recipe.summary.sites import changes
from autotune.terminal import printable

LARGE_CUT_SHARE = 0.1  # With more of a step left out, a gain is stated for the rest alone.
_REQUIRED = {
    "pin": "the plan is pinned",
    "block": "a block rules out stock",
    "range": "fp16's range rules out stock",
}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def milliseconds(value: float) -> str:
    """Three significant digits or more, and never an exponent."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3}f}"


def timing_of(evidence: Evidence, name: str | None) -> Timing | None:
    return next((timing for timing in evidence.timings if timing.name == name), None)


def summary(recipe: Contents) -> str:
    """A few sentences: the status, and the gains with their intervals."""
    evidence, real = recipe.evidence, recipe.evidence.real_steps
    if real and real.gain.high < 1 and not changes(recipe):
        return f"No gain: the best plan was slower in training, so it came off. {on_real_steps(real)}"
    sentences = [_outcome(recipe), _left_out(evidence), _against_switches(evidence), _accuracy(evidence)]
    sentences += [on_real_steps(real)] if real else []
    return printable(" ".join(filter(None, sentences)))


def on_real_steps(real: RealSteps) -> str:
    ours, stock, gain = milliseconds(real.recipe_ms.value), milliseconds(real.stock_ms.value), real.gain
    return (
        f"Training steps take {ours} ms with the recipe and {stock} ms without: "
        f"{gain.value:.2f}x ({gain.low:.2f} to {gain.high:.2f})."
    )


def best_switch(evidence: Evidence) -> str | None:
    """The fastest setting of the global switches, provided that it was timed and is not just stock alone."""
    stock, best = timing_of(evidence, "stock"), timing_of(evidence, evidence.best_uniform)
    if best is None or best.abandoned or best is stock:
        return None
    # The setting that stock already has shares stock's measurement.
    switches = [each for each in evidence.timings if each.name not in ("stock", "recipe")]
    return best.name if any(stock is None or each.ms != stock.ms for each in switches) else None


def switch_wins(evidence: Evidence) -> bool:
    """Whether a plain global switch is significantly faster than the recipe."""
    gain = evidence.gain_over_best_uniform
    return gain is not None and 0 < gain.high < 1 and best_switch(evidence) is not None


def _outcome(recipe: Contents) -> str:
    evidence = recipe.evidence
    gain, stock = evidence.gain_over_stock, not changes(recipe)
    if not evidence.is_verdict and (stock or gain is None):
        effect = "runs the model as it is" if stock else "is unconfirmed"
        if evidence.status == "out of budget":
            why = f"Out of budget: {evidence.budget_seconds:g} s was too short to confirm a gain"
            remedy = f"with a larger budget ({option('budget')})"
        else:
            why = "Inconclusive: tuning could neither confirm a gain nor rule one out"
            remedy = f"on a quieter machine, or with a larger budget ({option('budget')})"
        return f"{why}, so the recipe {effect}. This is no verdict: tune again {remedy}."
    if evidence.status == "no gain" and stock:
        return "No gain: no plan was measurably faster than stock, so the recipe runs the model as it is."
    status = f"{evidence.status.capitalize()}:"
    if evidence.required_by:
        status += f" {_REQUIRED[evidence.required_by]}, so the recipe applies whatever its speed;"
    if gain is None:
        return f"{status} {'it' if evidence.required_by else 'the recipe'} was not timed against stock."
    mode = " when compiled" if evidence.mode == "compiled" else ""
    what = f"the forward pass{mode} runs" if recipe.inference else f"forward and backward{mode} run"
    if not (evidence.backward or recipe.inference):
        what = f"the step has no backward pass, and its forward pass{mode} runs"
    if evidence.cut_share > LARGE_CUT_SHARE:
        what = f"in the part of the step that could be timed, {what}"
    return f"{status} {what} {_speed(gain, 'stock', timing_of(evidence, 'stock'))}."


def _left_out(evidence: Evidence) -> str:
    if evidence.cut_share <= LARGE_CUT_SHARE or not evidence.timings:
        return ""
    return (
        f"Trials left out code that took about {evidence.cut_share:.0%} of the recorded forward pass, "
        "so a whole step gains less."
    )


def _accuracy(evidence: Evidence) -> str:
    if (error := evidence.gradient_error) is None:
        return ""
    stock = "stock's own was not measured" if error.stock is None else f"stock's own is {error.stock:.1e}"
    return f"The largest gradient error of a changed layer against fp64 is {error.recipe:.1e}; {stock}."


def _against_switches(evidence: Evidence) -> str:
    gain, name = evidence.gain_over_best_uniform, best_switch(evidence)
    if gain is None or name is None:
        return ""
    if switch_wins(evidence) and gain.low > 0 and gain.value > 0:
        inverse = Interval(value=1 / gain.value, low=1 / gain.high, high=1 / gain.low)
        own = timing_of(evidence, "recipe") or timing_of(evidence, "stock")
        return f"A plain switch is faster: {name} runs {_speed(inverse, 'the recipe', own)}."
    if evidence.status != "tuned":
        return ""
    other = f"the best global switch{' that was timed' if evidence.untimed else ''}, {name}"
    if gain.low <= 1 <= gain.high:
        return f"That is within noise of {other} ({gain.value:.2f}x, {_interval(gain)})."
    return f"That is {_speed(gain, other, timing_of(evidence, name))}."


def _speed(gain: Interval, other: str, baseline: Timing | None) -> str:
    if baseline is not None and baseline.abandoned:
        return f"at least {gain.low:.2f}x as fast as {other}"
    verdict = "" if gain.low > 1 else ", which is slower" if gain.high < 1 else ", not significant"
    return f"{gain.value:.2f}x as fast as {other} ({_interval(gain)}{verdict})"


def _interval(gain: Interval) -> str:
    return f"95% interval {gain.low:.2f} to {gain.high:.2f}"
