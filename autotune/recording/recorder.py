"""Record real steps, while changing nothing about them."""

import contextlib
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from autotune.errors import AutotuneError, cause
from autotune.layers import as_ops, kind_of
from autotune.patch import stand_ins
from autotune.recording import networks, playable
from autotune.recording.cuts import GRADIENT_SCALE
from autotune.recording.finish import finish
from autotune.recording.regions import is_in_function
from autotune.recording.tape import Block, Recording, Visit
from autotune.recording.writer import Writer, real_tensors
from autotune.torch_utils import private
from autotune.torch_utils.device import current_autocast, device_of
from autotune.torch_utils.modules import eager, is_lazy, named_modules, require_unsharded, wrapped
from autotune.torch_utils.noise import noise_like, random_state
from autotune.torch_utils.private import calling_function, saved_tensor_hooks, unobserved
from autotune.torch_utils.tensors import hidden_tensors, tensors_in

# A sliding window or a sampler calls one network hundreds of times without gradients. These are recorded.
_MOST_REPEATS = 4


class Recorder:
    """Records what runs between `begin` and `end`, on the thread that calls them.

    That is every op inside a network, every op outside from which autograd builds its graph, and the backward
    passes. So data loading, optimizers and metrics are left out. Of several steps, the recording keeps those
    that are needed to have each network once.

    A fault in this bookkeeping never reaches the step. `recording` raises it.
    """

    def __init__(self, model: nn.Module, *, inference: bool = False) -> None:
        self._model, self._inference = model, inference
        self._recording = Recording()
        self._steps: list[Block] = []
        self._step: _Step | None = None
        self._stack = contextlib.ExitStack()
        self._failure: str | None = None

    def begin(self) -> None:
        """Call it between two calls of modules. It abandons a step that has not ended."""
        self.close()
        try:
            self._step = _Step(self._model, self._recording, 1 if self._inference else _MOST_REPEATS)
            self._stack.enter_context(self._step.watching())
        except Exception as error:
            self._failure = self._failure or cause(error)

    def end(self) -> None:
        step = self._step
        self.close()
        if step is None:
            return
        with step.own_work():
            self._keep(step.writer)
        self._failure = self._failure or step.failure

    def close(self) -> None:
        """Stop recording, and forget the step that is under way."""
        self._step = None
        self._stack.close()

    def differentiate(self, result: Any) -> None:
        """End the step with a backward pass from `result`, unless it has had one. That pass is not run."""
        if self._step is not None:
            self._step.differentiate([*tensors_in(result), *hidden_tensors(result)])

    def is_usable(self) -> bool:
        """False if no network ran, or one was fed NaN or infinity, as after an overflow."""
        calls = [network.call for step in self._steps for network in step.networks() if network.call]
        inputs = [x for call in calls for x in tensors_in((call.args, call.kwargs))]
        images = [x for x in inputs if x.is_floating_point() and x.layout == torch.strided]
        # Attention masks hold -inf on purpose.
        return bool(calls) and not any(x.isnan().any() or x.isposinf().any() for x in images)

    def recording(self) -> Recording:
        if self._failure:
            raise AutotuneError(f"The step could not be recorded: {self._failure}")
        whole = Block("plain", [item for step in self._steps for item in step.body])
        return Recording(
            whole, self._recording.values, self._recording.constants, self._recording.hidden_share
        )

    def _keep(self, writer: Writer) -> None:
        """Keep the step if it has a new network, and then let go of the steps that it covers."""
        recording, step = self._recording, writer.step
        writer.finish()
        finish(step, recording, writer.ledger.deaths)
        if not _networks(step) <= set().union(*map(_networks, self._steps)):
            self._steps = [*(old for old in self._steps if not _networks(old) <= _networks(step)), step]
            seconds = writer.hidden_seconds + writer.played_seconds
            recording.hidden_share = writer.hidden_seconds / seconds if seconds else 0.0
        read = {index for kept in self._steps for op in kept.ops() for index in op.inputs}
        for index in recording.constants.keys() - read:
            del recording.constants[index]


def _networks(step: Block) -> set[object]:
    return {networks.identity(network.call) for network in step.networks() if network.call}


