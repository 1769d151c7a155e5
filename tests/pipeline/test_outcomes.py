"""Whole runs on a real model, with a device whose step times are planted."""

import pytest
import torch

import autotune
from autotune.confirm.step_timer import ModelStepTimer
from autotune.core.options import Options
from autotune.errors import Interrupted
from autotune.measure.timer import Timer
from autotune.measure.workloads import Workload
from autotune.pipeline import tune_example
from autotune.pipeline.check import check_recipe
from autotune.plan import Choice
from autotune.torch_utils.device import Device, DeviceLost, device_at
from tests.helpers import NHWC, forced, images, small_net


def plant(monkeypatch, plan_seconds):
    """Stock and the uniform plans take 10 ms, and any recipe takes `plan_seconds`."""

    def sample(self, candidate, count, settle=True):
        changes = candidate.plan and set(candidate.plan.choices.values()) != {Choice("nchw", "fp32")}
        return [plan_seconds if changes else 0.01] * count

    def time(workload):
        x, *others = workload.tensors
        return 0.0 if not others else 0.002 if x.is_contiguous() else 0.001

    monkeypatch.setattr(Workload, "time", time)
    monkeypatch.setattr(ModelStepTimer, "sample", sample)


def test_a_gain_is_reported_with_its_evidence(monkeypatch):
    plant(monkeypatch, 0.005)
    evidence = autotune.tune(small_net(), images(), budget=30).evidence
    assert evidence.status == "tuned" and evidence.trials >= 1
    assert evidence.gain_over_stock.value == evidence.gain_over_best_uniform.value == 2
    assert [t.name for t in evidence.timings] == ["stock", "uniform nchw fp32", "uniform nhwc fp32", "recipe"]
    assert evidence.conversions["stock"] == 0 and "recipe" in evidence.conversions


@pytest.mark.parametrize("seconds", [0.0099, 0.02])
def test_without_a_clear_gain_the_recipe_is_stock(monkeypatch, seconds):
    plant(monkeypatch, seconds)
    model = small_net()
    recipe = autotune.tune(model, images(), budget=30)
    assert recipe.evidence.status == "no gain"
    assert all("forward" not in vars(module) for module in autotune.apply(model, recipe).modules())


def test_a_warm_cache_spares_the_timings_but_not_the_accuracy_check(monkeypatch):
    plant(monkeypatch, 0.005)
    pin = {"*": {"layout": "nhwc"}}
    first = autotune.tune(small_net(), images(), budget=30, pin=pin)
    monkeypatch.setattr(Timer, "_measure", lambda *_: pytest.fail("timed again"))
    checked = []
    verdict = autotune.accuracy.layers._Judge.verdict
    monkeypatch.setattr(
        autotune.accuracy.layers._Judge, "verdict", lambda *a: checked.append(a) or verdict(*a)
    )
    second = autotune.tune(small_net(), images(), budget=30, pin=pin)
    assert (
        second.sites == first.sites
        and second.evidence.trials == 0
        and sum(offset == 0 for *_, offset in checked) == 5
    )


def test_ctrl_c_during_the_search_keeps_the_best_plan_once_confirmed(monkeypatch):
    plant(monkeypatch, 0.005)
    stages = []

    def progress(stage, fraction):
        stages.append(stage)
        if stages.count("search") == 6 and stage == "search":
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        tune_example(small_net(), images(), Options(budget=30, pin={"1": NHWC["*"]}), progress=progress)
    assert caught.value.recipe.evidence.gain_over_stock.value == 2


@pytest.mark.parametrize(("seconds", "passed"), [(0.005, True), (0.01, False)])
def test_check_asks_for_a_gain(monkeypatch, seconds, passed):
    recipe = forced(small_net(), images())
    plant(monkeypatch, seconds)
    findings = check_recipe(small_net(), images(), recipe, 30, None, None)
    assert findings.passed == passed and not findings.inaccurate


def test_a_dead_context_ends_the_search(monkeypatch):
    def dead(*_):
        raise RuntimeError("CUDA error: an illegal memory access was encountered")

    def progress(stage, fraction):
        if stage == "baselines":
            monkeypatch.setattr(autotune.replay.replayer.Replayer, "step", dead)
            original = Device.recover
            monkeypatch.setattr(
                Device, "recover", lambda *a: monkeypatch.setattr(Device, "synchronize", dead) or original(*a)
            )

    with pytest.raises(DeviceLost, match="context is dead after RuntimeError: CUDA error"):
        tune_example(small_net(), images(), Options(budget=30), progress=progress)


def test_the_path_for_devices_that_queue_work(monkeypatch):
    """Blocks of steps, batches of small ops and the default memory limit, on the CPU's own clock."""
    monkeypatch.setattr("autotune.confirm.step_timer._SAMPLE_SECONDS", 0.02)
    monkeypatch.setattr("autotune.confirm.compare._MOST_ROUNDS", 5)
    gpu = type(device_at(torch.device("cuda")))
    monkeypatch.setattr(Device, "queues_work", gpu.queues_work)
    monkeypatch.setattr(Device, "default_max_memory", gpu.default_max_memory)
    evidence = autotune.tune(small_net(), images(8, 3, 32, 32), precision="bf16-mixed", budget=60).evidence
    assert evidence.timings[0].ms.value > 0 and "uniform nchw fp32" in evidence.dropped_plans
