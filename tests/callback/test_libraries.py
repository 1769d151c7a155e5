"""Real libraries around a plan that changes something: losses match stock's, and the recipe stays on."""

import copy

import pytest
import pytorch_lightning as pl
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

import autotune
from tests.callback.modules import fit, forcing
from tests.helpers import Convolutions, forced, images


class Noting(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.losses = []
        torch.manual_seed(0)

    def noted(self, loss):
        self.losses.append(loss.item())
        return loss

    def configure_optimizers(self):
        return torch.optim.SGD([each for each in self.parameters() if each.requires_grad], lr=0.01)


def test_monais_loader_a_3d_unet_and_sliding_window_validation():
    from monai.data import DataLoader, MetaTensor
    from monai.inferers import sliding_window_inference
    from monai.losses import DiceCELoss
    from monai.networks.nets import UNet

    class Segmenter(Noting):
        def __init__(self):
            super().__init__()
            self.net = UNet(3, 1, 2, channels=(4, 8), strides=(2,), num_res_units=1)
            self.criterion = DiceCELoss(to_onehot_y=True, softmax=True)

        def training_step(self, batch, batch_idx):
            logits = self.net(batch["image"])
            assert isinstance(logits, MetaTensor) and logits.is_batch
            return self.noted(self.criterion(logits, batch["label"]))

        def validation_step(self, batch, batch_idx):
            logits = sliding_window_inference(batch["image"], (8, 8, 8), 4, self.net)
            self.noted(self.criterion(logits, batch["label"]))

    def volumes(count, size):
        scans = [MetaTensor(scan) for scan in images(count, 1, size, size, size)]
        return DataLoader([{"image": scan, "label": (scan > 0).float()} for scan in scans], batch_size=2)

    settings = {"data": volumes(8, 8), "val": volumes(4, 12), "val_check_interval": 2}
    fit(stock := Segmenter(), **settings)
    spy = fit(module := Segmenter(), callback := forcing(inference=True), **settings).spy
    assert module.losses == pytest.approx(stock.losses, rel=1e-4)
    assert spy.nhwc == [False, True, True, True]
    assert [("nhwc", torch.float32) in ran for ran in spy.evaluation] == [False, True, True, True]
    windows = callback.results["validation"].recipe.trace.networks[0]
    assert (windows.module, windows.inputs) == ("net", ["4x1x8x8x8"])


@pytest.mark.parametrize("arrives_in_eval_mode", [False, True])
def test_a_timm_backbone_that_backbone_finetuning_unfreezes(arrives_in_eval_mode):
    from timm.models.resnet import BasicBlock, ResNet

    class FineTuned(Noting):
        def __init__(self):
            super().__init__()
            self.backbone = ResNet(
                BasicBlock, (1, 1, 1, 1), channels=(8, 8, 8, 8), num_classes=0, output_stride=8
            )
            self.head = nn.Linear(8, 4)

        def on_train_epoch_start(self):
            self.backbone.train(self.current_epoch > 0 or not arrives_in_eval_mode)

        def training_step(self, batch, batch_idx):
            return self.noted(F.cross_entropy(self.head(self.backbone(batch[0])), batch[1]))

    def run(*callbacks):
        data = DataLoader(TensorDataset(images(12, 3, 32, 32), torch.arange(12) % 4), batch_size=4)
        thaw = pl.callbacks.BackboneFinetuning(1, train_bn=not arrives_in_eval_mode)
        module = FineTuned()
        return module, fit(module, thaw, *callbacks, data=data, max_epochs=2).spy

    (stock, _), (ours, spy) = run(), run(forcing())
    assert ours.losses == pytest.approx(stock.losses, rel=1e-4)
    assert spy.nhwc == [False, True, True, not arrives_in_eval_mode, True, True]
    assert not torch.equal(ours.backbone.conv1.weight, FineTuned().backbone.conv1.weight)


def test_a_diffusers_unet_under_accelerate_with_ema_and_gradient_checkpointing():
    from accelerate import Accelerator
    from diffusers import UNet2DModel
    from diffusers.training_utils import EMAModel

    torch.manual_seed(0)
    unet = UNet2DModel(
        block_out_channels=(8, 8),
        down_block_types=("DownBlock2D", "AttnDownBlock2D"),
        up_block_types=("UpBlock2D", "UpBlock2D"),
        layers_per_block=1,
        norm_num_groups=2,
    )
    unet.enable_gradient_checkpointing()
    steps = torch.tensor([3, 500])
    recipe = forced(unet, (images(2, 3, 8, 8), steps))

    def train(recipe):
        accelerator, model = Accelerator(cpu=True), copy.deepcopy(unet)
        ema = EMAModel(model.parameters(), decay=0.5)
        model, optimizer = accelerator.prepare(model, torch.optim.SGD(model.parameters(), lr=0.05))
        if recipe:
            autotune.apply(model, recipe)
        losses = []
        for seed in range(3):
            noise = images(2, 3, 8, 8, seed=seed)
            with Convolutions() as seen:
                loss = F.mse_loss(model(noise, steps).sample, noise)
                accelerator.backward(loss)
            optimizer.step()
            optimizer.zero_grad()
            ema.step(model.parameters())
            losses.append(loss.item())
        return losses, ema.shadow_params, seen.layouts

    (ours, our_ema, layouts), (theirs, their_ema, _) = train(recipe), train(None)
    assert ours == pytest.approx(theirs, rel=1e-4)
    torch.testing.assert_close(our_ema, their_ema, rtol=1e-3, atol=1e-5, check_stride=True)
    convolutions = sum(isinstance(module, nn.Conv2d) for module in unet.modules())
    assert layouts.count("nhwc") > convolutions  # Checkpointing runs most of them twice.
