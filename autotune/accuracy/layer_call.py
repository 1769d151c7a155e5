"""Judge a choice for one layer call against fp64."""

import math
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor

from autotune.accuracy.cases import CASES, NormCase, Results
from autotune.core.rejection import Rejection
from autotune.kernels import Activation
from autotune.layers import Kind, NormKind
from autotune.plan import Choice, Precision
from autotune.torch_utils.device import Device
from autotune.torch_utils.noise import noise_like
from autotune.torch_utils.tensors import DTYPES

BOUND = 10.0  # A choice may err this many times as much as stock does in NCHW at the same precision.
FLOOR = 5e-5  # A tenth of one rounding to TF32, which is the default of GPU convolutions. It cannot matter.
FP16_LIMIT = 65504 / 4  # Activations grow during training, so leave room.


@dataclass(frozen=True)
class LayerCall:
    """One call of a layer's op. The gradients of the tensors that require one are checked as well.

    Use it with autograd on and autocast off.
    """

    kind: Kind
    x: Tensor
    call: Any
    device: Device
    activation: Activation | None = None  # For choices that fuse.
    stock: Choice | None = None  # If given, its gradient error is measured beside that of each choice.
    gradient_errors: dict[Choice, float] = field(default_factory=dict)  # The largest, on the data as it is.

    def fault_at_large_means(self, choice: Choice) -> Rejection | None:
        """Data drifts during training. The result is the same for all calls of equal shapes and settings."""
        return next(filter(None, (self.fault(choice, mean) for mean in CASES[self.kind.role].offsets)), None)

    def fault(self, choice: Choice, offset: int = 0) -> Rejection | None:
        """Why the choice is too inaccurate on the data, or with its mean moved to `offset` deviations."""
        dtype = DTYPES[choice.precision]
        x = (_moved(self.x.detach(), offset, dtype) if offset else self.x.detach().to(dtype)).requires_grad_(
            self.x.requires_grad
        )
        activation = self.activation if choice.fuse else None
        case = CASES[self.kind.role](self.kind, x, self.call, activation, offset)
        exact = case.reference()
        stock, errors = None, _errors(case.run(choice), exact)
        for quantity, error in errors.items():
            bound = self._least_bound(choice.precision, quantity)
            if error > bound:
                stock = stock or _errors(case.run(Choice("nchw", choice.precision)), exact)
                bound = max(bound, BOUND * stock[quantity])
            if error > bound:
                where = f"at a mean of {offset} deviations" if offset else "on the data as it is"
                detail = f"{quantity} is off by {error:.1e} {where}; the bound is {bound:.1e}"
                return Rejection("inaccurate", detail)
        if not offset:
            self._note_gradient_error(choice, errors)
            if self.stock and self.stock.precision != choice.precision:
                x = self.x.detach().to(DTYPES[self.stock.precision]).requires_grad_(self.x.requires_grad)
                case = CASES[self.kind.role](self.kind, x, self.call, activation)
                exact = case.reference()
            if self.stock:
                self._note_gradient_error(self.stock, _errors(case.run(self.stock), exact))
        return None

    def _note_gradient_error(self, choice: Choice, errors: dict[str, float]) -> None:
        gradients = [error for quantity, error in errors.items() if "gradient" in quantity]
        if gradients and math.isfinite(max(gradients)):
            self.gradient_errors[choice] = max(gradients)

    def fault_of_rounding(self, precision: Precision) -> Rejection | None:
        """Why the data does not survive being rounded. A norm magnifies that error in a flat channel."""
        if not isinstance(self.kind, NormKind):
            return None
        case = NormCase(self.kind, self.x, self.call, None)
        error = _errors(case.reference(rounded_to=DTYPES[precision]), case.reference())["output"]
        if error <= BOUND * torch.finfo(DTYPES[precision]).eps:
            return None
        return Rejection("inaccurate", f"rounding the input to {precision} changes the output by {error:.1e}")

    def _least_bound(self, precision: Precision, quantity: str) -> float:
        """Stock can be exact by luck, so it counts as off by at least the typical error of one rounding."""
        if quantity.startswith("running"):
            return FLOOR
        if precision == "fp32" and self.kind.role == "conv" and self.device.convolves_in_tf32():
            precision = "fp16"  # TF32 has the same digits.
        return max(FLOOR, BOUND * torch.finfo(DTYPES[precision]).eps / 4)


def _moved(x: Tensor, offset: int, dtype: torch.dtype) -> Tensor:
    """`x` with its mean at `offset` deviations, scaled so that fp16 can hold a convolution's sums."""
    sample = x[0].flatten()[:65536].float()
    deviation, mean = torch.stack(torch.std_mean(sample, correction=0)).tolist()
    if not deviation > 1e-6 * abs(mean) + 1e-30:
        x, deviation, mean = noise_like(x, seed=7), 1.0, 0.0
    return x.sub(mean).div_(8 * deviation).to(dtype).add_(offset / 8)


def _errors(found: Results, exact: Results) -> dict[str, float]:
    """Relative errors, fetched from the device in one go. A result that is not finite is infinitely wrong."""
    errors = []
    for name, truth in exact.items():
        # A mean near zero has no digits of its own to get right; what counts is its error in deviations.
        scale = truth.norm() + (exact["running variance"].sqrt().norm() if name == "running mean" else 1e-30)
        errors.append((found[name] - truth).norm() / scale)
    values = torch.stack(errors).tolist()
    return {name: v if math.isfinite(v) else math.inf for name, v in zip(exact, values, strict=True)}
