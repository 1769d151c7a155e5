"""Find the networks that must stay eager, by comparing graphed steps with eager ones on changing inputs."""

import contextlib
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from autotune.core.graph import Call
from autotune.errors import AutotuneWarning
from autotune.graphs import WARM_UP_STEPS, GraphedNetwork
from autotune.patch.install import install, uninstall
from autotune.patch.networks import ending_open
from autotune.patch.placement import Placement
from autotune.plan import Plan
from autotune.recipe.trace import Network, Trace
from autotune.recording import Player
from autotune.recording.live import Caller, live_calls
from autotune.torch_utils.modules import join, parameters_of, wrapped
from autotune.torch_utils.tensors import map_tensors, tensors_in

STEPS = WARM_UP_STEPS + 2  # The last three are replays.
_SAMPLED_VALUES = 4096  # Of each tensor. A graph that goes wrong spoils whole tensors.
# A graph runs eager's own kernels. It may differ by this multiple of what two eager runs differ by, as atomic
# sums do, and by this share of a tensor's size, since a gradient's layout can select another kernel.
_NOISE_FACTOR, _TOLERANCE = 4.0, 0.01
_MOST_ERROR = 0.1  # Eager runs that differ by more have hidden state, which a graph would freeze.

Samples = list[Tensor | None]


def obstacles(model: nn.Module, player: Player, placement: Placement, plan: Plan) -> dict[str, str]:
    """Why networks cannot be replayed as CUDA graphs, by name. This calls the model's own code."""
    found = {}
    with live_calls(model, player) as caller, contextlib.ExitStack() as stack:
        stack.callback(uninstall, caller.modules.values())
        install(
            placement.modules, placement.trace, replace(plan, cuda_graphs=False), caller.device.torch.type
        )
        for network in (each for each in placement.trace.networks if not each.inner):
            module = placement.modules[network.module]
            reasons = (
                "communicates with other ranks" if block.communicates else _obstacle(caller, module, call)
                for block in player.recording.networks
                if (call := block.call)
                and caller.modules[call.module] is module
                and call.method == network.method
            )
            if reason := next(filter(None, reasons), None):
                found[_name(network)] = f"It {reason}."
    return found


def leaving_eager(trace: Trace, left_eager: Mapping[str, str]) -> Trace:
    """`trace`, with the networks that `obstacles` named marked so that no plan captures them."""
    networks = [
        network.model_copy(update={"capturable": False}) if _name(network) in left_eager else network
        for network in trace.networks
    ]
    return trace.model_copy(update={"networks": networks})


def _name(network: Network) -> str:
    return join(network.module, "" if network.method == "forward" else network.method) or "model"


def _obstacle(caller: Caller, module: nn.Module, call: Call) -> str | None:
    graphs = GraphedNetwork(call.module)
    try:
        with warnings.catch_warnings(action="ignore", category=AutotuneWarning):
            graphed = _steps(caller, module, call, graphs)
        graphs.release()
        if graphs.reasons or not graphs.replays:
            return next(iter(graphs.reasons), "changes its own state or settings from call to call")
        eager, again = _steps(caller, module, call), _steps(caller, module, call)
    except Exception as error:
        return f"failed when it was tried ({caller.device.recover(error)})"
    finally:
        graphs.release()
    return None if _agree(graphed, eager, again) else "gives other results as a graph than in eager mode"


def _steps(caller: Caller, module: nn.Module, call: Call, graphs: GraphedNetwork | None = None) -> Samples:
    """Samples of the outputs, gradients and buffers of several steps. Each run starts from the same state."""
    samples: Samples = []
    inputs: list[Tensor] = []

    def changed(tensor: Tensor) -> Tensor:
        tensor = tensor.roll(step, 0) if tensor.dim() else tensor
        # Values shrink, so that they stay in whatever range the network needs.
        inputs.append(tensor * (1 - step / (2 * STEPS)) if tensor.is_floating_point() else tensor)
        return inputs[-1]

    def on_changed_inputs(run: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        args, kwargs = map_tensors(changed, (args, kwargs))
        return graphs(module, ending_open(run), args, kwargs) if graphs else run(*args, **kwargs)

    with contextlib.ExitStack() as stack:
        stack.enter_context(caller.device.keeping_random_state())
        stack.enter_context(wrapped(module, call.method, on_changed_inputs))
        for buffer in module.buffers():
            stack.callback(buffer.data.copy_, buffer.detach().clone())
        for step in range(STEPS):
            inputs.clear()
            outputs = tensors_in(caller.forward(call))
            if graphs and graphs.reasons:
                break
            gradients = _gradients(outputs, [*inputs, *parameters_of(module)])
            if step >= WARM_UP_STEPS - 1:
                samples += map(_sample, (*outputs, *gradients, *module.buffers()))
            del outputs, gradients
    return samples


def _gradients(outputs: list[Tensor], sources: list[Tensor]) -> tuple[Tensor | None, ...]:
    roots = [output for output in outputs if output.grad_fn is not None]
    sources = [source for source in sources if source.requires_grad]
    if not (roots and sources):
        return ()
    weights = [torch.rand_like(root).sub_(0.5).div_(8) for root in roots]
    return torch.autograd.grad(roots, sources, weights, allow_unused=True)


def _sample(tensor: Tensor | None) -> Tensor | None:
    if tensor is None:
        return None
    values = tensor.detach().flatten()[:: 1 + tensor.numel() // _SAMPLED_VALUES]
    return values.real.float().nan_to_num(0.0, 0.0, 0.0)  # An overflow in fp16 is left to the scaler.


def _agree(graphed: Samples, eager: Samples, again: Samples) -> bool:
    shapes = [[None if sample is None else sample.shape for sample in run] for run in (graphed, eager, again)]
    if not shapes[0] == shapes[1] == shapes[2]:
        return False
    rows = [
        torch.stack([(ours - theirs).norm(), (repeated - theirs).norm(), theirs.norm()]).to("cpu")
        for ours, theirs, repeated in zip(graphed, eager, again, strict=True)
        if ours is not None and theirs is not None and repeated is not None
    ]
    error, noise, size = torch.stack(rows).unbind(1)
    size = size + size.median()  # Some are zero but for rounding, like the gradient of a bias before a norm.
    allowed = (_NOISE_FACTOR * noise + _TOLERANCE * size).minimum(_MOST_ERROR * size)
    return bool((error <= allowed).all())
