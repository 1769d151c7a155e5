"""PyTorch's own modules are passed over during a network's call, and no code of the user's can tell."""

import copy
import sys
from unittest import mock

import pytest
import torch
from torch import nn

import autotune
from tests.helpers import assert_same_step, images, step
from tests.patch.support import block, twin


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.stem, self.body, self.head = block(), block(8), nn.Conv2d(8, 4, 1)
        self.code = lambda net, y: net.body(y)

    def forward(self, x):
        return self.head(self.code(self, self.stem(x)))


def forwards_in(run):
    """The files of the forward methods that `run` calls."""
    found = []
    sys.setprofile(lambda frame, event, _: event == "call" and found.append(frame.f_code))
    try:
        run()
    finally:
        sys.setprofile(None)
    return [code.co_filename.rpartition("/")[2] for code in found if code.co_name == "forward"]


@pytest.mark.parametrize("plan", ["fused", "stock kernels"])
def test_only_the_first_layer_runs_its_forward_and_nothing_stays(plan):
    model = Net()
    patched = twin(model, plan=plan)
    assert_same_step(patched, model, images())
    ran = forwards_in(lambda: patched(images()))
    assert (ran.count("conv.py"), ran.count("batchnorm.py"), ran.count("activation.py")) == (1, 0, 0)
    assert not any("_compiled_call_impl" in vars(module) for module in patched.modules())


def replica(module):
    made = module._replicate_for_data_parallel()
    made._parameters = {name: weight * -0.5 for name, weight in module._parameters.items()}
    made._modules = {name: replica(child) for name, child in module._modules.items()}
    return made


def hooked(net, y):
    with net.body[2].register_forward_hook(lambda module, args, output: output * 2):
        return net.body(y)


def with_a_mode(net, y):
    class Doubling(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            return (
                func(*args, **(kwargs or {})) * 2 if func is torch.conv2d else func(*args, **(kwargs or {}))
            )

    with Doubling():
        return net.body[0](y)


def with_another_forward(net, y):
    with mock.patch.object(nn.ReLU, "forward", lambda self, x: x.sin()):
        return net.body(y)


@pytest.mark.parametrize(
    "code", [lambda net, y: replica(net.body)(y), hooked, with_a_mode, with_another_forward]
)
def test_what_changes_during_the_call_counts(code):
    model = Net()
    patched = twin(model)
    model.code = patched.code = code
    assert_same_step(patched, model, images())


def test_a_hook_in_the_place_of_a_removed_site_runs():
    patched, seen = twin(Net()), []
    patched(images())
    autotune.remove(patched.body)
    patched.body[0].register_forward_pre_hook(lambda *_: seen.append(True))
    with pytest.warns(autotune.AutotuneWarning, match="runs stock"):
        patched(images())
    assert seen == [True]


@pytest.mark.parametrize("error", [KeyboardInterrupt, ValueError])
def test_a_model_compiles_whole_after_a_call_that_did_not_end(error):
    def fail(net, y):
        raise error

    model = Net()
    patched = twin(model)
    patched.code = fail
    with pytest.raises(error):
        patched(images())
    patched.code = model.code
    patched.load_state_dict(copy.deepcopy(model.state_dict()))
    compiled = torch.compile(patched, backend="eager", fullgraph=True)
    torch.testing.assert_close(step(compiled, images())["output"], model(images()))
