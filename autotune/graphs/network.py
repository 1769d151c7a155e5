"""Decide for each call of a network whether to replay it, capture it or run it eagerly."""

import logging
import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any

import torch
from torch import nn

from autotune.errors import cause, warn
from autotune.graphs import backend
from autotune.graphs.autograd import replay
from autotune.graphs.capture import Capture
from autotune.graphs.trees import Obstacle, flatten
from autotune.graphs.variant import Variant, make_room
from autotune.graphs.watch import has_saved_tensor_hooks, hook_obstacle, watch
from autotune.kernels.context import needs_stock_operators
from autotune.torch_utils import private
from autotune.torch_utils.allocator import PeakMeter
from autotune.torch_utils.modules import is_compiled, parameters_of

logger = logging.getLogger(__name__)

WARM_UP_STEPS = 3  # The first call fills caches, the second is watched, and the third is captured.
MAX_CAPTURES = 8  # Held at once for one network. Each has the memory of a step to itself.
# A capture takes the time of some tens of steps. Beyond the first ones, a network therefore gets only one in
# this many calls. A capture that goes unused for as long is freed.
CALLS_PER_CAPTURE = 200
_WATCHES_PER_CAPTURE = 2  # A watched call is slow too, and leads to no capture if the state changes again.
_RECOMPUTED_SHARE = 0.25  # With more backward passes than this recomputed, graphs cost more than they save.
_KEEPS_CHANGING = "is called with too many different shapes, settings or attribute values"
_NO_ROOM = "fills too much of the GPU to leave room for a graph's own memory"
_recording = threading.Lock()  # Held while any network is watched or captured.


