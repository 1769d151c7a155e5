"""The JSON Schema of a recipe file: `python -m autotune.recipe.json_schema > docs/recipe.schema.json`."""

import json
from typing import Any

from autotune.recipe.contents import END
from autotune.recipe.schema import Recipe


def json_schema() -> dict[str, Any]:
    """Describes a file as `save` writes it. `load` also takes other spellings."""
    schema = Recipe.model_json_schema()
    schema["properties"][END] = {"const": True, "description": "Shows that the file is whole."}
    schema["required"] = ["format", *schema["required"], END]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
