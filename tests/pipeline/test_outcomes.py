"""Whole runs on a real model, with a device whose step times are planted."""

import itertools
import logging

import numba
import optuna
import pytest
import torch

import autotune
from autotune.accuracy import AccuracyChecker, LayerCall
from autotune.accuracy.checker import ModelFault
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core.budget import Budget
from autotune.core.options import Options
from autotune.core.rejection import Rejection
from autotune.core.timing import StepFailed, Times
from autotune.errors import Interrupted
from autotune.measure.timer import OpTimer
from autotune.measure.workload import Workload
from autotune.pipeline import tune_example
from autotune.pipeline.check import check_recipe
from autotune.recording import Player
from autotune.torch_utils.device import Device, DeviceLost
from tests.helpers import NHWC, Convolutions, forced, images, small_net


@pytest.fixture
def plant(monkeypatch):
    """Stock and the switches take 10 ms, a plan takes `seconds(plan)`, and only those count on the clock."""
    clock = [0.0]
    warm_up = ModelStepTimer.warm_up

    def plant(seconds, *, gpu=False, host=0.001, switch=0.01, converted=None):
        def step(candidate):
            if candidate.switches or candidate.converts_weights:
                return switch if candidate.switches else converted or seconds
            return 0.01 if not candidate.plan else seconds(candidate.plan) if callable(seconds) else seconds

        def sample(self, candidate, steps, settle):
            clock[0] += (steps + settle) * (taken := step(candidate))
            return taken

        def time(workload):
            x, *others = workload.tensors
            return Times(0.0 if not others else 0.002 if x.is_contiguous() else 0.001)

        def tick(device):
            clock[0] += 1e-6
            return clock[0]

        monkeypatch.setattr(Device, "clock", tick)
        monkeypatch.setattr(Device, "queues_work", gpu)
        monkeypatch.setattr(Workload, "time", time)
        monkeypatch.setattr(ModelStepTimer, "sample", sample)
        monkeypatch.setattr(ModelStepTimer, "warm_up", lambda self, c, _, most: warm_up(self, c, 1e9, most))
        monkeypatch.setattr(ModelStepTimer, "time_apart", lambda self, candidate: Times(0.004, host))

    return plant


def at_stage(name, action):
    return lambda stage, fraction: action() if stage == name else None


def raising(error):
    def run(*_, **__):
        raise error

    return run


def test_a_gain_is_reported_with_its_evidence_and_tuning_stops_early(plant, caplog):
    plant(0.005)
    with caplog.at_level(logging.DEBUG, "autotune"):
        evidence = autotune.tune(small_net(), images()).evidence
    assert evidence.status == "tuned" and evidence.trials >= 2
    assert evidence.gain_over_stock.value == evidence.gain_over_best_uniform.value == 2
    assert [t.name for t in evidence.timings] == ["stock", "uniform nchw fp32", "uniform nhwc fp32", "recipe"]
    assert evidence.conversions["stock"] == 0 and "recipe" in evidence.conversions
    assert evidence.tuning_seconds < 30 < evidence.budget_seconds
    for stage in ("traced", "measure", "check", "confirm", "search"):
        assert stage in caplog.text


@pytest.mark.parametrize("seconds", [0.0099, 0.02])
def test_without_a_clear_gain_the_recipe_is_stock(plant, seconds):
    plant(seconds)
    model = small_net()
    recipe = autotune.tune(model, images(), budget=30)
    assert recipe.evidence.status == "no gain" and recipe.evidence.trials
    assert all("forward" not in vars(module) for module in autotune.apply(model, recipe).modules())


def test_timings_that_scatter_are_no_verdict(plant):
    times = itertools.cycle([0.004, 0.02, 0.011, 0.006, 0.016])
    plant(lambda plan: next(times))
    evidence = autotune.tune(small_net(), images(), budget=10).evidence
    assert evidence.status == "inconclusive" and not evidence.is_verdict and evidence.tuning_seconds <= 10


def test_a_first_plan_without_a_gain_is_no_verdict_until_others_were_tried(plant):
    plant(0.02)
    assert autotune.tune(small_net(), images(), budget=2).evidence.status == "out of budget"


def test_candidates_that_raise_are_no_verdict(plant, monkeypatch):
    plant(0.005)
    monkeypatch.setattr(
        ModelStepTimer,
        "_first_step",
        lambda self, step, guard: step.__self__._runtime and raising(TypeError("odd"))(),
    )
    evidence = autotune.tune(small_net(), images()).evidence
    assert evidence.status == "inconclusive" and "TypeError: odd" in evidence.notes[-1]


def test_the_best_switch_names_only_what_was_timed(plant, monkeypatch):
    plant(0.005)
    monkeypatch.setattr("autotune.core.policy.BASELINES_SHARE", 0)
    evidence = autotune.tune(small_net(), images()).evidence
    assert evidence.gain_over_stock.value == 2
    assert evidence.best_uniform is None and evidence.gain_over_best_uniform is None
    assert evidence.untimed == ["uniform nhwc fp32"]


