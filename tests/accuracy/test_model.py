"""A wrong op between sites is found in deep 16-bit networks, and noise raises no alarm."""

from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.checkpoint import checkpoint

from autotune import rewrites
from autotune.core.budget import Budget
from autotune.kernels import KERNELS, Kernel
from autotune.patch import rules
from autotune.patch.chains import Chain
from autotune.patch.sealed import Sealed
from autotune.plan import Choice
from autotune.replay.guard import StepGuard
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


class WrongPoolBackward(TorchDispatchMode):
    """An average pool's NHWC gradient is shifted."""

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **(kwargs or {}))
        wrong = func is torch.ops.aten.avg_pool2d_backward.default and is_nhwc(args[1])
        return result.roll((1, 1), (2, 3)) if wrong else result


def pool(x):
    return F.avg_pool2d(F.pad(x, (1, 1, 1, 1)), 3, 1)


def in_nhwc(forward=None, backward=None):
    """An op that is the identity in NCHW, and that misbehaves in NHWC unseen by the trace."""

    def op(x):
        y = x * 1
        if _nhwc(y):
            if backward and y.requires_grad:
                y.register_hook(backward)
            return forward(y) if forward else y
        return y

    return op


def _nhwc(x):
    return type(x) is Sealed and is_nhwc(x._content.read())


def fault_of(model, example=None, precision="bf16-mixed", kernel="numba", **options):
    example = images(4, 3, 8, 8) if example is None else example
    with checking(model, example, precision, **options) as (checker, traced):
        return checker.check_model(nhwc_plan(traced.graph.trace, kernel))


def test_a_right_plan_passes_in_two_steps_although_bf16_gradients_are_mostly_noise():
    model, x = deep_net(depth=16, skip=0.1), images(4, 3, 8, 8)
    exact, noisy = (step(model, x, dtype)["0.weight"] for dtype in (None, torch.bfloat16))
    assert (noisy - exact).norm() > 0.5 * exact.norm()
    steps = []
    model.register_forward_pre_hook(lambda *_: steps.append(1))
    with checking(model, x, "bf16-mixed") as (checker, traced):
        plan = nhwc_plan(traced.graph.trace, "numba")
        steps.clear()
        assert checker.check_model(plan) is None
        assert checker.check_model(replace(plan, cuda_graphs=True)) is None
        assert len(steps) == 2


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed", "16-mixed"])
@pytest.mark.parametrize("zero", [False, True])
def test_a_wrong_pool_is_found_and_only_its_site_is_blamed(precision, zero):
    depth = 16 if precision == "bf16-mixed" else 2
    model = deep_net(pool, depth, zero=zero, skip=0.1)
    with checking(model, images(4, 3, 8, 8), precision) as (checker, traced):
        plan = nhwc_plan(traced.graph.trace)
        with WrongPoolBackward():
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
    with checking(model, images(4, 3, 12, 12), "bf16-mixed") as (checker, traced), WrongPoolBackward():
        assert "3.norm1" in checker.check_model(nhwc_plan(traced.graph.trace)).layers


def test_past_the_budget_a_wrong_plan_is_rejected_whole_without_a_search_for_the_cause():
    model, stage = deep_net(Inception(), 2), Budget(1e-9).stage("check", 0)
    with checking(model, images(4, 3, 12, 12), "bf16-mixed") as (checker, traced), WrongPoolBackward():
        plan = nhwc_plan(traced.graph.trace)
        assert checker.check_model(plan, stage).layers == plan.choices.keys()


def without_last_row(t):
    return t * (torch.arange(t.shape[2]) < t.shape[2] - 1)[:, None]


@pytest.mark.parametrize(
    ("op", "size"),
    [
        (in_nhwc(forward=lambda y: y * 1.1), 8),
        (in_nhwc(forward=lambda y: y / 0), 8),
        (in_nhwc(forward=lambda y: y.detach()), 8),
        (in_nhwc(backward=lambda g: g * 0.7), 8),
        (in_nhwc(backward=without_last_row), 160),
    ],
    ids=["scaled", "not finite", "no gradient", "scaled gradient", "border of a large map"],
)
def test_other_wrong_ops_are_found(op, size):
    fault = fault_of(deep_net(op, 4 if size == 8 else 1), images(2, 3, size, size))
    assert fault.rejection.cause == "inaccurate" and fault.layers


def test_an_op_that_raises_in_nhwc_is_a_fault():
    fault = fault_of(deep_net(in_nhwc(forward=lambda y: y._content.read().view(-1).view_as(y)), 1))
    assert fault.rejection.cause == "raised" and "1.norm1" in fault.layers


@pytest.mark.parametrize("reentrant", [False, True])
def test_checkpoints_hide_nothing_and_raise_no_alarm(reentrant):
    def checkpointed(between):
        model = deep_net(between, 2)
        block = model[2]
        block.forward = lambda x: checkpoint(Block.forward, block, x, use_reentrant=reentrant)
        return model

    assert fault_of(checkpointed(nn.Dropout())) is None
    assert "2.norm1" in fault_of(checkpointed(in_nhwc(backward=torch.neg))).layers


def drop_path(x):
    return x * x.new_empty(len(x), 1, 1, 1).bernoulli_(0.5)


def proposals(x):
    """Like a detector: a ranking that any rounding can upset decides which data goes on."""
    order = x.float().mean((2, 3)).flatten().mul(1e4).sin().argsort()
    return x.flatten(0, 1)[order].view(x.shape)


