"""The words that all stages share: forms, choices and plans. Free of torch."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Layout = Literal["nchw", "nhwc"]
Precision = Literal["fp32", "bf16", "fp16"]
Kind = str  # The name of a kind of layer, such as "conv" or "batch". `autotune.layers` has them all.
RunPrecision = Literal["32-true", "bf16-mixed", "16-mixed", "bf16-true", "16-true"]

LAYOUTS: tuple[Layout, ...] = ("nchw", "nhwc")
PRECISIONS: tuple[Precision, ...] = ("fp32", "bf16", "fp16")
STOCK = "stock"

# Other spellings that people type, in lower case.
SPELLINGS = {
    "channels_last": "nhwc",
    "channels_last_3d": "nhwc",
    "ndhwc": "nhwc",
    "channels_first": "nchw",
    "contiguous": "nchw",
    "contiguous_format": "nchw",
    "ncdhw": "nchw",
    "float32": "fp32",
    "float": "fp32",
    "bfloat16": "bf16",
    "float16": "fp16",
    "half": "fp16",
    "triton_wide": "triton",  # Recipes of format 1 hold these two.
    "triton_fine": "triton",
}


def canonical(word: object) -> object:
    """The package's own spelling of a layout, a precision or a kernel. What is not text passes through."""
    if not isinstance(word, str):
        return word
    key = word.strip().lower().removeprefix("torch.").replace("-", "_")
    return SPELLINGS.get(key, key) if key in SPELLINGS or key in LAYOUTS + PRECISIONS else word


class Form(NamedTuple):
    """How a tensor is stored. Tensors that are not of rank 4 or 5 count as `nchw`."""

    layout: Layout
    precision: Precision

    def __str__(self) -> str:
        return f"{self.layout} {self.precision}"


class Choice(NamedTuple):
    """What one layer, a convolution or a norm, runs with."""

    layout: Layout
    precision: Precision
    kernel: str = STOCK
    fuse: bool = False  # The kernel also computes the activation that follows.

    @property
    def form(self) -> Form:
        return Form(self.layout, self.precision)

    def __str__(self) -> str:
        return f"{self.form} {self.kernel}{' fused' if self.fuse else ''}"


@dataclass(frozen=True)
class Plan:
    """One choice for every layer."""

    choices: Mapping[str, Choice]
    other_ops: Precision | None = None  # The precision of nn.Linear layers, where it is not the run's.
    rewrites: frozenset[str] = frozenset()  # The entries of `Trace.rewrites` that are switched on.
    cuda_graphs: bool = False  # Replay each network that allows it as CUDA graphs.

    @property
    def key(self) -> tuple[object, ...]:
        return (self.other_ops, self.rewrites, self.cuda_graphs, *sorted(self.choices.items()))
