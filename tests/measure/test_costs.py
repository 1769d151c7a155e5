"""The table of costs, on a clock that charges what the test says."""

import pytest
from torch import nn

from autotune.core.budget import Budget
from autotune.core.options import Options
from autotune.core.timing import Times
from autotune.measure import Cache, measure_costs, workloads
from autotune.pipeline.session import session
from autotune.plan import Choice
from tests.helpers import images


class Meter:
    """Every op takes a microsecond for each element. NHWC convolutions take `cliff` times as long."""

    def __init__(self, monkeypatch, cliff):
        self.now, self.timed = 0.0, []

        def time(workload):
            x = workload.tensors[0]
            nhwc = x.dim() == 4 and not x.is_contiguous()
            seconds = 1e-6 * x.numel() * (cliff if nhwc and len(workload.tensors) > 1 else 1)
            self.now += seconds
            self.timed.append((tuple(x.shape), nhwc, len(workload.tensors)))
            return Times(seconds)

        monkeypatch.setattr(workloads.Workload, "time", time)

    def table(self, model, seconds):
        with session(model, images(16, 4, 40, 40), Options()) as traced:
            stage = Budget(seconds, clock=lambda: self.now).stage("measure", seconds)
            return measure_costs(
                traced.graph, ("fp32",), False, traced.device, Cache(traced.device.environment()), stage
            )


def shrinking(depth):
    return nn.Sequential(*(nn.Conv2d(4, 4, 3) for _ in range(depth)))


def test_equal_layers_are_timed_once(monkeypatch):
    counts = []
    for depth in (2, 9):
        meter = Meter(monkeypatch, 1)
        table = meter.table(nn.Sequential(*(nn.Conv2d(4, 4, 3, padding=1) for _ in range(depth))), 100)
        assert len(table.layers) == depth
        counts.append(len(meter.timed))
    assert counts[0] == counts[1]


def test_a_slow_spell_does_not_decide_between_close_choices(monkeypatch):
    meter = Meter(monkeypatch, 1.1)
    steady = workloads.Workload.time
    spell = iter([1.4] * 6)  # Every timing of the first choice, the part and the whole.

    def time(workload):
        nchw_conv = len(workload.tensors) > 1 and workload.tensors[0].is_contiguous()
        return Times(steady(workload).device * (next(spell, 1) if nchw_conv else 1))

    monkeypatch.setattr(workloads.Workload, "time", time)
    (costs,) = meter.table(shrinking(1), 1000).layers.values()
    assert costs[Choice("nchw", "fp32")].seconds < costs[Choice("nhwc", "fp32")].seconds


def test_a_cliff_is_abandoned_early(monkeypatch):
    gentle = Meter(monkeypatch, 1)
    gentle.table(shrinking(12), 1000)
    steep = Meter(monkeypatch, 35)
    table = steep.table(shrinking(12), 1000)
    assert all(costs[Choice("nhwc", "fp32")].dropped.cause == "slow" for costs in table.layers.values())
    assert all(costs[Choice("nchw", "fp32")].dropped is None for costs in table.layers.values())
    assert steep.now < 1.5 * gentle.now


@pytest.mark.parametrize("seconds", [2, 3])
def test_what_time_does_not_allow_is_estimated(monkeypatch, seconds):
    meter = Meter(monkeypatch, 2)
    costs = [costs[Choice("nhwc", "fp32")] for costs in meter.table(shrinking(12), seconds).layers.values()]
    assert meter.now <= 1.1 * seconds
    assert costs[0].measured and not costs[-1].measured
    assert 0 < costs[-1].seconds < costs[0].seconds


def test_the_second_pass_keeps_to_the_stage(monkeypatch):
    meter = Meter(monkeypatch, 2)
    table = meter.table(shrinking(12), 6)
    assert meter.now <= 1.1 * 6
    assert all(costs[Choice("nhwc", "fp32")].measured for costs in table.layers.values())
