"""Small networks for the tests and for the search's ablation. Each is quick to simulate."""

from torch import Tensor, nn

from benchmarks.simulation.cases import Case, case_of

_WIDTH = 64


def _conv(kernel: int = 3, padding: int = 1, channels: int = _WIDTH) -> nn.Module:
    return nn.Conv2d(channels, _WIDTH, kernel, padding=padding, bias=False)


def group_block() -> nn.Module:
    return nn.Sequential(_conv(), nn.GroupNorm(8, _WIDTH), nn.ReLU())


def batch_block() -> nn.Module:
    return nn.Sequential(_conv(1, 0), nn.BatchNorm2d(_WIDTH))


def padded_block() -> nn.Module:
    return nn.Sequential(nn.ReflectionPad2d(1), _conv(3, 0), nn.InstanceNorm2d(_WIDTH), nn.ReLU())


def pooling_block() -> nn.Module:
    return nn.Sequential(nn.MaxPool2d(3, stride=1, padding=1), _conv(1, 0))


class _Shuffle(nn.Module):
    """ShuffleNet's channel shuffle, which gives NCHW whatever it gets."""

    def forward(self, x: Tensor) -> Tensor:
        return x.unflatten(1, (2, -1)).transpose(1, 2).contiguous().flatten(1, 2)


def shuffling_block() -> nn.Module:
    return nn.Sequential(_conv(1, 0), nn.BatchNorm2d(_WIDTH), _conv(1, 0), _Shuffle())


def network(*blocks: nn.Module, batch: int = 8, side: int = 256) -> Case:
    """The blocks in a row, on a GPU input of that batch and side."""
    model = nn.Sequential(_conv(channels=3), *blocks)
    return case_of(lambda: model, (batch, 3, side, side), (4, 3, 8, 8))