class GraphedNetwork:
    """Replays the calls of one network as CUDA graphs, wherever that gives eager's results.

    A call is replayed only if its arguments, the global settings and all the state that the forward pass
    reads are as they were at a capture. Any other call runs eagerly, and is captured if it keeps coming.
    A copy or a pickle starts with no captures.

    Attributes:
        replays: The calls that were replayed.
        captures: The captures that were made.
        reasons: Why calls ran eagerly, apart from warming up. Each is also given as a warning, once.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.replays = self.captures = 0
        self.reasons: list[str] = []
        self._calls = self._watches = 0
        self._seen: set[Hashable] = set()
        self._refused: dict[Hashable, str] = {}
        self._variants: list[Variant] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphedNetwork, (self.name,)

    def __call__(self, module: nn.Module, run: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        """What `run(*args, **kwargs)` returns, where `run` is a method of `module`."""
        if torch.compiler.is_compiling() or private.dynamo_callback():
            return run(*args, **kwargs)  # Inside compiled code, graphs are the compiler's business.
        device = next((weight.device for weight in parameters_of(module)), torch.device("cpu"))
        if not backend.available(device):
            self.release()  # The model may have left a GPU.
            return run(*args, **kwargs)
        if _recording.locked() or torch.cuda.is_current_stream_capturing():
            return run(*args, **kwargs)  # It is part of another network's graph, or of the user's own.
        if _is_observed():
            make_room(args, kwargs)
            return run(*args, **kwargs)
        self._calls += 1
        try:
            action = self._choose(module, run, args, kwargs, device)
        except Obstacle as obstacle:
            action = None
            self._explain(str(obstacle))
        if action is not None:
            return action()
        make_room(args, kwargs)
        return run(*args, **kwargs)

    def release(self) -> None:
        """Free the graphs and their memory. One that awaits its backward pass lasts until then."""
        self._variants = []

    def _choose(
        self, module: nn.Module, run: Callable[..., Any], args: Any, kwargs: Any, device: torch.device
    ) -> Callable[[], Any] | None:
        """How to make this call, or None for eagerly. The model's own errors must not arise in here."""
        _require_plain_context(module)
        structure, tensors = flatten((args, kwargs))
        if any(tensor.device != device for tensor in tensors):
            raise Obstacle(f"takes a tensor that is not on {device}")
        key = (id(module), structure, _settings(device.type))
        self._review()
        if key in self._refused:
            raise Obstacle(self._refused[key])
        variant = next((v for v in self._variants if v.key == key and v.state.is_unchanged()), None)
        if variant is None:
            due = self._is_due(key, module)
            return (lambda: self._watch(key, module, run, args, kwargs, device)) if due else None

        variant.last_call = self._calls
        free = next((capture for capture in variant.captures if capture.lock.acquire(blocking=False)), None)
        capture = free or self._capture(variant, run, (args, kwargs), device)
        self.replays += 1
        return lambda: replay(capture, tensors)

    def _is_due(self, key: Hashable, module: nn.Module) -> bool:
        """Whether to watch this call. A kind of call that has come only once may never come again."""
        if key not in self._seen:
            if len(self._seen) == CALLS_PER_CAPTURE:
                self._seen.clear()
                self._explain(_KEEPS_CHANGING)
            self._seen.add(key)
            return False
        if hooked := hook_obstacle(module, module.modules()):
            raise Obstacle(hooked)
        if is_compiled(module):
            raise Obstacle("holds compiled modules, for which torch.compile has mode='reduce-overhead'")
        # Watching a call takes Python's one hook for profilers, and one in C cannot be put back afterwards.
        if sys.getprofile() is not None and not callable(sys.getprofile()):
            raise Obstacle("is called under a Python profiler")
        if self._watches >= _WATCHES_PER_CAPTURE * self._allowance():
            raise Obstacle(_KEEPS_CHANGING)
        return True

    def _watch(
        self,
        key: Hashable,
        module: nn.Module,
        run: Callable[..., Any],
        args: Any,
        kwargs: Any,
        device: torch.device,
    ) -> Any:
        self._watches += 1
        make_room(args, kwargs)
        meter = PeakMeter(device)
        with _recording:
            output, state, obstacle = watch(module, run, args, kwargs, device)
        if obstacle:
            self._refused[key] = obstacle
        else:
            self._variants.append(variant := Variant(key, state, (args, kwargs), device, meter))
            variant.last_call = self._calls
        return output

    def _capture(
        self, variant: Variant, run: Callable[..., Any], arguments: Any, device: torch.device
    ) -> Capture:
        """A new capture, with its lock held."""
        if self.captures >= self._allowance() or len(self._held()) >= MAX_CAPTURES:
            raise Obstacle(
                "is called too often before a backward pass" if variant.captures else _KEEPS_CHANGING
            )
        if not variant.has_room_to_capture():  # Memory may be free again at a later call.
            raise Obstacle(_NO_ROOM)
        self.captures += 1
        try:
            with _recording:
                capture = Capture(backend.Pool(device), variant.state, run, arguments, variant.roots)
        except torch.OutOfMemoryError:
            raise Obstacle(_NO_ROOM) from None
        except Exception as error:
            reason = str(error) if isinstance(error, Obstacle) else f"failed to be captured ({cause(error)})"
        else:
            logger.info("Captured %s as a CUDA graph.", self.name)
            capture.lock.acquire()
            variant.captures.append(capture)
            return capture
        self._refuse(variant, reason)
        raise Obstacle(reason)

    def _review(self) -> None:
        """Free what is no longer used, and learn from the backward passes since the last call."""
        for variant in list(self._variants):
            captures = variant.captures
            recomputed = sum(capture.recomputations for capture in captures)
            if self._calls - variant.last_call > CALLS_PER_CAPTURE:
                self._variants.remove(variant)
                self._seen.discard(variant.key)
            elif variant.roots is None and (missed := [c.missed_roots for c in captures if c.missed_roots]):
                variant.roots, variant.captures = missed[0], []
            elif recomputed > 2 + _RECOMPUTED_SHARE * sum(capture.backwards for capture in captures):
                self._refuse(variant, "is often differentiated twice, with retain_graph or by other outputs")

    def _held(self) -> list[Capture]:
        return [capture for variant in self._variants for capture in variant.captures]

    def _allowance(self) -> int:
        refunds = sum(variant.refunds for variant in self._variants)
        return MAX_CAPTURES + self._calls // CALLS_PER_CAPTURE + refunds

    def _refuse(self, variant: Variant, reason: str) -> None:
        self._refused[variant.key] = reason
        self._variants.remove(variant)

    def _explain(self, reason: str) -> None:
        if reason not in self.reasons:
            self.reasons.append(reason)
            warn(f"Calls of {self.name} run eagerly and not as CUDA graphs, because it {reason}.")


def _is_observed() -> bool:
    """Whether a transform or a dispatch mode has to see this call's ops."""
    return bool(private.dispatch_modes()) or needs_stock_operators()


def _require_plain_context(module: nn.Module) -> None:
    if has_saved_tensor_hooks() or private.is_in_backward():
        raise Obstacle("is called under activation checkpointing or saved-tensor hooks")
    if any(private.GLOBAL_HOOKS):
        raise Obstacle("is called while global module hooks are registered")
    if torch.is_anomaly_enabled() or private.function_modes():
        raise Obstacle("is called under anomaly detection or a torch function mode")
    if private.caches_parametrizations():
        raise Obstacle("is called while parametrizations are cached")
    if getattr(module, "_is_replica", False):
        raise Obstacle("is replicated by DataParallel")


def _settings(device_type: str) -> Hashable:
    """The global switches that decide which kernels run."""
    cudnn, cuda = torch.backends.cudnn, torch.backends.cuda
    return (
        torch.is_grad_enabled(),
        torch.is_autocast_enabled(device_type) and torch.get_autocast_dtype(device_type),
        torch.get_default_dtype(),
        torch.are_deterministic_algorithms_enabled(),
        (cudnn.enabled, cudnn.deterministic, cudnn.benchmark),
        (cudnn.conv.fp32_precision, cuda.matmul.fp32_precision),  # type: ignore[attr-defined]
        (cuda.flash_sdp_enabled(), cuda.mem_efficient_sdp_enabled(), cuda.cudnn_sdp_enabled()),
    )
