"""One line gives any loop the life that the callback gives a Lightning run."""

import copy
import gc
import pickle
import random
import signal
import sys
import weakref
from pathlib import Path

import pytest
import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

import autotune
from autotune import AutotuneError
from autotune.patch.api import is_patched
from autotune.training import phase
from tests.callback.modules import assert_close, assert_identical, notices
from tests.helpers import FUSED, Convolutions, forced
from tests.training.program import STEPS, Net, batch, has_nhwc, stock_norms, train

FROM_THE_THIRD_STEP = [False] * 2 + [True] * (STEPS - 2)


def attach(model, path="recipe.yaml", **options):
    """It fuses whatever the timings say."""
    return autotune.attach(model, path, **{"pin": FUSED, "budget": 1e-6, "strict": True, **options})


def stock_weights(**loop):
    train(model := Net(), **loop)
    return model.state_dict()


def test_tunes_once_then_loads():
    call = nn.Module.__call__
    for status, expected in (("tuned", FROM_THE_THIRD_STEP), ("loaded", [True] * STEPS)):
        attachment = attach(model := Net())
        with notices() as said:
            assert train(model) == expected
        assert (attachment.result.status, said) == (status, [])
        assert_close(model.state_dict(), stock_weights())
        attachment.detach()
        assert not is_patched(model) and nn.Module.__call__ is call


def test_importing_it_leaves_the_random_numbers_as_they_were(monkeypatch):
    Path("drawing.py").write_text("import random\nrandom.random()\nattach = 'found'")
    monkeypatch.setattr(autotune, "__path__", [*autotune.__path__, str(Path.cwd())])
    monkeypatch.setitem(autotune._HOMES, "attach", "drawing")
    state = random.getstate()
    assert autotune.__getattr__("attach") == "found" and random.getstate() == state
    del sys.modules["autotune.drawing"], autotune.drawing


@pytest.mark.parametrize("path", ["circle.yaml", "long" * 100], ids=["a circle of links", "too long"])
def test_a_path_that_cannot_be_reached_costs_only_the_file(path):
    Path("circle.yaml").symlink_to("circle.yaml")
    attach(model := Net(), path, strict=False)
    with pytest.warns(autotune.AutotuneWarning, match="has no file"):
        assert train(model, 3)[-1]


def test_of_many_accumulated_batches_one_is_recorded(monkeypatch):
    calls, tune = [], phase.tune_example
    monkeypatch.setattr(
        phase, "tune_example", lambda *args, **kwargs: calls.extend(args[1].calls) or tune(*args, **kwargs)
    )
    attach(model := Net())
    assert train(model, batches=3) == FROM_THE_THIRD_STEP and len(calls) == 1
    assert_close(model.state_dict(), stock_weights(batches=3))


@pytest.mark.parametrize(
    "call",
    [
        lambda model, x: model.forward(x),
        lambda model, x: checkpoint(model, x.requires_grad_(), use_reentrant=True),
        lambda model, x: checkpoint(model, x, use_reentrant=False),
    ],
    ids=["method", "reentrant checkpoint", "checkpoint"],
)
def test_a_step_that_is_under_way_at_its_first_module_call_is_recorded_whole(call):
    class Caller(nn.Module):
        def __init__(self):
            super().__init__()
            self.net = Net()

        def forward(self, x):
            return call(self.net, x)

    attachment = attach((caller := Caller()).net)
    train(caller, 5)
    assert [network.module for network in attachment.result.recipe.trace.networks if not network.inner] == [
        ""
    ]
    assert autotune.status(caller.net).active
    train(stock := Caller(), 5)
    assert_close(caller.state_dict(), stock.state_dict())


@pytest.mark.parametrize("has_default", [False, True])
def test_a_recording_that_begins_inside_a_mode_leaves_the_modes_as_they_were(has_default):
    class Placing(nn.Module):
        def __init__(self):
            super().__init__()
            self.net = Net()

        def forward(self, x):
            with torch.device("cpu"):
                return self.net(x)

    attach((caller := Placing()).net)
    torch.set_default_device("cpu" if has_default else None)
    try:
        assert train(caller, 3)[-1]
    finally:
        torch.set_default_device(None)
    assert torch.overrides._get_current_function_mode_stack() == []


def test_the_precision_is_the_one_that_the_layers_meet():
    class Casting(nn.Module):
        """It switches autocast on inside its call, as accelerate does."""

        def __init__(self):
            super().__init__()
            self.net = Net()

        def forward(self, x):
            with torch.autocast("cpu", torch.bfloat16):
                return self.net(x).float()

    attachment = attach(model := Casting())
    assert train(model, 3)[-1] and attachment.result.recipe.precision == "bf16-mixed"
    attachment = attach(model := Net(), retune="if-changed")
    assert train(model, 3)[-1] and attachment.result.recipe.precision == "32-true"


