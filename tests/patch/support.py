"""Patched twins that take no tuning, and ways to see what they run."""

import contextlib
import copy
import warnings
from collections import Counter
from unittest import mock

import pytest
from torch import nn

import autotune
from autotune.patch.sites import Site
from tests.differential.recipes import forced_recipe
from tests.helpers import Convolutions, images


def block(inputs=3, outputs=8, norm=nn.BatchNorm2d):
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, padding=1), norm(outputs), nn.ReLU())


def recipe_for(model, example=None, plan="fused", precision="32-true"):
    """NHWC at every site, with the fused kernel and every rewrite unless `plan` is "stock kernels"."""
    return forced_recipe(model, images() if example is None else example, precision, plan, False)


def twin(model, example=None, **settings):
    return autotune.apply(copy.deepcopy(model), recipe_for(model, example, **settings))


def layouts(run):
    with Convolutions() as seen:
        run()
    return set(seen.layouts)


@contextlib.contextmanager
def fusions():
    """Counts the runs of fused norms by what they took in, such as "bias norm sum relu"."""
    counts, original = Counter(), Site.note_fusion

    def note_fusion(site, pre, norm, steps):
        before = () if pre is None else ("bias" if pre.dim() == 1 else "embedding",)
        after = ("sum" if step.op == "add" else step.op for step in steps)
        if norm is not None:
            counts[" ".join((*before, "norm", *after))] += 1
        return original(site, pre, norm, steps)

    with mock.patch.object(Site, "note_fusion", note_fusion):
        yield counts


@contextlib.contextmanager
def one_warning(match):
    with pytest.warns(autotune.AutotuneWarning, match=match) as caught:
        yield
    assert sum(issubclass(each.category, autotune.AutotuneWarning) for each in caught) == 1


@contextlib.contextmanager
def no_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error", autotune.AutotuneWarning)
        yield
