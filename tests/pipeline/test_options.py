"""Pins, exclusions, block lists, precisions and the memory limit."""

import copy
import json

import optuna
import pytest
import torch
from torch import nn

import autotune
from autotune.measure.cache import directory
from tests.helpers import NHWC, Convolutions, assert_same_step, forced, images, patched_copy, small_net


def offered(recipe):
    return {choice.split()[1] for choices in recipe.evidence.alternatives.values() for choice in choices}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"precision": "fp8"}, "precision must be one of 32-true"),
        ({"budget": 0}, "budget must be a finite number"),
        ({"budget": float("nan")}, "budget must be"),
        ({"max_memory": "lots"}, "max_memory must be"),
        ({"precisions": []}, "at least one"),
        ({"precisions": ["int8"]}, "got 'int8'"),
        ({"exclude": ["head.*"]}, r"exclude pattern 'head\.\*' matches no module"),
        ({"pin": {"9": {"layout": "nhwc"}}}, "pin pattern '9' matches no module"),
        ({"pin": {"*": {"layuot": "nhwc"}}}, "got 'layuot'"),
        ({"pin": {"*": "nhwc"}}, "must be a dict"),
        ({"pin": {"*": {"kernel": "magic"}}}, "got 'magic'"),
        ({"pin": {"*": {"precision": "bf16"}}}, "allows only fp32"),
        ({"block": {"InstanceNorm": "fp16"}}, "block pattern 'InstanceNorm' matches no module"),
        ({"storage": "nonsense://"}, "Cannot open the Optuna storage"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(autotune.AutotuneError, match=message):
        autotune.tune(small_net(), images(), **options)


@pytest.mark.parametrize(("example", "message"), [(images(4, 5, 8, 8), "to have 3 channels"), (3, "got int")])
def test_a_bad_example_is_named(example, message):
    with pytest.raises(autotune.AutotuneError, match=message):
        autotune.tune(small_net(), example)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"fp32"}),
        ({"precision": "bf16-mixed"}, {"fp32", "bf16"}),
        ({"precision": "16-mixed"}, {"fp32", "fp16"}),
        ({"precisions": ["float32", torch.bfloat16]}, {"fp32", "bf16"}),
    ],
)
def test_the_run_decides_the_precisions(options, expected, quick_samples):
    model = nn.Sequential(nn.Conv2d(3, 4, 3))
    assert offered(autotune.tune(model, images(), budget=60, **options)) == expected


def test_a_pin_on_either_layer_holds_for_the_site_and_later_pins_win():
    patched = patched_copy(small_net(), images(), {"*": {"layout": "NHWC"}, "3": {"layout": "nchw"}})
    with Convolutions() as seen:
        patched(images())
    assert seen.layouts == ["nhwc", "nchw", "nhwc"]


def test_an_excluded_module_gets_stock_input_for_its_untraced_code():
    class Head(nn.Module):
        late = False

        def forward(self, x):
            return x.view(len(x), -1) if self.late else x.mean((2, 3))

    model = nn.Sequential(small_net(), Head())
    recipe = forced(model, images(), exclude=["1", "0.4"])
    assert recipe.trace.left_alone == {"0.3": "excluded", "0.4": "excluded"}
    patched = autotune.apply(copy.deepcopy(model), recipe)
    patched[1].late = model[1].late = True
    with Convolutions() as seen:
        assert_same_step(patched, model, images())
    assert seen.layouts[:3] == ["nhwc", "nchw", "nhwc"]


def test_a_block_list_holds_without_a_gain():
    model = small_net(nn.InstanceNorm2d)
    recipe = forced(
        model, images(), pin=None, precision="bf16-mixed", block={"InstanceNorm": "bf16", "6": "bf16"}
    )
    assert [recipe._plan().choices[name].precision for name in "01346"] == [
        "bf16",
        "fp32",
        "bf16",
        "fp32",
        "fp32",
    ]


def test_a_region_where_the_model_turns_autocast_off_keeps_fp32():
    class Careful(nn.Conv2d):
        def forward(self, x):
            with torch.autocast("cpu", enabled=False):
                return super().forward(x.float())

    model = nn.Sequential(nn.Conv2d(3, 4, 3), Careful(4, 4, 3))
    with pytest.warns(autotune.AutotuneWarning, match="pin cannot be met in full for 1"):
        recipe = forced(
            model, images(), {"*": {"layout": "nhwc", "precision": "bf16"}}, precision="bf16-mixed"
        )
    assert [site.precision for site in recipe.sites.values()] == ["bf16", "fp32"]


def test_plans_past_the_memory_limit_are_skipped_and_listed(quick_samples):
    model, x = small_net(), images(8, 3, 32, 32)
    evidence = autotune.tune(model, x, precision="bf16-mixed", max_memory=1.1, budget=60).evidence
    assert "max_memory" in evidence.dropped_plans["uniform nchw fp32"]
    peaks = {timing.name: timing.peak_mb for timing in evidence.timings}
    assert max(filter(None, peaks.values())) <= 1.1 * peaks["stock"] + 0.01


def test_inference_tunes_the_forward_pass_alone(monkeypatch):
    monkeypatch.setattr(torch.autograd, "backward", lambda *_, **__: pytest.fail("a backward pass ran"))
    model = small_net().eval()
    recipe = forced(model, images(), inference=True)
    with torch.no_grad(), Convolutions() as seen:
        output = autotune.apply(copy.deepcopy(model), recipe)(images())
    assert recipe.inference and seen.layouts == ["nhwc"] * 3
    torch.testing.assert_close(output, model(images()))


def test_graphs_without_a_gpu_are_harmless_and_say_so():
    recipe = forced(small_net(), images(), cuda_graphs=True)
    assert not recipe.cuda_graphs and "CUDA graphs need a GPU" in " ".join(recipe.evidence.notes)


def test_no_time_is_a_status_and_not_an_error():
    model = small_net()
    recipe = autotune.tune(model, images(), budget=1e-6)
    assert recipe.evidence.status == "out of budget"
    assert all("forward" not in vars(module) for module in autotune.apply(model, recipe).modules())


def test_a_stored_study_resumes(tmp_path, quick_samples):
    url = f"sqlite:///{tmp_path}/study.db"
    counts = []
    for budget in (60, 61):
        autotune.tune(small_net(), images(), budget=budget, storage=url, pin={"1": {"layout": "nhwc"}})
        (summary,) = optuna.get_all_study_summaries(url)
        trials = optuna.load_study(study_name=summary.study_name, storage=url).trials
        counts.append(sum(trial.state.is_finished() for trial in trials))
    assert 0 < counts[0] < counts[1] and summary.best_trial.user_attrs["plan"]["0"][0] == "nhwc"


@pytest.mark.parametrize("damage", ["", "{", "[1]", "other"])
def test_a_damaged_cache_is_rebuilt(damage, quick_samples):
    model = nn.Sequential(nn.Conv2d(3, 4, 3))
    autotune.tune(model, images(), budget=60, pin=NHWC)
    (path,) = directory().glob("*.json")
    keys = json.loads(path.read_text())
    path.write_text(json.dumps(dict.fromkeys(keys, "nonsense")) if damage == "other" else damage)
    assert autotune.tune(model, images(), budget=60, pin=NHWC).evidence.alternatives["0"]
    assert any(isinstance(entry, list) for entry in json.loads(path.read_text()).values())