def test_steps_that_a_scaler_skips_are_passed_over():
    def overflowing():
        return {
            "autocast": torch.float16,
            "scaler": torch.amp.GradScaler("cpu", 2.0**23, backoff_factor=0.25),
        }

    attachment = attach(model := Net(), pin={"*": {"kernel": "numba", "layout": "nhwc", "precision": "fp32"}})
    ours, theirs = overflowing(), overflowing()
    assert train(model, 8, **ours)[-1] and attachment.result.recipe.precision == "16-mixed"
    stock = stock_weights(steps=8, **theirs)
    assert ours["scaler"].get_scale() == theirs["scaler"].get_scale() < 2.0**23
    torch.testing.assert_close(model.state_dict(), stock, rtol=0.02, atol=0.005)


def gan(prepare=None, warm_up=0, steps=8):
    """DCGAN's loop, in which the discriminator steps while the generator's graph waits."""
    generator, critic, fused = Net(3, 3), Net(3, 1, seed=1), []
    networks = {"generator": generator, "critic": critic}
    kept = prepare(networks) if prepare else None
    forger, judge = (torch.optim.SGD(network.parameters(), lr=0.02) for network in networks.values())
    for step in range(steps):
        if step >= warm_up:
            judge.zero_grad()
            (critic(batch(step)) - 1).square().mean().backward()
        fake = generator(batch(100 + step))
        loss = fake.square().mean()
        if step >= warm_up:
            critic(fake.detach()).square().mean().backward()
            judge.step()
            loss = loss + (critic(fake) - 1).square().mean()
        fused.append(stock_norms(loss) == 0)
        forger.zero_grad()
        loss.backward()
        forger.step()
    return fused, nn.ModuleDict(networks).state_dict(), kept


@pytest.mark.parametrize("way", ["together", "one by one"])
def test_several_networks_and_optimizers(way):
    def prepare(networks):
        if way == "together":
            return [attach(nn.ModuleDict(networks))]
        return [attach(network, f"{name}.yaml") for name, network in networks.items()]

    fused, weights, attachments = gan(prepare)
    assert fused[4:] == [True] * 4
    assert [list(each.results) for each in attachments] == [["training"]] * len(attachments)
    assert_close(weights, gan()[1])


def test_a_network_that_starts_after_a_warm_up_is_tuned_then():
    for status in ("tuned", "loaded"):
        fused, weights, attachment = gan(lambda networks: attach(nn.ModuleDict(networks)), warm_up=5)
        first, later = attachment.results.values()
        assert (first.status, later.status, fused[4], fused[5], fused[7]) == (
            status,
            status,
            True,
            False,
            True,
        )
        assert (
            "critic.1" not in first.recipe.sites and {"generator.1", "critic.1"} <= later.recipe.sites.keys()
        )
        assert_close(weights, gan(warm_up=5)[1])


def test_validation_runs_stock_and_is_not_tuned_for():
    def validate(step):
        with torch.no_grad(), Convolutions() as seen:
            model.eval()(torch.zeros(1, 3, 20, 20))
        model.train()
        layouts.update(seen.layouts)

    attachment, layouts = attach(model := Net()), set()
    with notices() as said:
        assert train(model, after_step=validate) == FROM_THE_THIRD_STEP
    assert (layouts, said, list(attachment.results)) == ({"nchw"}, [], ["training"])
    assert attachment.result.recipe.trace.layers["0"].shapes == ["4x3x12x12"]


@pytest.mark.parametrize("convert_weights", [False, True])
def test_copies_and_pickles_are_stock_at_every_step(convert_weights):
    def save(step):
        for each in (model, copy.deepcopy(model), model[0]):
            assert b"autotune" not in pickle.dumps(each)
        assert_identical(
            dict(copy.deepcopy(model).named_parameters()), {k: model.state_dict()[k] for k in names}
        )

    attach(model := Net(), convert_weights=convert_weights)
    names = [name for name, _ in model.named_parameters()]
    save(None)
    assert train(model, 4, after_step=save)[-1]


@pytest.mark.parametrize("order", ["before", "after"])
def test_the_recipe_reaches_a_compiled_model(order):
    def backend(graph, inputs):
        return lambda *args: ran.append(has_nhwc(graph)) or graph(*args)

    torch.compiler.reset()
    model, ran = Net(), []
    if order == "before":
        attach(model)
    compiled = torch.compile(model, backend=backend, fullgraph=True)
    if order == "after":
        attach(compiled)
    train(compiled, 4)
    assert ran == [False, True, True]  # The second step is recorded, and so runs eagerly.
    assert_close(model.state_dict(), stock_weights(steps=4))


