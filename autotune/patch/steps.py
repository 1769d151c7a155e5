"""What a recipe has done in one training step."""

import weakref
from collections import Counter
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.torch_utils import private


class Step:
    """A step begins at a layer, and is over once a backward pass has come back to it.

    Attributes:
        calls: The calls of this package's kernels.
        fusions: What each fused call has computed, such as ("bias", "norm", "relu").
        conversions: The maps that were converted back to stock's form, by their last layer and the reason.
    """

    def __init__(self, first: object = None) -> None:
        self.first, self.is_over = first, first is None
        self.calls: Counter[str] = Counter()
        self.fusions: Counter[tuple[str, ...]] = Counter()
        self.conversions: Counter[tuple[str, Any]] = Counter()
        self.graph: Callable[[], object] = lambda: None  # Gives None unless a backward pass can still come.

    def watch(self, tensor: Tensor) -> None:
        """Only the autograd graph holds the hook, so that a dropped forward pass also ends its step."""
        if tensor.grad_fn is not None:

            def end(gradient: object) -> None:
                self.is_over = self.is_over or not torch.is_grad_enabled()  # A gradient penalty goes on.

            private.add_gradient_hook(tensor, "autotune step", end)
            self.graph = weakref.ref(end)
