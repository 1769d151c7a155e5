"""A wrong op between sites is found in deep 16-bit networks, and noise raises no alarm."""

import contextlib
from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.checkpoint import checkpoint

from autotune import rewrites
from autotune.core.budget import Budget
from autotune.kernels import KERNELS, Kernel, spatial
from autotune.patch.chains import Chain
from autotune.patch.rules import pixels
from autotune.recording.guard import StepGuard
from autotune.torch_utils.tensors import map_tensors
from tests.accuracy.support import checking, nhwc_plan
from tests.helpers import Convolutions, images, is_nhwc, small_net, step

WIDTH = 16


class Block(nn.Module):
    def __init__(self, between=None, zero=False, skip=1):
        super().__init__()
        self.skip = skip
        self.conv1, self.norm1 = nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.BatchNorm2d(WIDTH)
        self.conv2, self.norm2 = nn.Conv2d(WIDTH, WIDTH, 3, padding=1), nn.BatchNorm2d(WIDTH)
        self.between = between or (lambda x: x)
        nn.init.constant_(self.norm1.weight, 0 if zero else 1)

    def forward(self, x):
        inner = self.between(F.relu(self.norm1(self.conv1(x))))
        return F.relu(self.norm2(self.conv2(inner)) + (x if self.skip == 1 else x * self.skip))


