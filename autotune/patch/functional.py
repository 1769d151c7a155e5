"""A norm that is no layer: one that a model calls as a function, or a LayerNorm on a permuted map."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from autotune.kernels import NormCall, fused
from autotune.layers import KINDS
from autotune.layers.base import named_arguments
from autotune.patch import chains, forms
from autotune.patch.norms import NormSite
from autotune.patch.sealed import seal
from autotune.patch.sites import Site
from autotune.torch_utils.device import autocast_dtype

_LAYER_NORM = ("input", "normalized_shape", "weight", "bias", "eps")


class FunctionalNorm(NormSite):
    """It runs in the fused kernel, and in the precision of the layer that its input comes from."""

    def __init__(self, origin: Site, func: Callable[..., Any], is_cpu: bool) -> None:
        kind = next((name for name, kind in KINDS.items() if func in kind.functions), "layer")
        choice = {"layout": "nhwc", "kernel": "numba" if is_cpu else "triton", "fuse": True, "sums": True}
        settings = origin.settings | choice | {"kind": kind, "widens": False, "changed": False}
        super().__init__(origin.runtime, origin.name, settings)
        self.begin, self.keeps_rows_sealed = fused.begin, kind == "layer"

    def on_last_axis(self, func: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """`layer_norm` of a view that has a map's channels last. None leaves it to stock."""
        view, given = args[0]._content, named_arguments(_LAYER_NORM, args, kwargs)
        base = view.base
        if base is None or not chains.has_channels_last(view.like, base.like):
            return None
        if given["normalized_shape"] not in ((base.like.shape[1],), [base.like.shape[1]]):
            return None
        weight, eps = given.get("weight"), given.get("eps", 1e-5)
        call = NormCall("layer", weight, given.get("bias"), None, None, True, 0.0, eps)

        def as_stock(sample: Tensor) -> Tensor:
            return func(sample.movedim(1, -1), *args[1:], **kwargs)

        form = forms.tried(
            (func, weight is not None and weight.dtype), as_stock, base.like, base.dtype, False
        )
        if form is None or form[0] is torch.float64 or autocast_dtype(base.like) is not self.autocast:
            return None
        if (chain := self._begun(base, call, self.dtype)) is None:
            return None
        chain.moves_channels = True
        made = chains.waiting(chain, form[0], None, base)
        made.like = view.like
        return seal(made)
