"""Loops whose calls are replayed, and which must give eager's results."""

import dataclasses
import gc
from collections import namedtuple

import pytest
import torch
from torch import nn

from autotune import AutotuneError
from autotune.graphs import WARM_UP_STEPS, idle_pool_bytes
from tests.graphs.loops import STEPS, Net, batches, compare, graph, loss_of, net_with, plain_step, train

REPLAYS = STEPS - WARM_UP_STEPS + 1


def assert_replayed(graphs, replays=REPLAYS, captures=1):
    assert (graphs.reasons, graphs.replays, graphs.captures) == ([], replays, captures)


def warmed_up(device, make=Net):
    model = make().to(device)
    graphs = graph(model)
    train(plain_step, model, device, WARM_UP_STEPS)
    return model, graphs, batches(device)[0]


@pytest.mark.parametrize("every", [1, 2, 3])
def test_kept_outputs_and_accumulated_gradients_with_dropout(device, every):
    assert_replayed(compare(device, every=every))


def test_a_replay_runs_no_python_of_the_model(device, capsys):
    def forward(self, x):
        print("ran")
        return self.features(x)

    model, _, x = warmed_up(device, net_with(forward))
    assert "ran" in capsys.readouterr().out
    plain_step(model, x, 0)
    assert not capsys.readouterr().out


def test_two_calls_before_one_backward(device):
    def step(model, x, _):
        outputs = [model(x), model(2 * x.flip(0))]
        loss_of(outputs).backward()
        return outputs

    assert_replayed(compare(device, step), 2 * STEPS - 2, captures=2)


def test_a_discriminator_that_is_frozen_and_unfrozen_in_every_step(device):
    def step(model, x, _):
        fake = x.flip(0).requires_grad_()
        model.requires_grad_(False)
        plain_step(model, fake, 0)
        model.requires_grad_(True)
        return plain_step(model, x, 0), fake.grad

    assert_replayed(compare(device, step), 2 * REPLAYS, captures=2)


def test_an_output_that_is_dropped_without_a_backward_pass_frees_the_graph(device):
    assert_replayed(compare(device, lambda model, x, _: model(x).detach()))


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_forward_only_calls_between_training_calls(device, mode):
    def step(model, x, _):
        output = model(x)
        with mode():
            other = model(x + 1)
        assert not other.requires_grad
        loss_of(output).backward()
        return output, other

    assert_replayed(compare(device, step), 2 * REPLAYS, captures=2)


def test_autocast_with_a_gradient_scaler(device):
    """Autocast has cached a cast of the weight before each call, which must not end up in a graph."""

    def loop(model, device):
        optimizer, kept = torch.optim.AdamW(model.parameters(), 0.1), []
        scaler = torch.amp.GradScaler(device, growth_interval=2)
        for step, x in enumerate(batches(device)):
            with torch.autocast(device, torch.bfloat16):
                with torch.no_grad():
                    nn.functional.conv2d(x, model.conv.weight)
                kept.append(model(x))
            scaler.scale(loss_of(kept[-1]) * (torch.inf if step == 3 else 1)).backward()
            scaler.step(optimizer)
            scaler.update()
            optimizer.zero_grad()
        return kept, model.state_dict(), scaler.get_scale()

    assert_replayed(compare(device, loop=loop))


@pytest.mark.parametrize("options", [{"gradient_as_bucket_view": True}, {"find_unused_parameters": True}])
def test_ddp(device, tmp_path, options):
    def make():
        model = Net()
        if "find_unused_parameters" in options:
            model.unused = nn.Linear(1, 1)
        return model

    def loop(model, device):
        wrapper, reduced = nn.parallel.DistributedDataParallel(model, **options), []

        def halve(state, bucket):
            reduced.append(bucket.index())
            future = torch.futures.Future()
            future.set_result(bucket.buffer() / 2)
            return future

        wrapper.register_comm_hook(None, halve)
        kept, state, _ = train(plain_step, wrapper, device)
        assert len(reduced) == STEPS
        return kept[::2], state

    store = torch.distributed.FileStore(str(tmp_path / "store"), 1)
    torch.distributed.init_process_group("gloo", store=store, rank=0, world_size=1)
    try:
        assert_replayed(compare(device, make=make, loop=loop))
    finally:
        torch.distributed.destroy_process_group()


Pair = namedtuple("Pair", "first second")


@dataclasses.dataclass
class Result:
    maps: Pair
    extras: dict


def test_nested_inputs_and_outputs(device):
    def forward(self, batch, *, weights):
        features = self.features(batch["images"][0] + batch["images"][1])
        head = self.head(features) * weights[0]
        return Result(
            Pair(head, features * 2), {"class": head.argmax(1), "again": head, "names": [batch["id"]]}
        )

    def step(model, x, _):
        weight = x.mean().requires_grad_()
        result = model({"images": (x, x.flip(1)), "id": "a"}, weights=[weight])
        assert result.extras["again"] is result.maps.first and result.extras["names"].pop() == "a"
        loss_of(result.maps).backward()
        return result.maps, result.extras["class"], weight.grad

    assert_replayed(compare(device, step, net_with(forward)))


