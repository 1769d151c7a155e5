"""Every contender on one model. The suite calls `measure` in a fresh process."""

import copy
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch import nn
from torch.profiler import ProfilerActivity, profile

import autotune
from autotune.errors import cause
from autotune.recipe.evidence import Interval
from autotune.recipe.schema import Recipe
from benchmarks import contenders, machine
from benchmarks.contenders import LAYOUTS, RUN_PRECISIONS, Contender
from benchmarks.intervals import Estimate
from benchmarks.models import MODELS, SMOKE, Case
from benchmarks.race import Race, say
from benchmarks.results import COMPILED, CONTROL, CONVERTED, RECIPE, BenchmarkError, ModelResult, Tuning

# The compiler keeps the eager convolution kernels, so it cannot rescue a precision that is this far behind.
COMPILE_WITHIN = 2.0
TOP_OPS = 20


@dataclass(frozen=True)
class Settings:
    device: str
    precision: str
    budget: float
    seconds: float
    compile_modes: tuple[str, ...]
    recipes: Path | None
    profile: bool
    warm_caches: bool


def measure(name: str, settings: Settings) -> ModelResult:
    start, device = time.perf_counter(), torch.device(settings.device)
    torch.backends.cudnn.benchmark = True  # Shapes are fixed, so anyone after speed has this on.
    spec = (MODELS | SMOKE)[name]
    case, race = spec.build(settings.device), Race(device)
    low = RUN_PRECISIONS[settings.precision]

    # Tuning comes first, so that its time includes the warming up that a user's would.
    tuned = {
        label: _tune(name, case, settings, race, label, convert_weights=label == CONVERTED)
        for label in (CONVERTED, RECIPE)
    }
    switches = {f"uniform {lay} {p}": (lay, p) for p in dict.fromkeys(("fp32", low)) for lay in LAYOUTS}
    for label, switch in switches.items():
        race.enter(label, "uniform", partial(contenders.uniform, case, *switch))
    twin = race.fastest("uniform")
    if twin is None:
        raise BenchmarkError("no uniform plan ran, so there is no baseline")
    race.enter(CONTROL, "control", partial(contenders.uniform, case, *switches[twin]))
    if low != "fp32" and any(type(module) is nn.GroupNorm for module in case[0].modules()):
        race.enter(f"nhwc + {low} GroupNorm", "composer", partial(contenders.composer, case, low))
    for label, outcome in tuned.items():
        if outcome:
            race.enter(label, "recipe", partial(_patched, case, outcome[0], low))
            race.entries[label].tuning = outcome[1]
    if settings.compile_modes:
        _enter_compiled(race, case, switches, settings.compile_modes)
        if outcome := tuned[CONVERTED]:
            race.enter(COMPILED, "recipe", lambda: contenders.compiled(_patched(case, outcome[0], low)), True)

    say("  timing shuffled rounds")
    race.run(settings.seconds)
    if settings.profile and CONVERTED in race.contenders:
        print(f"Top ops of one step of {name}, {CONVERTED}:\n{_top_ops(race.contenders[CONVERTED], device)}")
    return ModelResult(
        title=spec.title,
        shape=spec.size(settings.device).shape,
        budget=settings.budget,
        stock=f"uniform nchw {low}",
        twin=twin,
        warm_caches=settings.warm_caches,
        seconds=time.perf_counter() - start,
        entries=race.entries,
    )


def _tune(
    name: str, case: Case, settings: Settings, race: Race, label: str, convert_weights: bool
) -> tuple[Recipe, Tuning] | None:
    model, start = copy.deepcopy(case[0]), time.perf_counter()
    try:
        recipe = autotune.tune(
            model,
            case[1],
            precision=settings.precision,
            budget=settings.budget,
            convert_weights=convert_weights,
        )
    except autotune.AutotuneError as error:
        race.omit(label, "recipe", f"failed: {cause(error)}")
        return None
    evidence = recipe.evidence
    tuning = Tuning(
        status=evidence.status,
        seconds=time.perf_counter() - start,
        sites=len({layer.site for layer in recipe.trace.layers.values()}),
        best_uniform=evidence.best_uniform,
        gain_over_best_uniform=_estimate(evidence.gain_over_best_uniform),
        gain_over_stock=_estimate(evidence.gain_over_stock),
    )
    say(f"  {label}: {tuning.status} after {tuning.seconds:.0f} s")
    if settings.recipes:
        suffix = "-convert-weights" if convert_weights else ""
        recipe.save(settings.recipes / f"{name}-{machine.describe(race.device).slug}{suffix}.yaml")
    return recipe, tuning


def _estimate(interval: Interval | None) -> Estimate | None:
    return Estimate(interval.value, interval.low, interval.high) if interval else None


def _patched(case: Case, recipe: Recipe, precision: str) -> Contender:
    return Contender(autotune.apply(copy.deepcopy(case[0]), recipe), case[1], precision)


def _enter_compiled(
    race: Race, case: Case, switches: dict[str, tuple[str, str]], modes: tuple[str, ...]
) -> None:
    # All contenders share their classes' code, and past this limit the compiler silently runs it eagerly.
    torch._dynamo.config.recompile_limit = 64
    eager = {label: race.probes[label] for label in switches if label in race.probes}
    close = {switches[label][1] for label in eager if eager[label] <= COMPILE_WITHIN * min(eager.values())}

    def make(layout: str, precision: str, mode: str) -> Contender:
        return contenders.compiled(contenders.uniform(case, layout, precision), mode)

    for layout, precision in switches.values():
        for mode in modes:
            label = f"compile {layout} {precision}" + ("" if mode == "default" else f" {mode}")
            if precision in close:
                race.enter(label, "compile", partial(make, layout, precision, mode), compiles=True)
            else:
                race.omit(
                    label, "compile", f"not tried: eager {precision} is over {COMPILE_WITHIN:g}x slower"
                )


def _top_ops(step: Contender, device: torch.device) -> str:
    on_gpu = device.type == "cuda"
    step()
    with profile(activities=[ProfilerActivity.CPU] + [ProfilerActivity.CUDA] * on_gpu) as run:
        step()
        machine.synchronize(device)
    order = "self_device_time_total" if on_gpu else "self_cpu_time_total"
    return run.key_averages().table(sort_by=order, row_limit=TOP_OPS, max_name_column_width=50)
