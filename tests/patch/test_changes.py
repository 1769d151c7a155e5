"""A patched model follows what its user does to it after `apply`."""

import copy
import types
from functools import partial

import pytest
import torch
import torch.nn.functional as F
import torchvision
from torch import nn
from torch.utils.checkpoint import checkpoint

import autotune
from autotune.patch.api import modes_differ
from tests.helpers import assert_same_step, images, step
from tests.patch.support import block, fusions, layouts, no_warning, one_warning, recipe_for, twin

GROUP = partial(nn.GroupNorm, 2)


class Net(nn.Module):
    """Its view needs stock's layout."""

    def __init__(self, norm=nn.BatchNorm2d):
        super().__init__()
        torch.manual_seed(0)
        self.body, self.conv, self.norm = block(norm=norm), nn.Conv2d(8, 8, 3), norm(8)

    def forward(self, x):
        return F.relu(self.norm(self.conv(self.body(x)))).view(len(x), -1)


def assert_stock(patched, model):
    ours = {}
    assert layouts(lambda: ours.update(step(patched, images()))) == {"nchw"}
    torch.testing.assert_close(ours, step(model, images()), atol=0, rtol=0)


def wrapping(self, x, weight, bias):
    return F.conv2d(F.pad(x, (1, 1, 1, 1), mode="circular"), weight, bias)


class Negated(nn.Conv2d):
    def forward(self, x):
        return -super().forward(x)


class Shifted(nn.BatchNorm2d):
    def forward(self, x):
        return super().forward(x) + 1


def wrap_forward(module):
    inner = module.forward
    module.forward = lambda x: inner(x) * 2 + 1


OVERRIDES = {
    "helper": lambda net: setattr(net.body[0], "_conv_forward", types.MethodType(wrapping, net.body[0])),
    "class of a convolution": lambda net: setattr(net.body[0], "__class__", Negated),
    "class of a norm": lambda net: setattr(net.body[1], "__class__", Shifted),
    "forward of an activation": lambda net: wrap_forward(net.body[2]),
    "a module that is never called": lambda net: setattr(net, "metric", nn.Sequential(nn.MSELoss())),
    "another activation": lambda net: net.body.__setitem__(2, nn.Tanh()),
    "another norm": lambda net: net.body.append(nn.GroupNorm(2, 8)),
    "a checkpoint": lambda net: setattr(
        net.body, "forward", partial(checkpoint, net.body.forward, use_reentrant=False)
    ),
    "parametrization": lambda net: nn.utils.parametrize.register_parametrization(
        net.conv, "weight", nn.Tanh()
    ),
}


@pytest.mark.parametrize("name", OVERRIDES)
def test_a_later_override_runs_and_the_recipe_stays_on(name):
    model = Net()
    patched = twin(model)
    for net in (patched, model):
        net(images())
        OVERRIDES[name](net)
    with no_warning():
        assert_same_step(patched, model, images())


def test_an_override_on_pytorchs_own_class_runs(monkeypatch):
    model = Net(GROUP)
    patched, original = twin(model), nn.GroupNorm.forward
    patched(images())
    monkeypatch.setattr(nn.GroupNorm, "forward", lambda self, x: original(self, x) - 1)
    assert_same_step(patched, model, images())


def freeze(net):
    net.norm = torchvision.ops.FrozenBatchNorm2d(8)


@pytest.mark.parametrize(
    ("change", "replaced"),
    [(freeze, ["norm"]), (nn.SyncBatchNorm.convert_sync_batchnorm, ["body.1", "norm"])],
)
def test_a_replaced_layer_runs_stock_and_that_is_said_once(change, replaced):
    model = Net()
    patched = twin(model)
    for net in (patched, model):
        net(images())
        change(net)
    patched.load_state_dict(model.state_dict())
    with one_warning("after the recipe was applied"):
        assert_same_step(patched, model, images())
        assert_same_step(patched, model, images())
    assert list(autotune.status(patched).stock) == replaced


def test_a_part_that_is_replaced_by_its_copy_goes_on():
    model = Net()
    patched = twin(model)
    for net in (patched, model):
        net.body = copy.deepcopy(net.body)
    with no_warning():
        assert_same_step(patched, model, images())
    assert autotune.status(patched).calls["fused"] == 2


def test_validation_meets_no_nhwc_although_weights_are_converted():
    model = Net()
    patched = autotune.apply(
        copy.deepcopy(model), recipe_for(model).model_copy(update={"convert_weights": True})
    )
    assert not patched.conv.weight.is_contiguous()
    assert_stock(patched.eval(), model.eval())
    assert layouts(lambda: patched.double()(images().double())) == {"nchw"}


@pytest.mark.filterwarnings("ignore:.*torch.jit")
def test_a_torchscript_child():
    def make():  # A deep copy of a script module gets no gradients.
        torch.manual_seed(0)
        return nn.Sequential(block(), torch.jit.script(nn.GroupNorm(2, 8)), block(8))

    assert_same_step(autotune.apply(make(), recipe_for(make())), make(), images())


def test_nothing_leaks_from_a_network_whose_forward_was_replaced():
    model = nn.Sequential(block(), block(8))
    patched = twin(model)
    for net in (patched, model):
        net.forward = types.MethodType(lambda self, x: self[1](self[0](x)).view(4, -1), net)
    assert_same_step(patched, model, images())


def fork(module, clone):
    twin = clone(module)
    twin._parameters = {key: None if p is None else p * -0.5 for key, p in module._parameters.items()}
    twin._modules = {key: fork(child, clone) for key, child in module._modules.items()}
    return twin


