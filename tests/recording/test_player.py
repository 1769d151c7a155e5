"""A recording gives the real step's loss and gradients, and runs none of the user's code."""

import contextlib
from collections import Counter
from functools import partial

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.checkpoint import checkpoint, create_selective_checkpoint_contexts

import autotune
from autotune import AutotuneError
from autotune.patch.placement import Placement
from autotune.recording import Player, Recorder
from autotune.recording.guard import StepGuard
from autotune.torch_utils.device import device_of
from autotune.torch_utils.modules import named_modules
from benchmarks.recording import compare_gradients
from tests.helpers import FUSED, forced, images, small_net


def recorded(model, *steps, **options):
    recorder = Recorder(model, **options)
    for step in steps:
        model.zero_grad()
        recorder.begin()
        step()
        recorder.end()
    return Player(recorder.recording(), named_modules(model), device_of(model))


class Around(nn.Module):
    """`code(self, x)` runs between two parts of a network."""

    def __init__(self, code):
        super().__init__()
        self.first, self.middle, self.last = nn.Conv2d(3, 3, 1), small_net(), nn.Conv2d(4, 2, 1)
        self.code = code
        self.register_buffer("position", torch.zeros((), dtype=torch.long))

    def forward(self, x):
        return self.last(self.code(self, self.first(x)))


class Recomputed(torch.autograd.Function):
    """A checkpoint of a library's own, as many diffusion U-Nets have."""

    @staticmethod
    def forward(ctx, run, x):
        ctx.run, ctx.x = run, x
        return run(x)

    @staticmethod
    def backward(ctx, gradient):
        with torch.enable_grad():
            ctx.run(x := ctx.x.detach().requires_grad_()).backward(gradient)
        return None, x.grad


class Labelled(torch.Tensor):
    pass


def selected(self, x):
    y = self.middle(x)
    kept = y.mean((1, 2, 3)).topk(3).indices
    return y[kept] * y[y > 0].view(int((y > 0).sum()), 1).mean()


def written(self, x):
    y = self.middle(x).clone()
    y[:, 0] = torch.from_numpy(np.ones((12, 12), "float32"))
    y[:, 1:3].mul_(2)
    self.position += 1
    return y * torch.arange(2.0)[self.position]


def nested(self, x):
    def inner(x):
        return checkpoint(self.middle[3:], F.dropout(self.middle[:3](x)), use_reentrant=False)

    return checkpoint(inner, x, use_reentrant=False)


CODE = {
    "dropout": lambda self, x: F.dropout(self.middle(x + torch.randn_like(x))),
    "data-dependent shapes": selected,
    "writes": written,
    "a subclass": lambda self, x: self.middle(x.as_subclass(Labelled)).as_subclass(torch.Tensor),
    "checkpoint": lambda self, x: checkpoint(self.middle, x, use_reentrant=False),
    "nested checkpoints": nested,
    "reentrant checkpoints": lambda self, x: checkpoint(
        self.middle[3:], checkpoint(self.middle[:3], x, use_reentrant=True), use_reentrant=True
    ),
    "a library's checkpoint": lambda self, x: Recomputed.apply(self.middle, x),
}


