"""What a kind of rewrite is, and what it may ask of the patch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import torch
from torch import nn

from autotune.plan import Plan
from autotune.recipe.trace import Trace, TracedRewrite

if TYPE_CHECKING:
    from autotune.trace.dataflow import Dataflow

# A handler returns the result of a call, or None to leave that call to stock. It gets real tensors, and only
# while the recipe is on. It is pickled with the model, so it is a plain function or a partial of one.
Handler = Callable[..., Any]


class Patcher(Protocol):
    """The patch as a rewrite sees it. Modules go by their names in the trace."""

    @property
    def modules(self) -> Mapping[str, nn.Module]: ...

    def replace_forward(self, name: str, handler: Handler) -> None:
        """Offer each call of the module to `handler(module, *args, **kwargs)`.

        Only a forward method that is PyTorch's own is replaced, and no override of it.
        """

    def intercept(self, name: str, handlers: Mapping[Callable[..., Any], Handler]) -> None:
        """While the module's forward runs, offer each call of these functions to `handler(*args, **kwargs)`.

        This includes the calls that its children make, unless they are patched themselves.
        """

    def pad_with(self, layer: str, handler: Handler) -> None:
        """Offer a convolution's own padding to `handler(x, pad, mode)`."""

    def defer(self, name: str, layer: str, *, sums: bool) -> None:
        """While the module's forward runs, let `layer` wait for the ops that read its output.

        A convolution then leaves its bias to the next norm. With `sums`, a residual sum may join the layer.
        """


class Rewrite(ABC):
    """One kind of rewrite: where a trace has it, when a plan can use it, and how it is installed."""

    kind: ClassVar[str]

    @abstractmethod
    def find(self, dataflow: "Dataflow") -> Iterable[TracedRewrite]:
        """The places in a recording where this kind applies."""

    @abstractmethod
    def usable(self, place: TracedRewrite, trace: Trace, plan: Plan, device: torch.device) -> bool:
        """Whether the plan's choices and the device meet the needs of this place."""

    @abstractmethod
    def install(self, place: TracedRewrite, patcher: Patcher) -> None:
        """Tell the patch what to do at this place."""
