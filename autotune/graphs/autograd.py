"""Join a capture's replays to the loop's own autograd graph."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from autotune.advice import option
from autotune.errors import AutotuneError
from autotune.graphs.capture import Capture
from autotune.kernels.context import needs_stock_backward
from autotune.torch_utils import private


def replay(capture: Capture, tensors: list[Tensor]) -> Any:
    """The network's result for these arguments. The caller has acquired `capture.lock`, and hands it over."""
    lease = _Lease(capture)
    if not capture.differentiable:
        try:
            return capture.result(capture.forward(tensors))
        finally:
            lease.release()
    leaves = [*tensors, *capture.parameters]
    return capture.result(_Replay.apply(lease, tensors, *[leaves[index] for index in capture.sources]))


class _Lease:
    """Frees a capture after its backward pass, or when the autograd graph is dropped without one."""

    def __init__(self, capture: Capture) -> None:
        self.capture: Capture | None = capture

    def release(self) -> None:
        capture, self.capture = self.capture, None
        if capture is not None:
            capture.lock.release()

    __del__ = release


class _Replay(torch.autograd.Function):
    """One node that stands for the whole network.

    The recorded backward pass reuses the memory of the activations, so it can run only once, and only for the
    outputs that it was recorded for. Any other backward pass first repeats the forward pass eagerly, as
    activation checkpointing does.
    """

    @staticmethod
    def forward(ctx: Any, lease: _Lease, tensors: list[Tensor], *sources: Tensor) -> tuple[Tensor, ...]:
        capture = lease.capture
        assert capture is not None
        ctx.set_materialize_grads(False)  # An optimizer treats a gradient of zero otherwise than none.
        ctx.random_state = capture.pool.generator.get_state()
        outputs = capture.forward(tensors)
        ctx.mark_non_differentiable(
            *[out for i, out in enumerate(outputs) if i not in capture.differentiable]
        )
        ctx.lease, ctx.capture, ctx.sources, ctx.turn = lease, capture, sources, capture.forwards
        ctx.saved_versions = _versions(capture.saved_parameters)
        ctx.versions = _versions([*sources, *capture.parameters])
        return tuple(outputs)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor | None) -> tuple[Tensor | None, ...]:
        capture = ctx.capture
        if capture is None:
            raise RuntimeError("Trying to backward through the graph a second time. Pass retain_graph=True.")
        if _versions(capture.saved_parameters) != ctx.saved_versions:
            raise RuntimeError(
                "A parameter needed for gradient computation has been modified by an inplace operation, "
                "such as an optimizer's step, since the forward pass."
            )
        given = {index: gradient for index, gradient in enumerate(gradients) if gradient is not None}
        roots = tuple(index for index in given if index in capture.differentiable)
        retained = private.keeps_graph()
        ordinary = not retained and not any(map(needs_stock_backward, given.values()))
        if not roots:
            found = [None] * len(ctx.sources)
        elif ordinary and ctx.lease.capture is not None and roots == capture.roots:
            found = capture.backward(gradients)
        else:
            if ordinary and not capture.backwards:
                capture.missed_roots = roots
            found = _recomputed(ctx, {index: given[index] for index in roots})
        if not retained:
            ctx.lease.release()
            if roots == capture.differentiable:  # Otherwise the other outputs may yet get their own pass.
                ctx.capture = ctx.sources = None
        return None, None, *found


def _recomputed(ctx: Any, gradients: dict[int, Tensor]) -> Any:
    capture, differentiated = ctx.capture, torch.is_grad_enabled()
    versions = _versions([*ctx.sources, *capture.parameters])
    is_latest = capture.forwards == ctx.turn and versions == ctx.versions
    if not (is_latest and capture.state.is_unchanged() and capture.has_same_values()):
        raise AutotuneError(
            "This backward pass cannot be replayed as a CUDA graph, and its forward pass cannot be repeated "
            "because the network or its input has changed since. "
            f"Switch graphs off with {option('cuda_graphs', False)}."
        )
    capture.recomputations += 1
    with torch.enable_grad(), capture.random_state(ctx.random_state):
        leaves = capture.aliases()
        if differentiated:  # Views keep the path to the real tensors, without running their hooks now.
            for index, source in zip(capture.sources, ctx.sources, strict=True):
                leaves[index] = source.view_as(source)
        # The next replay overwrites the fixed inputs, and a double backward may come after it.
        for index, fixed in enumerate(capture.inputs):
            if index not in capture.sources:
                leaves[index] = fixed.clone()
        outputs = capture.rerun(leaves)
        chosen = [outputs[index] for index in gradients]
        return capture.differentiate(chosen, leaves, list(gradients.values()), create_graph=differentiated)


def _versions(tensors: Sequence[Tensor]) -> list[int]:
    return [tensor._version for tensor in tensors]
