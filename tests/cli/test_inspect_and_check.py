import json

import pytest

from autotune.cli import main
from autotune.confirm.step_timer import ModelStepTimer
from autotune.pipeline.check import Findings
from autotune.recipe.evidence import Interval, Timing
from tests.helpers import forced, images, small_net
from tests.recipe.samples import interval, make_recipe, timing

FACTORIES = """
import torch
from torch import nn
from tests.helpers import small_net

class Viewing(nn.Module):
    def forward(self, x):
        return x.view(len(x), -1)

class Counting(nn.Module):
    def forward(self, x):
        return x * len(x[x > 0].tolist())

def huge():
    wide = 1 << 18
    return nn.Sequential(nn.Conv2d(3, wide, 3), nn.InstanceNorm2d(wide), nn.Conv2d(wide, wide, 3))

def viewing():
    return nn.Sequential(small_net(), Viewing(), nn.LayerNorm(576))

def counting():
    return nn.Sequential(small_net(), Counting())
"""


@pytest.fixture
def command(tmp_path, capfd):
    (tmp_path / "nets.py").write_text(FACTORIES)

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main([str(word).replace("@", f"{tmp_path / 'nets.py'}:") for word in words])
        return stop.value.code, *capfd.readouterr()

    return run


def test_inspects_a_model_of_terabytes(command):
    code, out, _ = command("inspect", "@huge", "--input", "8,3,64,64", "--precision", "bf16-mixed", "--json")
    data = json.loads(out)
    assert (code, data["run"]) == (0, "fake")
    assert [(site["site"], site["dtype"], site["shapes"]) for site in data["sites"]] == [
        ("1", "bf16", ["8x3x64x64"]),
        ("2", "bf16", ["8x262144x62x62"]),
    ]


def test_shows_where_stock_drops_the_layout(command):
    _, out, _ = command("inspect", "@huge", "--input", "8,3,64,64", "--json")
    assert json.loads(out)["layout_drops"] == [{"module": "1", "op": "instance_norm"}]


def test_names_what_needs_nchw_and_what_cannot_be_tuned(command):
    code, out, _ = command("inspect", "@viewing", "--input", "4,3,12,12")
    assert code == 0
    assert "With channels_last, stock fails" in out
    assert "1: view needs it" in out
    assert "2: LayerNorm is not" in out


def test_falls_back_to_a_real_run(command):
    code, out, err = command("inspect", "@counting", "--input", "4,3,12,12", "--json")
    assert (code, json.loads(out)["run"]) == (0, "real") and "ran for real" in err


@pytest.mark.parametrize(("seconds", "expected"), [(0.005, 0), (0.02, 1)])
def test_checks_exit_code_says_whether_the_recipe_still_pays(
    command, tmp_path, monkeypatch, seconds, expected
):
    forced(small_net(), images()).save(path := tmp_path / "recipe.yaml")
    monkeypatch.setattr(ModelStepTimer, "sample", lambda _, c, steps, settle: seconds if c.plan else 0.01)
    code, out, _ = command("check", path, "@small_net", "--input", "4,3,12,12", "--json")
    assert code == expected and json.loads(out)["gain_over_stock"]["value"] == 0.01 / seconds
    code, out, _ = command("check", path, "@small_net", "--input", "4,3,12,12")
    assert code == expected and ("Failed" if expected else "Passed") in out


def test_check_with_compile_says_which_to_use(command, tmp_path, monkeypatch):
    def found(*arguments, compile):
        eager = [Timing(**timing("stock", 10)), Timing(**timing("recipe", 8))]
        compiled = [Timing(**timing("stock", 6, compile_seconds=30))] * compile
        return Findings(
            [],
            gain_over_stock=Interval(**interval(1.25)),
            faster=True,
            timings=eager,
            compiled_timings=compiled,
        )

    monkeypatch.setattr("autotune.pipeline.check.check_recipe", found)
    make_recipe().save(path := tmp_path / "recipe.yaml")
    words = "check", path, "@small_net", "--input", "4,3,12,12"
    assert "torch.compile" not in command(*words)[1]
    advice = (
        "Use torch.compile alone: a step takes 6.00 ms after 30 s of compiling. By comparison, the recipe"
    )
    assert advice in command(*words, "--compile")[1]
    assert (
        json.loads(command(*words, "--compile", "--json")[1])["compiled_timings"][0]["compile_seconds"] == 30
    )


def test_check_refuses_another_architecture(command, tmp_path):
    forced(small_net(), images()).save(path := tmp_path / "recipe.yaml")
    code, _, err = command("check", path, "@small_net", "--arg", "width=4", "--input", "4,3,12,12")
    assert code == 2 and "another architecture" in err
