"""The ResNet generator of CycleGAN (Zhu et al., 2017): reflection padding and InstanceNorm without affine."""

from torch import Tensor, nn


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.ReflectionPad2d(1),
            *_normalized(nn.Conv2d(channels, channels, 3)),
            nn.ReflectionPad2d(1),
            nn.Conv2d(channels, channels, 3),
            nn.InstanceNorm2d(channels),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


class Generator(nn.Sequential):
    def __init__(self, filters: int, blocks: int) -> None:
        super().__init__(
            nn.ReflectionPad2d(3),
            *_normalized(nn.Conv2d(3, filters, 7)),
            *_normalized(nn.Conv2d(filters, 2 * filters, 3, stride=2, padding=1)),
            *_normalized(nn.Conv2d(2 * filters, 4 * filters, 3, stride=2, padding=1)),
            *(Residual(4 * filters) for _ in range(blocks)),
            *_normalized(nn.ConvTranspose2d(4 * filters, 2 * filters, 3, 2, padding=1, output_padding=1)),
            *_normalized(nn.ConvTranspose2d(2 * filters, filters, 3, 2, padding=1, output_padding=1)),
            nn.ReflectionPad2d(3),
            nn.Conv2d(filters, 3, 7),
            nn.Tanh(),
        )


def _normalized(conv: nn.Conv2d | nn.ConvTranspose2d) -> list[nn.Module]:
    return [conv, nn.InstanceNorm2d(conv.out_channels), nn.ReLU(inplace=True)]
