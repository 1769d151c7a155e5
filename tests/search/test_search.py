import itertools
import random
from dataclasses import replace

import optuna
import pytest

from autotune.confirm import Comparison
from autotune.confirm.intervals import speedup
from autotune.core.costs import Cost
from autotune.core.timing import STOCK_RUN, Candidate, Times, WarmUp
from autotune.plan import Choice, Plan
from autotune.search import CostModel, Search, solve
from autotune.search.study import open_study
from tests.search.fakes import NCHW, NHWC, Machine, confirm, network, solved, start, tune

# NHWC pays in the first half, although two layers there prefer NCHW. In the second half it is the reverse.
PLANTED = [(20, 10), (10, 12), (20, 10), (10, 12), (20, 10), (10, 20), (12, 10), (10, 20), (12, 10), (10, 20)]
OPTIMUM = [NHWC] * 5 + [NCHW] * 5


def choices(plan):
    return list(plan.choices.values())


@pytest.mark.parametrize("seed", range(3))
def test_finds_a_planted_optimum_that_each_layers_own_best_choice_misses(seed):
    comparison, _ = tune(network(PLANTED, conversion=6), seed=seed)
    assert choices(comparison.winner.plan) == OPTIMUM
    gain = comparison.gain_over(STOCK_RUN)
    assert comparison.beats_stock and gain.low < 1.01 * 134 / 120 and gain.high > 134 / 120 / 1.01


def test_whole_steps_overrule_a_table_that_is_wrong_about_one_layer():
    believed = network([(20, 10), (40, 49), (20, 10)], conversion=0.1)
    truth = network([(20, 10), (40, 25), (20, 10)], conversion=0.1)
    assert choices(solved(believed)) == [NHWC, NCHW, NHWC]
    assert choices(tune(believed, truth)[0].winner.plan) == [NHWC] * 3


def test_pure_noise_is_never_a_gain_and_a_wide_interval_is_no_verdict():
    flat = network([(10, 10)] * 10, conversion=0)
    candidate = Candidate("plan", Plan(dict.fromkeys(flat.choices, NHWC)))
    for seconds, decided in ((5, range(6)), (None, range(20, 21))):
        found = [confirm(*start(flat, 0.15, seed, seconds), candidate) for seed in range(20)]
        assert not any(comparison.beats_stock for comparison in found)
        assert sum(comparison.is_decided for comparison in found) in decided


@pytest.mark.parametrize("seconds", [2, 5, 20])
def test_the_budget_holds_beside_a_very_slow_choice_that_the_table_missed(seconds):
    truth = network([*PLANTED[:2], (20, 35 * 134), *PLANTED[3:]], conversion=6)
    _, history = tune(network(PLANTED, conversion=6), truth, seconds=seconds)
    assert history.timer.now <= seconds


@pytest.mark.parametrize("seed", range(5))
def test_the_solver_is_exact_with_residual_sums(seed, monkeypatch):
    monkeypatch.setattr("autotune.search.solver.CONVERSION_WEIGHT", 1.0)
    draw = random.Random(seed)
    costs = [(draw.uniform(5, 15), draw.uniform(5, 15)) for _ in range(8)]
    model = network(costs, conversion=2, skips=[(0, 2), (2, 5), (1, 7)])
    plans = (
        Plan(dict(zip(model.choices, each, strict=True)))
        for each in itertools.product((NCHW, NHWC), repeat=8)
    )
    assert model.predict(solved(model)).wall == pytest.approx(min(model.predict(plan).wall for plan in plans))


def test_a_sum_of_mixed_layouts_pays_a_conversion():
    plan = Plan({"layer0": NHWC, "layer1": NCHW})
    chain, residual = (network([(1, 1)] * 2, conversion=3, skips=skips) for skips in ([], [(0, 1)]))
    assert residual.predict(plan).wall - chain.predict(plan).wall == pytest.approx(0.003)


def test_a_long_network_is_solved_across_windows():
    assert choices(solved(network(PLANTED * 120, conversion=6))) == OPTIMUM * 120


def with_costs(costs):
    """Four layers that each have these choices, with their times."""
    model = network([(1, 1)] * 4, conversion=0)
    for index in model.table.layers:
        model.table.layers[index] = {choice: Cost(times, choice.form) for choice, times in costs.items()}
    model.graph.values[:] = [replace(value, needs_grad=True) for value in model.graph.values]
    return CostModel(model.graph, model.table, dict.fromkeys(model.choices, tuple(costs)))


@pytest.mark.parametrize(
    ("host", "graphs", "best"), [(0.001, False, NHWC), (0.1, False, NCHW), (0.1, True, NHWC)]
)
def test_where_a_step_waits_for_the_host_the_least_host_time_wins(host, graphs, best):
    model = with_costs({NCHW: Times(0.02, host), NHWC: Times(0.01, 1.2 * host)})
    assert choices(solve(model, replace(model.graph.stock, cuda_graphs=graphs))) == [best] * 4


@pytest.mark.parametrize(("spare_layers", "expected"), [(0, 0), (4, 4)])
def test_the_solver_respects_the_memory_limit(spare_layers, expected):
    narrow = Choice("nchw", "bf16")
    model = with_costs({NCHW: Times(0.01), narrow: Times(0.02)})
    small = Plan(dict.fromkeys(model.choices, narrow))
    model.calibrate(model.usage(small), model.predict(small), spare_layers * 2 * 8**4)
    assert choices(solved(model)).count(NCHW) == expected


def test_a_stored_study_resumes_and_leaves_a_live_jobs_trial_alone(tmp_path, monkeypatch):
    url, model = f"sqlite:///{tmp_path}/study.db", network(PLANTED, conversion=6)
    assert tune(model, storage=url)[0].beats_stock
    other_job = open_study(url, "fake")
    running = other_job.ask()
    monkeypatch.setattr(Search, "_time", lambda *_: pytest.fail("a stored plan was timed again"))
    comparison, _ = tune(model, storage=url)
    assert choices(comparison.winner.plan) == OPTIMUM
    assert other_job.tell(running, 1.0).state == optuna.trial.TrialState.COMPLETE


@pytest.mark.parametrize("sizes", [(8, 8), (2, 12)])
def test_intervals_cover_the_truth_95_times_in_100(sizes):
    draw = random.Random(0)
    gains = [
        speedup(
            *(
                [mean * draw.lognormvariate(0, 0.1) for _ in range(n)]
                for mean, n in zip((1.5, 1), sizes, strict=True)
            )
        )
        for _ in range(1000)
    ]
    assert 930 <= sum(gain.low <= 1.5 <= gain.high for gain in gains) <= 970


def test_a_slow_first_step_of_stock_is_no_gain(monkeypatch):
    """Such as a library's start-up, which a plan that runs later finds done."""
    warm_up = Machine.warm_up
    monkeypatch.setattr(
        Machine, "warm_up", lambda m, c, *limits: warm_up(m, c, *limits) if c.plan else WarmUp(2.0)
    )
    flat = network([(10, 10)] * 10, conversion=0)
    comparison = confirm(*start(flat, seconds=20), Candidate("plan", solved(network(PLANTED, conversion=1))))
    assert comparison.gain_over(STOCK_RUN).value == pytest.approx(1, abs=0.05)


def test_a_candidate_that_left_early_is_judged_on_the_rounds_it_ran():
    recipe, switch = Candidate("recipe"), Candidate("switch")
    assert Comparison(recipe, {recipe: [1.0] * 4 + [0.8] * 8, switch: [1.0] * 4}).gain_over(switch).value == 1
