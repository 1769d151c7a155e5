"""Wrong, fragile and failing choices are rejected with their reason, at a low cost."""

from functools import partial

import pytest
import torch
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.checkpoint import checkpoint

from autotune.accuracy import AccuracyChecker
from autotune.core.budget import Budget
from autotune.kernels import KERNELS, Kernel
from autotune.layers import ops
from autotune.patch.placement import place
from autotune.plan import Choice
from autotune.recording import Player
from tests.accuracy.support import checking, nhwc_plan
from tests.helpers import images, is_nhwc, small_net

TRIAL, NHWC = Choice("nhwc", "fp32", "trial"), Choice("nhwc", "fp32")
FUSED = Choice("nhwc", "fp32", "numba", True)
STOCK = KERNELS["stock"].run


def variance_off(x, call, activation):
    output = STOCK(x.contiguous(), call, None)
    call.running_var.data.mul_(1.03)
    return output


def one_pass_variance(x, call, activation):
    STOCK(x.detach().contiguous(), call, None)
    mean = x.mean((0, 2, 3), keepdim=True)
    variance = (x * x).mean((0, 2, 3), keepdim=True) - mean * mean
    return (x - mean) * (variance + call.eps).rsqrt() * call.weight[:, None, None] + call.bias[:, None, None]


def last_channel_forgotten(x, call, activation):
    return STOCK(x, call, None) * (torch.arange(x.shape[1]) < x.shape[1] - 1)[:, None, None]


def no_input_gradient(x, call, activation):
    return STOCK(x.detach().contiguous(), call, None) + 0 * x


def misreads_nchw_gradients(x, call, activation):
    output = STOCK(x.contiguous(), call, None)
    if output.requires_grad:
        output.register_hook(lambda gradient: gradient.as_strided(x.shape, x.stride()))
    return output


def raising(error):
    def run(x, call, activation):
        raise error

    return run


@pytest.fixture
def trial(monkeypatch):
    """Registers a function as the kernel named trial, and gives the list of the inputs that it gets."""

    def register(run):
        inputs = []

        def counted(x, call, activation):
            inputs.append(x)
            return run(x, call, activation)

        monkeypatch.setitem(KERNELS, "trial", Kernel("trial", counted, lambda x, call: True))
        return inputs

    return register


def checked(queues, model=None, example=None, precision="32-true"):
    with checking(model or small_net(), images() if example is None else example, precision) as (checker, _):
        checker.check_layers(queues)
    return checker


def check_all(checker, traced, kernel="stock"):
    plan = nhwc_plan(traced.graph.trace, kernel)
    checker.check_layers({name: [choice] for name, choice in plan.choices.items()})
    return plan


class ConvolutionLog(TorchDispatchMode):
    """All that makes a convolution a first use, for those that are not in fp64."""

    def __init__(self):
        super().__init__()
        self.uses = set()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        if func is torch.ops.aten.convolution.default and args[0].dtype != torch.float64:
            self.uses.add(("forward", args[0].shape, args[0].dtype, is_nhwc(args[0]), args[1].shape))
        if func is torch.ops.aten.convolution_backward.default and args[1].dtype != torch.float64:
            self.uses.add((tuple(args[-1]), args[1].shape, args[1].dtype, args[2].shape))
        return func(*args, **(kwargs or {}))


@pytest.mark.parametrize(
    ("run", "cause", "detail"),
    [
        (variance_off, "inaccurate", "running variance is off by 3.0e-02"),
        (one_pass_variance, "inaccurate", "at a mean of 100"),
        (last_channel_forgotten, "inaccurate", "output"),
        (no_input_gradient, "inaccurate", "input gradient"),
        (misreads_nchw_gradients, "inaccurate", "input gradient"),
        (lambda x, call, activation: STOCK(x, call, None).double(), "raised", "returned torch.float64"),
        (raising(RuntimeError("CUDNN_STATUS_NOT_SUPPORTED")), "raised", "CUDNN_STATUS_NOT_SUPPORTED"),
        (raising(torch.OutOfMemoryError()), "out of memory", ""),
    ],
)
def test_a_bad_kernel_is_rejected_and_the_next_choice_is_tried(trial, run, cause, detail):
    trial(run)
    model = small_net()
    nn.init.zeros_(model[1].weight)  # Makes all that follows zero, where any kernel would agree with stock.
    checker = checked({name: [TRIAL, FUSED, NHWC] for name in "14"}, model)
    for name in "14":
        assert checker.passed[name] == {FUSED} and list(checker.rejected[name]) == [TRIAL]
        assert checker.rejected[name][TRIAL].cause == cause and detail in checker.rejected[name][TRIAL].detail


