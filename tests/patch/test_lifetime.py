"""A recipe belongs to one model: through its copies, threads and interruptions, and until it is freed."""

import copy
import gc
import io
import itertools
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.optim.optimizer import _global_optimizer_pre_hooks
from torch.utils.checkpoint import checkpoint
from torchvision.ops import FrozenBatchNorm2d

import autotune
from tests.differential.actions import fork
from tests.differential.loops import Flattening
from tests.helpers import images
from tests.patch.support import block, recipe_for
from tests.patch.untraced import Net, assert_as_stock, fused_calls, loss_of, pair, train, with_recipe


def halved_clone(model):
    clone = fork(model)
    for tensor in clone.state_dict().values():
        tensor.copy_(tensor / 2)
    return clone


@pytest.mark.parametrize("norm", [nn.BatchNorm2d, FrozenBatchNorm2d])
@pytest.mark.parametrize(
    ("call", "fused"),
    [
        (lambda clone: clone.forward, 2),
        (lambda clone: clone.__call__, 2),
        (lambda clone: torch.compile(clone, backend="eager", fullgraph=True), None),
    ],
    ids=["stored forward", "stored call", "compiled"],
)
def test_a_shallow_clone_uses_its_own_weights(norm, call, fused):
    torch.compiler.reset()
    assert_as_stock(lambda model: train(call(halved_clone(model))), pair(norm), fused=fused)


def test_a_module_that_is_replaced_in_a_compiled_model_gets_stocks_layout():
    def run(model):
        torch.compiler.reset()
        compiled = torch.compile(model, backend="eager", fullgraph=True)
        train(compiled)
        model.head = Flattening()
        return train(compiled)

    assert_as_stock(run, pair(), fused=None)


@pytest.mark.filterwarnings("ignore:.*torch.jit", "ignore::torch.jit.TracerWarning")
@pytest.mark.parametrize("norm", [nn.BatchNorm2d, FrozenBatchNorm2d])
@pytest.mark.parametrize("convert", [torch.jit.script, lambda model: torch.jit.trace(model, images())])
def test_a_patched_model_can_be_saved_as_torchscript_and_trains_on(norm, convert):
    def run(model):
        saved = torch.jit.load(io.BytesIO(convert(model.eval()).save_to_buffer()))
        return saved(images()), train(model.train())

    assert_as_stock(run, with_recipe(nn.Sequential(block(norm=norm), block(8, norm=norm))))


class Sharing(nn.Module):
    """Every model in the process has the same activation module."""

    shared = nn.SiLU()

    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.act = nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), self.shared

    def forward(self, x):
        return self.act(self.norm(self.conv(x)))


@pytest.mark.parametrize("act", [autotune.remove, lambda other: autotune.apply(other, recipe_for(other))])
def test_models_that_share_an_activation_do_not_share_a_recipe(act):
    first, other, file = Sharing(), Sharing(), io.BytesIO()
    stock = copy.deepcopy(first)
    autotune.apply(first, recipe_for(first))
    torch.save(other, file)
    assert autotune.status(other).sites == 0 and b"autotune" not in file.getvalue()
    act(other)
    assert_as_stock(train, (first, stock), fused=1)
    assert autotune.status(first).fusions == {"bias norm silu": 1}


class Aliased(nn.Module):
    """Each layer has two names, as in nnU-Net."""

    def __init__(self, names_first):
        super().__init__()
        layers = nn.Conv2d(3, 8, 3), nn.InstanceNorm2d(8, affine=True), nn.LeakyReLU(inplace=True)
        parts = [*zip(("conv", "norm", "act"), layers, strict=True), ("all_modules", nn.Sequential(*layers))]
        for name, part in parts if names_first else reversed(parts):
            self.add_module(name, part)

    def forward(self, x):
        return self.all_modules(x)


@pytest.mark.parametrize("names_first", [True, False])
def test_a_layer_with_two_names_is_fused(names_first):
    assert_as_stock(train, models := with_recipe(Aliased(names_first)), fused=1)
    assert autotune.status(models[0]).fusions == {"bias norm leaky_relu": 1}


class Checkpointing(Net):
    def forward(self, x):
        return self.head(checkpoint(self.block, self.stem(x), use_reentrant=False))


@torch.no_grad()
def preview(model):
    model.eval()(images())
    model.train()


def flip_modes(model):
    for index in range(1100):
        model.train(index % 2 == 1).stem[0](images(1, 3, 2, 2))


