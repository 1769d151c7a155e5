"""State in helper objects is put back after tuning, and what cannot be put back is named."""

import collections
import dataclasses
import itertools
import types
import warnings

import numpy as np
import pytest
import torch
from timm.utils import AverageMeter
from torch import nn

from autotune import AutotuneWarning
from autotune.recording.isolation import isolated_state
from autotune.torch_utils.device import device_of


@dataclasses.dataclass(slots=True)
class Slotted:
    steps: int = 0


class Meter:
    def __init__(self):
        self.total, self.history = torch.zeros(()), np.zeros(2)

    def add(self, value):
        self.total += value
        self.history += 1


def holding(**helpers):
    model = nn.Linear(2, 2)
    vars(model).update(helpers)
    return model


def test_helper_objects_and_arguments_are_restored():
    meter, called, cache, scale = Meter(), Meter(), Meter(), torch.ones((), requires_grad=True)
    model = holding(
        deep={"a": [types.SimpleNamespace(meter=meter, steps=0)]},
        slotted=Slotted(),
        counts=collections.Counter(a=1),
        teacher=[nn.BatchNorm1d(2)],
        bank=[torch.zeros(2)],
        add=called.add,
        scale=scale,
    )
    with (
        warnings.catch_warnings(action="error"),
        isolated_state(model, device_of(model), ({"cache": cache},)),
    ):
        loss = (scale * model.teacher[0](model(torch.randn(3, 2)))).sum()
        loss.backward()
        for add in (meter.add, model.add, cache.add):
            add(loss + 1)
        model.deep["a"][0].steps += 1
        model.slotted.steps += 1
        model.counts["a"] += 1
        model.bank[0].data = torch.ones(5)
    for each in (meter, called, cache):
        assert (each.total.item(), each.total.grad_fn, each.history.tolist()) == (0, None, [0, 0])
    assert (model.deep["a"][0].steps, model.slotted.steps, model.counts) == (0, 0, {"a": 1})
    assert (model.bank[0].tolist(), scale.grad, model.teacher[0].weight.grad) == ([0, 0], None, None)
    assert model.teacher[0].num_batches_tracked == 0 and not model.teacher[0].running_mean.any()


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (itertools.count, next),
        (lambda: (step for step in range(9)), next),
        (lambda: iter([1, 2]), next),
        (AverageMeter, lambda meter: meter.update(1.0)),
        (lambda: np.zeros(1000), lambda array: array.fill(1)),
        (lambda: torch.zeros(1000), lambda tensor: tensor.add_(1)),
    ],
)
def test_what_cannot_be_restored_is_named(make, change, monkeypatch):
    monkeypatch.setattr("autotune.recording.snapshot._MOST_BYTES", 1000)
    model = holding(used=make(), unused=make())
    with (
        pytest.warns(AutotuneWarning, match=r"changed model\.used\. "),
        isolated_state(model, device_of(model)),
    ):
        change(model.used)
