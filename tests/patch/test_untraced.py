"""Code that tuning never saw gets what stock gives it, and the recipe's kernels still run."""

import copy
import functools
from unittest import mock

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint
from torchvision.ops import FrozenBatchNorm2d

import autotune
from tests.compatibility.models import PixelNorm
from tests.differential.readers import KEPT, NOTES, READERS, Reversal
from tests.helpers import FUSED, forced, images, is_nhwc
from tests.layers.common import randomised
from tests.patch.support import recipe_for
from tests.patch.untraced import Net, assert_as_stock, fused_calls, loss_of, pair, train, with_recipe

pytestmark = pytest.mark.filterwarnings("ignore:A layer runs stock")


def in_bf16(run):
    def under_autocast(model):
        with torch.autocast("cpu", torch.bfloat16):
            return run(model)

    return under_autocast


@pytest.mark.parametrize("reader", READERS)
def test_a_later_branch_reads_a_map_from_between_fused_layers(reader):
    for place in range(4):

        def run(model, place=place):
            train(model)
            model.block.detours = {place: reader}
            return train(model)

        assert_as_stock(run, pair())


@pytest.mark.parametrize("reader", ["ask_its_form", "fill_a_bank", "keep", "send_its_memory", "write"])
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_later_branch_gets_stocks_dtype(reader, place):
    def run(model):
        model.block.detours = {place: reader}
        return train(model)

    assert_as_stock(in_bf16(run), pair(precision="bf16-mixed"), tolerance=0.05)


@pytest.mark.parametrize("reader", READERS)
def test_a_later_hook_reads_the_output_of_any_module(reader):
    def hook(module, args, output):
        return READERS[reader](module, output)

    for name in ("stem.2", "block.conv", "block"):

        def run(model, name=name):
            model.get_submodule(name).register_forward_hook(hook)
            return train(model)

        assert_as_stock(run, pair())


@pytest.mark.parametrize("reader", ["view", "keep", "ask_its_form"])
def test_a_global_hook_reads_every_output(reader):
    def run(model):
        with nn.modules.module.register_module_forward_hook(lambda m, args, y: READERS[reader](m, y)):
            return train(model)

    assert_as_stock(run, pair())


@pytest.mark.parametrize("part", ["stem", "stem.0", "block", "block.norm", "block.forward"])
def test_a_direct_call_of_a_part_gives_an_ordinary_tensor(part):
    def run(model):
        name = part.removesuffix(".forward")
        call = model.get_submodule(name) if name == part else model.get_submodule(name).forward
        y = call(images(4, 3 if "stem" in part else 8, 6, 6))
        loss_of(y.view(4, -1)).backward()
        return y

    assert_as_stock(run, pair(), fused=int(part != "stem.0"))


class Exposing(Net):
    """After tuning, it hands its inner map out in one of several ways."""

    way = None

    def forward(self, x, cache=None):
        inner = self.block(self.stem(x))
        match self.way:
            case "attribute":
                self.features = {"inner": [inner]}
            case "argument":
                cache.append(inner)
            case "closure":
                self.features = lambda: inner
            case "result":
                return self.head(inner), inner
        return self.head(inner)


@pytest.mark.parametrize("way", ["attribute", "argument", "closure", "result"])
def test_a_map_that_leaves_the_network_only_later_has_stocks_form(way):
    def run(model):
        model.way, cache = way, []
        y = model(images(), cache)
        inner = {
            "attribute": lambda: model.features["inner"][0],
            "argument": lambda: cache[0],
            "closure": lambda: model.features(),
            "result": lambda: y[1],
        }[way]()
        inner.retain_grad()
        loss_of(y[0], inner.view(4, -1)).backward()
        return inner, inner.grad

    assert_as_stock(in_bf16(run), with_recipe(Exposing(), precision="bf16-mixed"), tolerance=0.05)


@pytest.mark.parametrize(
    ("pack", "unpack"),
    [
        (lambda t: (t.view(-1).clone(), t.shape), lambda packed: packed[0].view(packed[1])),
        (lambda t: t.detach().numpy().copy(order="K"), torch.from_numpy),
    ],
    ids=["view", "numpy"],
)
def test_saved_tensor_hooks_get_stocks_tensors(pack, unpack):
    def run(model):
        with torch.autograd.graph.saved_tensors_hooks(pack, unpack):
            train(model)
        return train(model)

    assert_as_stock(run, pair())


