"""A result that is no verdict replaces no file and is not reused, whichever version wrote it."""

import pytest

from autotune import AutotuneWarning, load
from autotune.recipe.reading import from_text
from autotune.recipe.reuse import is_reusable
from autotune.recipe.writing import to_text
from tests.recipe.samples import interval, make_recipe, stock_recipe, timing

NOISY = "The best plan measured 1.20x of stock's speed (0.41 to 3.50), which is no proven gain."


@pytest.mark.parametrize(
    ("evidence", "status"),
    [
        ({}, "no gain"),
        ({"dropped_plans": {"uniform nhwc bf16": "raised RuntimeError: view size"}}, "no gain"),
        ({"trials": 0}, "inconclusive"),
        ({"notes": [NOISY]}, "inconclusive"),
        ({"timings": [{**timing("stock", 100), "ms": interval(100, 0.5)}]}, "inconclusive"),
        ({"dropped_plans": {"trial 3": "raised TypeError: bad type"}}, "inconclusive"),
    ],
)
def test_a_no_gain_of_format_1_must_be_borne_out_by_its_evidence(evidence, status):
    text = to_text(stock_recipe(status="no gain", **evidence))
    old = from_text(text.replace("format: 3", "format: 1"), "r.yaml")
    assert (old.evidence.status, is_reusable(old)) == (status, status == "no gain")
    assert from_text(text, "r.yaml").evidence.status == "no gain"


def test_saving_no_verdict_keeps_an_existing_file(tmp_path):
    path = tmp_path / "r.yaml"
    stock_recipe(status="inconclusive").save(path)
    make_recipe().save(path)
    with pytest.warns(AutotuneWarning, match="was kept"):
        stock_recipe(status="out of budget").save(path)
    assert load(path) == make_recipe()


def test_a_recipe_that_was_edited_by_hand_is_the_users_decision():
    assert is_reusable(make_recipe(status="out of budget"))
