"""Seeded property tests of save and load."""

import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autotune import AutotuneError
from autotune.plan import LAYOUTS, PRECISIONS
from autotune.recipe.evidence import Interval
from autotune.recipe.reading import from_text
from autotune.recipe.schema import Site
from autotune.recipe.writing import to_text
from tests.recipe.samples import make_recipe

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)

texts = st.one_of(
    st.text(st.characters(exclude_categories=["Cs"]), max_size=12),
    st.text("01.e_-+:#'\" ,[]{}&*!|>%@?\\\n\t\x85\u2028\ufeff", max_size=6),
    st.sampled_from(
        ["", "null", "~", "on", "nan", ".inf", "Infinity", "<<", "=", "0x1f", "\u0661", "a " * 99]
    ),
)
amounts = st.floats(min_value=0, allow_infinity=False)
layouts, precisions = st.sampled_from(LAYOUTS), st.sampled_from(PRECISIONS)
sites = st.builds(
    Site,
    layout=layouts,
    precision=precisions,
    kernel=texts,
    fuse=st.booleans(),
    norm_layout=st.none() | layouts,
    norm_precision=st.none() | precisions,
)


@st.composite
def recipes(draw):
    chosen = draw(st.dictionaries(texts, sites, max_size=3))
    recipe = make_recipe(
        list(chosen),
        notes=draw(st.lists(texts, max_size=2)),
        gain_over_stock=draw(st.none() | st.builds(Interval, value=amounts, low=amounts, high=amounts)),
        alternatives=draw(
            st.dictionaries(texts, st.dictionaries(texts, amounts | texts, max_size=2), max_size=2)
        ),
    )
    return recipe.model_copy(update={"sites": chosen, "model": draw(texts)})


@seeded
@given(recipes())
def test_a_recipe_survives_a_round_trip(recipe):
    text = to_text(recipe)
    again = from_text(text, "r.yaml")
    assert again == recipe
    assert to_text(again) == text
    assert yaml.safe_load(text) == {**recipe._to_data(), "end": True}  # Other YAML readers agree.


TEXT = to_text(make_recipe(["a"]))


@settings(seeded, max_examples=400)
@given(st.integers(0, len(TEXT)), st.integers(0, 30), texts)
def test_any_edit_gives_a_recipe_or_a_message(start, length, replacement):
    try:
        recipe = from_text(TEXT[:start] + replacement + TEXT[start + length :], "r.yaml")
    except AutotuneError as error:
        assert str(error).startswith("r.yaml")
    else:
        assert from_text(to_text(recipe), "r.yaml") == recipe