class Contiguous(Net):
    """Its `contiguous` is skipped while only a convolution reads the result."""

    reader = None

    def forward(self, x):
        y = self.block(self.stem(x)).contiguous()
        return self.head(READERS[self.reader](self, y) if self.reader else y)


@pytest.mark.parametrize("reader", ["view", "send_its_memory", "write_through_reshape"])
def test_the_models_own_contiguous_holds_for_a_later_reader(reader):
    def run(model):
        model.reader = reader
        return train(model)

    assert_as_stock(run, with_recipe(Contiguous()))


@pytest.mark.parametrize("place", range(4))
def test_the_gradient_by_a_kept_map_is_whole(place):
    def run(model):
        model.block.detours = {place: "keep"}
        return torch.autograd.grad(loss_of(model(images())), KEPT[0])[0].contiguous()

    assert_as_stock(run, pair())


class Overwriting(nn.Module):
    """After tuning, it overwrites a term of its sum before the activation."""

    write = None

    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.skip = nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.Conv2d(3, 8, 1)

    def forward(self, x):
        shortcut = self.skip(x) * 2
        y = self.norm(self.conv(x)) + shortcut
        if self.write:
            self.write(shortcut)
        return F.silu(y)


@pytest.mark.parametrize(
    "write",
    [
        lambda t: t.mul_(0.1),
        lambda t: t[:, :2].zero_(),
        lambda t: t.data.fill_(1),
        lambda t: t.detach().numpy().fill(1),
        lambda t: F.relu(t, inplace=True),
    ],
)
def test_a_write_to_a_term_of_a_fused_sum_comes_after_the_sum(write):
    def run(model):
        model.write = write
        return train(model)

    assert_as_stock(run, with_recipe(Overwriting()), fused=1)


class Pooling(Net):
    def __init__(self, around):
        super().__init__()
        self.around = around

    def forward(self, x):
        return self.head(self.around(lambda y: F.avg_pool2d(y, 3, 1, 1), self.block(self.stem(x))))


@pytest.mark.parametrize(
    ("around", "compiled"),
    [
        (lambda pool, y: pool(y), True),
        (lambda pool, y: checkpoint(pool, y, use_reentrant=False), False),
        (lambda pool, y: checkpoint(pool, y, use_reentrant=True), False),
        (lambda pool, y: torch.compile(pool, backend="eager")(y), False),
    ],
    ids=["in a compiled model", "in a checkpoint", "in a reentrant checkpoint", "compiled alone"],
)
def test_stocks_padded_average_pool_never_gets_nhwc(around, compiled):
    class Pools(torch.utils._python_dispatch.TorchDispatchMode):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            if func is torch.ops.aten.avg_pool2d_backward.default:
                assert not is_nhwc(args[1])
            return func(*args, **(kwargs or {}))

    def run(model):
        model.around = around
        y = (torch.compile(model, backend="eager") if compiled else model)(images())
        with Pools():
            loss_of(y).backward()
        return y

    torch.compiler.reset()
    assert_as_stock(run, with_recipe(Pooling(lambda pool, y: pool(y))), fused=None if compiled else 2)


@pytest.mark.parametrize("norm", [nn.InstanceNorm2d, nn.BatchNorm2d, lambda width: nn.GroupNorm(3, width)])
def test_a_norm_reads_an_fp32_input_as_fp32(norm):
    stock = nn.Sequential(norm(3), nn.Conv2d(3, 8, 3, padding=1))
    recipe = forced(stock, images(), {"*": FUSED["*"] | {"precision": "bf16"}}, precision="bf16-mixed")
    models = autotune.apply(copy.deepcopy(stock), recipe), stock
    assert_as_stock(in_bf16(lambda model: train(model, images() + 1000)), models, fused=1, tolerance=0.05)


