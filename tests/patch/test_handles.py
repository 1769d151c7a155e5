"""A handle answers as stock's tensor does, and is opened before any code that could tell the difference."""

import copy
import gc
import io
import subprocess
import sys

import pytest
import torch
import torch.nn.functional as F
from torch import nn

import autotune
from autotune.patch.sealed import Sealed
from tests.helpers import Convolutions, forced, images, step
from tests.patch.support import block, recipe_for, twin


class Net(nn.Module):
    """Its `code` gets a handle, which tuning saw go straight to the head."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.body, self.head, self.code = block(), nn.Conv2d(8, 4, 1), lambda y: y

    def forward(self, x):
        return self.head(self.code(self.body(x)))


@pytest.fixture(scope="module")
def recipes():
    """With the second, the real tensors have neither stock's layout nor its dtype."""
    wide = recipe_for(Net(), precision="bf16-mixed")
    for site in wide.sites.values():
        site.precision, site.norm_precision = "fp32", site.norm_precision and "fp32"
    return {None: recipe_for(Net()), torch.bfloat16: wide}


def pair(recipe, code, layout=torch.contiguous_format):
    stock = Net().to(memory_format=layout)
    patched = autotune.apply(copy.deepcopy(stock), recipe)
    stock.code = patched.code = code
    return patched, stock


def facts(y):
    layouts = (torch.contiguous_format, *([torch.channels_last] if y.dim() == 4 else []))
    strides = [stride for size, stride in zip(y.shape, y.stride(), strict=True) if size > 1]
    return (
        *(y.shape, y.size(0), len(y), y.ndim, torch.numel(y), y.dtype, y.element_size(), y.device, strides),
        *(
            y.requires_grad,
            y.is_floating_point(),
            y.__class__,
            isinstance(y, torch.Tensor),
            hasattr(y, "raw"),
        ),
        *(y.is_contiguous(memory_format=layout) for layout in layouts),
    )


KNOWN = {
    "itself": lambda y: y,
    "pointwise": lambda y: (2 - y.tanh()) * y / 3,
    "in place": lambda y: (y * 1).clamp_(0, 1).mul_(y),
    "a gate first": lambda y: y.mean((2, 3), keepdim=True).sigmoid() * y,
    "a plain term in another layout": lambda y: y + torch.ones(y.shape).to(memory_format=torch.channels_last),
    "a number of another dtype": lambda y: y * torch.tensor(2.0, dtype=torch.float64),
    "a cast": lambda y: y.half(),
    "a pad": lambda y: F.pad(y, (1, 1, 1, 1), "reflect"),
    "a pool": lambda y: F.adaptive_avg_pool2d(F.max_pool2d(y, 2), 3),
    "a join": lambda y: torch.cat([y, y.exp()], 1),
    "a slice": lambda y: y[:, 2:6, 1:],
    "a chunk": lambda y: y.chunk(2, 1)[1] * 2,
    "rows": lambda y: y.flatten(2).transpose(1, 2),
    "a sum of rows": lambda y: y.flatten(2).transpose(1, 2) + 1,
    "a permute": lambda y: y.permute(0, 2, 3, 1),
}


@pytest.mark.parametrize("name", KNOWN)
@pytest.mark.parametrize("autocast", [None, torch.bfloat16])
@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_the_result_of_a_known_op_answers_as_stocks_does_before_and_after_it_is_opened(
    recipes, name, autocast, layout
):
    seen = []

    def code(y):
        z = KNOWN[name](y)
        seen.append((type(y), facts(z), z))
        return y

    for net in pair(recipes[autocast], code, layout):
        with torch.autocast("cpu", enabled=autocast is not None):
            net(images())
    (kind, sealed, ours), (_, expected, theirs) = seen
    assert kind is Sealed and type(ours) is torch.Tensor
    assert sealed == facts(ours) == expected
    torch.testing.assert_close(
        ours, theirs, **({"atol": 0.1, "rtol": 0.05} if autocast else {"atol": 2e-3, "rtol": 2e-3})
    )


def write_through_a_slice(y):
    y = y * 2
    first, part = y[:, :4], y[:, 2:6]
    part.mul_(3)
    first.view(4, 4, -1).cumsum_(2)
    return y + first.sum()


def write_to_the_base_of_a_view(y):
    y = y * 2
    rows = y.flatten(2)
    y.view(-1)[::2] = 0
    return rows.view(y.shape)


def saved_and_loaded(y):
    torch.save(y.detach(), file := io.BytesIO())
    file.seek(0)
    return y * torch.load(file).view(-1)[1]


def given_an_attribute(y):
    y.scale = 2
    return y * y.scale


SCRIPT = "def flatten(x):\n    return x.view(-1).view_as(x)\n"
UNKNOWN = {
    "a write through a slice": write_through_a_slice,
    "a write to the base of a view": write_to_the_base_of_a_view,
    "an index of lists": lambda y: y[:, [1, 0, 2, 3, 4, 5, 6, 7]],
    "a mask": lambda y: y * y[y > 1].mean(),
    "saving": saved_and_loaded,
    "an attribute": given_an_attribute,
    "a new tensor": lambda y: y * torch.tensor(y).view(-1)[1],
    "another dtype from C++": lambda y: (
        torch.as_tensor(y, dtype=torch.float64).view(-1).view(y.shape).float()
    ),
    "a parameter": lambda y: y * nn.Parameter(y).view(-1)[1].detach(),
    "vmap": lambda y: torch.vmap(lambda sample: sample.view(-1).cumsum(0).view(sample.shape) / 100)(y),
    "a scripted function": lambda y: torch.jit.CompilationUnit(SCRIPT).flatten(y),
    "a pool with two results": lambda y: y * torch.adaptive_max_pool1d(y.flatten(2), 1)[0][..., None],
    "a dynamic weight": lambda y: F.conv2d(
        y, y[:2].reshape(16, 1, 12, 12)[:8, :, :3, :3], padding=1, groups=8
    ),
    "inference mode": lambda y: y * torch.inference_mode()(lambda: y.view(-1)[1].item())(),
}


