"""`convert_weights=True`. Fused optimizers fail silently, so these tests compare values."""

import copy
import pickle

import pytest
import pytorch_lightning as pl
import torch
from torch import nn
from torch.nn.utils import prune

import autotune
from tests.callback.modules import Fused, assert_close, fit, forcing, loader, network, trained
from tests.helpers import forced, images, is_nhwc


def converting(net):
    return forced(net, images(), convert_weights=True)


def adamw(parameters):
    return torch.optim.AdamW(parameters, lr=0.01, fused=True)


def descend(net, optimizer):
    for seed in range(2):
        net(images(seed=seed)).square().mean().backward()
        optimizer.step()
        optimizer.zero_grad()


def reference(rounds, make=adamw):
    net = network()
    optimizer = make(net.parameters())
    for _ in range(rounds):
        descend(net, optimizer)
    return net.state_dict()


def all_contiguous(weights, optimizer_state):
    moments = [value for state in optimizer_state["state"].values() for value in state.values()]
    return bool(moments) and all(tensor.is_contiguous() for tensor in (*weights.values(), *moments))


@pytest.mark.parametrize("accumulate", [1, 2])
def test_the_callback_converts_in_mid_run_and_restores_at_the_end(accumulate):
    class Saving(Fused):
        def on_train_epoch_end(self):
            self.converted = is_nhwc(self.net[3].weight)
            self.trainer.save_checkpoint("mid.ckpt")

    module, settings = Saving(), {"accumulate_grad_batches": accumulate}
    fit(module, forcing(convert_weights=True), **settings)
    assert module.converted
    assert_close(module.state_dict(), trained(Fused(), **settings))
    assert all(parameter.is_contiguous() for parameter in module.parameters())
    saved = torch.load("mid.ckpt")
    assert all_contiguous(saved["state_dict"], saved["optimizer_states"][0])


def test_validation_sees_ordinary_weights_and_may_change_them():
    class Viewing(Fused):
        def validation_step(self, batch, batch_idx):
            self.log("val", self.net(batch[0]).view(4, -1).mean() + self.net[3].weight.view(-1).mean())

    def run(*callbacks):
        module, settings = Viewing(), {"val_check_interval": 3, "accumulate_grad_batches": 2, "max_epochs": 2}
        trainer = fit(module, pl.callbacks.WeightAveraging(), *callbacks, val=loader(1), **settings)
        return module.state_dict() | trainer.callback_metrics, trainer.spy.strides

    (ours, strides), (theirs, ordinary) = run(forcing(convert_weights=True)), run()
    assert ordinary[0] not in strides[1:]
    assert_close(ours, theirs)


def test_without_the_option_strides_never_change():
    spy = fit(Fused(), forcing()).spy
    assert spy.nhwc[-1] and spy.strides == [[p.stride() for p in network().parameters()]] * 4


def lookahead(parameters):
    from timm.optim import Lookahead

    return Lookahead(adamw(parameters), k=3)


@pytest.mark.parametrize("make", [adamw, lookahead])
def test_a_running_optimizer_follows_apply_and_remove(make):
    net = network()
    optimizer, weight = make(net.parameters()), net[3].weight
    descend(net, optimizer)
    recipe = converting(net)
    assert weight.is_contiguous()
    autotune.apply(net, recipe)
    assert net[3].weight is weight and is_nhwc(weight)
    descend(net, optimizer)
    autotune.remove(net)
    assert [p.stride() for p in net.parameters()] == [p.stride() for p in network().parameters()]
    descend(net, optimizer)
    assert_close(net.state_dict(), reference(3, make))


def test_saved_state_moves_between_converted_and_plain_models():
    recipe, saved = converting(network()), None
    for convert in (False, True, True, False):
        net = autotune.apply(network(), recipe) if convert else network()
        optimizer = adamw(net.parameters())
        if saved:
            net.load_state_dict(saved[0])
            optimizer.load_state_dict(saved[1])
        descend(net, optimizer)
        assert is_nhwc(net[3].weight) == convert
        saved = net.state_dict(), optimizer.state_dict()
        assert all_contiguous(*saved)
    assert_close(net.state_dict(), reference(4))


def test_a_group_that_is_unfrozen_later_is_saved_with_ordinary_strides():
    net = autotune.apply(network(), converting(network()))
    optimizer = adamw(net[1].parameters())
    descend(net, optimizer)
    optimizer.add_param_group({"params": net[3].parameters()})
    descend(net, optimizer)
    assert all_contiguous(net.state_dict(), optimizer.state_dict())


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
def test_a_copy_trains_and_is_restored_on_its_own(duplicate):
    net = autotune.apply(network(), converting(network()))
    twin = duplicate(net)
    descend(twin, optimizer := adamw(twin.parameters()))
    assert all_contiguous(twin.state_dict(), optimizer.state_dict())
    autotune.remove(twin)
    assert twin[3].weight.is_contiguous() and is_nhwc(net[3].weight)
    assert_close(twin.state_dict(), reference(1))


def test_tied_weights_stay_tied_and_are_saved_with_ordinary_strides():
    net = nn.Sequential(nn.Conv2d(3, 3, 3), nn.BatchNorm2d(3), nn.Conv2d(3, 3, 3))
    net[2].weight = net[0].weight
    autotune.apply(net, converting(net))
    assert net[2].weight is net[0].weight and is_nhwc(net[0].weight)
    assert all(tensor.is_contiguous() for tensor in net.state_dict().values())
    assert autotune.remove(net)[2].weight.is_contiguous()


def test_a_weight_that_is_pruned_later_is_saved_and_restored_with_ordinary_strides():
    net = autotune.apply(network(), converting(network()))
    prune.ln_structured(net[3], "weight", 0.5, n=1, dim=0)
    assert is_nhwc(net[3].weight_orig)
    assert all(tensor.is_contiguous() for tensor in net.state_dict().values())
    autotune.remove(net)
    assert all(tensor.is_contiguous() for tensor in (*net.parameters(), *net.buffers()))


def test_tuning_a_converted_model_leaves_it_and_its_optimizer_as_they_were():
    net = autotune.apply(network(), converting(network()))
    descend(net, optimizer := adamw(net.parameters()))
    converting(net)
    assert is_nhwc(net[3].weight)
    descend(net, optimizer)
    assert_close(net.state_dict(), reference(2))
    assert all_contiguous(net.state_dict(), optimizer.state_dict())
