"""The published format."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from autotune.recipe import load
from autotune.recipe.contents import FORMAT
from autotune.recipe.json_schema import json_schema
from autotune.recipe.writing import to_text
from tests.recipe.samples import make_recipe

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs" / "recipe.schema.json").read_text())


def test_the_published_schema_is_current():
    assert json_schema() == PUBLISHED, "run: python -m autotune.recipe.json_schema > docs/recipe.schema.json"


def test_the_schema_accepts_a_saved_recipe_and_refuses_a_wrong_value():
    data = yaml.safe_load(to_text(make_recipe()))
    jsonschema.validate(data, PUBLISHED)
    data["sites"]["stem.norm"]["layout"] = "wide"
    with pytest.raises(jsonschema.ValidationError, match="wide"):
        jsonschema.validate(data, PUBLISHED)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_recipe_of_each_format_still_loads(version):
    path = Path(__file__).parent / "fixtures" / f"format-{version}.yaml"
    written, recipe = yaml.safe_load(path.read_text()), load(path)
    assert recipe.sites
    assert {name: site.model_dump(exclude_defaults=True) for name, site in recipe.sites.items()} == written[
        "sites"
    ]
    assert recipe.evidence.gain_over_stock.model_dump() == written["evidence"]["gain_over_stock"]
