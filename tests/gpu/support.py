"""Models and training runs for the tests of whole runs on a GPU."""

import re

import pytorch_lightning as pl
import torch
from torch import nn

import autotune
from tests.helpers import forced
from tests.mock_gpu import build

TRITON = {"*": {"layout": "nhwc", "kernel": "triton", "fuse": True}}
QUIET = dict.fromkeys(
    ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
)


def group_net(width=8, depth=1):
    """Autocast runs GroupNorm in fp32 on a GPU, so the fused kernel has much to gain here."""
    torch.manual_seed(0)
    layers = [nn.Conv2d(3, width, 3, padding=1, bias=False)]
    for _ in range(depth):
        layers += [nn.GroupNorm(2, width), nn.SiLU(), nn.Conv2d(width, width, 3, padding=1, bias=False)]
    return nn.Sequential(*layers)


def without_values(make):
    """A model for the dry GPU, which would drop its initial values anyway."""
    with torch.device("meta"):
        model = make()
    return model.to_empty(device="cuda")


def train(model, x, steps=3, dtype=torch.bfloat16):
    """The losses of some steps on one batch."""
    optimizer, losses = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9), []
    scaler = torch.amp.GradScaler(init_scale=256, enabled=dtype == torch.float16)
    for _ in range(steps):
        optimizer.zero_grad()
        with torch.autocast("cuda", dtype):
            loss = model(x).float().square().mean()
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
        losses.append(loss.item())
    return losses


def graphed_recipe(model, x, pin=TRITON):
    return forced(model, x, pin, precision="bf16-mixed").model_copy(update={"cuda_graphs": True})


def replays(model):
    """How many calls were replayed as CUDA graphs, by the model's status."""
    return sum(map(int, re.findall(r"replayed (\d+) calls", str(autotune.status(model)))))


def trainer(*callbacks, **settings):
    defaults = {"accelerator": "cuda", "devices": 1, "precision": "bf16-mixed", **QUIET}
    return pl.Trainer(callbacks=list(callbacks), **defaults | settings)


def triton_launches(work):
    """How many Triton programs `work` launches."""
    if build.is_active():
        from tests.mock_gpu.runtime import card

        before = card.triton_launches
        work()
        return card.triton_launches - before
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
        work()
        torch.cuda.synchronize()
    # Triton launches through the driver's own function, while torch's kernels go through the runtime's.
    return sum(event.name.startswith("cuLaunchKernel") for event in profile.events())
