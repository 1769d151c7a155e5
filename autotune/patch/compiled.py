"""A site under `torch.compile`.

Nothing is sealed there, since the compiler cannot follow a handle. Each site converts its input, and gives
stock's form back at once. The compiler is free to drop conversions that cancel, and fuses by itself.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from autotune.kernels.context import is_transformed
from autotune.patch.sealed import thread
from autotune.torch_utils import private
from autotune.torch_utils.tensors import layout_of, memory_format

if TYPE_CHECKING:
    from autotune.patch.sites import Site


class Entering(Tensor):
    """A layer's input, unchanged, which brings the layer's own call of its op to the site."""

    site: "Site"
    plain: Tensor

    @classmethod
    def __torch_function__(
        cls, func: Callable[..., Any], types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        first = args[0] if args else None
        args, kwargs = private.tree_map(_plain, (args, kwargs or {}))
        if type(first) is Entering and func in first.site.functions:
            y = first.site.run_compiled(func, args, kwargs)
            if y is not None:
                return y
        return func(*args, **kwargs)


def _plain(x: Any) -> Any:
    return x.plain if type(x) is Entering else x


def enter(site: "Site", module: nn.Module, args: tuple[Any, ...]) -> tuple[Any, ...] | None:
    x = args[0]
    if not site.functions:
        thread.called = module
    if not site.functions or type(x) is not Tensor or is_transformed() or x.dtype == torch.float64:
        return None
    # A hook of the user's must see the very tensor that the model passed.
    if any(type(key) is not str for key in module._forward_hooks):
        return None
    entering = x.as_subclass(Entering)
    entering.site, entering.plain = site, x
    return entering, *args[1:]


# Each gives a result in the form that stock's norm gives, and touches no running statistics.
STOCK_NORMS: dict[str, Callable[..., Tensor]] = {
    "batch": lambda x, weight=None: F.batch_norm(x, None, None, weight, training=True),
    "instance": lambda x, weight=None: F.instance_norm(x, weight=weight),
    "group": lambda x, weight=None: F.group_norm(x, 1, weight, weight),
}


@private.assume_constant_result
def stock_form(kind: str, dtype: torch.dtype, layout: str, rank: int, device: torch.device) -> Any:
    """The dtype and the layout that stock's norm gives for such an input."""
    with private.unobserved():
        x = torch.empty([2] * rank, dtype=dtype, device=device, memory_format=memory_format(layout, rank))
        y = STOCK_NORMS[kind](x.zero_())
    return y.dtype, layout_of(y)
