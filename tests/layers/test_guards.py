"""A kernel stands in for a hand-written norm only while all that its code reads is unchanged."""

import copy
import functools
import gc
import itertools
import os
import subprocess
import sys
import time
import types
import weakref
from dataclasses import dataclass

import pytest
import torch
import torch.nn.functional as F
from timm.layers import LayerNorm2d, RmsNorm2d
from timm.layers.norm_act import FrozenBatchNormAct2d
from torch import nn
from torchvision.ops import FrozenBatchNorm2d

import autotune
from autotune.layers import KINDS, kind_of, ops
from autotune.torch_utils.tensors import layout_of
from tests.helpers import forced, images, step
from tests.layers.common import fused, kernel_calls, net_around, randomised

EPS = 1e-5
DIM = images(2, 8, 3, 5) * 0.01  # Its variance is so small that eps matters.


class Norm(nn.Module):
    """A LayerNorm over the channels. Each test says where its eps comes from."""

    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.rand(8, 1, 1) + 0.5)

    def forward(self, x):
        variance, mean = torch.var_mean(x, 1, correction=0, keepdim=True)
        return (x - mean) * torch.rsqrt(variance + self.floor(x)) * self.gain


def norm_with(floor, **members):
    return type("Own", (Norm,), {"floor": floor, **members})()


def stands_in(reader, norm, x=DIM):
    """Whether the reader gives a call. Any call must compute what the module's code does now."""
    if (call := reader(norm, x)) is not None:
        own = norm(x)
        tolerance = (
            1e-4 if x.dtype == torch.float32 and not torch.is_autocast_enabled(x.device.type) else 0.05
        )
        found = KINDS[call.kind].reference(x.float(), call)
        torch.testing.assert_close(found.float(), own.float(), rtol=tolerance, atol=tolerance)
        assert call.own_forward.gives(layout_of(x)) == (own.dtype, layout_of(own))
    assert (call is None) == bool(reader.refusal)
    return call is not None


def reader_of(norm):
    reader = kind_of(norm).reader(norm)
    assert stands_in(reader, norm), reader.refusal
    return reader


@dataclass(slots=True)
class Slots:
    eps: float = 1e-5


def on_the_class(change):
    norm = norm_with(lambda self, x: self.eps, eps=1e-5)
    return norm, lambda: change(type(norm), "eps", 1e-3)


def shadowed_by_the_instance(change):
    norm = norm_with(lambda self, x: self.eps, eps=1e-5)
    return norm, lambda: change(norm, "eps", 1e-3)


def added_later(change):
    norm = norm_with(lambda self, x: getattr(self, "eps", 1e-5))
    return norm, lambda: change(norm, "eps", 1e-3, raising=False)


def added_to_a_base_class(change):
    base = type("Base", (Norm,), {"floor": lambda self, x: self.eps if hasattr(self, "eps") else 1e-5})
    return type("Own", (base,), {})(), lambda: change(base, "eps", 1e-3, raising=False)


def in_a_global(change):
    return norm_with(lambda self, x: EPS), lambda: change(sys.modules[__name__], "EPS", 1e-3)


def in_a_helper_method(change):
    norm = norm_with(lambda self, x: 1e-5)
    return norm, lambda: change(type(norm), "floor", lambda self, x: 1e-3)


def in_a_method_of_the_instance(change):
    norm = norm_with(lambda self, x: 1e-5)
    return norm, lambda: change(norm, "floor", lambda x: 1e-3)


def in_a_closure(change):
    eps = 1e-5

    def anneal():
        nonlocal eps
        eps = 1e-3

    return norm_with(lambda self, x: eps), anneal


def in_a_default(change):
    norm = norm_with(lambda self, x, *, eps=1e-5: eps)
    return norm, lambda: type(norm).floor.__kwdefaults__.update(eps=1e-3)


def behind_a_property(change):
    config = types.SimpleNamespace(norm=Slots())
    norm = norm_with(lambda self, x: self.eps, eps=property(lambda self: config.norm.eps))
    return norm, lambda: change(config.norm, "eps", 1e-3)


def in_a_dict_of_lists(change):
    config = {"eps": [1e-5]}
    return norm_with(lambda self, x: config["eps"][-1]), lambda: config["eps"].append(1e-3)


def in_a_list_of_the_instance(change):
    norm = norm_with(lambda self, x: self.floors[0])
    norm.floors = [1e-5]
    return norm, lambda: norm.floors.insert(0, 1e-3)


def in_a_python_module(change):
    settings = types.ModuleType("settings")
    settings.EPS = 1e-5
    return norm_with(lambda self, x: settings.EPS), lambda: change(settings, "EPS", 1e-3)


def in_a_new_class(change):
    norm = norm_with(lambda self, x: 1e-5)
    return norm, lambda: change(norm, "__class__", type(norm_with(lambda self, x: 1e-3)))


