import pytest

from autotune.advice import command_line
from autotune.recipe.summary.remarks import remarks, steps_to_repay
from autotune.recipe.summary.sites import changes
from autotune.recipe.summary.words import summary
from autotune.recipe.trace import TracedRewrite
from autotune.report.findings import rows, usage_line
from tests.recipe.samples import interval, make_recipe, stock_recipe, timing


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


@pytest.mark.parametrize(
    ("shapes", "advice"),
    [
        (["4x8x4x4x4"], "model.to(memory_format=torch.channels_last_3d)"),
        (["4x8x4x4", "4x8x4x4x4"], "3D ones"),
    ],
)
def test_the_switchs_code_suits_the_ranks_of_the_maps(shapes, advice):
    recipe = make_recipe(gain_over_best_uniform=interval(0.8))
    for layer in recipe.trace.layers.values():
        layer.shapes = shapes
    assert advice in remarks(recipe)[0] and "model.to(memory_format=torch.channels_last)" not in str(recipe)


def test_the_summary_claims_only_what_was_timed():
    assert "no backward pass, and its forward pass runs 2.00x" in summary(make_recipe(backward=False))
    recipe = make_recipe(cuts={"Scan": 3}, cut_share=0.6, untimed=["uniform nhwc fp32"])
    for part in ("in the part of the step that could be timed", "about 60%", "switch that was timed"):
        assert part in summary(recipe)
    assert "left out: Scan (3 calls)" in remarks(recipe)[1] and "uniform nhwc fp32" in remarks(recipe)[2]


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

    made = eval(usage_line(make_recipe(), path), {"Trainer": dict, "autotune": autotune})
    assert made == {"precision": "bf16-mixed", "callbacks": [path]}


@pytest.mark.parametrize("other", [[], [timing("uniform nhwc bf16", 120)]])
def test_stock_is_the_best_switch_only_if_another_was_timed(other):
    timings = [timing("stock", 100), timing("uniform nchw bf16", 100), timing("recipe", 50), *other]
    recipe = make_recipe(best_uniform="uniform nchw bf16", timings=timings)
    assert ("best global switch" in summary(recipe)) == bool(other)
    assert any("best switch" in "".join(row.changed) for row in rows(recipe)) == bool(other)


def test_convert_weights_is_the_remedy_for_being_behind_channels_last():
    behind = make_recipe(gain_over_best_uniform=interval(0.9))
    assert "convert_weights=True" in str(behind) and "convert_weights" not in str(make_recipe())
    with command_line():
        assert "tune with --convert-weights." in str(behind)
    behind.convert_weights = True
    assert "convert_weights" not in str(behind)


def test_a_host_bound_step_shows_both_times_and_what_graphs_could_gain():
    recipe = make_recipe(host_bound=True, timings=[timing("recipe", 50, device_ms=20, host_ms=48)])
    (remark, _) = remarks(recipe)
    for part in ("host-bound", "needs 48.0 ms", "in 20.0 ms", "about 2.5x", "cuda_graphs=True"):
        assert part in remark
    recipe.evidence.left_eager = {"": "it has hooks"}
    assert "host-bound" in str(recipe) and "cuda_graphs" not in str(recipe)


@pytest.mark.parametrize(
    ("alone", "both", "advice"),
    [
        (70, 49.5, "Use the recipe alone: a step takes 50.0 ms."),
        (40, 39.5, "Use torch.compile alone: a step takes 40.0 ms after 35 s of compiling."),
        (40, 30, "Use torch.compile with the recipe: a step takes 30.0 ms after 61 s of compiling."),
    ],
)
def test_the_simplest_way_within_noise_of_the_fastest_is_advised(alone, both, advice):
    compiled = [timing("recipe", both, compile_seconds=61), timing("stock", alone, compile_seconds=35)]
    assert remarks(make_recipe(compiled_timings=compiled))[0].startswith(advice)


def test_print_gives_a_short_summary_with_rewrites_and_graphs():
    recipe = make_recipe([f"block.{index}" for index in range(50)])
    recipe.trace.rewrites = {name: TracedRewrite(kind="pad", module="") for name in "ab"}
    recipe.rewrites, recipe.cuda_graphs, recipe.inference = ["a"], True, True
    title, outcome, changed = str(recipe).splitlines()
    assert title == "Recipe for Net (bf16-mixed, Some CPU)"
    assert outcome.startswith("Tuned: the forward pass runs 2.00x")
    assert changed == "Changes: nhwc at 50/50 sites, pad rewritten at 1/2 places, CUDA graphs."
