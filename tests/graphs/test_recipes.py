"""Graphs as a recipe installs them."""

import copy
import pickle

import pytest
import pytorch_lightning as pl
import torch
from diffusers import UNet2DModel
from torch import nn

import autotune
from autotune.graphs import idle_pool_bytes
from tests.gpu.support import TRITON, replays
from tests.graphs.loops import STEPS, Net, batches, plain_step, train
from tests.helpers import forced

pytestmark = pytest.mark.filterwarnings("error::autotune.AutotuneWarning")


def graphed_recipe(model, example):
    return forced(model, example, TRITON).model_copy(update={"cuda_graphs": True})


def seeded(step_function, model, device):
    torch.manual_seed(0)
    return train(step_function, model, device)


def assert_close(ours, theirs):
    torch.testing.assert_close(ours, theirs, rtol=1e-3, atol=1e-4)


def test_a_recipe_replays_and_so_do_its_copies_with_their_own_weights(device, tmp_path):
    model, path = Net().to(device), tmp_path / "recipe.yaml"
    graphed_recipe(model, batches(device)[0]).save(path)
    eager = autotune.apply(copy.deepcopy(model), path, cuda_graphs=False)
    autotune.apply(model, path)
    assert_close(seeded(plain_step, model, device), seeded(plain_step, eager, device))
    assert (replays(model), replays(eager)) == (STEPS - 2, 0)

    copies, trained = (
        [copy.deepcopy(model), pickle.loads(pickle.dumps(model))],
        copy.deepcopy(model.state_dict()),
    )
    expected = seeded(plain_step, eager, device)
    for twin in copies:
        assert_close(seeded(plain_step, twin, device), expected)
        assert replays(twin) == STEPS - 2
    torch.testing.assert_close(model.state_dict(), trained, rtol=0, atol=0)

    pools = idle_pool_bytes()
    autotune.remove(model)
    assert idle_pool_bytes() < pools


def test_a_diffusers_unet_with_a_gradient_penalty_on_one_step(device):
    blocks = {"down_block_types": ["DownBlock2D"], "up_block_types": ["UpBlock2D"]}
    model = UNet2DModel(
        block_out_channels=[8], layers_per_block=1, norm_num_groups=2, add_attention=False, **blocks
    )
    model, times = model.to(device), torch.arange(4, device=device)

    def step(model, x, step):
        x = x.clone().requires_grad_()
        sample = model(x, times + step).sample
        loss = sample.square().mean()
        if step == 4:
            loss = loss + torch.autograd.grad(loss, x, create_graph=True)[0].square().sum()
        loss.backward()
        return sample

    recipe = graphed_recipe(model, (batches(device)[0], times))
    eager = autotune.apply(copy.deepcopy(model), recipe, cuda_graphs=False)
    assert_close(seeded(step, autotune.apply(model, recipe), device), seeded(step, eager, device))
    assert replays(model) == STEPS - 2


class Logging(pl.LightningModule):
    """The module is itself the network, and keeps the loop's state too."""

    def __init__(self):
        super().__init__()
        self.net, self.losses = Net(), []

    def forward(self, x):
        return self.net(x.to(self.device))

    def training_step(self, batch):
        loss = nn.functional.mse_loss(self(batch), batch[:, :2, :4, :4])
        self.log("loss", loss)
        self.losses.append(loss.detach().cpu())
        return loss

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)


def test_a_lightning_run_with_graphs_gives_the_losses_of_one_without(device, tmp_path):
    path, data, losses, counts = tmp_path / "recipe.yaml", batches("cpu"), [], []
    graphed_recipe(Logging().to(device), data[0].to(device)).save(path)
    for cuda_graphs in (None, False):
        torch.manual_seed(0)
        module = Logging()
        count = pl.callbacks.LambdaCallback(
            on_train_epoch_end=lambda _, module: counts.append(replays(module))
        )
        callbacks = [count, autotune.AutotuneCallback(path, cuda_graphs=cuda_graphs, strict=True)]
        quiet = dict.fromkeys(
            ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
        )
        trainer = pl.Trainer(
            accelerator=device,
            devices=1,
            max_epochs=1,
            accumulate_grad_batches=2,
            callbacks=callbacks,
            **quiet,
        )
        trainer.fit(module, torch.utils.data.DataLoader(data, batch_size=None))
        losses.append(module.losses)
    assert_close(*losses)
    assert counts[0] >= STEPS - 3 and counts[1] == 0
