"""Every contender on one model. The suite calls `measure` in a fresh process."""

import copy
import time
from dataclasses import dataclass, replace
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
from benchmarks.blocks import TRIAL_BLOCK_SECONDS
from benchmarks.contenders import LAYOUTS, RUN_PRECISIONS, Contender
from benchmarks.intervals import Estimate
from benchmarks.models import ALL_MODELS, Case
from benchmarks.race import Race, say
from benchmarks.results import (
    COMPILED,
    CONTROL,
    CONVERTED,
    GRAPHED,
    GRAPHED_SWITCH,
    RECIPE,
    BenchmarkError,
    ModelResult,
    Tuning,
)

TOP_OPS = 20


@dataclass(frozen=True)
class Settings:
    device: str
    precision: str
    budget: float | None
    seconds: float
    compile_models: tuple[str, ...]
    compile_modes: tuple[str, ...]
    compile_switches: int
    graphs: bool
    control: bool
    recipes: Path | None
    profile: bool
    warm_caches: bool
    small: bool


def measure(name: str, settings: Settings) -> ModelResult:
    start, device = time.perf_counter(), torch.device(settings.device)
    torch.backends.cudnn.benchmark = True  # Shapes are fixed, so anyone after speed has this on.
    spec = ALL_MODELS[name]
    spec = replace(spec, gpu=spec.cpu) if settings.small else spec
    case, race = spec.build(settings.device), Race(device, TRIAL_BLOCK_SECONDS if settings.small else None)
    low = RUN_PRECISIONS[settings.precision]

    # Tuning comes first, so that its time includes the warming up that a user's would.
    recipe, tuning = _tune(case, settings)
    if settings.recipes:
        recipe.save(settings.recipes / f"{name}-{machine.describe(device).slug}.yaml")
    converted = recipe.model_copy(update={"convert_weights": True})

    switches = {f"uniform {lay} {p}": (lay, p) for p in dict.fromkeys(("fp32", low)) for lay in LAYOUTS}
    for label, switch in switches.items():
        race.enter(label, "uniform", partial(contenders.uniform, case, *switch))
    if not (ranked := race.ranked("uniform")):
        raise BenchmarkError("no setting of the switches ran, so there is no baseline")
    best_switch = partial(contenders.uniform, case, *switches[ranked[0]])
    if settings.control:
        race.enter(CONTROL, "control", best_switch)
    if low != "fp32" and any(type(module) is nn.GroupNorm for module in case[0].modules()):
        race.enter(f"nhwc + {low} GroupNorm", "composer", partial(contenders.composer, case, low))
    race.enter(RECIPE, "recipe", partial(_patched, case, recipe, low))
    race.entries[RECIPE].tuning = tuning
    race.enter(CONVERTED, "recipe", partial(_patched, case, converted, low))
    if settings.graphs:
        race.enter(GRAPHED_SWITCH, "graphed", lambda: contenders.graphed(best_switch()))
        _enter_graphed_recipe(race, case, settings)
    if name in settings.compile_models:
        _enter_compiled(
            race, case, [switches[label] for label in ranked[: settings.compile_switches]], settings
        )
        race.enter(COMPILED, "recipe", lambda: contenders.compiled(_patched(case, converted, low)), True)

    say("  timing shuffled rounds")
    race.run(settings.seconds)
    if settings.profile and CONVERTED in race.contenders:
        print(f"Top ops of one step of {name}, {CONVERTED}:\n{_top_ops(race.contenders[CONVERTED], device)}")
    return ModelResult(
        title=spec.title,
        shape=spec.size(settings.device).shape,
        budget=settings.budget,
        stock=f"uniform nchw {low}",
        twin=ranked[0],
        warm_caches=settings.warm_caches,
        seconds=time.perf_counter() - start,
        entries=race.entries,
    )


def _tune(case: Case, settings: Settings, **options: bool) -> tuple[Recipe, Tuning]:
    model, start = copy.deepcopy(case[0]), time.perf_counter()
    recipe = autotune.tune(model, case[1], precision=settings.precision, budget=settings.budget, **options)
    evidence = recipe.evidence
    tuning = Tuning(
        status=evidence.status,
        seconds=time.perf_counter() - start,
        sites=len({layer.site for layer in recipe.trace.layers.values()}),
        best_uniform=evidence.best_uniform,
        gain_over_best_uniform=_estimate(evidence.gain_over_best_uniform),
        gain_over_stock=_estimate(evidence.gain_over_stock),
    )
    say(f"  tuning: {tuning.status} after {tuning.seconds:.0f} s")
    return recipe, tuning


def _enter_graphed_recipe(race: Race, case: Case, settings: Settings) -> None:
    """Under graphs another plan is the fastest, so this takes a tuning of its own."""
    try:
        recipe, tuning = _tune(case, settings, convert_weights=True, cuda_graphs=True)
    except Exception as error:
        race.omit(GRAPHED, "recipe", f"failed: {cause(error)}")
        return
    race.enter(GRAPHED, "recipe", partial(_patched, case, recipe, RUN_PRECISIONS[settings.precision]))
    entry = race.entries[GRAPHED]
    entry.tuning = tuning
    if not (recipe.cuda_graphs or entry.note):
        entry.note = " ".join(["The tuner chose no graphs.", *recipe.evidence.left_eager.values()])


def _estimate(interval: Interval | None) -> Estimate | None:
    return Estimate(interval.value, interval.low, interval.high) if interval else None


def _patched(case: Case, recipe: Recipe, precision: str) -> Contender:
    return Contender(autotune.apply(copy.deepcopy(case[0]), recipe), case[1], precision)


def _enter_compiled(race: Race, case: Case, switches: list[tuple[str, str]], settings: Settings) -> None:
    # All contenders share their classes' code, and past this limit the compiler silently runs it eagerly.
    torch._dynamo.config.recompile_limit = 64

    def make(layout: str, precision: str, mode: str) -> Contender:
        return contenders.compiled(contenders.uniform(case, layout, precision), mode)

    for layout, precision in switches:
        for mode in settings.compile_modes:
            label = f"compile {layout} {precision}" + ("" if mode == "default" else f" {mode}")
            race.enter(label, "compile", partial(make, layout, precision, mode), compiles=True)


def _top_ops(step: Contender, device: torch.device) -> str:
    on_gpu = device.type == "cuda"
    step()
    with profile(activities=[ProfilerActivity.CPU] + [ProfilerActivity.CUDA] * on_gpu) as run:
        step()
        machine.synchronize(device)
    order = "self_device_time_total" if on_gpu else "self_cpu_time_total"
    return run.key_averages().table(sort_by=order, row_limit=TOP_OPS, max_name_column_width=50)
