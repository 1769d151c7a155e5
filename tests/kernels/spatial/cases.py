"""The calls that every backend must compute as stock does in fp64."""

import math
from dataclasses import dataclass, field

import torch
import torch.nn.functional as F

from autotune.kernels import spatial

TOLERANCE = {torch.float32: 1e-5, torch.float16: 1e-3, torch.bfloat16: 8e-3}
FLAT, DEEP = (2, 8, 5, 7), (2, 3, 3, 4, 5)


def nhwc(tensor):
    return tensor.movedim(1, -1).clone(memory_format=torch.contiguous_format).movedim(-1, 1)


def _among_nans(tensor):
    """`tensor` as a slice of channels and columns, so that a stray read shows."""
    around = nhwc(F.pad(tensor.movedim(1, -1), (8, 8, 0, 1), value=math.nan).movedim(-1, 1))
    return around[:, 8:-8, ..., :-1]


@dataclass
class Case:
    op: str
    shape: tuple[int, ...]
    args: tuple = ()
    kwargs: dict = field(default_factory=dict)

    def __str__(self):
        return f"{self.op} {self.shape} {self.args} {self.kwargs}"

    def ours(self, x):
        return getattr(spatial, self.op)(x, *self.args, **self.kwargs)

    def stock(self, x):
        name = f"{self.op}{x.dim() - 2}d" if "pool" in self.op else self.op
        return getattr(F, name)(x, *self.args, **self.kwargs)

    def check(self, dtype=torch.float32, device="cpu", special=False):
        """The output and two orders of gradients. `special` brings ties, infinities and NaN."""
        generator = torch.Generator().manual_seed(0)

        def data(shape):
            values = torch.randn(shape, generator=generator)
            if special:
                draw = torch.rand(shape, generator=generator)
                values = values.round().masked_fill(draw < 0.02, math.nan).masked_fill(draw > 0.98, math.inf)
                values[0, 0] = -math.inf
            return values.to(dtype)

        exact = data(self.shape).double().requires_grad_()
        wanted = self.stock(exact)
        tensors = (exact.detach().to(dtype), data(wanted.shape), data(self.shape))
        x, dy, ddx = (_among_nans(tensor.to(device)).requires_grad_() for tensor in tensors)
        expected = _derivatives(wanted, exact, tensors[1].double().requires_grad_(), tensors[2].double())
        for found, reference in zip(_derivatives(self.ours(x), x, dy, ddx), expected, strict=True):
            assert found.dtype == dtype and found.movedim(1, -1).is_contiguous()
            limit = TOLERANCE[dtype]
            torch.testing.assert_close(
                found.cpu().double(), reference, rtol=limit, atol=limit, equal_nan=True
            )


def _derivatives(y, x, dy, ddx):
    (dx,) = torch.autograd.grad(y, x, dy, create_graph=True)
    return y.detach(), dx.detach(), torch.autograd.grad(dx, dy, ddx)[0]


CASES = [
    Case("pad", FLAT, ((4, 6, 3, 1), "reflect")),
    Case("pad", (1, 3, 2, 401), ((1, 1, 0, 1), "reflect")),  # A row that takes two programs.
    Case("pad", (1, 20, 2, 3), ((5, 2, 0, 3), "replicate")),
    Case("pad", (1, 3, 3, 2, 5), ((5, 1, 1, 0, 1, 1), "circular")),
    Case("pad", (1, 1, 3, 4), ([2, 1],), {"value": 0}),
    Case("interpolate", FLAT, (), {"scale_factor": 2.0}),
    Case("interpolate", (1, 6, 7, 9), ((3, 23),), {"mode": "nearest-exact"}),
    Case("interpolate", (1, 8, 3, 7), (), {"scale_factor": (1.7, 3.3), "mode": "bilinear"}),
    Case("interpolate", (1, 8, 5, 4), ((1, 9),), {"mode": "bilinear", "align_corners": True}),
    Case("interpolate", (1, 2, 2, 2, 3), (), {"scale_factor": 2, "mode": "trilinear"}),
    Case("max_pool", FLAT, (3, 2, 1)),
    Case("max_pool", (1, 17, 6, 11), ((2, 5), (3, 1), (1, 2), (2, 1), True)),
    Case("max_pool", DEEP, ((2, 3, 2), 2), {"ceil_mode": True}),
    Case("avg_pool", (1, 8, 3, 7), (3, 1, 1)),
    Case("avg_pool", (1, 4, 6, 8), (3, 2, 1, True, False)),
    Case("avg_pool", DEEP, (2,), {"ceil_mode": True, "divisor_override": 3}),
]
SPECIAL = [CASES[i] for i in (0, 4, 7, 10, 12, 13)]