def positive_only(x):
    torch._assert(x.min() >= 0, "negative")
    return x


@pytest.mark.parametrize(
    "between", [nn.Dropout(), F.dropout, lambda x: x + torch.randn_like(x), nn.RReLU(), drop_path, proposals]
)
def test_random_and_data_dependent_code_raises_no_alarm(between):
    assert fault_of(deep_net(between, 2), precision="bf16-mixed") is None
    with checking(deep_net(between, 2), images(4, 3, 8, 8), "bf16-mixed") as (checker, traced):
        assert checker.check_model(nhwc_plan(traced.graph.trace, precision="fp32")) is None


@pytest.mark.parametrize("random", [nn.Dropout(), drop_path])
def test_dropout_and_stochastic_depth_do_not_hide_a_wrong_op_beside_them(random):
    model = deep_net(lambda x: random(in_nhwc(backward=lambda g: g * 0.7)(x)), 2)
    model[2].random = random
    assert fault_of(model).layers == {"2.conv1", "2.norm1"}


class Blur(nn.Module):
    """Its code counts on a convolution of positive values being positive."""

    def __init__(self, between):
        super().__init__()
        self.conv, self.between = nn.Conv2d(WIDTH, WIDTH, 3, padding=1, bias=False), between
        nn.init.constant_(self.conv.weight, 0.01)

    def forward(self, x):
        return positive_only(self.conv(self.between(x)))


def test_a_model_that_refuses_noise_is_compared_on_its_own_data():
    assert fault_of(deep_net(Blur(nn.Identity()), 1), precision="32-true") is None
    assert fault_of(deep_net(Blur(in_nhwc(backward=torch.neg)), 1), precision="32-true").layers


@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed"])
def test_a_long_stretch_without_a_cut_raises_no_alarm(precision):
    model = nn.Sequential(*(part for _ in range(20) for part in (nn.BatchNorm2d(8), nn.ReLU())))
    assert fault_of(model, images(2, 8, 2, 2), precision) is None


def test_a_plan_that_is_more_accurate_than_stock_raises_no_alarm():
    def coarse_in_16_bits(x):
        if x.requires_grad and x.dtype == torch.bfloat16:
            with torch._C.DisableTorchFunction():
                x.register_hook(lambda gradient: gradient * 0.7)
        return x

    with checking(deep_net(coarse_in_16_bits, 1), images(4, 3, 8, 8), "bf16-mixed") as (checker, traced):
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
    pad = rules._KERNELS["pad"]
    monkeypatch.setitem(rules._KERNELS, "pad", lambda x, amounts, **_: pad(x, amounts, "replicate"))


def wrong_work(change):
    def plant(monkeypatch):
        finish = Chain.finish
        monkeypatch.setattr(
            Chain, "finish", lambda chain, content: (change(chain), finish(chain, content))[1]
        )

    return plant


def forget_the_bias(work):
    work.pre = None if work.pre is None else work.pre.detach()


def detach_the_residual(work):
    work.steps = tuple(
        s._replace(operands=(s.operands[0].detach(),)) if s.op == "add" else s for s in work.steps
    )


@pytest.mark.parametrize(
    ("kind", "plant"),
    [
        (None, lambda monkeypatch: None),
        ("pad", wrong_padding),
        ("bias", wrong_work(forget_the_bias)),
        ("residual", wrong_work(detach_the_residual)),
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

    assert fault_of(deep_net(in_nhwc(backward=torch.neg), 1).eval(), infer, kernel="stock") is None
    assert fault_of(deep_net(in_nhwc(forward=torch.neg), 1).eval(), infer, kernel="stock").layers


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
            traced.replayer.step,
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
    full = []

    def limited(x):
        if full and len(x) > 1:
            raise torch.OutOfMemoryError
        return in_nhwc(backward=torch.neg)(x)

    with checking(deep_net(limited, 1), images(4, 3, 8, 8)) as (checker, traced):
        full.append(True)
        fault = checker.check_model(nhwc_plan(traced.graph.trace))
    assert (fault.rejection.cause, fault.layers) == ("inaccurate", {"1.conv1", "1.norm1"})


def test_the_check_leaves_the_replayed_model_as_it_was():
    model = deep_net(nn.Dropout(0.3), 1, zero=True)
    with checking(model, images(4, 3, 8, 8)) as (checker, traced):
        before = {name: tensor.clone() for name, tensor in model.state_dict().items()}
        plan = nhwc_plan(traced.graph.trace)
        checker.check_model(replace(plan, choices={**plan.choices, "0": Choice("nchw", "fp32")}))
        torch.testing.assert_close(dict(model.state_dict()), before, rtol=0, atol=0)
        assert model[1].between.p == 0.3
        assert not any("forward" in vars(module) for module in model.modules())


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("precision", ["32-true", "bf16-mixed", "16-mixed"])
@pytest.mark.parametrize("wrong", [False, True])
def test_on_a_gpu_the_triton_plan_passes_unless_an_op_is_wrong(precision, wrong):
    model = deep_net(in_nhwc(backward=torch.neg) if wrong else F.dropout, 4, skip=0.1).cuda()
    with checking(model, images(8, 3, 12, 12).cuda(), precision) as (checker, traced):
        plan = nhwc_plan(traced.graph.trace, "triton")
        checker.check_layers({name: [choice] for name, choice in plan.choices.items()})
        assert not any(checker.rejected.values())
        assert (checker.check_model(plan) is not None) == wrong