def test_a_switchs_gain_is_proven_before_any_op_is_timed(plant):
    def seconds(plan):
        return 0.005 if all(c.layout == "nhwc" and not c.fuse for c in plan.choices.values()) else 0.012

    plant(seconds, switch=0.005)
    with pytest.raises(Interrupted) as caught:
        stop = at_stage("measure", raising(KeyboardInterrupt()))
        tune_example(small_net(), images(), Options(), progress=stop)
    evidence = caught.value.recipe.evidence
    assert (evidence.gain_over_stock.value, evidence.gain_over_best_uniform.value) == (2, 1)


def test_where_no_guess_leads_the_table_comes_before_any_check(plant, caplog):
    plant(0.01)
    with caplog.at_level(logging.DEBUG, "autotune"):
        autotune.tune(small_net(), images(), budget=30)
    assert caplog.text.index("measure: starts") < caplog.text.index("check: starts")


@pytest.mark.parametrize("obstacle", ["convert_weights", "accuracy"])
def test_a_recipe_that_stays_behind_a_switch_says_why(plant, monkeypatch, obstacle):
    plant(0.01, switch=0.005, converted=0.005 if obstacle == "convert_weights" else 0.01)
    wrong = Rejection("inaccurate", "it is off")
    monkeypatch.setattr(
        LayerCall,
        "fault",
        lambda self, c, offset=0: (
            wrong if c == ("nhwc", "fp32", "stock", False) and self.kind.role == "norm" else None
        ),
    )
    recipe = autotune.tune(small_net(), images())
    assert (recipe.evidence.status, recipe.evidence.behind_because_of) == ("no gain", obstacle)
    assert [word for word in ("convert_weights", "accuracy") if word in str(recipe).lower()] == [obstacle]


def test_a_pinned_plan_says_so_and_how_accurate_it_is():
    recipe = forced(small_net(), images(), precision="bf16-mixed")
    error = recipe.evidence.gradient_error
    assert 1e-4 < error.recipe < 0.02 and 1e-4 < error.stock < 0.02
    assert "the plan is pinned" in str(recipe) and f"{error.recipe:.1e}; stock's own is" in str(recipe)


def test_tuning_a_model_in_eval_mode_for_training_warns():
    with pytest.warns(autotune.AutotuneWarning, match="eval mode"):
        forced(small_net().eval(), images())


@pytest.mark.parametrize(("seconds", "status"), [(0.005, "tuned"), (0.02, "inconclusive")])
def test_a_storage_that_fails_loses_no_proven_plan(plant, monkeypatch, seconds, status):
    plant(seconds)
    monkeypatch.setattr(optuna.Study, "tell", raising(optuna.exceptions.StorageInternalError("locked")))
    evidence = autotune.tune(small_net(), images()).evidence
    assert evidence.status == status and "storage failed" in " ".join(evidence.notes)


def test_a_compilation_that_outlasts_the_budget_is_given_up(plant, monkeypatch):
    plant(0.005)
    compiled = []

    def compile_late():
        monkeypatch.setattr(Budget, "left", -1)
        compiled.append(numba.njit("int64(int64)")(lambda x: x + 1))

    evidence = tune_example(
        small_net(), images(), Options(), progress=at_stage("measure", compile_late)
    ).evidence
    assert not compiled and evidence.status == "tuned" and "while a kernel was compiled" in evidence.notes[-1]


def test_a_gpu_proves_the_fused_plan_before_it_times_any_op_and_skips_fp32(plant, monkeypatch):
    plant(0.005, gpu=True)
    with pytest.raises(Interrupted) as caught:
        stop = at_stage("measure", raising(KeyboardInterrupt()))
        tune_example(small_net(), images(), Options(precision="bf16-mixed"), progress=stop)
    recipe = caught.value.recipe
    assert recipe.evidence.gain_over_stock.value == 2 and not recipe.evidence.host_bound
    assert [(s.layout, s.precision, s.fuse) for s in recipe.sites.values()] == [
        *[("nhwc", "bf16", True)] * 2,
        ("nhwc", "bf16", False),
    ]
    assert (recipe.evidence.timings[-1].device_ms, recipe.evidence.timings[-1].host_ms) == (4, 1)
    for budget, tries_fp32 in ((None, False), (1000, True)):
        evidence = autotune.tune(small_net(), images(), precision="bf16-mixed", budget=budget).evidence
        assert ("fp32" in str(evidence.alternatives)) == ("fp32" in str(evidence.timings)) == tries_fp32


def test_a_step_that_waits_for_the_host_keeps_stock_kernels_and_says_so(plant):
    plant(lambda plan: 0.009 if any(c.fuse for c in plan.choices.values()) else 0.008, gpu=True, host=0.008)
    with pytest.raises(Interrupted) as caught:
        stop = at_stage("measure", raising(KeyboardInterrupt()))
        tune_example(small_net(), images(), Options(precision="bf16-mixed"), progress=stop)
    recipe = caught.value.recipe
    assert recipe.evidence.host_bound and not any(site.fuse for site in recipe.sites.values())


