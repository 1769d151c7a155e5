"""The model that commands use when they are given none: a small U-Net with a MobileNet encoder."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def size_for(device: torch.device) -> tuple[tuple[int, ...], int]:
    """The input's shape and the model's width.

    On a GPU, kernels must move gigabytes in a step, or only Python is timed. It still fits a card of 6 GB.
    """
    return ((16, 3, 320, 320), 64) if device.type == "cuda" else ((4, 3, 96, 96), 32)


class InvertedResidual(nn.Sequential):
    """MobileNetV2's block, at stride 2: pointwise, depthwise and pointwise convolutions with BatchNorm."""

    def __init__(self, inputs: int, outputs: int, expansion: int = 4) -> None:
        wide = inputs * expansion
        super().__init__(
            nn.Conv2d(inputs, wide, 1, bias=False),
            nn.BatchNorm2d(wide),
            nn.ReLU(),
            nn.Conv2d(wide, wide, 3, stride=2, padding=1, groups=wide, bias=False),
            nn.BatchNorm2d(wide),
            nn.ReLU(),
            nn.Conv2d(wide, outputs, 1, bias=False),
            nn.BatchNorm2d(outputs),
        )


class Up(nn.Module):
    """A decoder stage: upsample, join the skip connection, and convolve with InstanceNorm."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, 3, padding=1, bias=False)
        self.norm = nn.InstanceNorm2d(outputs, affine=True)
        self.act = nn.ReLU()

    def forward(self, x: Tensor, skip: Tensor) -> Tensor:
        x = torch.cat([functional.interpolate(x, size=skip.shape[-2:]), skip], dim=1)
        return self.act(self.norm(self.conv(x)))


class MobileUNet(nn.Module):
    """Segments an image into `classes` classes, at half its resolution."""

    def __init__(self, classes: int = 16, width: int = 32) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(3, width, 3, stride=2, padding=1, bias=False), nn.BatchNorm2d(width), nn.ReLU()
        )
        self.down1 = InvertedResidual(width, width)
        self.down2 = InvertedResidual(width, 2 * width)
        self.up2 = Up(3 * width, width)
        self.up1 = Up(2 * width, width)
        self.head = nn.Conv2d(width, classes, 1)

    def forward(self, image: Tensor) -> Tensor:
        half = self.stem(image)
        quarter = self.down1(half)
        return self.head(self.up1(self.up2(self.down2(quarter), quarter), half))