class Kernels(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.ran = Counter()

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        self.ran.update([func.__name__] if "convolution" in func.__name__ else [])
        return func(*args, **(kwargs or {}))


@pytest.mark.parametrize("name", CODE)
def test_a_played_step_is_the_real_one(name):
    model, x, real = Around(CODE[name]), images(8, 3, 12, 12), {}

    def step():
        model.position.zero_()
        real["loss"] = (model(x) - 1).square().mean()
        real["loss"].backward()

    player = recorded(model, step)
    assert not player.recording.cuts
    for _ in range(2):
        assert compare_gradients(model, player, real["loss"]) == 0
    costs = []
    for run in (step, player.step):
        model.zero_grad()
        with StepGuard(player.device) as guard, Kernels() as kernels:
            run()
        costs.append((guard.peak_bytes, kernels.ran))
    assert costs[1] == (pytest.approx(costs[0][0], rel=0.05), costs[0][1])


@pytest.mark.parametrize("autocast", [False, True])
def test_two_networks_with_a_gradient_penalty_and_frozen_weights(autocast):
    model, x, real = nn.ModuleDict({"g": small_net(), "d": nn.Conv2d(4, 1, 3)}), images(), {}

    def step():
        with torch.autocast("cpu", enabled=autocast):
            fake = model["g"](x)
            mixed = fake.detach().requires_grad_()
            (slope,) = torch.autograd.grad(model["d"](mixed).sum(), mixed, create_graph=True)
        slope.square().sum().backward()
        model["d"].requires_grad_(False)
        with torch.autocast("cpu", enabled=autocast):
            real["loss"] = model["d"](fake).float().mean()
        real["loss"].backward()
        model["d"].requires_grad_(True)

    player = recorded(model, step)
    assert [call.module for call in player.recording.calls] == ["g", "d", "d"]
    assert compare_gradients(model, player, real["loss"]) == 0


def test_a_trial_runs_the_kernels_that_the_patched_model_runs():
    class Ops(Kernels):
        observes_only = True

        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            self.ran.update([] if func.is_view else [func.__name__])
            return func(*args, **(kwargs or {}))

    model, x, real = small_net(), images(), {}

    def step():
        real["loss"] = model(x).square().mean()
        real["loss"].backward()

    recipe, stock = forced(model, x, FUSED), recorded(model, step)
    player = stock.under(Placement(recipe.trace, stock.modules), recipe._plan())
    autotune.apply(model, recipe)
    ran = []
    for run in (step, player.step) * 2:  # The first calls fill caches.
        model.zero_grad()
        with Ops() as ops:
            run()
        ran.append(ops.ran)
    assert ran[3] == ran[2] and "native_batch_norm.default" not in ran[3]
    step()
    assert compare_gradients(model, player, real["loss"]) == 0
    player.close()


def test_a_selective_checkpoint_does_not_keep_the_recorders_own_copies():
    def selective(self, x):
        keep = partial(create_selective_checkpoint_contexts, [torch.ops.aten._to_copy.default])
        return checkpoint(
            lambda x: self.middle(x).double().sin().float(), x, use_reentrant=False, context_fn=keep
        )

    model = Around(selective)
    expected = torch.autograd.grad(model(images()).sum(), model.first.weight)[0]
    recorded(model, lambda: model(images()).sum().backward())
    assert torch.equal(model.first.weight.grad, expected)


def test_a_loss_on_a_hooked_map_has_the_real_backward_pass():
    model, maps = small_net(), []
    model[3].register_forward_hook(lambda module, args, y: maps.append(y))
    player = recorded(model, lambda: (model(images()), maps[0].square().mean().backward()))
    with Kernels() as kernels:
        player.step()
    assert kernels.ran == {"convolution.default": 3, "convolution_backward.default": 2}
    assert len(maps) == 1 and player.recording.has_backward
    assert not recorded(model, lambda: model(images())).recording.has_backward


CALLS = Counter()


class Counting(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.name = "a label"
        CALLS["forward"] += 1
        return x.contiguous() * 2

    @staticmethod
    def backward(ctx, gradient):
        CALLS["backward"] += 1
        return gradient * 2


class WithoutContext(Counting):
    @staticmethod
    def forward(x):
        CALLS["forward"] += 1
        return x * 2

    @staticmethod
    def setup_context(ctx, inputs, output):
        pass


@torch.library.custom_op("recording_test::counting", mutates_args=())
def counting(x: torch.Tensor) -> torch.Tensor:
    CALLS["forward"] += 1
    return x * 2


counting.register_autograd(lambda ctx, gradient: gradient * 2)


@pytest.mark.filterwarnings("ignore:.*torch.jit.")
@pytest.mark.parametrize("grad", [False, True])
@pytest.mark.parametrize("name", ["Counting", "WithoutContext", "counting", "TorchScript"])
def test_code_that_cannot_be_played_is_a_cut(name, grad):
    hidden = {"Counting": Counting.apply, "WithoutContext": WithoutContext.apply, "counting": counting}.get(
        name
    ) or torch.jit.script(nn.Tanh())
    model, real = Around(lambda self, x: self.hidden(self.middle(x))), {}
    model.hidden = hidden

    def step():
        with torch.set_grad_enabled(grad):
            real["y"] = model(images())
        if grad:
            real["y"].sum().backward()

    player = recorded(model, step)
    assert [cut.partition(".")[0] for cut in player.recording.cuts] in ([name], ["a custom Function"])
    assert 0 < player.recording.hidden_share < 1
    calls = CALLS.copy()
    with Kernels() as kernels:
        assert any(torch.equal(y, real["y"]) for y in player.step().values())
    assert calls == CALLS and kernels.ran["convolution_backward.default"] == 5 * grad


def test_a_large_cut_keeps_only_a_piece_of_its_value():
    model = Around(lambda self, x: Counting.apply(self.middle(x)))
    player = recorded(model, lambda: model(images(2, 3, 256, 256)).sum().backward())
    (cut,) = (op for op in player.recording.ops if op.role == "cut")
    assert player.constants[cut.inputs[0]].shape == (1, 4, 256, 256)
    player.step()


def test_a_backward_hook_neither_runs_again_nor_changes_the_gradients():
    model, seen, real = small_net(), [], {}
    model[3].register_full_backward_hook(lambda *_: seen.append(1))
    player = recorded(model, lambda: real.setdefault("loss", model(images()).square().mean()).backward())
    assert compare_gradients(model, player, real["loss"]) == 0 and seen == [1]


def test_trials_write_to_no_part_of_the_model():
    def clamping(self, x):
        self.last.weight.data.mul_(0.5)
        return self.middle(x)

    model = Around(clamping)
    optimizer = torch.optim.Adam(model.parameters())
    player = recorded(model, lambda: (model(images()).sum().backward(), optimizer.step()))
    state = [*model.state_dict().values(), *(weight.grad for weight in model.parameters())]
    before = [tensor.clone() for tensor in state]
    player.step()
    player.switched("nhwc", "bf16").step()
    torch.testing.assert_close(state, before, rtol=0, atol=0)
    assert not any("foreach" in op.name or op.name == "lerp_" for op in player.recording.ops)


def test_another_autocast_setting_reaches_a_dtype_that_was_recorded():
    model = Around(lambda self, x: self.middle(x).float().to(x.dtype))
    player = recorded(model, torch.autocast("cpu")(lambda: vars(model).update(y=model(images()))))
    assert [y.dtype for y in player.switched(None, "fp32").step().values()] == [torch.float32]


def test_of_several_steps_those_with_new_networks_are_kept():
    model = nn.ModuleDict({"g": small_net(), "d": nn.Conv2d(4, 1, 3)})

    def alone():
        model["g"](images()).sum().backward()

    def both():
        model["d"](model["g"](images())).sum().backward()
        with torch.no_grad():
            model["g"].eval()(images())  # A preview.
            model["g"].train()

    assert [call.module for call in recorded(model, alone, both, alone).recording.calls] == ["g", "d"]


def test_a_sliding_window_is_recorded_once():
    model = small_net().eval()
    player = recorded(
        model, torch.inference_mode()(lambda: [model(images()) for _ in range(9)]), inference=True
    )
    with Kernels() as kernels:
        player.step()
    assert kernels.ran == {"convolution.default": 3}


def test_a_fault_of_the_recorder_spares_the_step_and_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr("autotune.recording.writer.Writer.after", lambda *_: 1 / 0)
    model = small_net()
    recorder = Recorder(model)
    with contextlib.closing(recorder):
        recorder.begin()
        with torch.device("cpu"):
            model(images()).sum().backward()
        recorder.end()
    assert model[0].weight.grad is not None and not torch._C._len_torch_function_stack()
    assert not any("forward" in vars(module) for module in model.modules())
    with pytest.raises(AutotuneError, match="could not be recorded: ZeroDivisionError"):
        recorder.recording()