@pytest.mark.filterwarnings("ignore:To copy construct")
@pytest.mark.parametrize("name", UNKNOWN)
def test_other_code_gets_stocks_tensor(recipes, name):
    patched, stock = pair(recipes[None], UNKNOWN[name])
    ours, theirs = step(patched, images()), step(stock, images())
    del ours["body.0.bias"], theirs["body.0.bias"]  # Its true gradient is zero.
    for key, expected in theirs.items():
        assert (ours[key] - expected).abs().max() <= 2e-4 * expected.abs().max(), key
    assert autotune.status(patched).calls["fused"] == 1


def test_a_power_of_a_number_has_stocks_strides(recipes):
    patched, stock = pair(recipes[None], lambda y: 2**y, torch.channels_last)
    patched.head = stock.head = nn.Identity()
    with pytest.warns(autotune.AutotuneWarning, match="replaced"):
        assert patched(images()).stride() == stock(images()).stride()
    assert autotune.status(patched).calls["fused"] == 1


def test_compiled_code_within_the_network_gets_a_tensor_and_is_compiled_once(recipes):
    graphs = []

    @torch.compile(backend=lambda graph, inputs: graphs.append(graph) or graph, fullgraph=True)
    def helper(y):
        return y.view(-1).sin().view(y.shape)

    patched, stock = pair(recipes[None], helper)
    for _ in range(3):
        torch.testing.assert_close(step(patched, images()), step(stock, images()), atol=1e-3, rtol=1e-3)
    assert len(graphs) == 1 and autotune.status(patched).conversions["body.1"] == ["compiled code ran"]


def test_cpp_code_that_would_lose_a_gradient_raises(recipes):
    def extension(y):
        with torch._C.DisableTorchFunction():  # As a function that is bound with pybind11 calls ATen.
            return y * torch.ones(1, requires_grad=True)

    patched, _ = pair(recipes[None], extension)
    with pytest.raises(autotune.AutotuneError, match="exclude"):
        patched(images())


def test_a_product_that_stock_takes_in_fp32_does_not_overflow_fp16():
    recipe = forced(Net(), images(), {"*": {"layout": "nhwc", "precision": "fp16"}}, precisions=["fp16"])
    patched, stock = pair(recipe, lambda y: y * 1e6 / 1e6)
    with Convolutions() as seen:
        torch.testing.assert_close(patched(images()), stock(images()), atol=0.02, rtol=0.02)
    assert ("nhwc", torch.float16) in seen.ran


def test_a_method_that_is_called_directly_returns_a_tensor():
    patched = twin(Net())
    assert type(patched.forward(images())) is torch.Tensor
    assert autotune.status(patched).fusions == {"bias norm relu": 1}


def test_pytorch_is_as_it_was_once_no_recipe_is_left():
    code = """
import gc, torch, torch._dynamo, autotune
from tests.helpers import *

def state():
    owners = [torch.autograd.function.FunctionMeta, torch.utils.checkpoint, torch.cuda.CUDAGraph]
    owners += [torch._dynamo.eval_frame, torch._functorch.vmap, torch.nn.modules.batchnorm]
    return [{key: each for key, each in vars(owner).items() if not key.startswith("__")} for owner in owners]

before, recipe = state(), forced(small_net(), images())
first, second = (autotune.apply(small_net(), recipe) for _ in range(2))
autotune.remove(first)
gc.collect()
assert state() != before
del second
gc.collect()
assert state() == before
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_no_map_of_a_step_waits_for_the_garbage_collector(recipes):
    patched, _ = pair(recipes[None], write_through_a_slice)
    step(patched, images())
    while gc.collect():  # What an earlier test has compiled takes several passes to go.
        pass
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        step(patched, images())
        gc.collect()
        assert not [each for each in gc.garbage if issubclass(type(each), torch.Tensor)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


@pytest.mark.gpu
def test_a_chain_that_is_read_on_another_stream_runs_on_the_stream_of_its_layer():
    streams, side = [], torch.cuda.Stream()

    class Streams(Convolutions):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            streams.append((func, torch.cuda.current_stream() == side))
            return func(*args, **(kwargs or {}))

    def on_the_side(y):
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side), Streams():
            z = y.view(-1).erf()
        torch.cuda.current_stream().wait_stream(side)
        return y + z.view(y.shape)

    stock, x = Net().cuda(), images().cuda()
    patched = autotune.apply(copy.deepcopy(stock), forced(stock, x, {"*": {"layout": "nhwc", "fuse": True}}))
    stock.code = patched.code = on_the_side
    ours = patched(x)
    aten = torch.ops.aten
    assert {(aten._to_copy.default, False), (aten.erf.default, True)} <= set(streams)
    torch.testing.assert_close(ours, stock(x), atol=1e-2, rtol=1e-2)
