import itertools
import random

import pytest

from autotune.confirm import Comparison
from autotune.confirm.intervals import speedup
from autotune.core.budget import Budget
from autotune.core.timing import STOCK_RUN, Candidate, TimingHistory, WarmUp
from autotune.pipeline.selector import PlanSelector
from autotune.plan import Plan
from autotune.search import greedy, solve
from autotune.search.correction import fit_weights
from tests.search.fakes import NCHW, NHWC, Machine, network, tune

# NHWC pays in the first half, although two layers there prefer NCHW. In the second half it is the reverse.
PLANTED = [(20, 10), (10, 12), (20, 10), (10, 12), (20, 10), (10, 20), (12, 10), (10, 20), (12, 10), (10, 20)]
OPTIMUM = [NHWC] * 5 + [NCHW] * 5


def choices(plan):
    return list(plan.choices.values())


@pytest.mark.parametrize("seed", range(3))
def test_finds_a_planted_optimum_that_greedy_choice_misses(seed):
    problem = network(PLANTED, conversion=6)
    verdict, _ = tune(problem, seed=seed)
    assert choices(verdict.winner.plan) == OPTIMUM != choices(greedy(problem))
    gain = verdict.gain_over("stock")
    assert verdict.beats_stock and gain.low < 1.01 * 134 / 120 and gain.high > 134 / 120 / 1.01


def test_whole_steps_overrule_a_table_that_underrates_conversions():
    believed, truth = network(PLANTED, conversion=0.7), network(PLANTED, conversion=6)
    assert choices(solve(believed)) != OPTIMUM
    assert choices(tune(believed, truth)[0].winner.plan) == OPTIMUM


def test_whole_steps_overrule_a_table_that_is_wrong_about_one_layer():
    believed = network([(20, 10), (40, 44), (20, 10)], conversion=0.5)
    truth = network([(20, 10), (40, 25), (20, 10)], conversion=0.5)
    assert choices(solve(believed)) == [NHWC, NCHW, NHWC]
    assert choices(tune(believed, truth)[0].winner.plan) == [NHWC] * 3


def test_pure_noise_is_no_gain():
    believed, flat = network(PLANTED, conversion=1), network([(10, 10)] * 10, conversion=0)
    verdicts = [tune(believed, flat, noise=0.1, seed=seed, seconds=20)[0] for seed in range(12)]
    assert not any(verdict.beats_stock for verdict in verdicts)


@pytest.mark.parametrize("seconds", [2, 5, 20])
def test_the_budget_holds_beside_a_cliff_that_the_table_missed(seconds):
    truth = network([*PLANTED[:2], (20, 35 * 134), *PLANTED[3:]], conversion=6)
    _, spent = tune(network(PLANTED, conversion=6), truth, seconds=seconds)
    assert spent <= 1.1 * seconds


@pytest.mark.parametrize("seed", range(5))
def test_the_solver_is_exact_with_residual_sums(seed):
    draw = random.Random(seed)
    costs = [(draw.uniform(5, 15), draw.uniform(5, 15)) for _ in range(8)]
    problem = network(costs, conversion=2, skips=[(0, 2), (2, 5), (1, 7)])
    plans = (
        Plan(dict(zip(problem.choices, each, strict=True)))
        for each in itertools.product((NCHW, NHWC), repeat=8)
    )
    assert problem.seconds(solve(problem)) == pytest.approx(min(map(problem.seconds, plans)))


def test_a_sum_of_mixed_layouts_pays_a_conversion():
    plan = Plan({"layer0": NHWC, "layer1": NCHW})
    chain, residual = (network([(1, 1)] * 2, conversion=3, skips=skips) for skips in ([], [(0, 1)]))
    assert residual.seconds(plan) - chain.seconds(plan) == pytest.approx(0.003)


def test_a_long_network_is_solved_across_windows():
    assert choices(solve(network(PLANTED * 120, conversion=6))) == OPTIMUM * 120


def test_measured_steps_correct_the_weight_of_conversions():
    believed, truth = network(PLANTED, conversion=2), network(PLANTED, conversion=6)
    draw = random.Random(0)
    plans = [Plan({name: draw.choice((NCHW, NHWC)) for name in believed.choices}) for _ in range(40)]
    weights = fit_weights([believed.costs(plan) for plan in plans], [truth.seconds(plan) for plan in plans])
    assert weights["conversions"] == pytest.approx(3, rel=0.1)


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
    """Such as cuDNN's search, which a plan that runs later finds done."""
    warm_up = Machine.warm_up
    cold = WarmUp(8.0)
    monkeypatch.setattr(Machine, "warm_up", lambda m, c, limit: warm_up(m, c, limit) if c.plan else cold)
    flat = network([(10, 10)] * 10, conversion=0)
    machine, problem = Machine(flat, 0.02, 0), network(PLANTED, conversion=1)
    selector = PlanSelector(
        TimingHistory(machine), Budget(10, clock=lambda: machine.now), problem.graph.stock
    )
    selector.warm_up_baselines({STOCK_RUN: 1.0}, float("inf"))
    selector.confirm(solve(problem))
    assert selector.verdict.gain_over("stock").value == pytest.approx(1, abs=0.05)


def test_a_contender_that_left_the_race_is_judged_on_the_rounds_it_ran():
    verdict = Comparison(Candidate("recipe"), {"recipe": [1.0] * 4 + [0.8] * 8, "uniform": [1.0] * 4})
    assert verdict.gain_over("uniform").value == 1
