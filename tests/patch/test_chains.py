"""Whatever follows a norm or a convolution joins its kernel, in the spellings that real models use."""

import copy
import operator
from functools import partial

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint

import autotune
from autotune.core.options import Options
from autotune.pipeline.inspection import inspect_model
from tests.helpers import assert_same_step, images, step
from tests.patch.support import recipe_for, twin


class Net(nn.Module):
    """A stem and the parts of a block, joined by any code."""

    def __init__(self, code):
        super().__init__()
        torch.manual_seed(0)
        self.stem, self.conv = nn.Conv2d(3, 8, 1, bias=False), nn.Conv2d(8, 8, 3, padding=1)
        self.norm, self.head, self.squeeze = nn.GroupNorm(2, 8), nn.Conv2d(8, 4, 1), nn.Conv2d(8, 8, 1)
        self.prelu, self.rows, self.linear = nn.PReLU(8), nn.LayerNorm(8), nn.Linear(8, 8)
        self.gamma, self.code = nn.Parameter(torch.randn(8)), code

    def forward(self, x):
        torch.manual_seed(1)
        return self.head(self.code(self, self.stem(x)))


def normed(net, x):
    return net.norm(net.conv(x))


def film(net, x):
    scale, shift = net.linear(x.amax((2, 3)))[:, :, None, None].repeat(1, 2, 1, 1).chunk(2, 1)
    return F.silu(normed(net, x) * (1 + scale) + shift)


def drop_path(x):
    return x * x.new_empty((len(x), 1, 1, 1)).bernoulli_(0.5).div_(0.5)


def gated(net, y, pool=lambda y: y.mean((2, 3), keepdim=True)):
    return y * net.squeeze(pool(y)).sigmoid()


def convnext(net, x):
    y = net.conv(x).permute(0, 2, 3, 1)
    y = net.rows(y)
    y = net.linear(F.gelu(net.linear(y))).permute(0, 3, 1, 2)
    return drop_path(y.mul(net.gamma.reshape(1, -1, 1, 1))) + x


def expanded_gate(net, x):
    y = F.silu(normed(net, x))
    gate = net.linear(y.mean((2, 3))).sigmoid().view(len(y), -1, 1, 1)
    return y * gate.expand_as(y) + x


def gate_before_the_sum(net, x):
    y = gated(net, normed(net, x))
    y += x
    return y.relu_()


CHAINS = [
    (lambda n, x: F.gelu(normed(n, x), approximate="tanh"), {"bias norm gelu_tanh"}),
    (lambda n, x: n.prelu(F.dropout(normed(n, x), 0.0)), {"bias norm prelu"}),
    (film, {"bias norm mul add silu"}),
    (lambda n, x: F.elu(drop_path(normed(n, x)) + x, 0.5, True), {"bias norm mul add elu"}),
    (lambda n, x: x - n.gamma.view(-1, 1, 1) * normed(n, x) / 2, {"bias norm mul div rsub"}),
    (lambda n, x: F.dropout2d(normed(n, x).relu(), 0.5), {"bias norm relu mul"}),
    (gate_before_the_sum, {"bias norm mean", "mul add relu"}),
    (
        lambda n, x: gated(n, F.silu(normed(n, x)), partial(F.adaptive_avg_pool2d, output_size=1)),
        {"bias norm silu mean", "mul"},
    ),
    (expanded_gate, {"bias norm silu mean", "mul add"}),
    (lambda n, x: F.leaky_relu_(n.conv(x), 0.2), {"bias leaky_relu"}),
    (lambda n, x: x + 0.2 * n.conv(x), {"bias mul add"}),
    (lambda n, x: F.instance_norm(n.conv(x), weight=n.gamma).sigmoid(), {"bias norm sigmoid"}),
    (convnext, {"bias norm", "mul mul add"}),
]


def fusions_in(model):
    return set(autotune.status(model).fusions)


@pytest.mark.parametrize(("code", "expected"), CHAINS)
def test_each_chain_is_fused_and_gives_stocks_step_with_stocks_masks(code, expected):
    model = Net(code)
    patched = twin(model)
    assert_same_step(patched, model, images())
    assert fusions_in(patched) == expected


@pytest.mark.parametrize("code", [gate_before_the_sum, convnext, CHAINS[1][0]])
def test_under_autocast_the_result_has_stocks_dtype(code):
    def noting(net, x):
        y = code(net, x)
        seen.append((y.dtype, y.stride()))
        return y

    seen, model = [], Net(noting)
    patched = twin(model, precision="bf16-mixed")
    ours, theirs = (step(each, images(), torch.bfloat16) for each in (patched, model))
    assert all((ours[name] - value).norm() < 0.1 * value.norm() for name, value in theirs.items())
    assert seen[-2] == seen[-1] and fusions_in(patched) == dict(CHAINS)[code]


@pytest.mark.parametrize("reentrant", [False, True])
@pytest.mark.parametrize("code", [gate_before_the_sum, expanded_gate, convnext, CHAINS[5][0]])
def test_a_checkpoint_computes_the_same_chain_again(code, reentrant):
    model = Net(lambda net, x: checkpoint(code, net, x, use_reentrant=reentrant))
    patched = twin(model)
    assert_same_step(patched, model, images())
    assert any("norm" in fusion for fusion in fusions_in(patched))


