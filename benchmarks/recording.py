"""How closely a recording follows the real step: its loss and gradients, its time and its peak memory.

python -m benchmarks.recording                       # every model, and ResNet-50 with each checkpoint
python -m benchmarks.recording resnet50:reentrant --precision bf16-mixed --rounds 20
"""

import argparse
import random
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint

from autotune.confirm.intervals import speedup
from autotune.core.options import autocast_of
from autotune.recording import Player, Recorder
from autotune.recording.guard import StepGuard
from autotune.torch_utils.device import autocast, device_of
from autotune.torch_utils.modules import named_modules
from autotune.torch_utils.tensors import tensors_in
from benchmarks.models import ALL_MODELS, MODELS, MORE_MODELS

_ALL = [*MODELS, *MORE_MODELS, "resnet50:checkpoint", "resnet50:reentrant"]


def compare_gradients(model: nn.Module, player: Player, loss: Tensor) -> float:
    """The largest difference between a played step and the real one, in the loss or in any gradient."""
    played: dict[tuple[str, str], Tensor] = {}

    def keep(owner: tuple[str, str], weight: Tensor) -> None:
        if weight.grad is not None:
            played[owner] = weight.grad.clone()

    hooks = [
        weight.register_post_accumulate_grad_hook(partial(keep, player.recording.constants[index].owner))
        for index, weight in player.constants.items()
        if weight.requires_grad
    ]
    scalars = [x.detach() for x in player.step().values() if x.dim() == 0]
    for hook in hooks:
        hook.remove()
    differences = [min((x - loss.detach()).abs() for x in scalars)]
    for name, weight in model.named_parameters():
        if weight.grad is not None:
            differences.append((played[name.rpartition(".")[::2]] - weight.grad).abs().max())
    return float(max(differences))


def checkpoint_blocks(model: nn.Module, reentrant: bool) -> None:
    for block in model.modules():
        if type(block).__name__.endswith(("Bottleneck", "ResBlock", "ResnetBlock2D")):
            block.forward = partial(checkpoint, block.forward, use_reentrant=reentrant)


def measure(name: str, precision: str, device_name: str, rounds: int) -> str:
    key, _, kind = name.partition(":")
    model, example = ALL_MODELS[key].build(device_name)
    if kind:
        checkpoint_blocks(model, kind == "reentrant")
    device = device_of(model)

    def step() -> Tensor:
        with autocast(device.torch.type, autocast_of(precision)):
            loss = sum(y.float().square().mean() for y in tensors_in(model(*example)))
        loss.backward()
        return loss

    def real() -> None:
        step()
        model.zero_grad()

    recorder = Recorder(model)
    recorder.begin()
    loss = step()
    recorder.end()
    player = Player(recorder.recording(), named_modules(model), device)
    difference = compare_gradients(model, player, loss)
    model.zero_grad()

    resident = sum(x.nbytes for x in (*model.parameters(), *tensors_in(example)))
    peaks, times = [], {real: [], player.step: []}
    for run in times:
        with StepGuard(device, resident=resident) as guard:
            run()
        peaks.append(guard.peak_bytes)
    shuffle = random.Random(0)
    for _ in range(rounds):
        order: list[Callable[[], object]] = shuffle.sample(list(times), 2)
        for run in order:
            times[run].append(device.time(run))
    ratio = speedup(times[player.step], times[real])
    return (
        f"{name:22} difference {difference:.1e}, {player.recording.cuts.total()} cuts; played / real: "
        f"time {ratio.value:.3f} ({ratio.low:.3f} to {ratio.high:.3f}), memory {peaks[1] / peaks[0]:.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", nargs="*", default=_ALL)
    parser.add_argument("--precision", default="32-true")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    for name in arguments.models:
        print(measure(name, arguments.precision, arguments.device, arguments.rounds), flush=True)


if __name__ == "__main__":
    main()