@pytest.mark.parametrize(
    "place",
    [
        *(on_the_class, shadowed_by_the_instance, added_later, added_to_a_base_class, in_a_global),
        *(in_a_helper_method, in_a_method_of_the_instance, in_a_closure, in_a_default, behind_a_property),
        *(in_a_dict_of_lists, in_a_list_of_the_instance, in_a_python_module, in_a_new_class),
    ],
)
def test_a_later_eps_reaches_the_kernel_at_the_next_call(place, monkeypatch):
    norm, change = place(monkeypatch.setattr)
    reader = reader_of(norm)
    change()
    assert stands_in(reader, norm) and reader(norm, DIM).eps == 1e-3


def test_an_attribute_that_becomes_a_tensor_is_left_to_the_code_until_it_is_a_number_again():
    norm = norm_with(lambda self, x: self.eps, eps=1e-5)
    reader = reader_of(norm)
    norm.register_buffer("other", torch.tensor(0))
    assert stands_in(reader, norm)
    norm.eps = torch.tensor(1e-3)
    assert not stands_in(reader, norm) and "its attribute eps" in reader.refusal
    del norm.eps
    assert stands_in(reader, norm)


@pytest.mark.parametrize(
    ("make", "owner", "name"),
    [
        (LayerNorm2d, F, "layer_norm"),
        (LayerNorm2d, torch, "layer_norm"),
        (RmsNorm2d, torch, "rsqrt"),
        (FrozenBatchNorm2d, torch.Tensor, "rsqrt"),
        (FrozenBatchNorm2d, torch.Tensor, "__mul__"),
    ],
)
def test_a_replacement_of_a_torch_function_runs_while_it_lasts(make, owner, name, monkeypatch):
    norm, original = randomised(make(8)), getattr(owner, name)
    reader = reader_of(norm)
    with monkeypatch.context() as context:
        context.setattr(owner, name, functools.wraps(original)(lambda *a, **k: original(*a, **k)))
        assert not stands_in(reader, norm) and name in reader.refusal
    assert stands_in(reader, norm)


def counts(self, x):
    type(self).calls += 1
    return 1e-5


def imports(self, x):
    import math

    return math.pi * 1e-5


TABLE, FOREVER = torch.tensor([1e-5]), itertools.repeat(1e-5)


@pytest.mark.parametrize(
    ("floor", "reason"),
    [
        (lambda self, x: 1e-5 if time.time() else 1e-3, "calls time"),
        (lambda self, x: float(os.environ.get("NORM_EPS", 1e-5)), "cannot be guarded"),
        (lambda self, x: 1e-3 if torch.distributed.is_initialized() else 1e-5, "is_initialized"),
        (lambda self, x: TABLE[0], "reads TABLE"),
        (lambda self, x: next(FOREVER), "calls next"),
        (lambda self, x: getattr(self, f"eps_{x.dim()}", 1e-5), "computes the name"),
        (lambda self, x: self.__dict__.get("eps", 1e-5), "__dict__"),
        (imports, "import"),
        (counts, "changes state"),
    ],
)
def test_what_cannot_be_guarded_runs_its_own_code_and_tuning_says_why(floor, reason):
    norm = norm_with(floor, calls=0)
    reader = kind_of(norm).reader(norm)
    assert not stands_in(reader, norm) and reason in reader.refusal
    assert reason in forced(*net_around(norm)).trace.left_alone["1"]


def by_dtype(self, x):
    return 1e-5 if x.dtype == torch.float32 else 1e-3


def by_autocast(self, x):
    return 1e-3 if torch.is_autocast_enabled(x.device.type) else 1e-5


@pytest.mark.parametrize(
    ("floor", "eps"),
    [
        (by_dtype, 1e-3),
        (by_autocast, 1e-3),
        (lambda self, x: torch.finfo(x.dtype).eps, 2**-7),
        (lambda self, x: {torch.bfloat16: 1e-3}.get(x.dtype, 1e-5), 1e-3),
    ],
)
def test_eps_follows_the_precision_that_stock_has(floor, eps):
    norm = norm_with(floor)
    reader = reader_of(norm)
    with torch.autocast("cpu"):
        assert stands_in(reader, norm, DIM.bfloat16())
        call, expected = reader(norm, DIM.bfloat16()), norm(DIM.bfloat16())
    assert call.eps == eps and stands_in(reader, norm)
    for dtype in (torch.float32, torch.bfloat16):  # The plan may give the module's own code either.
        found = ops.run_norm("stock", DIM.to(dtype), call)
        torch.testing.assert_close(found.float(), expected, rtol=0.03, atol=0.01)


class OtherMathsIn16Bits(Norm):
    def forward(self, x):
        variance, mean = torch.var_mean(x, 1, correction=int(x.dtype != torch.float32), keepdim=True)
        return (x - mean) * torch.rsqrt(variance + 1e-5) * self.gain


class DefaultEps(nn.RMSNorm):
    """PyTorch chooses its eps by the dtype."""

    def forward(self, x):
        return super().forward(x.movedim(1, -1)).movedim(-1, 1)


def test_other_maths_in_another_dtype_is_left_to_the_code():
    norm = OtherMathsIn16Bits()
    assert not stands_in(reader_of(norm), norm, DIM.bfloat16())


