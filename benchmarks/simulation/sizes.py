"""How large each small tensor would be at the model's GPU size."""

import weakref
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from benchmarks.simulation.gpu import Gpu

# References in fp64 take a part of a feature map whose size is bounded, however large the map is.
_MOST_DOUBLES = 2**23


class Sizes:
    """Feature maps are `scale` times larger on the GPU, and weights and statistics are as they are.

    A tensor's factor is settled by its shape when it is allocated, and its views share it.
    """

    def __init__(self, gpu: Gpu, model: nn.Module, scale: float, batch_scale: float) -> None:
        self.gpu, self.scale, self.batch_scale = gpu, scale, batch_scale
        state = [*model.parameters(), *model.buffers()]
        filters = [tensor for tensor in state if tensor.dim() > 3]
        self.filter_shapes = {t.shape for t in filters} | {t.movedim(1, -1).shape for t in filters}
        self._weight_shapes = self.filter_shapes | {tensor.shape for tensor in state}
        self._factors: dict[int, float] = {}
        gpu.allocated += sum(tensor.nbytes for tensor in state)

    def factor(self, tensor: Tensor) -> float:
        return self._factors.get(tensor.untyped_storage()._cdata) or self._by_shape(tensor, ())

    def elements(self, tensor: Tensor) -> float:
        return tensor.numel() * self.factor(tensor)

    def bytes(self, tensor: Tensor) -> float:
        """What reading it moves. A broadcast tensor is smaller than its shape."""
        storage = tensor.untyped_storage()
        return min(tensor.nbytes, storage.nbytes()) * self.factor(tensor)

    def allocate(self, tensor: Tensor, sources: Sequence[Tensor]) -> None:
        """Count the memory of an op's output until it is freed, unless it is that of an input."""
        if tensor.is_meta:
            return
        storage = tensor.untyped_storage()
        key = storage._cdata
        if key not in self._factors and all(source.untyped_storage()._cdata != key for source in sources):
            self._factors[key] = factor = self._by_shape(tensor, sources)
            self.gpu.allocated += (size := storage.nbytes() * factor)
            weakref.finalize(storage, self._free, key, size)

    def _free(self, key: int, size: float) -> None:
        del self._factors[key]
        self.gpu.allocated -= size

    def _by_shape(self, tensor: Tensor, sources: Sequence[Tensor]) -> float:
        shape, count = tensor.shape, tensor.numel()
        if shape in self._weight_shapes or not count:
            return 1.0
        is_map = len(shape) > 3 and len(shape) - shape.count(1) > 2
        # Flattened maps, such as the tokens of an attention block, are about as large as their sources.
        if not (is_map or any(s.numel() <= 4 * count and self.factor(s) > 1 for s in sources if count > 64)):
            return 1.0
        if len(shape) > 3 and not is_map:  # A map that was pooled to one pixel.
            return 1.0
        return min(self.scale, _MOST_DOUBLES / count) if tensor.dtype == torch.float64 else self.scale
