"""Chains of pointwise ops after a norm, and their solution by the kernels and by PyTorch in fp64."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from hypothesis import strategies as st

from autotune.kernels import NormCall, fused
from autotune.kernels.tensors import DTYPES, as_nhwc
from autotune.pointwise import OPS, Step
from tests.kernels.cases import error
from tests.kernels.guards import among_nans

NORMS = ("batch", "instance", "group", "frozen_batch", "layer", "rms", None)
EXTENTS = ("number", "scalar", "channel", "sample", "sample_channel", "full")
ARITHMETIC = [name for name, row in OPS.items() if row.is_affine]
ACTIVATIONS = [name for name in OPS if name not in ARITHMETIC]
EPS = 1e-3


@dataclass(frozen=True)
class Chain:
    """A step is the name of an op, or that name and the extent of its operand."""

    norm: str | None = "batch"
    steps: tuple = ()
    shape: tuple = (3, 8, 5, 7)
    dtype: torch.dtype = torch.float32
    wide: bool = False  # The operands and the output are fp32, whatever the input is.
    pre: bool = False
    affine: bool = True
    mean: bool = False  # The mean over the pixels is a second output.
    offset: float = 0.5  # The mean of the input, in deviations.
    constant: tuple = ()  # The positions of the tensors that need no gradient.
    sliced: bool = False

    def tensors(self, device="cpu", exact=False):
        """The inputs by name, and the gradients of the outputs."""
        random, (samples, channels, *space) = torch.Generator().manual_seed(0), self.shape
        ones, narrow = [1] * len(space), torch.float32 if self.wide else self.dtype

        def draw(shape, dtype=torch.float32, mean=0.0, scale=1.0):
            values = (torch.randn(shape, generator=random) * scale + mean).to(dtype)
            values = as_nhwc(values) if len(shape) == len(self.shape) else values
            return values.double() if exact else among_nans(values.to(device))

        inputs = {"x": draw(self.shape, self.dtype, self.offset)}
        if self.pre:
            inputs["pre"] = draw((samples, channels) if self.norm in ("group", None) else (channels,))
        if self.norm and self.affine:
            inputs |= {"weight": draw((channels,), mean=1, scale=0.3), "bias": draw((channels,))}
        shapes = {
            "scalar": (1,),
            "channel": (channels, *ones),
            "sample": (samples, 1, *ones),
            "sample_channel": (samples, channels, *ones),
            "full": self.shape,
        }
        for number, (op, extent) in enumerate(self._steps()):
            if extent in shapes:
                shape = shapes[extent][:1] if OPS[op].by_channel else shapes[extent]
                inputs[f"operand {number}"] = draw(shape, narrow, *((2, 0.2) if op == "div" else (0.3, 1)))
        for position, tensor in enumerate(inputs.values()):
            tensor.requires_grad_(position not in self.constant)
        if self.norm == "frozen_batch":
            inputs |= {
                "mean": draw((channels,), mean=self.offset),
                "var": draw((channels,), mean=1, scale=0.1),
            }
        dy = draw((samples, channels + 32 * self.sliced, *space), narrow, 0.5)
        upstream = [dy[:, 16:-16] if self.sliced else dy, draw((samples, channels), narrow, 5)]
        return inputs, upstream[: 1 + self.mean]

    def _steps(self):
        return [(step, "number") if isinstance(step, str) else step for step in self.steps]

    def steps_on(self, inputs):
        return [
            Step(op, (inputs.get(f"operand {number}", 0.3),) * len(OPS[op].operands), in_place=True)
            for number, (op, _) in enumerate(self._steps())
        ]

    def call_on(self, inputs):
        tensors = map(inputs.get, ("weight", "bias", "mean", "var"))
        groups = 2 - self.shape[1] % 2
        return self.norm and NormCall(self.norm, *tensors, self.norm != "frozen_batch", 0.1, EPS, groups)

    def by_kernels(self, inputs):
        dtype = torch.float32 if self.wide else self.dtype
        arguments = (self.call_on(inputs), self.steps_on(inputs), inputs.get("pre"), dtype, self.mean)
        outputs = fused.try_run(inputs["x"], *arguments)
        y = outputs[0] if self.mean else outputs
        assert y.dtype is dtype and y.movedim(1, -1).is_contiguous()
        assert not y.requires_grad or y.grad_fn.name() == "FusedBackward"
        return outputs if self.mean else (outputs,)

    def by_pytorch(self, inputs):
        z, call, ones = inputs["x"], self.call_on(inputs), [1] * (len(self.shape) - 2)
        if self.pre:
            z = z + inputs["pre"].reshape(*inputs["pre"].shape, *ones)
        if self.norm in ("layer", "rms"):
            norm = F.layer_norm if self.norm == "layer" else F.rms_norm
            z = norm(z.movedim(1, -1), self.shape[1:2], eps=EPS).movedim(-1, 1)
        elif self.norm in ("instance", "group"):
            z = F.group_norm(z.contiguous(), call.groups if self.norm == "group" else self.shape[1], eps=EPS)
        elif self.norm:
            z = F.batch_norm(z.contiguous(), *call[3:5], training=call.use_input_stats, eps=EPS)
        if self.norm and self.affine:
            z = z * call.weight.view(-1, *ones) + call.bias.view(-1, *ones)
        for step in self.steps_on(inputs):
            z = step.reference(z)
        return (z, z.flatten(2).mean(2)) if self.mean else (z,)

    def solve(self, compute, inputs, upstream, second_order=False):
        outputs = compute(inputs)
        learners = {name: tensor for name, tensor in inputs.items() if tensor.requires_grad}
        if not learners:
            return dict(enumerate(outputs))
        gradients = torch.autograd.grad(outputs, [*learners.values()], upstream, create_graph=second_order)
        if second_order:
            penalty = sum(each.square().sum() for each in (*gradients, outputs[0]))
            gradients = torch.autograd.grad(penalty, [*learners.values()], materialize_grads=True)
        return dict(enumerate(outputs)) | dict(zip(learners, gradients, strict=True))

    def check(self, device="cpu", second_order=False):
        found = self.solve(self.by_kernels, *self.tensors(device), second_order)
        exact = self.solve(self.by_pytorch, *self.tensors(exact=True), second_order)
        for name, value in found.items():
            assert value.shape == exact[name].shape
            bound = max(2 * torch.finfo(self.dtype).eps, 1e-4 if second_order else 2e-5)
            assert error(value.detach(), exact[name].detach()) <= bound, name


FILM = Chain("group", (("mul", "sample_channel"), ("add", "sample_channel"), "silu"), pre=True)
DROP_PATH = Chain("batch", (("mul", "sample"), ("add", "full"), "relu"), constant=(3,))
GATE = Chain(None, (("mul", "sample_channel"), ("add", "full"), "relu"))
SQUEEZED = Chain("batch", ("silu",), mean=True)
SMOOTH_SUM = Chain("frozen_batch", (("add", "full"), "gelu", ("prelu", "channel")), constant=(1, 2))
CONVNEXT = Chain("layer", (), pre=True, offset=1000)
USUAL = [FILM, DROP_PATH, GATE, SQUEEZED, SMOOTH_SUM, CONVNEXT]


def _steps(op):
    if OPS[op].by_channel:
        return st.tuples(st.just(op), st.sampled_from(("scalar", "channel")))
    return st.tuples(st.just(op), st.sampled_from(EXTENTS)) if op in ARITHMETIC else st.just(op)


@st.composite
def chains(draw, channels=(3, 6, 8, 16, 20, 24, 35, 72), samples=4):
    norm = draw(st.sampled_from(NORMS))
    ops = st.one_of(st.sampled_from(ARITHMETIC), st.sampled_from(ACTIVATIONS))
    space = [draw(st.integers(5, 13)), *draw(st.lists(st.integers(1, 5), max_size=2))]
    return Chain(
        norm,
        tuple(draw(st.lists(ops.flatmap(_steps), min_size=1, max_size=5))),
        (draw(st.integers(1, samples)), draw(st.sampled_from(channels)), *space),
        draw(st.sampled_from(DTYPES)),
        *(draw(st.booleans()) for _ in ("wide", "pre", "affine", "mean")),
        offset=draw(st.sampled_from((0.5, 1000))) if norm not in (None, "rms") else 0.5,
        constant=tuple(draw(st.sets(st.integers(0, 6), max_size=2))),
        sliced=draw(st.booleans()),
    )
