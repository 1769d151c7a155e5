"""The models of the stored fixtures. Pickles name these classes, so they must keep their names and layers."""

import pytorch_lightning as pl
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class NormAct(nn.BatchNorm2d):
    """A norm with a forward method of its own."""

    def forward(self, x):
        return F.silu(super().forward(x))


class Head(nn.Module):
    """Its view needs stock's layout, so the recipe has a boundary here."""

    def forward(self, x):
        return x.view(len(x), -1)


class Net(nn.Module):
    """It has a layer for every kind of patch that a release can pickle."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.body = nn.Sequential(
            *(nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(inplace=True)),
            *(nn.Conv2d(8, 8, 3, padding=1, groups=8), nn.InstanceNorm2d(8, affine=True), nn.LeakyReLU(0.2)),
            *(nn.ConvTranspose2d(8, 8, 2, stride=2), nn.GroupNorm(2, 8), nn.SiLU()),
            *(nn.Conv2d(8, 8, 1), NormAct(8)),
        )
        self.pool, self.head, self.out = nn.AdaptiveAvgPool2d(1), Head(), nn.Linear(8 * 12 * 12, 4)
        nn.init.uniform_(self.body[1].bias, 0.5, 1)  # Otherwise the next norm undoes this one's scale.

    def forward(self, x):
        x = self.body(x)
        return self.out(self.head(x * self.pool(x).sigmoid()))


class Classifier(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.net = Net()

    def training_step(self, batch, batch_idx):
        return F.cross_entropy(self.net(batch[0]), batch[1])

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.01, momentum=0.9)


def batch():
    return torch.randn(4, 3, 6, 6, generator=torch.Generator().manual_seed(1))


def loader():
    return DataLoader(TensorDataset(torch.cat([batch(), -batch()]), torch.arange(8) % 4), batch_size=4)


def trainer(callbacks, epochs):
    quiet = dict.fromkeys(
        ("logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"), False
    )
    return pl.Trainer(accelerator="cpu", max_epochs=epochs, callbacks=callbacks, **quiet)
