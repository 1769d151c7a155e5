"""The ways to run one training step. Each contender has a copy of the model to itself."""

import copy
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from autotune.graphs import GraphedNetwork
from autotune.torch_utils.tensors import tensors_in
from benchmarks.models import Case, Example

DTYPES = {"fp32": None, "bf16": torch.bfloat16, "fp16": torch.float16}
RUN_PRECISIONS = {"32-true": "fp32", "bf16-mixed": "bf16", "16-mixed": "fp16"}
LAYOUTS = ("nchw", "nhwc")


class NotApplicable(Exception):
    """This way of running does not suit the model. That is a result, and no failure."""


def loss_of(output: object) -> Tensor:
    first, *others = (each.float().square().mean() for each in tensors_in(output))
    return sum(others, first)


@dataclass(frozen=True)
class Contender:
    """One way to run a model. Calling it makes one training step."""

    model: nn.Module
    example: Example
    precision: str

    def __call__(self) -> Tensor:
        """Forward, a loss and backward."""
        dtype = DTYPES[self.precision]
        with torch.autocast(self.example[0].device.type, dtype, enabled=dtype is not None):
            output = self.model(*self.example)
        loss = loss_of(output)
        loss.backward()
        self.model.zero_grad()
        return loss.detach()


def uniform(case: Case, layout: str, precision: str) -> Contender:
    """The global switches. NHWC gets its weights and its input converted beforehand, off the clock."""
    model, example = copy.deepcopy(case[0]), case[1]
    if layout == "nhwc":
        if example[0].ndim == 3:
            raise NotApplicable("PyTorch has no channels_last for 1D models")
        memory_format = torch.channels_last_3d if example[0].ndim == 5 else torch.channels_last
        model.to(memory_format=memory_format)
        example = (example[0].to(memory_format=memory_format), *example[1:])
    return Contender(model, example, precision)


def composer(case: Case, precision: str) -> Contender:
    """channels_last with GroupNorm in 16 bits, as MosaicML Composer's two methods give."""
    contender = uniform(case, "nhwc", precision)
    for module in contender.model.modules():
        if type(module) is nn.GroupNorm:
            module.forward = partial(_low_precision_group_norm, module, DTYPES[precision])
    return contender


def _low_precision_group_norm(norm: nn.GroupNorm, dtype: torch.dtype, x: Tensor) -> Tensor:
    weight, bias = (None if p is None else p.to(dtype) for p in (norm.weight, norm.bias))
    with torch.autocast(x.device.type, enabled=False):
        return functional.group_norm(x.to(dtype), norm.num_groups, weight, bias, norm.eps)


def graphed(contender: Contender) -> Contender:
    """The contender as it is, replayed as CUDA graphs. Its step raises if the network has to stay eager."""
    model, forward, graphs = contender.model, contender.model.forward, GraphedNetwork("the model")

    def replayed(*args: Tensor) -> object:
        output = graphs(model, forward, args, {})
        if graphs.reasons:
            raise NotApplicable(f"it {graphs.reasons[0]}")
        return output

    model.forward = replayed
    return contender


def compiled(contender: Contender, mode: str = "default") -> Contender:
    # Static shapes: otherwise the second layout of the same code would be compiled for dynamic strides.
    return replace(contender, model=torch.compile(contender.model, mode=mode, dynamic=False))
