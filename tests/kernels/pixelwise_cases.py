"""Calls of the kernels in which each pixel is independent, compared with PyTorch's functions in fp64."""

import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F

from autotune.kernels import KERNELS, Activation, NormCall
from autotune.layers import activations
from tests.kernels.cases import run

RELU, SILU = Activation("relu"), Activation("silu")
BF16, FP16 = torch.bfloat16, torch.float16
EPS = 1e-3


@dataclass(frozen=True)
class Case:
    method: str
    kind: str
    shape: tuple = (2, 24, 5, 7)
    activation: Activation | None = None
    dtype: torch.dtype = torch.float32
    tensors: str = "weight bias"
    learns: bool = True
    residual: bool = False
    mean: float = 0.5
    gradient: str = "nhwc"  # Or "nchw", or "slice" for some channels of a wider map.

    def __str__(self):
        usual = vars(Case(self.method, self.kind))
        return " ".join([self.kind, *(f"{k}={v}" for k, v in vars(self).items() if v != usual[k])])

    def inputs(self, device):
        generator, channels = torch.Generator().manual_seed(0), self.shape[1]

        def noise(*shape):
            return torch.randn(shape, generator=generator).to(device)

        def feature_map(width=channels, mean=0.0):
            return (noise(self.shape[0], *self.shape[2:], width) + mean).to(self.dtype).movedim(-1, 1)

        found = {
            "weight": noise(channels) / 4 + 1,
            "bias": noise(channels),
            "mean": noise(channels) + self.mean,
        }
        found["var"] = noise(channels).exp()
        found = {name: found[name] for name in self.tensors.split()} | {"x": feature_map(mean=self.mean)}
        found |= {"residual": feature_map()} if self.residual else {}
        dy = feature_map(channels + 16)[:, 8:-8] if self.gradient == "slice" else feature_map()
        return found, dy.contiguous() if self.gradient == "nchw" else dy

    def results(self, compute, inputs, dy, second_order=False):
        learned = ("x", "residual", "weight", "bias") if self.learns else ("x", "residual")
        inputs = {name: t.detach().requires_grad_(name in learned) for name, t in inputs.items()}
        leaves = {name: t for name, t in inputs.items() if t.requires_grad}
        y = compute(**inputs)
        if not second_order:
            return dict(zip(leaves, torch.autograd.grad(y, [*leaves.values()], dy), strict=True), y=y)
        (dx,) = torch.autograd.grad((y * y * dy).sum(), inputs["x"], create_graph=True)
        return dict(zip(leaves, torch.autograd.grad((dx * dx).sum(), [*leaves.values()]), strict=True))

    def exact(self, x, weight=1, bias=0, mean=None, var=None, residual=None):
        if self.kind in ("layer", "rms"):
            norm = F.layer_norm if self.kind == "layer" else F.rms_norm
            z = norm(x.movedim(1, -1), x.shape[1:2], eps=EPS)
        else:
            z = (x if mean is None else F.batch_norm(x, mean, var, eps=EPS)).movedim(1, -1)
        z = (z * weight + bias).movedim(-1, 1)
        return activations.compute(self.activation, z if residual is None else z + residual)

    def on(self, compiler):
        kernel = KERNELS[f"{compiler}_{self.method}"]

        def compute(x, weight=None, bias=None, mean=None, var=None, residual=None):
            call = NormCall(self.kind, weight, bias, mean, var, self.method != "frozen", 0.0, EPS)
            assert kernel.takes(x, call)
            return run(x, call, self.activation, None, residual)

        return compute

    def check(self, compiler, device="cpu", second_order=False):
        inputs, dy = self.inputs(device)
        found = self.results(self.on(compiler), inputs, dy, second_order)
        wide = {name: tensor.double() for name, tensor in inputs.items()}
        for name, exact in self.results(self.exact, wide, dy.double(), second_order).items():
            error = (found[name] - exact).norm() / exact.norm()
            assert error < (1e-5 if second_order else 2e-6 + torch.finfo(found[name].dtype).eps), (
                name,
                error,
            )
        if not second_order:
            assert found["y"].dtype == self.dtype and found["y"].movedim(1, -1).is_contiguous()
            assert "Fused" in found["y"].grad_fn.name() or self.residual

    def check_that_nan_stays_in_its_pixel(self, compiler):
        inputs, dy = self.inputs("cpu")
        inputs["x"][0, -1, 1, 1] = math.nan
        spoilt = self.results(self.on(compiler), inputs, dy)["y"].isnan().any(1)
        assert spoilt[0, 1, 1] and spoilt.sum() == 1


ALL = "weight bias mean var"
CASES = [
    Case("frozen", "batch", tensors=ALL, activation=SILU, mean=1000),
    Case("frozen", "frozen_batch", (3, 72, 13, 17), RELU, tensors=ALL, residual=True, gradient="slice"),
    Case("frozen", "frozen_batch", (2, 16, 3, 4, 5), RELU, BF16, ALL, learns=False, residual=True),
    Case("frozen", "frozen_batch", (2, 3, 5, 5), None, tensors="mean var", residual=True, gradient="nchw"),
    Case("frozen", "frozen_batch", activation=Activation("leaky_relu", 0.2), learns=False),
    Case("frozen", "frozen_batch", activation=Activation("hardswish"), residual=True),
    Case("frozen", "batch", (2, 40, 1, 1), Activation("relu6"), FP16, ALL),
    Case("channel", "layer", activation=SILU, mean=1000),
    Case("channel", "layer", (3, 72, 13, 17), gradient="slice"),
    Case("channel", "layer", (2, 3, 5, 5), RELU, tensors="", gradient="nchw"),
    Case("channel", "rms", (2, 96, 3, 4, 5), SILU, BF16, "weight"),
    Case("channel", "rms", (2, 2056, 1, 2), learns=False),
    Case("channel", "layer", (2, 40, 1, 1), Activation("hardswish"), FP16),
]
FIRST_OF_EACH = [*{case.method: case for case in reversed(CASES)}.values()]
