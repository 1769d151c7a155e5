import copy

import pytest
import torch
from torch import nn

import autotune
from autotune.core.patterns import kind_title
from autotune.kernels import KERNELS
from autotune.layers import bind, kind_of, ops
from autotune.plan import Choice
from tests.helpers import forced, images, small_net

NORMS = {
    "batch": lambda: nn.BatchNorm2d(6, momentum=0.3),
    "batch in eval mode": lambda: nn.BatchNorm2d(6).eval(),
    "instance": lambda: nn.InstanceNorm2d(6, affine=True, track_running_stats=True),
    "instance without tensors": lambda: nn.InstanceNorm2d(6, eps=0.1),
    "group": lambda: nn.GroupNorm(2, 6),
}


class _Called(Exception):
    pass


def call_of(norm, x):
    """The call that the module would make."""

    class Stop(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            if kind_of(norm).is_op(func):
                raise _Called(kind_of(norm).arguments(func, args, kwargs)[1])
            return func(*args, **kwargs or {})

    with pytest.raises(_Called) as called, Stop():
        norm(x)
    return called.value.args[0]


@pytest.mark.parametrize("case", NORMS)
def test_the_reference_gives_what_pytorch_gives(case):
    norm, x = NORMS[case]().double(), images(3, 6, 4, 5).double() + 2
    for tensor in norm.state_dict().values():
        tensor.copy_(torch.rand(tensor.shape) + 0.5)
    kind, twin = kind_of(norm), copy.deepcopy(norm)
    assert kind.name == case.split()[0]
    call = call_of(twin, x)
    torch.testing.assert_close(kind.reference(x, call), norm(x))
    for name in ("running_mean", "running_var"):
        torch.testing.assert_close(getattr(call, name), getattr(norm, name, None))


def test_each_layer_reports_its_own_op_and_its_kind_can_run_it_again():
    model, seen = small_net(lambda width: nn.GroupNorm(2, width)), []

    class Again(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            result = func(*args, **(kwargs or {}))
            if bound := bind(func, args, kwargs or {}):
                kind, x, call = bound
                torch.testing.assert_close(kind.run(Choice("nchw", "fp32"), x, call), result)
                seen.append(kind.name)
            return result

    with Again():
        model[:2](images())
    assert seen == ["conv", "group"]


def test_no_kernel_computes_an_unknown_kind():
    norm, x = nn.InstanceNorm2d(6), images(2, 6, 4, 4)
    call = call_of(norm, x)._replace(kind="mystery")
    assert {ops.resolve_kernel(name, x, call) for name in KERNELS} == {"stock"}
    with pytest.raises(ValueError, match="mystery"):
        ops.run_norm("stock", x, call)


def test_a_recipe_with_an_unknown_kind_is_refused():
    model = small_net()
    recipe = forced(model, images())
    recipe.trace.layers["1"] = recipe.trace.layers["1"].model_copy(update={"kind": "mystery"})
    with pytest.raises(autotune.AutotuneError, match=r"the kind 'mystery'.*Upgrade"):
        autotune.apply(model, recipe)


def test_titles():
    titles = [kind_title(kind) for kind in ("conv", "batch", "frozen_batch", "rms")]
    assert titles == ["Convolution", "BatchNorm", "FrozenBatchNorm", "RMSNorm"]