@pytest.mark.parametrize("make", [LayerNorm2d, RmsNorm2d, FrozenBatchNorm2d, DefaultEps])
@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_the_libraries_norms_keep_their_kernels_in_every_setting(make, device):
    norm = randomised(make(8)).to(device)
    reader, x = kind_of(norm).reader(norm), DIM.to(device)
    for dtype, layout in itertools.product(
        (torch.float32, torch.bfloat16), ("contiguous_format", "channels_last")
    ):
        with torch.autocast(device, torch.bfloat16, enabled=dtype != torch.float32):
            assert stands_in(reader, norm, x.to(dtype, memory_format=getattr(torch, layout))), reader.refusal


@pytest.mark.gpu
def test_eps_follows_the_device():
    norm = norm_with(lambda self, x: 1e-3 if x.is_cuda else 1e-5)
    assert stands_in(reader_of(norm), norm.cuda(), DIM.cuda())


def test_a_branch_on_the_shape_or_the_grad_mode_is_followed():
    norm = norm_with(lambda self, x: 1e-3 if x.shape[2] > 20 else 1e-5)
    assert stands_in(reader_of(norm), norm, images(1, 8, 21, 2) * 0.01)
    assert kind_of(norm_with(lambda self, x: 1e-5 if torch.is_grad_enabled() else 1e-3)) is None


class ByHand(torch.autograd.Function):
    """An RMS norm with a backward pass of its own, as NAFNet writes its LayerNorm."""

    scale = 1.0

    @staticmethod
    def forward(ctx, x, eps):
        factor = (x.square().mean(1, keepdim=True) + eps).rsqrt()
        ctx.save_for_backward(y := x * factor, factor)
        return y

    @staticmethod
    def backward(ctx, gradient):
        y, factor = ctx.saved_tensors
        return ByHand.scale * factor * (gradient - y * (gradient * y).mean(1, keepdim=True)), None


class WithFunction(nn.Module):
    def forward(self, x):
        return ByHand.apply(x, 1e-6)


def test_what_only_the_backward_pass_reads_is_guarded_too(monkeypatch):
    reader = reader_of(norm := WithFunction())
    monkeypatch.setattr(ByHand, "scale", 0.5)
    assert not stands_in(reader, norm)


def test_a_setting_that_keeps_changing_is_soon_left_to_the_code():
    norm = norm_with(lambda self, x: self.eps, eps=1e-5)
    reader, followed = reader_of(norm), []
    for index in range(1, 11):
        norm.eps, norm.step = index / 1024, index
        followed.append(stands_in(reader, norm))
    assert followed == [True] * 7 + [False] * 3 and "too often" in reader.refusal


def test_attributes_that_the_code_never_reads_cost_nothing(monkeypatch):
    reader = reader_of(norm := LayerNorm2d(8))
    monkeypatch.delattr("autotune.layers.custom.blueprint_of")
    norm.step, norm.last_map, norm.eps = 1, DIM, float(str(norm.eps))
    assert stands_in(reader, norm)


def test_a_reader_keeps_no_module_alive():
    norm = FrozenBatchNormAct2d(8)
    reader, alive = kind_of(norm).reader(norm), weakref.ref(norm)
    assert reader(norm, DIM)
    gc.disable()
    try:
        del norm
        assert alive() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("kernel", ["numba_channel", "stock"])
def test_a_tuned_bf16_run_uses_the_eps_of_bf16(kernel):
    model, x = net_around(norm_with(by_dtype), activation=nn.SiLU)
    nn.init.zeros_(model[0].bias)
    pin = {
        "*": {"layout": "nhwc", "kernel": kernel, "norm_precision": "fp32" if kernel == "stock" else "bf16"}
    }
    patched = autotune.apply(copy.deepcopy(model), forced(model, x, pin, precision="bf16-mixed"))
    with kernel_calls() as calls:
        found = step(patched, x * 0.02, torch.bfloat16)["input gradient"]
    expected = step(model, x * 0.02, torch.bfloat16)["input gradient"]
    assert len(calls) == (kernel != "stock") and (found - expected).norm() < 0.05 * expected.norm()


def test_a_patched_model_follows_a_later_eps_with_its_kernel():
    model, x = net_around(norm_with(lambda self, x: self.eps, eps=1e-5))
    patched = autotune.apply(copy.deepcopy(model), forced(model, x, fused("channel")))
    type(model[1]).eps = 0.5
    with kernel_calls() as calls:
        torch.testing.assert_close(step(patched, x), step(model, x), rtol=1e-3, atol=1e-4)
    assert len(calls) == 1


def test_the_first_recognition_of_a_process_is_not_confused_by_what_pytorch_imports():
    code = """
import torch
from autotune.layers import kind_of

class Pixel(torch.nn.Module):
    def forward(self, x):
        return x * (x.square().mean(1, keepdim=True) + 1e-8).rsqrt()

assert kind_of(norm := Pixel()).reader(norm)(norm, torch.ones(1, 4, 2, 2))
"""
    subprocess.run([sys.executable, "-c", code], check=True)