def test_statistics_are_held_to_fp32_in_a_16_bit_run(trial):
    def slightly_off(x, call, activation):
        output = STOCK(x.contiguous(), call, None)
        call.running_var.data.mul_(1.002)
        return output

    trial(slightly_off)
    choice = TRIAL._replace(precision="bf16")
    assert "running variance" in checked({"1": [choice]}, precision="bf16-mixed").rejected["1"][choice].detail


@pytest.mark.parametrize(("error", "passes"), [(1e-5, True), (1e-3, False)])
def test_an_error_that_cannot_matter_rejects_nothing(trial, error, passes):
    def run(x, call, activation):
        output = STOCK(x.contiguous(), call, None)
        call.running_var.data.mul_(1 + error)
        return output * (1 + error)

    trial(run)
    assert (TRIAL in checked({"1": [TRIAL]}).passed["1"]) == passes


@pytest.mark.parametrize("norm", [nn.BatchNorm2d, nn.InstanceNorm2d, partial(nn.GroupNorm, 2)])
def test_a_large_input_is_judged_on_a_part_that_includes_its_end(trial, norm):
    def last_sample_forgotten(x, call, activation):
        return STOCK(x.contiguous(), call, None) * (torch.arange(len(x)) < len(x) - 1)[:, None, None, None]

    trial(last_sample_forgotten)
    unfused = FUSED._replace(fuse=False)
    checker = checked(
        {"0": [TRIAL, unfused]}, nn.Sequential(norm(4)), images(5, 4, 170, 170).requires_grad_()
    )
    assert checker.passed["0"] == {unfused}


@pytest.mark.parametrize(
    "conv",
    [
        nn.Conv2d(24, 40, 3, stride=2, padding=1),
        nn.Conv2d(24, 48, 3, padding="same", dilation=2, groups=8),
        nn.Conv2d(24, 24, 5, padding=2, groups=24, bias=False),
        nn.ConvTranspose2d(24, 40, 4, stride=2, padding=1),
        nn.ConvTranspose2d(24, 16, 3, stride=2, groups=8),
    ],
)
@pytest.mark.parametrize("wrong", [False, True])
def test_convolutions_of_any_geometry_are_judged(monkeypatch, conv, wrong):
    def last_filter_off(*args):
        output = run_conv(*args)
        factor = torch.ones(output.shape[1], 1, 1).index_fill(0, torch.tensor(output.shape[1] - 1), 1.01)
        return output * factor if is_nhwc(output) else output

    run_conv = ops.run_conv
    if wrong:
        monkeypatch.setattr(ops, "run_conv", last_filter_off)
    checker = checked({"0": [NHWC]}, nn.Sequential(conv), images(2, 24, 20, 21).requires_grad_())
    assert (NHWC in checker.passed["0"]) != wrong


def test_asking_again_costs_nothing_and_equal_layers_share_the_large_means(trial, monkeypatch):
    inputs, passes = trial(lambda x, call, activation: STOCK(x.contiguous(), call, None)), []
    model = small_net()
    model[5] = nn.ReLU()
    step = Player.step
    monkeypatch.setattr(Player, "step", lambda *args: passes.append(1) or step(*args))
    with checking(model, images()) as (checker, _):
        for _ in range(2):
            checker.check_layers({"0": [], "1": [TRIAL, FUSED], "4": [TRIAL]})
    assert (len(passes), len(inputs)) == (1, 4)
    assert checker.passed["1"] == {TRIAL}