class TwoHeads(Net):
    def __init__(self):
        super().__init__()
        self.other = nn.Conv2d(3, 2, 1)

    def forward(self, x):
        return super().forward(x), self.other(x)


def test_a_head_that_the_loss_leaves_out_gets_no_gradient(device):
    def step(model, x, step):
        outputs = model(x)
        loss_of(outputs if step == 4 else outputs[0]).backward()
        return outputs

    assert_replayed(compare(device, step, TwoHeads), captures=2)


def test_each_head_may_get_a_backward_pass_of_its_own(device):
    def step(model, x, _):
        outputs = model(x)
        for output in outputs:
            loss_of(output).backward()
        return outputs

    assert compare(device, step, TwoHeads).replays > 1


def retaining(model, x, _):
    output = model(x)
    loss_of(output).backward(retain_graph=True)
    output.square().mean().backward()
    return output


def penalising(model, x, _):
    x = x.clone().requires_grad_()
    output = model(x)
    (slope,) = torch.autograd.grad(output.sum(), x, create_graph=True)
    slope.square().mean().backward()
    return slope, x.grad


def spectral():
    """Its forward pass changes buffers and then uses them."""
    model = Net()
    nn.utils.parametrizations.spectral_norm(model.conv)
    return model


@pytest.mark.parametrize("make", [Net, spectral])
@pytest.mark.parametrize("unusual", [retaining, penalising])
def test_retain_graph_and_double_backward(device, unusual, make):
    def step(model, x, step):
        return (unusual if step == 3 else plain_step)(model, x.clone().requires_grad_(), step)

    assert_replayed(compare(device, step, make))


@pytest.mark.parametrize("unusual", [retaining, penalising])
def test_a_loop_that_always_needs_recomputation_goes_back_to_eager(device, unusual):
    graphs = compare(device, unusual, steps=8)
    assert 0 < graphs.replays < 6 and "differentiated twice" in graphs.reasons[0]


def test_a_backward_pass_that_cannot_be_recomputed_is_refused_with_the_remedy(device):
    model, _, x = warmed_up(device)
    output = model(x)
    model.scale = 2.0
    with pytest.raises(AutotuneError, match="cuda_graphs=False"):
        output.sum().backward(retain_graph=True)


def _fused_step(model):
    torch.optim.Adam(model.parameters(), 1e-5, fused=True).step()


UNCOUNTED_WRITES = {
    "a fused optimizer": _fused_step,
    "a write through .data": lambda model: model.head.weight.data.add_(1e-5),
    "a tensor that is no parameter": lambda model: model.scale.data.add_(1),
}


@pytest.mark.parametrize("write", UNCOUNTED_WRITES)
def test_a_repeated_forward_pass_never_uses_values_that_have_changed_since(device, write):
    """None of these writes moves a version counter."""

    def make():
        model = Net()
        model.scale = torch.ones((), device=device)
        return model

    model, _, x = warmed_up(device, make)
    loss = model(x).sum()
    loss.backward(retain_graph=True)
    UNCOUNTED_WRITES[write](model)
    with pytest.raises(AutotuneError, match="cuda_graphs=False"):
        loss.backward(retain_graph=True)


def test_mistakes_that_eager_reports_are_reported(device):
    model, graphs, x = warmed_up(device)
    loss = model(x).sum()
    loss.backward()
    with pytest.raises(RuntimeError, match="a second time"):
        loss.backward()
    loss = model(x).sum()
    torch.optim.SGD(model.parameters(), 0.1).step()
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    assert_replayed(graphs, 3)


def test_hooks_on_parameters_and_on_the_network_itself_run_at_every_step(device):
    def make():
        model = Net()
        model.register_forward_hook(lambda module, args, output: output * 3)
        model.conv.weight.register_hook(lambda gradient: gradient * 2)
        return model

    assert_replayed(compare(device, make=make))


def test_the_loop_may_keep_its_own_state_on_the_module(device):
    def step(model, x, step):
        model.last_step, model.scale = step, float("1")
        model.train()
        return plain_step(model, x, step)

    assert_replayed(compare(device, step, net_with(lambda self, x: nn.ReLU()(Net.forward(self, x)))))


def test_release_frees_the_pool(device):
    gc.collect()  # The models of earlier tests.
    before = idle_pool_bytes()
    _, graphs, _ = warmed_up(device)
    assert idle_pool_bytes() > before
    graphs.release()
    assert idle_pool_bytes() == before
