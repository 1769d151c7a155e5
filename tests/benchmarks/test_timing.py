import random

import pytest
import torch

from benchmarks import machine
from benchmarks.blocks import MAX_ROUNDS, MIN_ROUNDS, Timer, too_slow
from benchmarks.intervals import Estimate, geometric_mean, paired_ratios, typical


class FakeMachine:
    """A clock that steps advance, with noise, a slow drift, and a cold cache after every switch."""

    def __init__(self, seed=0, noise=0.0, drift=0.0):
        self.now, self.last, self.switches = 0.0, None, []
        self.random, self.noise, self.drift = random.Random(seed), noise, drift

    def step(self, name, seconds):
        def run():
            cold = name != self.last
            self.switches += [name] * cold
            slowdown = (1 + self.drift * self.now) * self.random.lognormvariate(0, self.noise)
            self.now += seconds * slowdown * (3 if cold else 1)
            self.last = name

        return run

    def rounds(self, costs, seconds):
        return Timer(lambda: self.now).rounds(
            {name: self.step(name, s) for name, s in costs.items()}, seconds
        )


def test_the_step_after_a_switch_is_not_counted_and_the_order_varies():
    fake = FakeMachine()
    samples = fake.rounds({"a": 0.1, "b": 0.2, "c": 0.3}, 30)
    assert [typical(samples[name]).value for name in "abc"] == pytest.approx([0.1, 0.2, 0.3])
    assert len(set(zip(fake.switches, fake.switches[1:], strict=False))) == 6


@pytest.mark.parametrize(("seconds", "rounds"), [(0, MIN_ROUNDS), (26, 12), (1e9, MAX_ROUNDS)])
def test_rounds_fill_the_time_within_their_limits(seconds, rounds):
    samples = FakeMachine().rounds({"a": 1}, seconds)  # 4 s for the cold round, then 2 s each.
    assert len(samples["a"]) == rounds


def test_pairing_finds_a_gain_that_drift_hides():
    samples = FakeMachine(noise=0.02, drift=0.02).rounds({"base": 0.22, "fast": 0.2}, 1e9)
    assert typical(samples["base"]).overlaps(typical(samples["fast"]))
    gain = typical(paired_ratios(samples["base"], samples["fast"]))
    assert 1 < gain.low < 1.1 < gain.high


def test_an_identical_pair_differs_about_one_time_in_twenty():
    runs = (FakeMachine(seed, noise=0.1).rounds({"a": 0.2, "b": 0.2}, 0) for seed in range(400))
    alarms = sum(not typical(paired_ratios(run["a"], run["b"])).overlaps(Estimate(1)) for run in runs)
    assert 8 <= alarms <= 34


def test_models_weigh_the_same_whatever_their_sample_counts():
    assert geometric_mean([[4.0] * 30, [1.0] * 8]).value == pytest.approx(2)


def test_one_sample_gives_no_interval():
    assert typical([2.0]) == Estimate(2.0)


def test_only_contenders_far_behind_sit_out():
    assert too_slow({"best": 1.0, "near": 1.25, "far": 1.35}) == {"far"}


def test_peak_memory_counts_what_is_held_at_once():
    def step():
        for _ in range(3):
            pair = [torch.empty(1_000_000, dtype=torch.uint8) for _ in range(2)]
            del pair

    assert machine.peak_mb(step, torch.device("cpu")) == pytest.approx(2)
