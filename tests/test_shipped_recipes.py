"""The recipes in `recipes/` load, and apply to the models that they were made for."""

import copy
from pathlib import Path

import pytest
import torch

import autotune
from autotune.patch.api import is_patched
from benchmarks.models import MODELS


@pytest.mark.filterwarnings("ignore::autotune.AutotuneWarning")
@pytest.mark.parametrize("name", MODELS)
def test_loads_applies_and_computes_the_same(name):
    paths = sorted((Path(__file__).parent.parent / "recipes").glob(f"{name}-*.yaml"))
    assert paths
    model, (x, *rest) = MODELS[name].build()
    small = (
        x[(slice(2), slice(None), *[slice(64 if x.dim() == 4 else 16)] * (x.dim() - 2))],
        *(t[:2] for t in rest),
    )
    for module in model.modules():  # These draw other values in another layout.
        if isinstance(module, torch.nn.Dropout) or type(module).__name__ == "StochasticDepth":
            module.p = 0.0
    with torch.no_grad():
        expected = model(*small)
        for path in paths:
            recipe = autotune.load(path)
            patched = autotune.apply(copy.deepcopy(model), recipe)
            assert is_patched(patched) == (recipe.evidence.status == "tuned")
            ours, theirs = (getattr(output, "sample", output) for output in (patched(*small), expected))
            assert ours.stride() == theirs.stride()
            assert (ours - theirs).norm() <= 1e-2 * theirs.norm()
