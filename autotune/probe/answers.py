"""Tries each combination on the device and judges it against fp64."""

import dataclasses
import math

import torch
from torch import Tensor

from autotune.plan import STOCK
from autotune.probe.cells import Cell
from autotune.probe.layer import Layer, Outcome
from autotune.probe.questions import questions
from autotune.torch_utils.device import device_at
from autotune.torch_utils.tensors import DTYPES, layout_of

BOUND = 10  # Times stock's own error in NCHW, as in tuning.
# In deviations. Zero-mean noise hides an unstable variance; 16 bits cannot hold data much further out.
_LARGE_MEAN = {"fp32": 1000.0, "bf16": 100.0, "fp16": 100.0}


def answer_all(device: torch.device, rank: int) -> list[Cell]:
    """A cell for each combination whose kernel computes that kind of layer."""
    with torch.inference_mode(False), torch.enable_grad(), torch.autocast(device.type, enabled=False):
        layers = (Layer(question, rank, device) for question in questions(device))
        return [_answer(layer) for layer in layers if layer.applies()]


def _answer(layer: Layer) -> Cell:
    question, device = layer.question, device_at(layer.device)
    # A convolution has no statistics for a large mean to upset.
    means = [0.0] if question.kind == "conv" else [0.0, _LARGE_MEAN[question.dtype]]
    layers = [dataclasses.replace(layer, mean=mean) for mean in means]
    try:
        outcomes = [layer.run() for layer in layers]
        device.synchronize()
    except Exception as error:
        return Cell(**question.model_dump(), status="unsupported", reason=str(device.recover(error)))
    fault = next(filter(None, map(_fault, layers, outcomes)), None)
    tensors, backend = outcomes[0]
    return Cell(
        **question.model_dump(),
        status="inaccurate" if fault else "supported",
        reason=fault,
        backend=backend,
        forward_keeps_layout=layout_of(tensors["output"]) == question.layout,
        backward_keeps_layout=layout_of(tensors["input gradient"]) == question.layout,
    )


def _fault(layer: Layer, outcome: Outcome) -> str | None:
    """What is past the bound, if anything is."""
    plain = layer.question.model_copy(update={"kernel": STOCK, "layout": "nchw"})
    exact = Layer(plain, layer.rank, torch.device("cpu"), layer.mean, exact=True).run().tensors
    try:
        stock = dataclasses.replace(layer, question=plain).run().tensors
    except Exception as error:
        device_at(layer.device).recover(error)
        stock = exact
    for name, tensor in outcome.tensors.items():
        # Stock can be exact by luck, so it counts as off by at least one rounding.
        rounding = torch.finfo(DTYPES[plain.parameters if "running" in name else plain.dtype]).eps / 2
        own, usual = _error(tensor, exact[name]), _error(stock[name], exact[name])
        bound = BOUND * max(rounding, usual if math.isfinite(usual) else 0)
        if not own <= bound:
            return f"{name} off by {own:.0e} at a mean of {layer.mean:g} deviations; the bound is {bound:.0e}"
    return None


def _error(tensor: Tensor, exact: Tensor) -> float:
    return float((tensor.cpu().double() - exact).norm() / exact.norm())
