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
    """It has a layer for every kind of patch that the first release can pickle."""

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


class FrozenNormAct(nn.Module):
    """A BatchNorm with fixed statistics, followed by a child."""

    def __init__(self, channels):
        super().__init__()
        for name in ("weight", "bias", "running_mean", "running_var"):
            self.register_buffer(name, torch.rand(channels) + 0.5)
        self.eps, self.act = 1e-5, nn.SiLU()

    def forward(self, x):
        scale = self.weight * (self.running_var + self.eps).rsqrt()
        return self.act(x * scale[:, None, None] + (self.bias - self.running_mean * scale)[:, None, None])


class PixelNorm(nn.Module):
    """A LayerNorm or an RMS norm over the channels, followed by a child."""

    def __init__(self, channels, centred):
        super().__init__()
        self.weight, self.centred, self.act = (
            nn.Parameter(torch.rand(channels, 1, 1) + 0.5),
            centred,
            nn.SiLU(),
        )

    def forward(self, x):
        x = x - x.mean(1, keepdim=True) if self.centred else x
        return self.act(x * (x.square().mean(1, keepdim=True) + 1e-6).rsqrt() * self.weight)


class GroupNorm32(nn.GroupNorm):
    def forward(self, x):
        return super().forward(x.float()).type(x.dtype)


class Residual(nn.Module):
    """Its norms take in a bias, an embedding and a sum. It also casts around a norm."""

    def __init__(self):
        super().__init__()
        self.conv1, self.conv2 = nn.Conv2d(8, 8, 3, padding=1, padding_mode="reflect"), nn.Conv2d(8, 8, 1)
        self.conv3, self.conv4 = nn.Conv2d(8, 8, 1), nn.Conv2d(8, 8, 1)
        self.norm1, self.norm2, self.norm3 = nn.GroupNorm(2, 8), nn.BatchNorm2d(8), nn.GroupNorm(2, 8)
        self.embedding, self.act = nn.Parameter(torch.randn(1, 8, 1, 1)), nn.SiLU()

    def forward(self, x):
        y = F.silu(self.norm1(self.conv1(x) + self.embedding.to(x.dtype)))
        y = self.act(self.norm2(self.conv2(y)) + x)
        z = self.conv3(y)
        return self.conv4(self.norm3(z.float()).to(z.dtype)) + y


class Functions(nn.Module):
    """It calls every spatial op as a function."""

    def __init__(self):
        super().__init__()
        self.convs = nn.ModuleList(nn.Conv2d(8, 8, 1) for _ in range(5))

    def forward(self, x):
        x = self.convs[0](F.pad(x, (1, 1, 1, 1), mode="reflect"))
        x = self.convs[1](F.interpolate(x, scale_factor=2.0, mode="bilinear"))
        x = self.convs[2](F.max_pool2d(x, 2))
        x = self.convs[3](F.avg_pool2d(x, 3, 2, 1))
        return self.convs[4](x.contiguous())


class Autoencoder(nn.Module):
    """It has every kind of patch that the second release can pickle. Tuning calls its two methods."""

    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.stem = nn.Sequential(
            *(nn.Conv2d(3, 8, 3, padding=1), FrozenNormAct(8)),
            *(nn.Conv2d(8, 8, 1), PixelNorm(8, centred=True)),
            *(nn.Conv2d(8, 8, 1), PixelNorm(8, centred=False)),
            *(nn.Conv2d(8, 8, 1), GroupNorm32(2, 8), nn.SiLU()),
        )
        self.residual, self.functions = Residual(), Functions()
        self.spatial = nn.Sequential(
            *(nn.Conv2d(8, 8, 1), nn.ReflectionPad2d(1), nn.Upsample(scale_factor=2.0), nn.Conv2d(8, 8, 1)),
            *(nn.MaxPool2d(2), nn.Conv2d(8, 8, 1), nn.AvgPool2d(3, 2, 1), nn.Conv2d(8, 8, 1)),
        )
        self.conv, self.norm = nn.Conv2d(8, 8, 1), nn.InstanceNorm2d(8, affine=True)
        self.pool, self.head = nn.AdaptiveAvgPool2d(1), Head()

    def encode(self, x):
        return F.silu(self.norm(self.conv(self.functions(self.residual(self.stem(x))))))

    def decode(self, x):
        x = self.spatial(x)
        return self.head(x * self.pool(x).sigmoid())

    def forward(self, x):
        return self.decode(self.encode(x))


def doubled(module, args, output):
    """A forward hook that can be pickled. Its view needs stock's layout."""
    return (output.view(len(output), -1) * 2).view(output.shape)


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
