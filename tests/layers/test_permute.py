from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torchvision.ops import Permute

from autotune.core.options import Options
from autotune.measure.workloads import op_workload
from autotune.pipeline.session import session
from autotune.plan import Form
from tests.helpers import images


class Copies(TorchDispatchMode):
    count = 0

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.count += func.__name__.startswith("clone")
        return func(*args, **(kwargs or {}))


def test_a_permute_to_channels_last_costs_a_copy_in_nchw_only():
    model = nn.Sequential(nn.Conv2d(3, 8, 3), Permute([0, 2, 3, 1]), nn.LayerNorm(8))
    with session(model, images(), Options()) as traced:
        (permute,) = [node.op for node in traced.graph.nodes if node.kind == "op" and node.op]
    counts = {}
    for layout in ("nchw", "nhwc"):
        run = op_workload(permute, Form(layout, "fp32"), traced.device).prepare()
        with Copies() as copies:
            run()
        counts[layout] = copies.count
    assert counts == {"nchw": 1, "nhwc": 0}
