"""`tune`, the callback and the command, from start to end on a GPU."""

import copy

import pytest
import pytorch_lightning as pl
import torch

import autotune
from autotune.cli import main
from tests.gpu.support import group_net, replays, train, trainer, triton_launches
from tests.helpers import images
from tests.mock_gpu import build

pytestmark = [pytest.mark.gpu, pytest.mark.usefixtures("any_gpu", "quick_samples")]

# A real card needs large maps for any kernel to matter. The mock's clock makes small ones slow enough.
WIDTH, SHAPE = (8, (2, 3, 24, 24)) if build.is_active() else (64, (32, 3, 192, 192))


def kernels(recipe):
    return {site.kernel for site in recipe.sites.values()}


@pytest.mark.parametrize(
    ("precision", "dtype"), [("bf16-mixed", torch.bfloat16), ("16-mixed", torch.float16)]
)
def test_a_default_tune_leaves_no_trace_and_its_kernels_train_as_stock_does(precision, dtype):
    model, x = group_net(WIDTH).cuda(), images(*SHAPE).cuda()
    before = copy.deepcopy(model.state_dict()), torch.cuda.get_rng_state()
    recipe = autotune.tune(model, x, precision=precision)
    torch.testing.assert_close((model.state_dict(), torch.cuda.get_rng_state()), before, rtol=0, atol=0)

    evidence = recipe.evidence
    assert evidence.status == "tuned" and "triton" in kernels(recipe)
    assert any(each.name.startswith("uniform nhwc") for each in evidence.timings)
    assert all(min(each.device_ms, each.host_ms, each.peak_mb) > 0 for each in evidence.timings)
    assert "fp32" not in str(evidence.timings)

    patched, losses = autotune.apply(copy.deepcopy(model), recipe), []
    assert triton_launches(lambda: losses.extend(train(patched, x, dtype=dtype))) > 0
    assert losses == pytest.approx(train(model, x, dtype=dtype), rel=0.02)


def test_a_step_that_waits_for_the_host_is_tuned_into_graphs_that_training_replays(mock_gpu):
    mock_gpu.byte_seconds /= 1000
    model, x = group_net(depth=2).cuda(), images(2, 3, 8, 8).cuda()
    recipe = autotune.tune(model, x, precision="bf16-mixed", cuda_graphs=True)
    assert recipe.cuda_graphs and recipe.evidence.status == "tuned"
    patched = autotune.apply(copy.deepcopy(model), recipe)
    assert train(patched, x, 5) == pytest.approx(train(model, x, 5), rel=0.02)
    assert replays(patched) == 3


class Module(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.net, self.losses = group_net(WIDTH), []

    def training_step(self, batch):
        loss = self.net(batch).float().square().mean()
        self.losses.append(loss.item())
        return loss

    def validation_step(self, batch):
        self.losses.append(self.net(batch).float().square().mean().item())

    def configure_optimizers(self):
        return torch.optim.AdamW(self.parameters(), 0.01, fused=True)


def test_a_fit_validates_saves_and_resumes_with_its_recipe(tmp_path):
    data = torch.utils.data.DataLoader([images(*SHAPE, seed=seed) for seed in range(3)], batch_size=None)
    stock, first, second = Module(), Module(), Module()
    trainer(max_epochs=2, num_sanity_val_steps=0).fit(stock, data, data)

    def fit(module, epochs, path, checkpoint=None):
        callback, saving = (
            autotune.AutotuneCallback(path, strict=True),
            pl.callbacks.ModelCheckpoint(tmp_path),
        )
        run = trainer(callback, saving, max_epochs=epochs, num_sanity_val_steps=0, enable_checkpointing=True)
        assert triton_launches(lambda: run.fit(module, data, data, ckpt_path=checkpoint)) > 0
        assert "triton" in kernels(callback.result.recipe)
        return callback.result.status, saving.best_model_path

    status, checkpoint = fit(first, 1, tmp_path / "recipe.yaml")
    assert status == "tuned"
    assert fit(second, 2, tmp_path / "missing.yaml", checkpoint)[0] == "loaded"
    assert first.losses + second.losses == pytest.approx(stock.losses, rel=0.02)


def factory():
    return group_net(WIDTH), images(*SHAPE)


def test_the_command_picks_the_gpu_and_writes_a_recipe_with_the_fused_kernel(tmp_path):
    path = tmp_path / "recipe.yaml"
    with pytest.raises(SystemExit, match="0"):
        main(["run", f"{__file__}:factory", "--precision", "bf16-mixed", "--out", str(path)])
    recipe = autotune.load(path)
    assert recipe.environment.device == "cuda" and "triton" in kernels(recipe)