@pytest.mark.parametrize(
    ("options", "fused"),
    [
        ({"pin": {"*": {"layout": "nhwc", "kernel": "stock"}}}, 0),
        ({"pin": FUSED | {"block.norm": {"layout": "nchw", "kernel": "stock", "fuse": False}}}, 1),
        ({"pin": FUSED, "exclude": ["block.norm"]}, 1),
        ({"pin": FUSED, "exclude": ["block"]}, 1),
        ({"pin": FUSED}, 2),
    ],
)
def test_an_instance_norm_is_right_on_a_last_batch_of_one_sample(options, fused):
    """On the CPU, stock's backward pass is wrong for one sample whose gradient is in NHWC."""
    patched = autotune.apply(Net(nn.InstanceNorm2d), forced(Net(nn.InstanceNorm2d), images(), **options))
    models = patched, Net(nn.InstanceNorm2d)
    assert_as_stock(lambda model: train(model, images()[:1]), models, fused=fused)


@pytest.mark.parametrize("register", ["register_forward_hook", "register_forward_pre_hook"])
@pytest.mark.parametrize("reader", ["change_its_gradient", "keep", "scores"])
def test_a_hook_gets_the_very_input_that_also_feeds_the_shortcut(register, reader):
    def hook(module, args, *output):
        if reader == "scores":
            args[0].register_hook(lambda gradient: NOTES.append((gradient * args[0]).sum((2, 3)).detach()))
        else:
            READERS[reader](module, args[0])

    def run(model):
        getattr(model.block.conv, register)(hook)
        return train(model)

    assert_as_stock(run, pair())


@pytest.mark.parametrize("reader", ["write", "write_through_data", "write_through_reshape"])
def test_a_hooks_write_to_a_layers_input_reaches_the_shortcut(reader):
    def run(model):
        model.block.conv.register_forward_pre_hook(lambda m, args: (READERS[reader](m, args[0]), None)[1])
        return train(model)

    assert_as_stock(run, pair())


def group_norm(width):
    return nn.GroupNorm(2, width)


@pytest.mark.parametrize(
    ("owner", "name", "norm"),
    [
        (F, "leaky_relu", nn.BatchNorm2d),
        (F, "silu", FrozenBatchNorm2d),
        (F, "conv2d", nn.BatchNorm2d),
        (F, "batch_norm", nn.BatchNorm2d),
        (F, "group_norm", group_norm),
        (torch, "group_norm", group_norm),
        (torch, "batch_norm", nn.BatchNorm2d),
        (nn.SiLU, "forward", nn.BatchNorm2d),
        (nn.Conv2d, "_conv_forward", nn.BatchNorm2d),
    ],
)
def test_a_replacement_of_a_function_runs_while_it_lasts(owner, name, norm):
    original = getattr(owner, name)

    def run(model):
        with mock.patch.object(owner, name, lambda *a, **k: Reversal.apply(original(*a, **k)) * 1.5):
            replaced = train(model)
        return replaced, train(model)

    assert_as_stock(run, pair(norm))


class Pausing(nn.BatchNorm2d):
    """It can put its running statistics back after the call."""

    restore = None

    def forward(self, x):
        before = self.running_mean.clone()
        y = super().forward(x)
        if self.restore:
            NOTES.append(self.running_mean.clone())
            self.restore(self, before)
        return y


@pytest.mark.parametrize(
    "restore",
    [
        lambda norm, before: norm.running_mean.data.copy_(before),
        lambda norm, before: setattr(norm, "running_mean", before),
        lambda norm, before: setattr(norm.running_mean, "data", before),
    ],
)
def test_statistics_can_be_read_and_restored_right_after_the_call(restore):
    def run(model):
        model.block.norm.restore = restore
        return train(model)

    assert_as_stock(run, pair(Pausing))


def tracked_instance_norm(width):
    return nn.InstanceNorm2d(width, affine=True, track_running_stats=True)


@pytest.mark.parametrize("norm", [tracked_instance_norm, nn.BatchNorm2d])
@pytest.mark.parametrize("reentrant", [False, True])
def test_a_norm_that_ends_a_checkpoint_updates_its_statistics_as_often_as_in_stock(norm, reentrant):
    def run(model):
        own = model.block.norm
        model.block.norm = nn.Sequential(own)
        model.block.norm.forward = lambda x: checkpoint(own, x, use_reentrant=reentrant)
        return train(model)

    assert_as_stock(run, models := pair(norm), fused=None)
    assert fused_calls(models[0]) >= (2 if reentrant or norm is nn.BatchNorm2d else 1)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda model: model.load_state_dict(copy.deepcopy(dict(model.named_buffers())), strict=False),
        lambda model: [buffer.mul_(1.5) for name, buffer in model.named_buffers() if name.endswith("bias")],
        lambda model: [buffer.data.mul_(1.5) for name, buffer in model.named_buffers() if "var" in name],
    ],
)
def test_frozen_statistics_may_be_rewritten_before_the_backward_pass(rewrite):
    def run(model):
        loss = loss_of(model(images()))
        rewrite(model)
        loss.backward()

    assert_as_stock(run, pair(FrozenBatchNorm2d))