@pytest.mark.parametrize(
    "between",
    [
        lambda model: ThreadPoolExecutor(1).submit(preview, model).result(),
        lambda model: ThreadPoolExecutor(1).submit(model.stem[0], images()).result(),
        flip_modes,
    ],
    ids=["a preview in a thread", "a layer in a thread", "many changes of mode"],
)
def test_a_checkpoint_is_recomputed_whatever_ran_since_its_forward_pass(between):
    def run(model):
        loss = loss_of(model(images()))
        between(model)
        loss.backward()

    assert_as_stock(run, models := with_recipe(Checkpointing()), fused=None)
    assert fused_calls(models[0]) >= 2


class Upsampling(Net):
    def forward(self, x):
        return self.head(self.block(F.interpolate(self.stem(x), scale_factor=2.0)))


@pytest.mark.parametrize("then", ["step", "remove"])
def test_an_interrupt_at_any_point_leaves_nothing_on(then):
    def interrupted(model, countdown):
        def interrupt(frame, event, argument):
            if event == "c_return" and next(events) == countdown:
                raise KeyboardInterrupt

        events = itertools.count()
        try:
            sys.setprofile(interrupt)
            model(images())
        except KeyboardInterrupt:
            return True
        finally:
            sys.setprofile(None)
        return False

    recipe, x = recipe_for(Upsampling()), images()
    train(autotune.apply(Upsampling(), recipe))
    for countdown in itertools.count(0, 11):
        model = autotune.apply(Upsampling(), recipe)
        if not interrupted(model, countdown):
            break
        torch.set_grad_enabled(True)  # PyTorch's own context managers can be interrupted too.
        if then == "remove":
            autotune.remove(model)
        torch.testing.assert_close(train(model, x), Upsampling()(x), check_stride=True, rtol=1e-3, atol=1e-3)
        assert torch._C._len_torch_function_stack() == torch._C._len_torch_dispatch_stack() == 0
        assert then == "remove" or fused_calls(model) >= 2
    assert countdown > 100


@pytest.mark.parametrize("norm", [nn.BatchNorm2d, FrozenBatchNorm2d])
@pytest.mark.parametrize("options", [{}, {"convert_weights": True}, {"cuda_graphs": True}])
def test_a_deleted_model_is_freed_at_once(norm, options):
    model = autotune.apply(Net(norm), recipe_for(Net(norm)).model_copy(update=options))
    train(model)
    assert fused_calls(model) == 2
    tensors = [weakref.ref(tensor) for tensor in (*model.parameters(), *model.buffers())]
    gc.disable()
    try:
        del model
        assert not any(tensor() is not None for tensor in tensors)
    finally:
        gc.enable()


def test_removing_converted_weights_leaves_no_optimizer_hook():
    gc.collect()
    before = len(_global_optimizer_pre_hooks)
    model = autotune.apply(Net(), recipe_for(Net()).model_copy(update={"convert_weights": True}))
    assert _global_optimizer_pre_hooks
    autotune.remove(model)
    assert len(_global_optimizer_pre_hooks) == before


def test_a_hook_on_an_unrelated_module_unfuses_nothing_and_status_tells_what_ran():
    model, _ = pair()
    model.head.register_forward_hook(lambda module, args, y: None)
    with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CPU]) as profile:
        train(model)
    assert not {"aten::silu", "aten::leaky_relu", "aten::batch_norm"} & {
        e.key for e in profile.key_averages()
    }
    assert autotune.status(model).fusions == {"bias norm leaky_relu": 1, "bias norm add silu": 1}
    model.block.norm.register_forward_hook(lambda module, args, y: y.view(-1).view_as(y))
    train(model)
    assert autotune.status(model).fusions == {"bias norm leaky_relu": 1, "bias norm": 1, "bias": 1}
    assert "view" in " ".join(autotune.status(model).conversions["block.norm"])


def test_a_copy_of_one_network_does_not_count_the_whole_recipe_again():
    holder = nn.ModuleDict({"first": block(), "second": nn.Sequential(block(8), block(8))})
    autotune.apply(holder, recipe_for(holder, lambda model: model.second(model.first(images())).sum()))
    assert autotune.status(holder).sites == 3
    holder["momentum"] = copy.deepcopy(holder.first)
    assert autotune.status(holder).sites <= 4


@pytest.mark.parametrize("converted", ["before", "after"])
def test_status_says_that_sync_batchnorm_runs_stock(converted):
    recipe, convert = recipe_for(Net()), nn.SyncBatchNorm.convert_sync_batchnorm
    with pytest.warns(autotune.AutotuneWarning, match="stock"):
        if converted == "before":
            model = autotune.apply(convert(Net()), recipe)
        else:
            model = convert(autotune.apply(Net(), recipe))
        train(model)
    status = autotune.status(model)
    assert status.calls["fused"] == 0 and status.stock.keys() == {"stem.1", "block.norm"}