def test_the_search_improves_on_the_first_plan(plant):
    plant(lambda plan: 0.005 if any(c.fuse for c in plan.choices.values()) else 0.004, gpu=True)
    recipe = autotune.tune(small_net(), images(), precision="bf16-mixed")
    assert recipe.evidence.gain_over_stock.value == 2.5


def test_layers_that_make_the_whole_model_wrong_keep_stocks_choice(plant, monkeypatch):
    plant(0.005, gpu=True)
    fault = ModelFault(Rejection("inaccurate", "a gradient is off"), frozenset({"0"}))
    monkeypatch.setattr(
        AccuracyChecker,
        "check_model",
        lambda self, plan, stage: fault if plan.choices["0"].layout == "nhwc" else None,
    )
    recipe = autotune.tune(small_net(), images())
    assert (recipe.sites["1"].layout, recipe.sites["4"].layout) == ("nchw", "nhwc")
    assert "inaccurate: a gradient is off" in recipe.evidence.dropped_plans.values()


def test_a_plan_that_could_not_be_checked_is_no_verdict(plant, monkeypatch):
    plant(0.005)
    fault = ModelFault(Rejection("unchecked", "the comparison ran out of memory"))
    monkeypatch.setattr(AccuracyChecker, "check_model", lambda self, plan, stage: fault)
    evidence = autotune.tune(small_net(), images()).evidence
    assert evidence.status == "inconclusive" and "ran out of memory" in evidence.notes[-1]


def test_a_warm_cache_spares_the_search_but_not_the_accuracy_check(plant, monkeypatch):
    plant(0.005)
    first = autotune.tune(small_net(), images(), budget=30)
    monkeypatch.setattr(OpTimer, "_measure", lambda *_: pytest.fail("timed again"))
    checked, check = [], AccuracyChecker.check_layers
    monkeypatch.setattr(AccuracyChecker, "check_layers", lambda *a: checked.extend(a[1]) or check(*a))
    second = autotune.tune(small_net(), images(), budget=30)
    assert second.sites == first.sites and second.evidence.trials == 1 and set(checked) == set("01346")


@pytest.mark.parametrize(("stage", "proven"), [("trace", False), ("check", False), ("measure", True)])
def test_ctrl_c_keeps_the_plan_that_is_proven(plant, stage, proven):
    plant(0.005)
    with pytest.raises(Interrupted) as caught:
        tune_example(small_net(), images(), Options(), progress=at_stage(stage, raising(KeyboardInterrupt())))
    assert caught.value.recipe.evidence.gain_over_stock.value == 2 if proven else caught.value.recipe is None


def test_a_step_that_fails_late_loses_no_proven_gain(plant):
    plant(0.005)
    progress = at_stage("search", raising(StepFailed("No memory was left.")))
    evidence = tune_example(small_net(), images(), Options(), progress=progress).evidence
    assert evidence.gain_over_stock.value == 2 and "No memory was left." in evidence.notes[-1]


@pytest.mark.parametrize("op", [torch.ops.aten.convolution, torch.ops.aten.convolution_backward])
def test_tuning_uses_part_of_a_batch_that_does_not_fit(plant, op):
    class Full(Convolutions):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            if func is op.default and len(args[0]) > 2:
                raise torch.OutOfMemoryError
            return func(*args, **(kwargs or {}))

    plant(0.005)
    with Full():
        evidence = autotune.tune(small_net(), images(8, 3, 12, 12)).evidence
    assert evidence.status == "tuned" and "1/4 of the batch" in evidence.notes[-1]


@pytest.mark.parametrize(("seconds", "passed"), [(0.005, True), (0.01, False)])
def test_check_asks_for_a_gain(plant, seconds, passed):
    recipe = forced(small_net(), images())
    plant(seconds)
    findings = check_recipe(small_net(), images(), recipe, 30, None, None)
    assert findings.passed == passed and not findings.inaccurate


def test_check_names_a_mode_that_differs_and_raises_no_false_alarm(plant):
    recipe = forced(small_net().eval(), images(), {"*": {**NHWC["*"], "kernel": "affine"}})
    plant(0.005)
    findings = check_recipe(small_net(), images(), recipe, 30, None, None)
    assert findings.differences == ["the mode of 1 and 1 more layers was eval, now train"]
    assert not findings.inaccurate


def test_a_dead_context_ends_the_search(monkeypatch):
    dead = raising(RuntimeError("CUDA error: an illegal memory access was encountered"))
    original = Device.recover

    def kill():
        monkeypatch.setattr(Player, "step", dead)
        monkeypatch.setattr(
            Device, "recover", lambda *a: monkeypatch.setattr(Device, "synchronize", dead) or original(*a)
        )

    with pytest.raises(DeviceLost, match="context is dead after RuntimeError: CUDA error"):
        tune_example(small_net(), images(), Options(), progress=at_stage("baselines", kill))