def deep_net(between=None, depth=2, **options):
    """`between` runs inside the block in the middle."""
    torch.manual_seed(0)
    blocks = [Block(between if i == depth // 2 else None, **options) for i in range(depth)]
    head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(WIDTH, 5)
    return nn.Sequential(nn.Conv2d(3, WIDTH, 3, padding=1), *blocks, *head)


def pool(x):
    """The identity, as an op of its own that takes NHWC."""
    return F.avg_pool2d(x, 1)


class WrongInNhwc(TorchDispatchMode):
    """Plants a wrong kernel for `pool`, as CUDA had one for padded pools in torch 2.11."""

    observes_only = True

    def __init__(self, forward=None, backward=None):
        super().__init__()
        aten = torch.ops.aten
        self.changes = {aten.avg_pool2d.default: forward, aten.avg_pool2d_backward.default: backward}

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **(kwargs or {}))
        change = self.changes.get(func)
        return torch.empty_like(result).copy_(change(result)) if change and is_nhwc(result) else result


def shifted(gradient):
    return gradient.roll((1, 1), (2, 3))


def scaled(gradient):
    return gradient * 0.7


def fault_of(model, example=None, precision="bf16-mixed", kernel="numba", **wrong):
    example = images(4, 3, 8, 8) if example is None else example
    planted = WrongInNhwc(**wrong) if wrong else contextlib.nullcontext()
    with checking(model, example, precision) as (checker, traced), planted:
        return checker.check_model(nhwc_plan(traced.graph.trace, kernel))


def test_a_right_plan_passes_in_two_steps_although_bf16_gradients_are_mostly_noise():
    model, x = deep_net(depth=16, skip=0.1), images(4, 3, 8, 8)
    exact, noisy = (step(model, x, dtype)["0.weight"] for dtype in (None, torch.bfloat16))
    assert (noisy - exact).norm() > 0.5 * exact.norm()
    with checking(model, x, "bf16-mixed") as (checker, traced), Convolutions() as seen:
        plan = nhwc_plan(traced.graph.trace, "numba")
        assert checker.check_model(plan) is None
        assert checker.check_model(replace(plan, cuda_graphs=True)) is None
    assert seen.layouts == ["nchw"] * 33 + ["nhwc"] * 33


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed", "16-mixed"])
@pytest.mark.parametrize("zero", [False, True])
def test_a_wrong_pool_is_found_and_only_its_site_is_blamed(precision, zero):
    depth = 16 if precision == "bf16-mixed" else 2
    model = deep_net(pool, depth, zero=zero, skip=0.1)
    with checking(model, images(4, 3, 8, 8), precision) as (checker, traced):
        plan = nhwc_plan(traced.graph.trace)
        with WrongInNhwc(backward=shifted):
            fault = checker.check_model(plan)
    block = depth // 2 + 1
    assert fault.rejection.cause == "inaccurate" and "gradient of" in fault.rejection.detail
    assert fault.layers == {f"{block}.conv1", f"{block}.norm1"}


class Inception(nn.Module):
    def __init__(self):
        super().__init__()
        self.branches = nn.ModuleList(nn.Conv2d(WIDTH, WIDTH // 4, 1) for _ in range(4))

    def forward(self, x):
        return torch.cat([conv(x if i else pool(x)) for i, conv in enumerate(self.branches)], 1)


def test_a_wrong_pool_is_found_in_one_of_four_branches():
    model = deep_net(Inception(), 4)
    with (
        checking(model, images(4, 3, 12, 12), "bf16-mixed") as (checker, traced),
        WrongInNhwc(backward=shifted),
    ):
        assert "3.norm1" in checker.check_model(nhwc_plan(traced.graph.trace)).layers


def test_past_the_budget_a_wrong_plan_is_rejected_whole_without_a_search_for_the_cause():
    model, stage = deep_net(Inception(), 2), Budget(1e-9).stage("check", 0)
    with (
        checking(model, images(4, 3, 12, 12), "bf16-mixed") as (checker, traced),
        WrongInNhwc(backward=shifted),
    ):
        plan = nhwc_plan(traced.graph.trace)
        assert checker.check_model(plan, stage).layers == plan.choices.keys()


def without_last_row(t):
    return t * (torch.arange(t.shape[2]) < t.shape[2] - 1)[:, None]


@pytest.mark.parametrize(
    ("wrong", "size"),
    [
        ({"forward": lambda y: y * 1.1}, 8),
        ({"forward": lambda y: y / 0}, 8),
        ({"backward": torch.zeros_like}, 8),
        ({"backward": scaled}, 8),
        ({"backward": without_last_row}, 160),
    ],
    ids=["scaled", "not finite", "no gradient", "scaled gradient", "border of a large map"],
)
def test_other_wrong_ops_are_found(wrong, size):
    fault = fault_of(deep_net(pool, 4 if size == 8 else 1), images(2, 3, size, size), **wrong)
    assert fault.rejection.cause == "inaccurate" and fault.layers


def test_an_op_that_raises_in_nhwc_is_a_fault():
    fault = fault_of(deep_net(pool, 1), forward=lambda y: 1 / 0)
    assert fault.rejection.cause == "raised" and "1.norm1" in fault.layers


@pytest.mark.parametrize("reentrant", [False, True])
def test_checkpoints_hide_nothing_and_raise_no_alarm(reentrant):
    def checkpointed(between):
        model = deep_net(between, 2)
        block = model[2]
        block.forward = lambda x: checkpoint(Block.forward, block, x, use_reentrant=reentrant)
        return model

    assert fault_of(checkpointed(nn.Dropout())) is None
    assert "2.norm1" in fault_of(checkpointed(pool), backward=torch.neg).layers


def drop_path(x):
    return x * x.new_empty(len(x), 1, 1, 1).bernoulli_(0.5)


def proposals(x):
    """Like a detector: a ranking that any rounding can upset decides which data goes on."""
    order = x.float().mean((2, 3)).flatten().mul(1e4).sin().argsort()
    return x.flatten(0, 1)[order].view(x.shape)


@pytest.mark.parametrize(
    "between", [nn.Dropout(), F.dropout, lambda x: x + torch.randn_like(x), nn.RReLU(), drop_path, proposals]
)
def test_random_and_data_dependent_code_raises_no_alarm(between):
    assert fault_of(deep_net(between, 2), precision="bf16-mixed") is None
    with checking(deep_net(between, 2), images(4, 3, 8, 8), "bf16-mixed") as (checker, traced):
        assert checker.check_model(nhwc_plan(traced.graph.trace, precision="fp32")) is None


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed"])
@pytest.mark.parametrize(
    "random",
    [
        nn.Dropout(),
        F.dropout,
        lambda x: torch.dropout(x, 0.5, True),
        lambda x: x * torch.randn_like(x),
        lambda x: x * torch.empty_like(x).uniform_(),
        nn.RReLU(),
        drop_path,
    ],
)
def test_random_ops_do_not_hide_a_wrong_op_beside_them(random, precision):
    model = deep_net(lambda x: random(pool(x)), 2)
    assert fault_of(model, precision=precision, backward=scaled).layers == {"2.conv1", "2.norm1"}


class Blur(nn.Module):
    """Its ops count on a convolution of positive values being positive."""

    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(WIDTH, WIDTH, 3, padding=1, bias=False)
        nn.init.constant_(self.conv.weight, 0.01)

    def forward(self, x):
        y = self.conv(pool(x))
        return y + F.binary_cross_entropy(y.tanh(), torch.zeros_like(y))


def test_a_model_that_refuses_noise_is_compared_on_its_own_data():
    assert fault_of(deep_net(Blur(), 1), precision="32-true") is None
    assert fault_of(deep_net(Blur(), 1), precision="32-true", backward=torch.neg).layers


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed"])
def test_a_long_stretch_without_a_cut_raises_no_alarm(precision):
    model = nn.Sequential(*(part for _ in range(20) for part in (nn.BatchNorm2d(8), nn.ReLU())))
    assert fault_of(model, images(2, 8, 2, 2), precision) is None


def test_a_plan_that_is_more_accurate_than_stock_raises_no_alarm():
    class Coarse(WrongInNhwc):
        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            result = func(*args, **(kwargs or {}))
            return scaled(result) if self.changes.get(func) and result.dtype == torch.bfloat16 else result

    with (
        checking(deep_net(pool, 1), images(4, 3, 8, 8), "bf16-mixed") as (checker, traced),
        Coarse(None, True),
    ):
        assert checker.check_model(nhwc_plan(traced.graph.trace, precision="fp32")) is None


def test_wrong_running_statistics_are_found(monkeypatch):
    def run(x, call, activation):
        return KERNELS["stock"].run(x, call._replace(momentum=call.momentum / 2), None)

    monkeypatch.setitem(KERNELS, "slow", Kernel("slow", run, lambda x, call: True))
    assert "running_" in fault_of(small_net(), kernel="slow").rejection.detail


class Rewritten(Block):
    def __init__(self):
        super().__init__(nn.Sequential(nn.MaxPool2d(2), nn.Upsample(scale_factor=2)))
        self.conv1.padding_mode = "reflect"


def wrong_padding(monkeypatch):
    monkeypatch.setitem(pixels._KERNELS, "pad", lambda x, pad, *_, **__: spatial.pad(x, pad, "replicate"))


def forgotten_bias(monkeypatch):
    start = Chain.__init__
    monkeypatch.setattr(
        Chain,
        "__init__",
        lambda chain, site, x, pre=None: start(chain, site, x, None if pre is None else pre * 0),
    )


def detached_residual(monkeypatch):
    def finish(chain, content, finish=Chain.finish):
        chain.steps = map_tensors(torch.detach, chain.steps)
        return finish(chain, content)

    monkeypatch.setattr(Chain, "finish", finish)


@pytest.mark.parametrize(
    ("kind", "plant"),
    [
        (None, lambda monkeypatch: None),
        ("pad", wrong_padding),
        ("bias", forgotten_bias),
        ("residual", detached_residual),
    ],
)
def test_a_wrong_rewrite_is_found_and_the_other_kinds_stay_on(monkeypatch, kind, plant):
    model = nn.Sequential(nn.Conv2d(3, WIDTH, 1), Rewritten(), Rewritten())
    with checking(model, images(4, 3, 8, 8), "bf16-mixed") as (checker, traced):
        trace = traced.graph.trace
        plan = nhwc_plan(trace, "numba")
        plan = replace(plan, rewrites=rewrites.usable(trace, plan, torch.device("cpu")))
        assert {"pad", "bias", "residual", "max_pool"} <= {
            trace.rewrites[name].kind for name in plan.rewrites
        }
        plant(monkeypatch)
        fault = checker.check_model(plan)
    expected = {name for name in plan.rewrites if trace.rewrites[name].kind == kind}
    assert (fault.rewrites, fault.layers) == (expected, set()) if kind else fault is None


def test_a_forward_only_plan_is_checked_without_a_backward_pass():
    def infer(model):
        with torch.no_grad():
            return model(images(2, 3, 8, 8))

    assert fault_of(deep_net(pool, 1).eval(), infer, kernel="stock", backward=torch.neg) is None
    assert fault_of(deep_net(pool, 1).eval(), infer, kernel="stock", forward=torch.neg).layers


def test_the_check_asks_for_no_convolution_that_the_two_steps_do_not_run():
    with checking(deep_net(depth=1), images(4, 3, 8, 8), "bf16-mixed") as (checker, traced):
        with Convolutions() as seen:
            checker.check_model(nhwc_plan(traced.graph.trace))
        assert seen.ran == [("nchw", torch.bfloat16)] * 3 + [("nhwc", torch.bfloat16)] * 3


def test_the_checks_need_little_more_memory_than_a_step():
    with checking(deep_net(depth=4), images(8, 3, 96, 96), "bf16-mixed") as (checker, traced):
        plan = nhwc_plan(traced.graph.trace, "numba")
        queues, peaks = {name: [choice] for name, choice in plan.choices.items()}, []
        for work in (
            lambda: traced.player.step().clear(),
            lambda: checker.check_layers(queues),
            lambda: checker.check_model(plan),
        ):
            with StepGuard(traced.device) as guard:
                assert work() is None
            peaks.append(guard.peak_bytes)
    assert max(peaks) < 1.15 * peaks[0]


@pytest.mark.filterwarnings("ignore:.*torch.jit.script")
def test_scripted_modules_with_buffers_are_compared():
    assert fault_of(deep_net(torch.jit.script(nn.BatchNorm2d(WIDTH)), 1)) is None


def test_part_of_the_batch_is_compared_when_memory_runs_out():
    def limited(y):
        if len(y) > 1:
            raise MemoryError
        return y

    fault = fault_of(deep_net(pool, 1), kernel="stock", forward=limited, backward=torch.neg)
    assert (fault.rejection.cause, fault.layers) == ("inaccurate", {"1.conv1", "1.norm1"})


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed", "16-mixed"])
@pytest.mark.parametrize("wrong", [False, True])
def test_on_a_gpu_the_triton_plan_passes_unless_an_op_is_wrong(precision, wrong):
    model = deep_net(pool if wrong else F.dropout, 4, skip=0.1).cuda()
    with checking(model, images(8, 3, 12, 12).cuda(), precision) as (checker, traced):
        plan = nhwc_plan(traced.graph.trace, "triton")
        checker.check_layers({name: [choice] for name, choice in plan.choices.items()})
        assert not any(checker.rejected.values())
        with WrongInNhwc(backward=torch.neg):
            assert (checker.check_model(plan) is not None) == wrong
