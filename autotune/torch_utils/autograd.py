"""Questions about autograd's graph."""

from collections.abc import Iterable
from typing import Any, cast

from torch import Tensor
from torch.autograd.graph import Node


def graph_nodes(roots: Iterable[Tensor]) -> set[Node]:
    pending = [root.grad_fn for root in roots if root.grad_fn is not None]
    seen = set(pending)
    while pending:
        for node, _ in pending.pop().next_functions:
            if node is not None and node not in seen:
                seen.add(node)
                pending.append(node)
    return seen


def notes_of(node: Node) -> dict[object, Any]:
    """A dict that lives as long as the node does."""
    return cast(dict[object, Any], node.metadata)


def is_reentrant_checkpoint(node: Node) -> bool:
    """A custom Function is free to keep something else under `ctx.name`, so this asks the node's class."""
    return type(node).__name__ == "CheckpointFunctionBackward"
