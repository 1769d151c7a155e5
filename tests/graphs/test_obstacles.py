"""The tuner's search for networks that must stay eager."""

import pytest
import torch
from torch import nn

from autotune.accuracy.graphs import leaving_eager, obstacles
from autotune.core.options import Options
from autotune.graphs import idle_pool_bytes
from autotune.patch.placement import Placement
from autotune.pipeline.session import session
from autotune.plan import Plan
from tests.graphs.loops import Net, batches, net_with


def ticking(self, x):
    """It reads a counter inside PyTorch, so only the comparison of results can find it out."""
    return self.head(self.features(x)) * (1 + torch.autograd._get_sequence_nr() % 7)


@pytest.mark.parametrize(
    ("forward", "reason"),
    [
        (Net.forward, None),
        (lambda self, x: self.head(self.features(x)) * x.max().item(), "waits for the device"),
        (ticking, "gives other results"),
    ],
)
def test_only_the_unfit_network_is_left_eager_and_the_model_stays_as_it_was(device, forward, reason):
    model = nn.ModuleDict({"good": Net(), "other": net_with(forward)()}).to(device)
    x, pools = batches(device)[0], idle_pool_bytes()
    with session(model, lambda m: m["good"](x).sum() + m["other"](x).sum(), Options()) as traced:
        trace = traced.graph.trace
        plan = Plan({name: c._replace(layout="nhwc") for name, c in traced.graph.stock.choices.items()})
        before = {name: tensor.clone() for name, tensor in model.state_dict().items()}
        found = obstacles(model, traced.player, Placement(trace, traced.modules), plan)
        torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)
        assert all("forward" not in vars(module) for module in model.modules())
    assert idle_pool_bytes() <= pools
    assert {name: reason in text for name, text in found.items()} == ({"other": True} if reason else {})
    marked = {network.module: network.capturable for network in leaving_eager(trace, found).networks}
    assert marked == {"good": True, "other": not reason}