class PreNorm(nn.Module):
    def __init__(self, add):
        super().__init__()
        self.norm, self.conv, self.add = PixelNorm(8, centred=True), nn.Conv2d(8, 8, 3, padding=1), add

    def forward(self, x):
        return self.add(x, self.conv(self.norm(x)))


@pytest.mark.parametrize(
    "add", [torch.Tensor.__iadd__, lambda x, y: x.add_(y, alpha=2), lambda x, y: x.copy_(x + y)]
)
def test_a_hand_written_norms_input_may_be_overwritten(add):
    stock = randomised(nn.Sequential(nn.Conv2d(3, 8, 3), PreNorm(add), PreNorm(add), nn.Conv2d(8, 4, 1)))
    stock[:3].requires_grad_(False)
    assert_as_stock(lambda model: train(model.requires_grad_()), with_recipe(stock))


@pytest.mark.parametrize("name", ["relu", "relu_"])
def test_a_replacement_of_what_relu_calls_runs(name):
    def run(model):
        with mock.patch.object(torch, name, torch.tanh):
            return train(model)

    stock = nn.Sequential(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(inplace=name == "relu_"))
    assert_as_stock(run, with_recipe(stock), fused=1)


@pytest.mark.parametrize("size", [1, 3])
@pytest.mark.parametrize("batch", [1, 2, 16])
@pytest.mark.parametrize("rank", [2, 3])
def test_a_convolution_of_an_nhwc_input_gives_the_layout_of_stocks_backend(rank, batch, size):
    conv, layout = {2: (nn.Conv2d, torch.channels_last), 3: (nn.Conv3d, torch.channels_last_3d)}[rank]
    stock, x = nn.Sequential(conv(4, 8, size), nn.GroupNorm(2, 8)), images(batch, 4, *[4] * rank)
    x = x.contiguous(memory_format=layout)
    assert_as_stock(lambda model: train(model, x), with_recipe(stock, x), fused=1)


def test_a_failed_call_does_not_hide_the_end_of_a_later_direct_one():
    def run(model):
        with pytest.raises(RuntimeError):
            model(images(4, 5, 6, 6))
        return train(model.forward)

    assert_as_stock(run, pair())


@pytest.mark.parametrize("layer", ["conv", "norm"])
@pytest.mark.parametrize("reentrant", [False, True])
def test_a_layers_own_forward_may_be_put_into_a_checkpoint(layer, reentrant):
    def run(model):
        module = getattr(model.block, layer)
        module.forward = functools.partial(checkpoint, module.forward, use_reentrant=reentrant)
        return train(model)

    assert_as_stock(run, models := pair(), fused=None)
    assert fused_calls(models[0])


@pytest.mark.parametrize(
    "around",
    [lambda own, x: own(Reversal.apply(x)), lambda own, x: checkpoint(own, x, use_reentrant=True)],
    ids=["custom function", "reentrant checkpoint"],
)
def test_a_leaf_gets_its_gradient_through_a_function_within_a_layers_forward(around):
    def run(model):
        model.stem[0].forward = functools.partial(around, model.stem[0].forward)
        train(model, x := images().requires_grad_())
        return x.grad

    assert_as_stock(run, pair())


@pytest.mark.parametrize("owner", [F, torch])
def test_a_replacement_of_group_norm_does_not_reach_an_instance_norm_in_its_kernel(owner):
    stock = nn.Sequential(nn.Conv2d(3, 8, 3), nn.InstanceNorm2d(8, affine=True), nn.Conv2d(8, 4, 1))
    patched = autotune.apply(copy.deepcopy(stock), recipe_for(stock), pin={"0": {"kernel": "group_norm"}})
    with mock.patch.object(owner, "group_norm", side_effect=AssertionError), torch.profiler.profile() as ran:
        assert_as_stock(train, (patched, stock), fused=None)
    assert "aten::group_norm" in {event.name for event in ran.events()}
