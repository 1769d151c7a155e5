"""A run that fits the card without the package fits it with the package."""

import copy
import gc

import pytest
import pytorch_lightning as pl
import torch
import torchvision

import autotune
from benchmarks.models import MODELS, Size
from tests.gpu.support import graphed_recipe, group_net, replays, train, trainer, without_values

pytestmark = pytest.mark.usefixtures("quick_samples")

MB = 2**20


def batch(size=32):
    return torch.empty(size, 3, 256, 256, device="cuda")


def start_afresh():
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()


class Module(pl.LightningModule):
    """Its steps make their own batches, so that the host needs no memory for them."""

    def __init__(self, net, shape):
        super().__init__()
        self.net, self.shape = net, shape

    def training_step(self, _):
        return self.net(torch.empty(self.shape, device="cuda")).float().mean()

    def configure_optimizers(self):
        return torch.optim.AdamW(self.parameters(), fused=True)


def fit(make_module, *callbacks, steps=5, **settings):
    start_afresh()
    run, module = trainer(*callbacks, **{"max_epochs": 1, **settings}), make_module()
    run.strategy.teardown = lambda: None  # It would copy the model and the optimizer's state to the host.
    try:
        run.fit(module, range(steps), range(2) if hasattr(module, "validates") else None)
    finally:
        for optimizer in run.optimizers:
            optimizer.state.clear()
        for parameter in module.parameters():
            parameter.grad, parameter.data = None, parameter.new_empty(0)


# At 98% the gaps in the allocator's segments leave too little for stock's own DynUNet.
SIZES = {"dynunet": MODELS["dynunet"].gpu, "groups": Size(lambda: group_net(32, 14), (32, 3, 256, 256))}


@pytest.mark.parametrize(("name", "share"), [("dynunet", 0.93), ("dynunet", 0.95), ("groups", 0.98)])
def test_a_fit_that_nearly_fills_the_card_completes_with_the_callback(dry_gpu, tmp_path, name, share):
    def make():
        size = SIZES[name]
        return Module(without_values(size.network), size.shape)

    fit(make)
    dry_gpu.capacity = int(torch.cuda.max_memory_allocated() / share)
    fit(make)
    callback = autotune.AutotuneCallback(tmp_path / "recipe.yaml", budget=8)
    fit(make, callback, steps=18)  # The comparison on real steps goes from the recipe to stock and back.
    assert callback.result.status != "failed"


def segments():
    return sorted(each["total_size"] for each in torch.cuda.memory_snapshot() if each["total_size"] > 2 * MB)


def test_tuning_leaves_the_allocator_the_segments_that_it_found(dry_gpu):
    model, x = without_values(lambda: group_net(32, 2)), batch()
    train(model, x)
    before = segments()
    dry_gpu.capacity = dry_gpu.used + 64 * MB  # So that tuning has to free segments, to make others.
    assert autotune.tune(model, x, precision="bf16-mixed").evidence.is_verdict
    assert segments() == before


def test_graphs_are_not_too_large_for_the_gaps_in_their_pool(dry_gpu):
    """The pool's segments are more than a tenth larger than stock's tensors, and so are stock's segments."""
    model, x = without_values(torchvision.models.resnet18), torch.empty(128, 3, 224, 224, device="cuda")
    evidence = autotune.tune(model, x, precision="bf16-mixed", cuda_graphs=True, budget=10).evidence
    peaks = {timing.name: timing.peak_mb for timing in evidence.timings}
    assert not [name for name in evidence.dropped_plans if "graph" in name], peaks
    assert 0.8 < evidence.timings[-1].peak_mb / evidence.timings[0].peak_mb < 1.1


@pytest.fixture
def graphed(dry_gpu):
    """A model that replays its steps, and the peak of stock's step."""
    model = without_values(lambda: group_net(32, 4))
    recipe = graphed_recipe(model, batch(), {"*": {"layout": "nhwc"}})
    start_afresh()
    train(model, batch())
    peak = torch.cuda.max_memory_allocated()
    start_afresh()
    return autotune.apply(model, recipe), peak


def validate(model, size):
    with torch.no_grad(), torch.autocast("cuda", torch.bfloat16):
        model.eval()(batch(size))
    model.train()


def fill_with_validation(card, model):
    """Set the capacity so that a validation batch of the returned size just fits in stock."""
    stock = copy.deepcopy(model)
    autotune.remove(stock)
    validate(stock, 512)
    card.capacity = int(1.02 * torch.cuda.max_memory_reserved())
    start_afresh()
    return 512


def test_an_idle_pool_makes_room_for_validation_and_training_replays_again(dry_gpu, graphed):
    model, _ = graphed
    size = fill_with_validation(dry_gpu, model)
    for epoch in (1, 2):
        train(model, batch(), 4)
        assert replays(model) == 4 * epoch - 2
        validate(model, size)


def test_a_pool_stays_where_validation_has_room_beside_it(graphed):
    model, _ = graphed
    train(model, batch(), 4)
    torch.cuda.empty_cache()
    reserved = torch.cuda.memory_reserved()
    validate(model, 32)
    torch.cuda.empty_cache()
    assert torch.cuda.memory_reserved() == reserved


def test_the_callback_makes_room_for_validation_that_uses_another_model(dry_gpu, graphed, tmp_path):
    model, peak = graphed
    autotune.remove(model)
    graphed_recipe(model, batch(), {"*": {"layout": "nhwc"}}).save(tmp_path / "recipe.yaml")
    dry_gpu.capacity, counts = 4 * peak, []

    class Validating(Module):
        validates = True

        def on_train_batch_end(self, *_):
            counts.append(replays(self))

        def validation_step(self, _):
            torch.empty(int(3.7 * peak), dtype=torch.uint8, device="cuda")

    callback = autotune.AutotuneCallback(tmp_path / "recipe.yaml")
    fit(lambda: Validating(model, batch().shape), callback, max_epochs=2, num_sanity_val_steps=0)
    assert 0 < counts[4] < counts[9]


def test_a_step_that_leaves_no_room_for_a_pool_stays_eager_and_says_so(dry_gpu, graphed):
    """Between two steps the loop takes the memory that the activations have given back."""
    model, peak = graphed
    dry_gpu.capacity = int(1.5 * peak)
    with pytest.warns(autotune.AutotuneWarning, match="fills too much of the GPU"):
        for _ in range(5):
            train(model, batch(), 1)
            torch.empty(peak, dtype=torch.uint8, device="cuda")
    assert replays(model) == 0
