"""A small seeded layer that runs one combination, forward and backward."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from autotune.kernels import KERNELS, NormCall
from autotune.probe.cells import Question
from autotune.torch_utils.tensors import DTYPES, memory_format

SHAPES = {4: (4, 16, 12, 10), 5: (4, 16, 4, 6, 5)}
_GROUPS = 4

# By the name of the operator's node in the autograd graph.
_BACKENDS = {
    "CudnnBatchNorm": "cudnn",
    "MiopenBatchNorm": "miopen",
    "NativeBatchNorm": "native",
    "NativeGroupNorm": "native",
    "Addcmul": "addcmul",
}


class Outcome(NamedTuple):
    tensors: dict[str, Tensor]  # By the name that a message gives them.
    backend: str


@dataclass(frozen=True)
class Layer:
    """Its values depend on the dtypes and the mean alone, so all kernels and fp64 see the same numbers."""

    question: Question
    rank: int
    device: torch.device
    mean: float = 0.0
    exact: bool = False  # Compute in fp64.

    def applies(self) -> bool:
        """Whether the kernel computes this kind of layer at all."""
        x, _, call = self._tensors()
        return self.question.kind == "conv" or KERNELS[self.question.kernel].takes(x, call)

    def run(self) -> Outcome:
        x, dy, call = self._tensors()
        assert call.weight is not None and call.bias is not None
        if self.question.kind == "conv":
            y, backend = self._convolve(x, call.weight, call.bias)
        else:
            y = KERNELS[self.question.kernel].run(x, call, None)
            backend = _backend(y) or self.question.kernel
        dx, dweight, dbias = torch.autograd.grad(y, (x, call.weight, call.bias), dy)
        tensors = {
            "output": y.detach(),
            "input gradient": dx,
            "weight gradient": dweight,
            "bias gradient": dbias,
        }
        if call.running_mean is not None and call.running_var is not None:
            tensors |= {"running mean": call.running_mean, "running variance": call.running_var}
        return Outcome(tensors, backend)

    def _convolve(self, x: Tensor, weight: Tensor, bias: Tensor) -> tuple[Tensor, str]:
        ones = [1] * (self.rank - 2)
        weight = weight.to(x.dtype, memory_format=memory_format(self.question.layout, self.rank))
        arguments = (x, weight, bias.to(x.dtype), ones, ones, ones, False, [0] * len(ones), 1)
        backend = torch._C._select_conv_backend(*arguments)
        return torch.convolution(*arguments), backend.name.lower()

    def _tensors(self) -> tuple[Tensor, Tensor, NormCall]:
        question, shape = self.question, SHAPES[self.rank]
        random = torch.Generator().manual_seed(0)

        def draw(shape: tuple[int, ...], dtype: torch.dtype, mean: float, deviation: float) -> Tensor:
            values = torch.randn(shape, generator=random, device="cpu", dtype=torch.float32)
            values = (values * deviation + mean).to(dtype)
            return values.to(self.device, torch.float64 if self.exact else dtype)

        layout = memory_format(question.layout, self.rank)
        x = draw(shape, DTYPES[question.dtype], self.mean, 1).contiguous(memory_format=layout)
        dy = draw(shape, DTYPES[question.dtype], 0.5, 1).contiguous(memory_format=layout)
        channels, dtype = shape[1:2], DTYPES[question.parameters]
        if question.kind == "conv":
            weight = draw(channels * 2 + (3,) * (self.rank - 2), dtype, 0, 0.1)
        else:
            weight = draw(channels, dtype, 1, 0.2)
        bias = draw(channels, dtype, 0, 1)
        mean, var = draw(channels, dtype, self.mean, 0.1), draw(channels, dtype, 1, 0.1)
        weight, bias = weight.requires_grad_(), bias.requires_grad_()
        call = NormCall(question.kind, weight, bias, mean, var, question.mode != "eval", 0.1, 1e-5, _GROUPS)
        if question.kind != "batch" and call.use_input_stats:
            call = call._replace(running_mean=None, running_var=None)
        return x.requires_grad_(), dy, call


def _backend(y: Tensor) -> str | None:
    node = y.grad_fn
    while node is not None:
        if backend := _BACKENDS.get(node.name().partition("Backward")[0]):
            return backend
        node = node.next_functions[0][0] if node.next_functions else None
    return None
