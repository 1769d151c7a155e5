"""An ordinary training program. It knows nothing of autotune, so that `launch` can run it as it is."""

import copy
import os
import random
import sys

import torch
import torch.distributed as dist
from torch import nn

STEPS = 12


class Net(nn.Sequential):
    def __init__(self, inputs=3, outputs=4, seed=0):
        torch.manual_seed(seed)
        conv = nn.Conv2d(inputs, 8, 3, padding=1, bias=False)
        super().__init__(conv, nn.BatchNorm2d(8), nn.SiLU(), nn.Conv2d(8, outputs, 3, padding=1))


def batch(seed, device="cpu"):
    return torch.randn(4, 3, 12, 12, generator=torch.Generator().manual_seed(seed)).to(device)


def stock_norms(output):
    """How many of PyTorch's own batch norms lie behind `output`. A fused kernel is not among them."""
    nodes, todo = set(), [output.grad_fn]
    while todo:
        if (node := todo.pop()) is not None and node not in nodes:
            nodes.add(node)
            todo += [following for following, _ in node.next_functions]
    return sum(node.name().startswith(("NativeBatchNorm", "CudnnBatchNorm")) for node in nodes)


def has_nhwc(graph):
    """Whether a compiled graph holds a feature map in channels_last."""
    values = [node.meta.get("example_value") for node in graph.graph.nodes]
    maps = [x for x in values if isinstance(x, torch.Tensor) and x.dim() == 4]
    return any(not x.is_contiguous() and x.is_contiguous(memory_format=torch.channels_last) for x in maps)


def train(model, steps=STEPS, *, batches=1, autocast=None, scaler=None, after_step=None):
    """Gives for each step whether its norms were fused."""
    device, fused = next(nn.Module.parameters(model)).device.type, []
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)
    scaler = scaler or torch.amp.GradScaler(device, enabled=False)
    rank = dist.get_rank() if dist.is_initialized() else 0
    for step in range(steps):
        optimizer.zero_grad()
        for part in range(batches):
            with torch.autocast(device, autocast, enabled=autocast is not None):
                loss = (model(batch(1000 * rank + 10 * step + part, device)) - 1).square().mean()
            is_fused = stock_norms(loss) == 0
            scaler.scale(loss / batches).backward()
        scaler.step(optimizer)
        scaler.update()
        fused.append(is_fused)
        if after_step:
            after_step(step)
    return fused


def main(name, device="cpu", prepare=None):
    """Train with an EMA copy, and save both models whole."""
    random.seed(0)
    model = wrapper = Net().to(device)
    if prepare:
        prepare(model)
    if dist.is_initialized():
        wrapper = nn.parallel.DistributedDataParallel(model)
    fused = train(wrapper)
    average = copy.deepcopy(model)
    saved = {"model": model, "average": average, "fused": fused, "draw": random.random()}
    torch.save(saved, f"{name}-{os.environ.get('RANK', 0)}.pt")


if __name__ == "__main__":
    if "RANK" in os.environ:
        dist.init_process_group("gloo")
    main(*sys.argv[1:])
    if dist.is_initialized():
        dist.barrier()
