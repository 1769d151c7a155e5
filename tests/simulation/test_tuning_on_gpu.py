"""The real tuner on the simulated GPU. `python -m benchmarks.simulation` does this for the real models."""

from dataclasses import replace
from unittest import mock

import pytest

from autotune.core.timing import STOCK_RUN
from autotune.pipeline import tuner
from benchmarks import search
from benchmarks.simulation.checks import judge, scenarios
from benchmarks.simulation.gpu import Gpu
from benchmarks.simulation.networks import batch_block, group_block, network, padded_block
from benchmarks.simulation.runs import fused_everywhere, true_step, tune

SCENARIOS = {scenario.name: scenario for scenario in scenarios()}


def blocks():
    return group_block(), padded_block(), batch_block()


@pytest.fixture(scope="module")
def device_bound():
    return network(*blocks(), *blocks(), *blocks(), batch=16)


@pytest.fixture(scope="module")
def host_bound():
    return network(*blocks(), side=64)


@pytest.mark.parametrize("searches", [False, True])
@pytest.mark.parametrize("name", ["convert_weights", "15% of memory free", "host x3", "first uses x3"])
def test_the_fused_kernels_are_found_and_proven(device_bound, name, searches):
    judged = judge("", device_bound, SCENARIOS[name], searches)
    result = judged.result
    assert not judged.misses, "\n".join(result.log)
    assert result.recipe.evidence.status == "tuned" and result.recipe.rewrites
    assert result.confirmed_at < result.seconds


def test_a_tuner_that_guesses_badly_is_caught(device_bound):
    with (
        mock.patch.object(tuner, "likeliest_plans", lambda *args: []),
        search.WITHOUT["the whole search"](),
    ):
        assert "behind" in judge("", device_bound, SCENARIOS["convert_weights"], False).misses


def test_a_default_run_spends_no_first_use_on_fp32(device_bound):
    gpu = Gpu(searches=True)
    tune(device_bound, gpu)
    convolutions = [str(key) for name, key in gpu.used if name == "convolution"]
    assert convolutions and not [key for key in convolutions if "torch.float32" in key]


def test_the_reported_gain_is_the_true_one(device_bound):
    result = tune(device_bound, Gpu())
    true_gain = true_step(device_bound, STOCK_RUN).wall / result.step.wall
    assert true_gain > 1.5
    assert result.recipe.evidence.gain_over_stock.value == pytest.approx(true_gain, rel=0.05)


@pytest.mark.parametrize("searches", [False, True])
@pytest.mark.parametrize("budget", [1, 2, 4, 8])
def test_an_explicit_budget_holds(device_bound, budget, searches):
    assert tune(device_bound, Gpu(searches=searches), budget=budget).seconds < budget + 0.5


def test_a_host_bound_model_becomes_a_graph_of_the_fused_kernels(host_bound):
    fused = true_step(host_bound, fused_everywhere(host_bound))
    assert fused.host > 2 * fused.device
    result = tune(host_bound, Gpu(), cuda_graphs=True, convert_weights=True)
    assert result.recipe.cuda_graphs and result.step.wall < fused.host / 2
    assert {site.kernel for site in result.recipe.sites.values()} >= {"triton"}


def test_a_device_bound_model_gains_nothing_by_graphs_and_stays_eager(device_bound):
    eager = fused_everywhere(device_bound)
    graphed = true_step(device_bound, replace(eager, plan=replace(eager.plan, cuda_graphs=True)))
    assert graphed.host < true_step(device_bound, eager).host / 2
    assert graphed.wall >= true_step(device_bound, eager).wall
    recipe = tune(device_bound, Gpu(), cuda_graphs=True).recipe
    assert recipe.evidence.status == "tuned" and not recipe.cuda_graphs


def test_trials_improve_on_the_first_plan_where_sites_want_different_kernels():
    setting = search.settings()["padding"]
    first_plan, solver, trials = (
        search.step_ms(setting, m, 1) for m in ("the whole search", "trials", search.WHOLE)
    )
    assert min(first_plan, solver) > 1.03 * trials
