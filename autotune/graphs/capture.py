"""One forward graph with its backward graph, and the tensors that they read and write."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.autograd.graph import Node

from autotune.graphs.backend import Pool
from autotune.graphs.functions import check_functions
from autotune.graphs.state import State
from autotune.graphs.trees import Obstacle, flatten, substituted
from autotune.graphs.watch import Ops
from autotune.torch_utils import private
from autotune.torch_utils.autograd import graph_nodes, is_reentrant_checkpoint
from autotune.torch_utils.private import address

Roots = tuple[int, ...]  # The positions of the outputs that receive a gradient.


class Capture:
    """A network's call, recorded on fixed tensors.

    Whoever replays it must hold `lock` until the backward pass, because the next forward replay overwrites
    the activations. Making a capture changes no parameter, gradient, buffer or random state.

    Args:
        roots: The outputs for which to record the backward pass. None stands for all that need a gradient.

    Raises:
        Obstacle: The call's autograd graph has a shape that a replay cannot stand for.
    """

    def __init__(
        self, pool: Pool, state: State, run: Callable[..., Any], arguments: Any, roots: Roots | None
    ) -> None:
        self.pool, self.state, self._run = pool, state, run
        self.lock = threading.Lock()
        self.forwards = self.backwards = self.recomputations = 0
        self._outputs: list[Tensor] = []
        self._gradients: Sequence[Tensor | None] = ()
        self.missed_roots: Roots | None = None  # Set when the loop's loss uses other outputs than `roots`.
        kind = pool.device.type
        self._autocast = (kind, torch.get_autocast_dtype(kind), torch.is_autocast_enabled(kind))
        self._default_dtype, grad = torch.get_default_dtype(), torch.is_grad_enabled()

        with torch.inference_mode(False), torch.set_grad_enabled(grad):
            given = flatten(arguments).tensors
            self.inputs = [tensor.detach().clone() for tensor in given]
            self._arguments = substituted(arguments, given, self.inputs)
            self.parameters = state.tensors("_parameters")
            self._buffers = [buffer for buffer in state.tensors("_buffers") if buffer.device == pool.device]
            self._old_buffers = [buffer.detach().clone() for buffer in self._buffers]
            self._read = [t for t in (*self.parameters, *state.loose_tensors) if t.device == pool.device]
            self._old_fingerprint = _fingerprint(self._read, pool.device)
            self._learns = [grad and tensor.requires_grad for tensor in (*given, *self.parameters)]
            with self.random_state(pool.generator.get_state()), torch.random.fork_rng(devices=[]):
                pool.warm_up(lambda: self._warm_up(roots))
                self._record()
        if not state.is_unchanged():  # An RNN notes that its parameters were swapped, for instance.
            raise Obstacle("keeps references to its own parameters")

    def forward(self, tensors: list[Tensor]) -> list[Tensor]:
        """Replay on these arguments. The loop may keep what it gets, so it gets copies."""
        with torch.no_grad():
            _copy(self.inputs, tensors)
            self._replay_forward()
            self.forwards += 1
            return [output.clone() for output in self._outputs]

    def backward(self, gradients: Sequence[Tensor | None]) -> list[Tensor | None]:
        """The gradients of the `sources`, given those of the outputs."""
        _copy(self._output_gradients, [gradients[index] for index in self.roots])
        self._replay_backward()
        self.backwards += 1
        # Autograd keeps what it is given as `.grad`, and the next replay would overwrite that.
        present = [found for found in self._gradients if found is not None]
        copies = iter(private.multiply_each(present, 1) if present else ())
        return [None if found is None else next(copies) for found in self._gradients]

    def free_pool(self) -> None:
        """End the replays. An output that the loop has kept may ask for `rerun`, which needs no pool."""
        self.pool.reserved_bytes = self.pool.idle_bytes = 0
        self._replay_forward = self._replay_backward = _freed
        self._outputs, self._gradients, self._result = [], (), None

    def has_same_values(self) -> bool:
        """Whether the parameters and other tensors of the modules hold what the latest replay read.

        Their version counters cannot tell, since a fused optimizer and a write through `.data` pass them by.
        """
        now = _fingerprint(self._read, self.pool.device)
        return torch.equal(now.view(torch.int64), self._old_fingerprint.view(torch.int64))

    def result(self, outputs: Sequence[Tensor]) -> Any:
        """What the network returns, around these tensors."""
        return substituted(self._result, self._outputs, outputs)

    def rerun(self, leaves: Sequence[Tensor]) -> list[Tensor]:
        """The latest forward pass again, eagerly, with `leaves` for its arguments and parameters."""
        buffers = zip(self._buffers, self._old_buffers, strict=True)
        with self.state.swapped({id(buffer): old.clone() for buffer, old in buffers}):
            return flatten(self._call(leaves)).tensors

    def aliases(self) -> list[Tensor]:
        """New leaves on the memory of the arguments and parameters.

        A real parameter's gradient accumulator belongs to another stream, and under DDP to the reducer.
        """
        aliases = []
        for tensor, learns in zip((*self.inputs, *self.parameters), self._learns, strict=True):
            aliases.append(tensor.detach().requires_grad_(learns))
            vars(aliases[-1]).update(vars(tensor))
        return aliases

    @contextlib.contextmanager
    def random_state(self, state: Tensor) -> Iterator[None]:
        """Draw random numbers from `state` in this block. Afterwards they go on as if none were drawn."""
        generator = self.pool.generator
        current = generator.get_state()
        generator.set_state(state)
        try:
            yield
        finally:
            generator.set_state(current)

    def differentiate(
        self,
        outputs: Sequence[Tensor],
        leaves: Sequence[Tensor],
        gradients: Sequence[Tensor],
        **options: bool,
    ) -> Sequence[Tensor | None]:
        with torch.autocast(self.pool.device.type, enabled=False):
            wanted = [leaves[index] for index in self.sources]
            return torch.autograd.grad(outputs, wanted, gradients, allow_unused=True, **options)

    def _call(self, leaves: Sequence[Tensor]) -> Any:
        count, default_dtype = len(self.inputs), torch.get_default_dtype()
        args, kwargs = substituted(self._arguments, self.inputs, leaves[:count])
        parameters = dict(zip(map(id, self.parameters), leaves[count:], strict=True))
        try:
            torch.set_default_dtype(self._default_dtype)
            # Autocast's cache outlives the call, and must hold no tensor that lies in a graph's pool.
            with self.state.swapped(parameters), torch.autocast(*self._autocast, cache_enabled=False):
                return self._run(*args, **kwargs)
        finally:
            torch.set_default_dtype(default_dtype)

    def _warm_up(self, roots: Roots | None) -> None:
        """Run both passes once, and learn from their autograd graph how to stand in for it."""
        leaves = self.aliases()
        outputs = self.rerun(leaves)
        nodes = graph_nodes(outputs)
        reached = {id(node.variable) for node in nodes if hasattr(node, "variable")}
        edges = {edge for node in nodes for edge in node.next_functions}
        older = {address(t) for t in (*leaves, *self.state.loose_tensors) if t.numel()}
        if any(map(is_reentrant_checkpoint, nodes)):
            raise Obstacle("checkpoints or offloads its activations")
        if not reached <= set(map(id, leaves)):
            raise Obstacle("uses a tensor that needs a gradient, but is no argument or parameter")
        if any(address(output) in older for output in outputs):
            raise Obstacle("returns one of its arguments or parameters")
        # The loop could hook such an output or differentiate by it, and would miss the path inside.
        if any(
            output.grad_fn is not None and (output.grad_fn, output.output_nr) in edges for output in outputs
        ):
            raise Obstacle("returns a tensor from which it also computes another of its outputs")

        has_own_backward = check_functions(nodes, self.state)

        saved = {address(tensor) for node in nodes for tensor in _saved_tensors(node)}
        self.sources = [index for index, leaf in enumerate(leaves) if id(leaf) in reached]
        self.saved_parameters = [parameter for parameter in self.parameters if address(parameter) in saved]
        self.differentiable = tuple(i for i, output in enumerate(outputs) if output.grad_fn is not None)
        self.roots = self.differentiable if roots is None else roots
        if self.roots:
            chosen = [outputs[index] for index in self.roots]
            ops = Ops(self.pool.device)
            with ops if has_own_backward else contextlib.nullcontext():
                found = self.differentiate(chosen, leaves, [torch.zeros_like(output) for output in chosen])
            if ops.obstacle:
                raise Obstacle(f"{ops.obstacle} in its backward pass")
            if any(gradient is not None and gradient.is_sparse for gradient in found):
                raise Obstacle("has sparse gradients")

    def _record(self) -> None:
        leaves = self.aliases()

        def forward() -> Any:
            with torch.no_grad():  # For `rerun`. Inside the graph, these cost the host nothing.
                self._old_fingerprint.copy_(_fingerprint(self._read, self.pool.device))
                _copy(self._old_buffers, self._buffers)
            return self._call(leaves)

        self._replay_forward, result = self.pool.capture(forward)
        outputs = flatten(result).tensors
        if not {address(buffer) for buffer in self._buffers}.isdisjoint(map(address, outputs)):
            raise Obstacle("returns one of its buffers")
        self._outputs = [output.detach() for output in outputs]
        self._result = substituted(result, outputs, self._outputs)
        if chosen := [outputs[index] for index in self.roots]:
            self._output_gradients = [torch.zeros_like(output) for output in chosen]
            self._replay_backward, self._gradients = self.pool.capture(
                lambda: self.differentiate(chosen, leaves, self._output_gradients)
            )


def _freed() -> None:
    raise AssertionError("A capture was replayed after its pool was freed.")


def _fingerprint(tensors: Sequence[Tensor], device: torch.device) -> Tensor:
    """The norm of each tensor, in fp64 so that the smallest step of an optimizer shows."""
    groups: dict[torch.dtype, list[Tensor]] = defaultdict(list)
    for tensor in map(Tensor.detach, tensors):
        real = torch.view_as_real(tensor) if tensor.is_complex() else tensor
        groups[real.dtype].append(real if real.is_floating_point() else real.float())
    norms = [norm for group in groups.values() for norm in private.norm_of_each(group, 2, torch.float64)]
    return torch.stack(norms) if norms else torch.zeros(1, dtype=torch.float64, device=device)


def _copy(targets: Sequence[Tensor], sources: Sequence[Any]) -> None:
    """Copy with one launch for each dtype. Mixed dtypes would take one for each tensor."""
    groups = defaultdict(list)
    for target, source in zip(targets, sources, strict=True):
        groups[target.dtype].append((target, source))
    for pairs in groups.values():
        private.copy_each([target for target, _ in pairs], [source for _, source in pairs])


def _saved_tensors(node: Node) -> list[Tensor]:
    names = [name for name in dir(node) if name.startswith("_saved_") or name == "saved_tensors"]
    values = [getattr(node, name) for name in names]
    items = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
    return [item for item in items if isinstance(item, Tensor) and item.layout == torch.strided]
