"""A stand-in for CUDA graphs on the CPU, for tests and for the simulated GPU.

It has a graph's hazards. A capture computes nothing, a replay runs none of the model's Python and overwrites
the same tensors, and the backward graph destroys the forward graph's activations.
"""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from autotune.graphs.backend import Pool, Replay, Result
from autotune.graphs.trees import address


class RecordedPool(Pool):
    """Register it with `autotune.graphs.backend.BACKENDS["cpu"] = RecordedPool`."""

    generator = torch.default_generator

    def __init__(self, device: torch.device) -> None:
        super().__init__(device)
        self._activations: list[Tensor] = []

    def warm_up(self, work: Callable[[], object]) -> None:
        work()

    def capture(self, work: Callable[[], Result]) -> tuple[Replay, Result]:
        recorder, random_state = _Recorder(), self.generator.get_state()
        try:
            with recorder:
                result = work()
        finally:
            self.generator.set_state(random_state)
            for storage, before in recorder.older:
                storage.copy_(before)
        ops, reused, self._activations = recorder.ops, self._activations, recorder.made
        _spoil(recorder.made)
        self.idle_bytes += sum(tensor.nbytes for tensor in recorder.made)

        def replay() -> None:
            with torch.no_grad(), torch.autocast("cpu", enabled=False):
                for func, args, kwargs, targets in ops:
                    results = tree_leaves(func(*args, **kwargs))
                    for position, target in targets.items():
                        target.copy_(results[position])
                _spoil(reused)

        return replay, result

    def free_bytes(self) -> float:
        return math.inf


class _Recorder(TorchDispatchMode):
    def __init__(self) -> None:
        super().__init__()
        self.ops: list[tuple[Any, Any, Any, dict[int, Tensor]]] = []
        self.made: list[Tensor] = []
        self.older: list[tuple[torch.UntypedStorage, torch.UntypedStorage]] = []  # With their first contents.
        self._known: set[int] = set()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in (torch.ops.aten._local_scalar_dense.default, torch.ops.aten.nonzero.default):
            raise RuntimeError("operation not permitted when stream is capturing")
        fixed = tree_map_only(Tensor, lambda tensor: tensor.data, (args, kwargs or {}))
        for tensor in tree_leaves(fixed):
            if isinstance(tensor, Tensor) and self._is_new(tensor):
                self.older.append((tensor.untyped_storage(), tensor.untyped_storage().clone()))
        result = func(*args, **(kwargs or {}))
        outputs = enumerate(tree_leaves(result))
        targets = {i: out.data for i, out in outputs if isinstance(out, Tensor) and self._is_new(out)}
        self.made += targets.values()
        if targets or not (func.is_view or torch.Tag.inplace_view in func.tags):
            self.ops.append((func, *fixed, targets))
        return result

    def _is_new(self, tensor: Tensor) -> bool:
        new = address(tensor) not in self._known
        self._known.add(address(tensor))
        return new


def _spoil(tensors: list[Tensor]) -> None:
    for tensor in tensors:
        if tensor.is_floating_point():
            tensor.fill_(math.nan)