def copy_of_the_dict(module):
    twin = type(module).__new__(type(module))
    twin.__dict__ = vars(module).copy()
    return twin


@pytest.mark.parametrize("clone", [copy.copy, copy_of_the_dict])
@pytest.mark.parametrize(
    "call", [lambda net, x: net(x), lambda net, x: net.forward(x), lambda net, x: net.body.forward(x)]
)
def test_a_shallow_clone_uses_its_own_weights(clone, call):
    model = Net(GROUP)
    patched = twin(model)
    expected, forked = patched(images()), fork(patched, clone)
    torch.testing.assert_close(patched.forward(images()), expected)
    torch.testing.assert_close(call(forked, images()), call(fork(model, clone), images()))
    assert layouts(lambda: call(forked, images())) == {"nhwc"}
    torch.testing.assert_close(patched(images()), expected)


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("wrapper", ["accelerate", "closure"])
def test_remove_and_apply_work_under_another_librarys_wrapper(wrapper, again):
    from accelerate.hooks import ModelHook, add_hook_to_module

    model = Net()
    recipe = recipe_for(model)
    patched = autotune.apply(copy.deepcopy(model), recipe)
    for module in (*patched.modules(), *model.modules()):
        wrap_forward(module) if wrapper == "closure" else add_hook_to_module(module, ModelHook())
    with no_warning():
        if again:
            assert_same_step(autotune.apply(patched, recipe), model, images())
        else:
            assert_stock(autotune.remove(patched), model)


def test_no_false_alarm_where_a_wrapper_switches_autocast_on():
    model = block()
    recipe = recipe_for(model, precision="bf16-mixed")
    model._original_forward = model.forward  # As Accelerate's `prepare` does.
    model.forward = lambda x: torch.autocast("cpu")(model._original_forward)(x).float()
    autotune.apply(model, recipe)
    with no_warning():
        assert layouts(lambda: model(images())) == {"nhwc"}
    with torch.autocast("cpu"):
        assert model(images()).dtype == torch.float32


@pytest.mark.parametrize("norm", [GROUP, nn.InstanceNorm2d])
def test_a_model_that_was_tuned_in_eval_mode_trains_with_its_recipe(norm):
    model = Net(norm).eval()
    recipe = recipe_for(model)
    patched = autotune.apply(copy.deepcopy(model), recipe).train()
    with no_warning(), fusions() as ran:
        assert_same_step(patched, model.train(), images())
    assert ran["bias norm relu"] and not modes_differ(patched, recipe)
    assert autotune.status(patched).active == 2


@pytest.mark.parametrize("traced", [True, False])
def test_freezing_or_unfreezing_leaves_only_the_batch_norms_to_stock(traced):
    model = Net()
    model.body.train(traced)
    recipe = recipe_for(model)
    patched = autotune.apply(copy.deepcopy(model), recipe)
    assert not modes_differ(patched, recipe)
    for net in (patched, model):
        net.body.train(not traced)
    with one_warning("train or eval mode"):
        assert_same_step(patched, model, images())
        assert layouts(lambda: patched(images())) == {"nhwc"}
    assert list(autotune.status(patched).stock) == ["body.1"] and modes_differ(patched, recipe)


def test_a_frozen_network_goes_on_while_the_model_trains_but_not_in_validation():
    model = nn.ModuleDict({"backbone": block(norm=GROUP), "head": block(8, norm=GROUP)})
    patched = twin(model, lambda net: net.head(net.backbone(images())).sum())
    patched.backbone.eval()
    assert layouts(lambda: patched.backbone(images())) == {"nhwc"}
    patched.eval()
    assert layouts(lambda: (patched.backbone(images()), patched.head[0](images(4, 8, 6, 6)))) == {"nchw"}


def test_a_mode_with_untraced_code_that_needs_the_layout_keeps_the_recipe():
    class Auxiliary(nn.Module):
        def __init__(self):
            super().__init__()
            self.body = block(norm=GROUP)

        def forward(self, x):
            y = self.body(x)
            return y.view(len(x), -1) if self.training else y

    model = Auxiliary().eval()
    recipe = recipe_for(model)
    patched = autotune.apply(copy.deepcopy(model), recipe)
    assert_same_step(patched.train(), model.train(), images())
    assert not modes_differ(patched, recipe)
    assert_same_step(patched.eval(), model.eval(), images())


def test_a_recipe_for_inference_is_off_in_training():
    model = Net(GROUP).eval()
    patched = autotune.apply(copy.deepcopy(model), recipe_for(model).model_copy(update={"inference": True}))
    assert_same_step(patched, model, images())
    with one_warning("for inference"):
        assert_stock(patched.train(), model.train())


def test_each_checkpoint_is_recomputed_as_its_own_forward_pass_ran():
    class Checkpointed(nn.Module):
        def __init__(self):
            super().__init__()
            self.body = block(norm=GROUP)

        def forward(self, x):
            return checkpoint(self.body, x, use_reentrant=False)

    model = Checkpointed()
    patched = twin(model)
    for net in (patched, model):
        losses = [net.train(mode)(images()).square().sum() for mode in (False, True, False, True)]
        with net.body[2].register_forward_hook(lambda *_: None):
            losses.append(net(images()).square().sum())
        sum(losses).backward()
    torch.testing.assert_close(patched.body[0].weight.grad, model.body[0].weight.grad, atol=1e-2, rtol=1e-3)
