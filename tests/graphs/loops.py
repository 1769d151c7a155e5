"""Run one training loop twice, with graphs and without, and compare everything that it produces."""

import warnings
from functools import partial

import torch
from torch import nn
from torch.utils._pytree import tree_leaves

from autotune.errors import AutotuneWarning
from autotune.graphs import GraphedNetwork
from tests.mock_gpu import build

STEPS = 6


class Net(nn.Module):
    """Has dropout, running statistics, and an attribute that its forward method reads."""

    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.drop = nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.Dropout(0.2)
        self.head, self.scale = nn.Conv2d(4, 2, 1), 1.0

    def features(self, x):
        return self.drop(self.norm(self.conv(x)).tanh())

    def forward(self, x, shift=0.0):
        return self.head(self.features(x)) * self.scale + shift


def net_with(forward):
    """A class like `Net`, with another forward method."""
    return type("Net", (Net,), {"forward": forward})


def graph(model):
    graphs, run = GraphedNetwork("net"), model.forward
    model.forward = lambda *args, **kwargs: graphs(model, run, args, kwargs)
    return graphs


def batches(device, count=STEPS):
    return torch.randn(count, 4, 3, 6, 6, generator=torch.Generator().manual_seed(1)).to(device).unbind()


def loss_of(output):
    return sum(leaf.float().sin().mean() for leaf in tree_leaves(output) if torch.is_tensor(leaf))


def plain_step(model, x, step):
    output = model(x)
    loss_of(output).backward()
    return output


def train(step_function, model, device, steps=STEPS, every=1):
    """What each step returned, kept without a copy, and the final state."""
    optimizer, kept = torch.optim.SGD(model.parameters(), 0.1, momentum=0.5, weight_decay=0.1), []
    for step, x in enumerate(batches(device, steps)):
        kept.append(step_function(model, x, step))
        if step % every == every - 1:
            kept.append([parameter.grad for parameter in model.parameters()])
            optimizer.step()
            optimizer.zero_grad()
    return kept, model.state_dict(), torch.rand(1, device=device)


def compare(device, step_function=plain_step, make=Net, loop=None, **settings):
    """Assert that graphs change nothing, and return the `GraphedNetwork` for its counts."""
    loop = loop or partial(train, step_function, **settings)
    results = []
    for graphed in (False, True):
        torch.manual_seed(0)
        model = make().to(device)
        graphs = graph(model) if graphed else None
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            results.append(loop(model, device))
    tolerance = 0 if build.is_active() else 1e-5  # A fixed gradient's layout can select another GPU kernel.
    torch.testing.assert_close(results[1], results[0], rtol=tolerance, atol=tolerance)
    assert sum(warning.category is AutotuneWarning for warning in said) == len(graphs.reasons)
    return graphs
