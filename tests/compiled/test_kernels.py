import pytest
import torch
from torch import nn

import autotune
from tests.helpers import FUSED, forced, images


@pytest.mark.filterwarnings("ignore:The model is compiled")
@pytest.mark.parametrize(
    ("convolution", "shape", "kept"), [(nn.Conv2d, (6, 6), False), (nn.Conv3d, (4, 4, 4), True)]
)
def test_on_the_cpu_the_compiler_gets_stock_norms_in_2d_and_the_kernel_in_3d(convolution, shape, kept):
    torch.compiler.reset()
    model, x, ops = (
        nn.Sequential(convolution(3, 8, 1), nn.GroupNorm(2, 8), nn.ReLU()),
        images(2, 3, *shape),
        [],
    )
    expected = model(x)

    def backend(graph, inputs):
        ops.extend(str(node.target) for node in graph.graph.nodes)
        return graph

    autotune.apply(model, forced(model, x, FUSED))
    torch.testing.assert_close(torch.compile(model, backend=backend, fullgraph=True)(x), expected)
    assert any("autotune" in op for op in ops) == kept
    assert any("group_norm" in op for op in ops) != kept
