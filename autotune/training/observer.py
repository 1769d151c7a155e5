"""Record a run's steps for the tuner, and note what they show of the run."""

import contextlib
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.optimizer import register_optimizer_step_pre_hook

from autotune.errors import AutotuneError, cause
from autotune.layers import kind_of
from autotune.plan import RunPrecision
from autotune.recording import Recorder, Recording
from autotune.torch_utils import private
from autotune.torch_utils.device import current_autocast, device_of
from autotune.torch_utils.modules import eager, named_modules, parameters_of, weights_precision
from autotune.training.module_calls import is_training_call, listening
from autotune.training.settings import Host

_MIXED: dict[str | None, RunPrecision] = {"bf16": "bf16-mixed", "fp16": "16-mixed"}
_TRUE: dict[str | None, RunPrecision] = {"bf16": "bf16-true", "fp16": "16-true"}


class Observer:
    """Watches some steps on rank 0. A fault of its own waits for `recording`, so that it breaks no step."""

    def __init__(self, host: Host, *, inference: bool, is_retry: bool) -> None:
        self._waits_for_a_call = host.loose_steps and not is_retry
        self.shapes: dict[str, set[torch.Size]] = defaultdict(set)  # Of the layers that ran, by name.
        self._host, self._inference = host, inference
        self._watch: Recorder | None = None
        self._names: dict[nn.Module, str] = {}
        self._device_type = "cpu"
        self._autocast: str | None = None
        self._failure: str | None = None
        self._is_recording = self._had_backward = False
        self._first_called: nn.Module | None = None

    @property
    def precision(self) -> RunPrecision:
        """The run's precision, as the loop tells it or else as the layers met it."""
        stored = _TRUE.get(weights_precision(self._host.model), "32-true")
        return self._host.precision or _MIXED.get(self._autocast, stored)

    @contextlib.contextmanager
    def step(self) -> Iterator[None]:
        """Watch one step. It counts if `end` is called within this block."""
        with contextlib.ExitStack() as stack:
            with self._deferring_failure():
                self._open(stack)
            yield

    def end(self) -> None:
        if self._watch and self._is_recording:
            self._is_recording = False
            with self._deferring_failure():
                self._watch.end()

    def is_usable(self) -> bool:
        """False if another step would serve better: no network ran, or its input was not finite."""
        self.recording()  # A fault would only come again.
        return self._watch is not None and self._watch.is_usable()

    def recording(self) -> Recording:
        if self._failure or self._watch is None:
            raise AutotuneError(f"The step could not be recorded: {self._failure}")
        return self._watch.recording()

    def _open(self, stack: contextlib.ExitStack) -> None:
        model = self._host.model
        self._names = {module: name for name, module in named_modules(model).items()}
        self._device_type = device_of(model).torch.type
        self._watch = self._watch or Recorder(model, inference=self._inference)
        self._first_called, self._is_recording, self._had_backward = None, False, False
        stack.enter_context(eager())
        stack.enter_context(listening(self._on_call))
        stack.callback(self._watch.close)
        if not self._waits_for_a_call:
            self._begin()
        if not self._host.loose_steps:
            return
        stack.enter_context(register_optimizer_step_pre_hook(self._on_update))
        for weight in parameters_of(model):
            if weight.requires_grad and not nn.parameter.is_lazy(weight):
                stack.enter_context(weight.register_post_accumulate_grad_hook(self._on_gradient))

    def _begin(self) -> None:
        assert self._watch is not None
        self._watch.begin()
        self._is_recording = True

    def _on_gradient(self, weight: Tensor) -> None:
        self._had_backward = True

    def _on_update(self, *args: Any) -> None:
        self._had_backward = False

    def _on_call(self, module: nn.Module, args: tuple[Any, ...]) -> None:
        if module not in self._names or private.is_in_backward():
            return
        with self._deferring_failure():
            if self._host.loose_steps:
                if not is_training_call(module):
                    return
                self._keep_to_one_batch(module)
            if self._is_recording and kind_of(module):
                self.shapes[self._names[module]].update(x.shape for x in args[:1] if isinstance(x, Tensor))
                if (autocast := current_autocast(self._device_type)) != "fp32":
                    self._autocast = autocast

    def _keep_to_one_batch(self, module: nn.Module) -> None:
        """Record from the first training call until a backward pass is followed by that call again.

        Waiting for that call keeps validation and checkpoints out. But it may come too late, and the retry
        then records from the step's very start.
        """
        if self._first_called is None:
            self._first_called = module
            if self._waits_for_a_call and not _is_under_way(self._names):
                self._begin()
        elif module is self._first_called and self._had_backward:
            self.end()
        self._had_backward = False

    @contextlib.contextmanager
    def _deferring_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._failure = self._failure or cause(error)


def _is_under_way(modules: Iterable[nn.Module]) -> bool:
    """Whether this call comes from an activation checkpoint, or from a method such as `vae.encode`."""
    classes = {cls.__name__ for module in modules for cls in type(module).__mro__} - {"Module"}
    return any(
        frame.f_code.co_qualname.rpartition(".")[0] in classes
        or frame.f_globals.get("__name__") == "torch.utils.checkpoint"
        for frame, _ in traceback.walk_stack(None)
    )
