import json

import pytest

pytest.importorskip("triton")

from benchmarks import traffic
from benchmarks.models import MODELS

FACTORY = """
from torch import nn

def block():
    last = nn.Conv2d(64, 64, 1, bias=False)
    return nn.Sequential(nn.Conv2d(64, 64, 1), nn.BatchNorm2d(64), nn.PReLU(), last)
"""


def test_it_counts_the_bytes_of_a_model_from_a_file(tmp_path, capsys):
    (tmp_path / "model.py").write_text(FACTORY)
    traffic.main([f"{tmp_path / 'model.py'}:block", "--input", "64,64,128,128", "--json"])
    found = json.loads(capsys.readouterr().out)
    one_map = 2 * 64 * 64 * 128 * 128
    kernels = sum(size for op, size in found["by_op"].items() if op.startswith("Triton"))
    assert kernels / one_map == pytest.approx(8, abs=0.1), "three transfers forward, and five backward"
    assert found["programs"] == 6 and found["bytes"] == sum(found["by_op"].values())


def test_a_model_without_a_shape_is_an_error_that_asks_for_one(tmp_path, capsys):
    (tmp_path / "model.py").write_text(FACTORY)
    with pytest.raises(SystemExit):
        traffic.main([f"{tmp_path / 'model.py'}:block"])
    assert "--input" in capsys.readouterr().err


def test_the_first_plan_of_a_mobile_net_needs_at_most_30_programs():
    """Its channel counts, activations and gates are the most varied."""
    assert 6 < len(traffic.count(MODELS["mobilenet_v3_large"].build).programs) < 30, "the trial is one more"