def two_gates_on_one_map(net, x):
    """The calls look alike, but only the second product is still held when its activation is read."""
    y, gate = normed(net, x).tanh(), net.gamma.view(-1, 1, 1)
    first = net.squeeze(y) + net.squeeze((y * gate).sigmoid())
    held = y * gate.cos()
    return net.squeeze(held.sigmoid()) + first


def logs_only_the_forward_pass(net, x):
    y = normed(net, x)
    if not net.logged:
        with torch.no_grad():
            net.logged.append(x * 2)
    return y.sigmoid() * (x * net.gamma.view(-1, 1, 1))


def pools_the_channels(net, x):
    """PyTorch's kernel saves its input, and then refuses NHWC."""
    return F.max_pool3d(normed(net, x), (3, 1, 1), 1, (1, 0, 0))


@pytest.mark.parametrize("code", [two_gates_on_one_map, logs_only_the_forward_pass, pools_the_channels])
def test_a_checkpoint_repeats_each_call_as_it_ran(code):
    model = Net(gate_before_the_sum)
    patched = twin(model)
    for net in (model, patched):
        net.code, net.logged = lambda net, x: checkpoint(code, net, x, use_reentrant=False), []
    assert_same_step(patched, model, images())
    assert any("norm" in fusion for fusion in fusions_in(patched))


def keeps_the_gated_map(net, x):
    y = F.silu(normed(net, x))
    out = gated(net, y)
    if net.meddles:
        net.kept = y
        y.retain_grad()
    return out


def keeps_the_expanded_gate(net, x):
    y = F.silu(normed(net, x))
    gate = net.squeeze(y.mean((2, 3), keepdim=True)).expand_as(y)
    out = y * gate + x
    if net.meddles:
        net.kept = gate
        gate.retain_grad()
    return out


def keeps_the_input_of_a_layer_norm(net, x):
    y = net.conv(x).permute(0, 2, 3, 1)
    out = net.linear(net.rows(y)).permute(0, 3, 1, 2) + x
    return out + y.cumsum(1).mean() if net.meddles else out


def overwrites_the_operands(net, x):
    shift, y = net.gamma.view(1, 8, 1, 1) * 2, x.tanh() * 1.5
    out = (normed(net, x) + shift + y).tanh()
    if net.meddles:
        shift.add_(1)
        y.add_(1)
    return out + y


def writes_to_a_gated_map(net, x):
    y = normed(net, x)
    view = y[:, :4] if net.meddles else y.amax((2, 3), keepdim=True).detach()
    y *= torch.linspace(1, 2, 8).view(8, 1, 1)
    return y + view.sum()


@pytest.mark.parametrize(
    "code",
    [
        keeps_the_gated_map,
        keeps_the_expanded_gate,
        keeps_the_input_of_a_layer_norm,
        overwrites_the_operands,
        writes_to_a_gated_map,
    ],
)
def test_code_that_tuning_never_saw_meets_stocks_tensors(code):
    model = Net(code)
    model.meddles = False
    patched = twin(model)
    model.meddles = patched.meddles = True
    assert_same_step(patched, model, images())
    assert fusions_in(patched)
    if hasattr(model, "kept"):
        torch.testing.assert_close(patched.kept.grad, model.kept.grad, atol=1e-5, rtol=1e-4)


def test_each_kind_of_chain_is_a_rewrite_that_can_be_switched_off():
    def everything(net, x):
        return convnext(net, gated(net, drop_path(net.norm(x)) + x))

    model = Net(everything)
    recipe = recipe_for(model)
    assert {recipe.trace.rewrites[name].kind for name in recipe.rewrites} >= {"chain", "gate", "norm"}
    recipe.rewrites = []
    patched = autotune.apply(copy.deepcopy(model), recipe)
    assert_same_step(patched, model, images())
    assert fusions_in(patched) == {"norm"}


def test_a_gate_on_a_batch_of_monai_tensors_keeps_their_type():
    data = pytest.importorskip("monai.data")
    model = Net(gate_before_the_sum)
    patched, x = twin(model), data.MetaTensor(images())
    ours, theirs = step(patched, x), step(model, x)
    assert type(ours["output"]) is data.MetaTensor and "bias norm mean" in fusions_in(patched)
    torch.testing.assert_close(ours["conv.weight"], theirs["conv.weight"], atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(
    ("code", "steps", "stop"),
    [
        (film, ["mul", "add", "silu"], "the next layer reads it"),
        (gate_before_the_sum, [], "a gate needs the mean of its result"),
        (lambda n, x: normed(n, x).relu().sin(), ["relu"], "sin cannot be fused"),
        (lambda n, x: normed(n, x) * x[:, :1], [], "mul cannot be fused with these arguments"),
        (lambda n, x: normed(n, x).cumsum(1), [], "cumsum takes only stock's form"),
        (lambda n, x: operator.mul(y := normed(n, x), y.tanh()), [], "several ops read its result"),
    ],
)
def test_inspection_says_where_a_chain_stops_and_why(code, steps, stop):
    assert inspect_model(Net(code), images(), Options()).chains["norm"] == (steps, stop)
