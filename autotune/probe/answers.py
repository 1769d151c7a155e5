"""Try each combination on a small layer, and judge it with the tuner's accuracy check."""

import torch
import torch.nn.functional as F
from torch import Tensor

from autotune.accuracy import LayerCall
from autotune.kernels import KERNELS, NormCall
from autotune.layers import KINDS, ConvCall
from autotune.plan import Choice
from autotune.probe.cells import Cell, Question
from autotune.probe.questions import questions
from autotune.torch_utils import private
from autotune.torch_utils.device import device_at
from autotune.torch_utils.noise import noise, noise_like
from autotune.torch_utils.tensors import DTYPES, layout_of, memory_format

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


def answer_all(device: torch.device, rank: int) -> list[Cell]:
    """A cell for each combination whose kernel computes that kind of layer."""
    with torch.inference_mode(False), torch.enable_grad(), torch.autocast(device.type, enabled=False):
        layers = ((question, _layer(question, rank, device)) for question in questions(device))
        return [
            _answer(question, layer)
            for question, layer in layers
            if isinstance(layer.call, ConvCall) or KERNELS[question.kernel].takes(layer.x, layer.call)
        ]


def _answer(question: Question, layer: LayerCall) -> Cell:
    choice = Choice(question.layout, question.dtype, question.kernel)
    try:
        fault = layer.fault(choice) or layer.fault_at_large_means(choice)
        output = layer.kind.run(choice, layer.x, layer.call)
        backend = _backend(layer, output) or question.kernel
        gradient = noise_like(layer.x, seed=1)
        (input_gradient,) = torch.autograd.grad(output, layer.x, gradient)
        layer.device.synchronize()
    except Exception as error:
        return Cell(**question.model_dump(), status="unsupported", reason=str(layer.device.recover(error)))
    return Cell(
        **question.model_dump(),
        status="inaccurate" if fault else "supported",
        reason=fault.detail if fault else None,
        backend=backend,
        forward_keeps_layout=layout_of(output) == question.layout,
        backward_keeps_layout=layout_of(input_gradient) == question.layout,
    )


def _layer(question: Question, rank: int, device: torch.device) -> LayerCall:
    kind, shape, dtype = KINDS[question.kind], SHAPES[rank], DTYPES[question.parameters]
    x = noise(shape, DTYPES[question.dtype], device, question.layout).requires_grad_()
    weight, bias, mean, var = (noise(shape[1:2], dtype, device, seed=seed) / 8 + 1 for seed in range(1, 5))
    bias.requires_grad_()
    if kind.role == "conv":
        weight = noise(shape[1:2] * 2 + (3,) * (rank - 2), dtype, device, seed=1) / 8
        settings = {"stride": 1, "padding": 1, "dilation": 1, "groups": 1}
        conv = ConvCall(F.conv2d if rank == 4 else F.conv3d, weight.requires_grad_(), bias, settings)
        return LayerCall(kind, x, conv, device_at(device))
    from_input = question.mode != "eval"
    norm = NormCall(kind.name, weight.requires_grad_(), bias, mean, var, from_input, 0.1, 1e-5, _GROUPS)
    if from_input and question.kind != "batch":
        norm = norm._replace(running_mean=None, running_var=None)
    return LayerCall(kind, x, norm, device_at(device))


def _backend(layer: LayerCall, output: Tensor) -> str | None:
    x = layer.x
    if isinstance(layer.call, ConvCall):
        weight = layer.call.weight.to(x.dtype, memory_format=memory_format(layout_of(x), x.dim()))
        ones, zeros = [1] * (x.dim() - 2), [0] * (x.dim() - 2)
        return private.conv_backend(x, weight, None, ones, ones, ones, False, zeros, 1).name.lower()
    node = output.grad_fn
    while node is not None:
        if backend := _BACKENDS.get(node.name().partition("Backward")[0]):
            return backend
        node = node.next_functions[0][0] if node.next_functions else None
    return None
