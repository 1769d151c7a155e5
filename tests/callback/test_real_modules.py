"""Third-party models in LightningModules that know nothing of the tuner."""

import pytest
import pytorch_lightning as pl
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader

from tests.callback.modules import Classifier, assert_close, fit, forcing, notices
from tests.helpers import images


def compare(build, batches, extra=list, **options):
    """Train as stock, while tuning, and with the file. Gives the recipe."""
    data = DataLoader(batches, batch_size=None, collate_fn=lambda batch: batch)
    torch.manual_seed(0)
    fit(stock := build(), *extra(), data=data)
    for status in ("tuned", "loaded"):
        torch.manual_seed(0)
        module, callback = build(), forcing(**options)
        with notices() as said:
            trainer = fit(module, *extra(), callback, data=data)
        assert (callback.result.status, trainer.spy.nhwc[-1]) == (status, True)
        # The accuracy check may rightly keep a layer out of NHWC.
        assert [message for message in said if "pin cannot be met" not in message] == []
        assert_close(module.state_dict(), stock.state_dict())
    return callback.result.recipe


def translator(outputs):
    return nn.Sequential(
        nn.ReflectionPad2d(1),
        nn.Conv2d(3, 8, 3, stride=2),
        nn.InstanceNorm2d(8),
        nn.LeakyReLU(0.2, inplace=True),
        nn.ConvTranspose2d(8, outputs, 4, stride=2, padding=1),
    )


class CycleGan(pl.LightningModule):
    """It has no `forward`, and one of its discriminators joins in at every fifth step."""

    def __init__(self):
        super().__init__()
        self.automatic_optimization = False
        self.there, self.back, self.critic, self.rare_critic = map(translator, (3, 3, 1, 1))

    def configure_optimizers(self):
        pairs = ((self.there, self.back), (self.critic, self.rare_critic))
        return [torch.optim.SGD(nn.ModuleList(pair).parameters(), lr=0.01) for pair in pairs]

    def training_step(self, batch, batch_idx):
        (a, b), (generators, discriminators) = batch, self.optimizers()
        with self.toggled_optimizer(generators):
            fake = self.there(a)
            self.descend(generators, (self.critic(fake) - 1).square().mean() + F.mse_loss(self.back(fake), a))
        with self.toggled_optimizer(discriminators):
            loss = self.critic(fake.detach()).square().mean() + (self.critic(b) - 1).square().mean()
            if batch_idx % 5 == 4:
                loss = loss + (self.rare_critic(a) - 1).square().mean()
            self.descend(discriminators, loss)

    def descend(self, optimizer, loss):
        optimizer.zero_grad()
        self.manual_backward(loss)
        optimizer.step()


@pytest.mark.parametrize("reach", [{}, {"trace_steps": 5}, {"start_step": 4}], ids=str)
def test_a_gan_with_manual_optimization(reach):
    pairs = [tuple(images(2, 1, 3, 12, 12, seed=seed)) for seed in range(6 if reach else 4)]
    recipe = compare(CycleGan, pairs, **reach)
    assert {"there.2", "back.2", "critic.2"} <= recipe.sites.keys()
    assert ("rare_critic.2" in recipe.sites) == bool(reach)
    assert ("rare_critic.2" in recipe.trace.left_alone) == (not reach)


class Gentle(Classifier):
    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.003)


def test_a_torchvision_detector():
    from torchvision.models.detection import FasterRCNN, faster_rcnn, rpn
    from torchvision.ops import Conv2dNormActivation, MultiScaleRoIAlign

    class Detector(Gentle):
        def __init__(self):
            backbone = nn.Sequential(*(Conv2dNormActivation(c, 8, stride=2) for c in (3, 8)))
            backbone.out_channels = 8
            parts = {
                "rpn_anchor_generator": rpn.AnchorGenerator(((8, 16),), ((1.0,),)),
                "box_roi_pool": MultiScaleRoIAlign(["0"], 3, 2),
                "box_head": faster_rcnn.TwoMLPHead(8 * 9, 16),
                "box_predictor": faster_rcnn.FastRCNNPredictor(16, 3),
            }
            super().__init__(FasterRCNN(backbone, min_size=32, max_size=48, **parts))

        def loss(self, batch):
            return sum(self.net(*batch).values())

    target = {"boxes": torch.tensor([[4.0, 4.0, 20.0, 18.0]]), "labels": torch.tensor([1])}
    batches = [([images(3, 32, 40, seed=i), images(3, 28, 24, seed=i)], [target, target]) for i in range(3)]
    assert "net.backbone.1.1" in compare(Detector, batches).sites


def test_a_monai_3d_unet():
    from monai.data import MetaTensor
    from monai.losses import DiceLoss
    from monai.networks.nets import UNet

    class Segmenter(Gentle):
        def __init__(self):
            super().__init__(UNet(3, 1, 2, channels=(4, 8), strides=(2,), num_res_units=1))

        def loss(self, batch):
            return DiceLoss(to_onehot_y=True, softmax=True)(self.net(batch["image"]), batch["label"])

    scans = [MetaTensor(images(2, 1, 8, 8, 8, seed=seed)) for seed in range(3)]
    recipe = compare(Segmenter, [{"image": scan, "label": (scan > 0).long()} for scan in scans])
    assert "instance" in {layer.kind for layer in recipe.trace.layers.values()}


@pytest.mark.parametrize("convert_weights", [False, True])
def test_a_timm_model_with_weight_averaging(convert_weights):
    import timm

    class Timm(Gentle):
        def __init__(self):
            super().__init__(timm.create_model("test_efficientnet", num_classes=4))

        def loss(self, batch):
            return F.cross_entropy(self.net(batch), torch.arange(4))

    def averaging():
        return [pl.callbacks.WeightAveraging()]

    batches = [images(4, 3, 64, 64, seed=seed) for seed in range(3)]
    assert "net.bn1" in compare(Timm, batches, averaging, convert_weights=convert_weights).sites


def test_a_diffusers_unet():
    from diffusers import UNet2DModel

    class Denoiser(Gentle):
        def __init__(self):
            blocks = {"down_block_types": ("DownBlock2D",), "up_block_types": ("AttnUpBlock2D",)}
            super().__init__(
                UNet2DModel(8, block_out_channels=(8,), layers_per_block=1, norm_num_groups=2, **blocks)
            )

        def loss(self, batch):
            noise = torch.randn_like(batch)
            return F.mse_loss(self.net(batch + noise, torch.randint(1000, (2,))).sample, noise)

    recipe = compare(Denoiser, [images(2, 3, 8, 8, seed=seed) for seed in range(3)])
    assert "group" in {layer.kind for layer in recipe.trace.layers.values()}
