"""Max pooling in NHWC that saves one byte for each output, where stock saves eight and the input."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar

import torch
import torch.nn.functional as F
from torch import nn

from autotune.kernels import spatial
from autotune.rewrites.spatial import SpatialRewrite

_ARGUMENTS = attrgetter("kernel_size", "stride", "padding", "dilation", "ceil_mode", "return_indices")


@dataclass(frozen=True, eq=False)
class _ByName:
    """A key that equals a function of `torch.nn.functional`. Pickle cannot find these pools by themselves."""

    name: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return getattr(F, self.name)(*args, **kwargs)

    def __eq__(self, other: object) -> bool:
        return other is getattr(F, self.name) or (isinstance(other, _ByName) and other.name == self.name)

    def __hash__(self) -> int:
        return hash(getattr(F, self.name))


class MaxPool(SpatialRewrite):
    kind = "max_pool"
    describe = spatial.describe.max_pooling
    functions: ClassVar = {
        _ByName("max_pool2d"): (4,),
        torch.max_pool2d: (4,),
        _ByName("max_pool3d"): (5,),
        torch.max_pool3d: (5,),
    }
    modules: ClassVar = {
        nn.MaxPool2d.forward: (F.max_pool2d, _ARGUMENTS),
        nn.MaxPool3d.forward: (F.max_pool3d, _ARGUMENTS),
    }