def test_a_choice_must_pass_at_every_shape(trial):
    trial(lambda x, call, activation: STOCK(x.contiguous(), call, None) * (1 if x.shape[2] == 12 else 2))
    checker = checked(
        {"1": [TRIAL, FUSED]}, example=lambda m: m(images()).sum() + m(images(2, 3, 6, 6)).sum()
    )
    assert checker.passed["1"] == {FUSED} and TRIAL in checker.rejected["1"]


def test_what_the_stage_has_no_time_for_stays_open():
    with checking(small_net(), images() * 1e5) as (checker, _):
        checker.check_layers({"1": [FUSED]}, Budget(1e-9).stage("check", 0))
        assert not checker.passed["1"] and not checker.rejected["1"] and "fp16" in checker.unfit["1"]
        checker.check_layers({"1": [FUSED]})
        assert checker.passed["1"] == {FUSED}


@pytest.mark.parametrize("precision", ["bf16-mixed", "16-mixed"])
def test_only_convolutions_of_the_two_real_steps_are_run(monkeypatch, precision):
    monkeypatch.setattr("autotune.torch_utils.device.Device.emulated_dtypes", lambda self: set())
    model = small_net()
    model[3].requires_grad_(False)
    with checking(model, images(), precision) as (checker, traced):
        with ConvolutionLog() as real:
            traced.player.step()
            checker.check_model(nhwc_plan(traced.graph.trace))
        with ConvolutionLog() as seen:
            plan = check_all(checker, traced)
    assert seen.uses == real.uses
    assert checker.passed == {name: {choice} for name, choice in plan.choices.items()}


def test_without_gradients_only_the_forward_pass_is_checked(trial):
    def infer(model):
        with torch.no_grad():
            return model(images())

    trial(no_input_gradient)
    assert TRIAL in checked({"1": [TRIAL]}, example=infer).passed["1"]


def test_gradients_are_checked_inside_a_reentrant_checkpoint(trial):
    class Checkpointed(nn.Sequential):
        def forward(self, x):
            return checkpoint(self[0], x, use_reentrant=True)

    trial(no_input_gradient)
    checker = checked({"0.1": [TRIAL]}, Checkpointed(small_net()), images().requires_grad_())
    assert "input gradient" in checker.rejected["0.1"][TRIAL].detail


def test_part_of_the_batch_is_judged_when_memory_runs_out(trial):
    def run(x, call, activation):
        if len(x) > 2:
            raise torch.OutOfMemoryError
        return variance_off(x, call, activation)

    trial(run)
    assert checked({"1": [TRIAL]}).rejected["1"][TRIAL].cause == "inaccurate"


@pytest.mark.parametrize("trains", [True, False])
def test_a_recipe_from_another_mode_raises_no_alarm(trains):
    with checking(small_net().train(trains), images()) as (_, earlier):
        trace = earlier.graph.trace
    choice = FUSED if trains else Choice("nhwc", "fp32", "affine")
    with checking(small_net().train(not trains), images()) as (_, now):
        checker = AccuracyChecker(now.player, place(now.modules, trace, None), "32-true")
        checker.check_layers({"1": [choice]})
    assert checker.passed["1"] == {choice}


@pytest.mark.parametrize("scale", [2e4, 1e6])
def test_no_fp16_near_or_past_its_range_and_later_layers_keep_it(scale):
    checker = checked({name: [] for name in "01346"}, example=images() * scale, precision="16-mixed")
    assert [name for name in "01346" if checker.unfit[name]] == ["0", "1"]
    assert checker.unfit["0"]["fp16"].cause == "range"


def test_no_16_bits_for_a_nearly_constant_image():
    model, choice = small_net(), Choice("nchw", "bf16")
    model[0] = nn.Conv2d(3, 8, 1)
    checker = checked({"1": [choice], "4": [choice]}, model, 5 + images() / 1000)
    assert "rounding the input" in checker.unfit["1"]["bf16"].detail
    assert checker.passed == {"1": set(), "4": {choice}}


def test_activations_that_are_not_finite_prove_nothing():
    assert checked({"1": [FUSED]}, example=images() / 0).rejected["1"][FUSED].cause == "unchecked"