@dataclass
class _Candidate:
    """A call that may turn out to be a network's."""

    block: Block
    gives_way: bool
    children: list["_Candidate | None"] = field(default_factory=list)  # The calls within that ran layers.

    def network(self) -> Block:
        only_child = self.children[0] if self.gives_way and len(self.children) == 1 else None
        return only_child.network() if only_child else self.block


class _Step(TorchFunctionMode):
    """Sees the ops and the modules' calls of one step, and hands them to a `Writer`."""

    def __init__(self, model: nn.Module, recording: Recording, most_repeats: int) -> None:
        super().__init__()
        self._modules, self._device = named_modules(model), device_of(model)
        require_unsharded(model)
        self.writer = Writer(recording, self._modules, self._device)
        self.failure: str | None = None
        self._entrances = networks.entrances(self._modules)
        self._layers = {name for name, module in self._modules.items() if kind_of(module)}
        self._candidates: list[_Candidate | None] = []  # One for each open visit.
        self._repeats: Counter[tuple[str, str, bool]] = Counter()
        self._most_repeats = most_repeats
        self._thread: int | None = threading.get_ident()
        self._busy = False

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.enter_context(eager())
            for module in self._modules.values():  # A paused recipe's stand-ins would hide the norms' ops.
                lifted = {key: each for key, each in vars(module).items() if type(each) is stand_ins.StandIn}
                stack.callback(vars(module).update, lifted)
                stand_ins.detach(module)
            stack.enter_context(as_ops(self._modules.values()))
            for name, method in self._entrances | {(name, "forward") for name in self._modules}:
                module = self._modules[name]
                stack.enter_context(wrapped(module, method, partial(self._around, name, module, method)))
            for module in filter(is_lazy, self._modules.values()):
                stack.enter_context(wrapped(module, "initialize_parameters", self._unrecorded))
            stack.callback(self._leave_the_stack)
            self._join_the_stack()
            yield

    @contextlib.contextmanager
    def own_work(self) -> Iterator[None]:
        """Within this block nothing is recorded, and an error ends the recording but not the step."""
        busy, self._busy = self._busy, True
        try:
            # A selective checkpoint counts the ops of its first pass, and must not meet ours among them.
            with unobserved() if saved_tensor_hooks(True) else private.without_torch_function():
                yield
        except Exception as error:
            self.failure = self.failure or cause(error)
        finally:
            self._busy = busy

    def differentiate(self, results: list[Tensor]) -> None:
        with self.own_work():
            self.writer.catch_up()
            roots = list({id(x): x for x in results if x.grad_fn is not None}.values())
            made = set(map(self.writer.ledger.find, roots))
            for op in reversed(self.writer.step.ops()):
                if op.role == "backward" and op.func is not torch.autograd.grad:
                    return
                if not made.isdisjoint(op.outputs):
                    break
            if roots:
                gradients = [noise_like(x).mul_(GRADIENT_SCALE) if x.dim() else x.new_ones(()) for x in roots]
                self.writer.add_backward(roots, gradients)

    def __torch_function__(
        self, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        return self._call(func, args, kwargs or {})

    def _call(self, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        func, writer, pending = calling_function(func), self.writer, None
        if self._is_idle() or playable.is_unrecorded(func, args):
            return func(*args, **kwargs)
        with self.own_work():
            writer.catch_up()
            writer.note_deaths()
            if self._may_belong(func, real_tensors((args, kwargs))):
                pending = writer.before(func, args, kwargs)
        result = self._unrecorded(func, *args, **kwargs)
        if pending:
            with self.own_work():
                writer.after(pending, result)
        return result

    def _may_belong(self, func: Any, tensors: list[Tensor]) -> bool:
        if any(map(nn.parameter.is_lazy, tensors)):
            return False
        if self.writer.visit or self.writer.in_function or func in playable.BACKWARD:
            return True
        return torch.is_grad_enabled() and any(tensor.requires_grad for tensor in tensors)

    def _is_idle(self) -> bool:
        """What runs under `torch.func` cannot be played, so its results become cuts."""
        elsewhere = threading.get_ident() != self._thread or private.is_under_torch_func()
        return self._busy or elsewhere or self.failure is not None

    def _unrecorded(self, run: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        busy, self._busy = self._busy, True
        try:
            return run(*args, **kwargs)
        finally:
            self._busy = busy

    def _join_the_stack(self) -> None:
        """It goes beneath the modes of open `with` blocks, each of which pops the top one as it ends."""
        modes = [private.pop_function_mode() for _ in range(private.function_modes())][::-1]
        default_device = private.default_device_mode()  # It must stay lowest.
        modes.insert(int(default_device in modes), self)
        for mode in modes:
            private.push_function_mode(mode)

    def _leave_the_stack(self) -> None:
        """Between two hooks, the user's code may have pushed modes of its own on top of this one."""
        self._thread = None
        modes = [private.pop_function_mode() for _ in range(private.function_modes())]
        for mode in reversed(modes):
            if mode is not self:
                private.push_function_mode(mode)

    def _around(
        self, name: str, module: nn.Module, method: str, run: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Any:
        if self._is_idle():
            return run(*args, **kwargs)
        parent = self._candidates[-1] if self._candidates else None
        in_front = not self._candidates or (parent is not None and parent.gives_way)
        is_entrance = (name, method) in self._entrances and in_front
        if method != "forward":
            is_entrance = is_entrance and bool(tensors_in((args, kwargs)))
        if not (is_entrance or (self._candidates and method == "forward")):
            return run(*args, **kwargs)
        if not self._candidates and self._is_one_too_many(name, module, method):
            return self._unrecorded(run, *args, **kwargs)

        output = None
        may_be_network = is_entrance and not (parent and parent.children)
        layers_before = self.writer.layers_run
        self._enter(name, module, method, (args, kwargs), may_be_network)
        try:
            output = run(*args, **kwargs)
            return output
        finally:
            if not self._is_idle():
                with self.own_work():
                    self._leave(module, output, self.writer.layers_run > layers_before)

    def _is_one_too_many(self, name: str, module: nn.Module, method: str) -> bool:
        if torch.is_grad_enabled() or is_in_function():
            return False  # The first pass of a reentrant checkpoint has no gradients either.
        self._repeats[name, method, module.training] += 1
        return self._repeats[name, method, module.training] > self._most_repeats

    def _enter(self, name: str, module: nn.Module, method: str, arguments: Any, may_be_network: bool) -> None:
        writer, device, call = self.writer, self._device.torch, None
        if may_be_network:
            with self.own_work(), private.with_torch_function():  # The copies keep their classes.
                call = networks.describe(name, module, method, arguments, device.type)
        with self.own_work():
            writer.catch_up()
            writer.note_deaths()
            inputs = list(map(writer.ledger.find, real_tensors(arguments)))
            is_layer = name in self._layers and method == "forward"
            settings = module.training, current_autocast(device.type), is_layer
            visit = writer.visit = Visit(name, method, writer.visit, inputs, *settings)
            candidate = None
            if call is not None:
                block = Block("plain", visit=visit, call=call, random_state=random_state(device))
                candidate = _Candidate(block, networks.gives_way(module, method))
                writer.open_block(block)
            self._candidates.append(candidate)
            writer.mark("enter", visit, inputs)
            writer.layers_run += is_layer

    def _leave(self, module: nn.Module, output: Any, ran_layers: bool) -> None:
        writer, candidate, visit = self.writer, self._candidates.pop(), self.writer.visit
        assert visit is not None
        writer.catch_up()
        if isinstance(module, torch.jit.ScriptModule):
            writer.add_hidden("TorchScript", visit.inputs, real_tensors(output))
        writer.note_deaths()
        returned = visit.outputs = list(map(writer.ledger.find, real_tensors(output)))
        if candidate:
            returned = [*returned, *map(writer.ledger.find, hidden_tensors(output))]
            writer.close_block()
        writer.mark("leave", visit, returned)
        writer.visit = visit.parent
        if ran_layers and not self._candidates and candidate:
            candidate.network().kind = "network"
        elif ran_layers and (parent := self._candidates[-1]):
            parent.children.append(None if visit.is_layer else candidate)
