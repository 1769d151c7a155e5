"""A patched model behaves as stock does, in drawn scenarios. `python -m tests.differential` draws more."""

import gc
from collections import Counter

import pytest

from autotune.kernels import KERNELS, Kernel
from tests.differential.scenario import Scenario, ValuesDiffer, Void, check, draw, simplified

SEEDS = 240
PARTS = 4


@pytest.fixture(autouse=True)
def quick_collections():
    """Tracing collects garbage, which would otherwise take most of the time."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.mark.parametrize("part", range(PARTS))
def test_drawn_scenarios(part):
    played, changed_code = 0, Counter()
    for seed in range(part, SEEDS, PARTS):
        try:
            changed_code += check(draw(seed)).changed_code
            played += 1
        except Void:
            continue
        except Exception as error:
            error.add_note(f"Seed {seed}. To repeat it: check({simplified(draw(seed))})")
            raise
    assert played > SEEDS / PARTS / 2
    for code in ("nhwc with", "fused batch", "fused group", "fused none", "kernels.spatial"):
        assert any(code in name for name in changed_code), code


def test_a_wrong_kernel_is_found_and_its_scenario_is_simplified(monkeypatch):
    def without_bias(x, call, activation=None):
        return KERNELS["stock"].run(x, call._replace(bias=None), None)

    monkeypatch.setitem(KERNELS, "numba", Kernel("numba", without_bias, lambda x, call: True))
    scenario = Scenario((("padded", {}), ("plain", {"act": "gelu"})), warm=True, after=(("freeze", 1),))
    with pytest.raises(ValuesDiffer):
        check(scenario)
    assert simplified(scenario) == Scenario((("plain", {}),))
