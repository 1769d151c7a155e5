import pytest

from autotune.report import summary
from autotune.report.findings import remarks, rows, steps_to_repay, trainer_line
from autotune.report.sites import changes
from tests.recipe.samples import interval, make_recipe, timing


def stock_recipe(**evidence):
    recipe = make_recipe(timings=[timing("stock", 100)], gain_over_stock=None, **evidence)
    return recipe.model_copy(update={"sites": {}})


def test_a_gain_comes_with_both_intervals():
    assert summary(make_recipe()) == (
        "Tuned: forward and backward run 2.00x as fast as stock (95% interval 1.96 to 2.04). "
        "That is 1.50x as fast as the best global switch, uniform nhwc bf16 (95% interval 1.47 to 1.53)."
    )


def test_no_gain_is_said_plainly():
    recipe = stock_recipe(status="no gain", gain_over_best_uniform=interval(1.0))
    assert summary(recipe).startswith("No gain: no plan was measurably faster than stock")
    assert steps_to_repay(recipe) is None


def test_out_of_budget_gives_the_remedy():
    text = summary(stock_recipe(status="out of budget", gain_over_best_uniform=None))
    assert text.startswith("Out of budget: 60 s")
    assert "larger budget" in text


@pytest.mark.parametrize(("gain", "verdict"), [(1.01, "not significant"), (0.8, "which is slower")])
def test_a_pinned_plan_without_a_gain_claims_none(gain, verdict):
    recipe = make_recipe(gain_over_stock=interval(gain))
    assert verdict in summary(recipe)
    assert steps_to_repay(recipe) is None


def test_a_switch_that_wins_is_named_with_its_code():
    recipe = make_recipe(gain_over_best_uniform=interval(0.8))
    assert "A plain switch is faster: uniform nhwc bf16 runs 1.25x as fast as the recipe" in summary(recipe)
    assert 'torch.channels_last) with precision="bf16-mixed"' in remarks(recipe)[0]


def test_a_switch_within_noise_does_not_win():
    text = summary(make_recipe(gain_over_best_uniform=interval(0.99)))
    assert "within noise" in text
    assert "switch is faster" not in text


def test_a_gain_over_an_abandoned_plan_is_a_lower_bound():
    recipe = make_recipe(timings=[timing("stock", 100, abandoned=True), timing("recipe", 50)])
    assert "at least 1.96x as fast as stock" in summary(recipe)
    assert "at most 800 steps" in remarks(recipe)[0]


def test_steps_to_repay_divide_the_tuning_time_by_the_saving():
    assert steps_to_repay(make_recipe(tuning_seconds=10)) == 200


def test_an_unrecorded_tuning_time_is_not_repaid_at_once():
    recipe = make_recipe(tuning_seconds=0)
    assert (steps_to_repay(recipe), remarks(recipe)) == (None, [])


def test_one_sample_has_no_interval():
    (row,) = rows(make_recipe(timings=[timing("stock", 100, samples=1)]))
    assert row.interval == "one sample"


def test_the_step_share_scales_the_gain_down():
    assert any(
        "50% of a real step" in each and "1.33x" in each for each in remarks(make_recipe(step_share=0.5))
    )


@pytest.mark.parametrize("data", ["real", "noise"])
def test_noise_is_disclosed(data):
    assert any("judged on noise" in each for each in remarks(make_recipe(data=data))) == (data == "noise")


@pytest.mark.parametrize("mode", ["eager", "compiled"])
def test_only_compiled_timings_are_called_compiled(mode):
    assert ("compiled" in summary(make_recipe(mode=mode))) == (mode == "compiled")


def test_changes_count_sites():
    recipe = make_recipe()
    site = recipe.sites["stem.norm"]
    site.norm_precision, site.kernel, site.fuse = "fp32", "native", True
    assert changes(recipe) == [
        "nhwc at 2/2 sites",
        "fp32 at 1/2 sites",
        "kernel native at 1/2 sites",
        "fusion at 1/2 sites",
    ]


@pytest.mark.parametrize("path", ["recipe.yaml", 'C:\\new "dir"\\größe.yaml', "a\nb"])
def test_the_trainer_line_is_python_that_names_the_file(path):
    class autotune:
        AutotuneCallback = str

    made = eval(trainer_line(make_recipe(), path), {"Trainer": dict, "autotune": autotune})
    assert made == {"precision": "bf16-mixed", "callbacks": [path]}