def test_a_dropped_model_is_freed_and_its_attachment_ends():
    attachment = attach(model := Net())
    train(model, 3)
    weight = weakref.ref(model[0].weight)
    del model
    gc.collect()
    assert attachment.model is None and attachment.result.status == "tuned"
    del attachment
    gc.collect()
    assert weight() is None


def test_remove_ends_it():
    attach(model := Net())
    fused = train(model, 6, after_step=lambda step: step == 3 and autotune.remove(model))
    assert fused == [False, False, True, True, False, False]


def test_disable_turns_it_off(monkeypatch):
    monkeypatch.setenv("AUTOTUNE_DISABLE", "1")
    attachment = attach(model := Net())
    assert not any(train(model, 3)) and attachment.result is None and not Path("recipe.yaml").exists()


def test_a_loop_that_never_steps_is_told_so():
    with notices() as said:
        attach(Net())
    assert len(said) == 1 and "Nothing was tuned" in said[0]


def test_a_model_whose_layers_are_never_seen_gets_no_verdict():
    class Functional(Net):
        def forward(self, x):
            return x * self[0].weight.mean()

    attachment = attach(model := Functional(), strict=False)
    with notices() as said:
        train(model)
    assert (attachment.result.status, Path("recipe.yaml").exists()) == ("failed", False)
    assert len(said) == 1 and "no convolution or norm was seen" in said[0]


def test_bad_input_raises_before_training():
    with pytest.raises(AutotuneError, match=r"must be a torch\.nn\.Module"):
        attach("model")
    with pytest.raises(AutotuneError, match="'haed' matches no module"):
        attach(Net(), exclude=["haed"])
    with pytest.raises(AutotuneError, match="strict must be True or False"):
        attach(Net(), strict="false")
    forced(Net(outputs=5), batch(0)).save("recipe.yaml")
    with pytest.raises(AutotuneError, match="another architecture"):
        attach(Net())
    Path("recipe.yaml").write_text("sites: [")
    with pytest.raises(AutotuneError, match=r"recipe\.yaml"):
        attach(Net())


@pytest.mark.parametrize(
    "place",
    [
        "loop.pacing.weights_of",
        "loop.attachment.ranks_of",
        "training.observer.current_autocast",
        "training.phase.tune_example",
        "training.following.Follower.course",
        "training.statistics.StatisticsCheck.step",
    ],
)
def test_a_fault_in_the_bookkeeping_ends_a_run_only_under_strict(monkeypatch, place):
    monkeypatch.setattr(f"autotune.{place}", lambda *args, **kwargs: 1 / 0)
    attach(model := Net(), strict=False, retune="always")
    with notices() as said:
        train(model, 4)
    assert len(said) == 1 and "ZeroDivisionError" in said[0]
    assert_close(model.state_dict(), stock_weights(steps=4))
    attach(model := Net(), retune="always")
    with pytest.raises((AutotuneError, ZeroDivisionError), match="division by zero"):
        train(model, 4)


def test_signals_during_tuning_reach_the_program(monkeypatch, request):
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    sent = iter((signal.SIGINT, signal.SIGTERM))
    monkeypatch.setattr(phase, "tune_example", lambda *args, **kwargs: signal.raise_signal(next(sent)))
    attach(model := Net())
    with pytest.raises(KeyboardInterrupt) as stop:
        train(model)
    assert stop.type is KeyboardInterrupt

    handled, attachment = [], attach(model := Net())
    previous = signal.signal(signal.SIGTERM, lambda *args: handled.append(True))
    try:
        train(model, 4)
    finally:
        signal.signal(signal.SIGTERM, previous)
    assert (handled, attachment.result.status) == ([True], "failed")


@pytest.mark.gpu
def test_on_a_gpu(any_gpu):
    pin = {"*": {"layout": "nhwc", "kernel": "triton", "fuse": True}}
    attach(model := Net().cuda(), pin=pin)
    assert train(model, 4)[-1]
    train(stock := Net().cuda(), 4)
    torch.testing.assert_close(model.state_dict(), stock.state_dict(), rtol=0.01, atol=0.002)


def test_a_model_whose_parameters_method_gives_groups():
    class Grouped(Net):
        def parameters(self):
            return iter([{"params": list(super().parameters())}])

    attach(model := Grouped())
    assert train(model, 4)[-1]
