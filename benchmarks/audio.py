"""Conv-TasNet, which separates two speakers with 1D convolutions (Luo and Mesgarani, 2019)."""

from torch import Tensor, nn

_WINDOW, _SPEAKERS = 16, 2


def _normalised(convolution: nn.Conv1d) -> list[nn.Module]:
    """One group makes a GroupNorm the paper's global layer norm."""
    return [convolution, nn.PReLU(), nn.GroupNorm(1, convolution.out_channels, eps=1e-8)]


class _Block(nn.Module):
    def __init__(self, width: int, hidden: int, dilation: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *_normalised(nn.Conv1d(width, hidden, 1)),
            *_normalised(nn.Conv1d(hidden, hidden, 3, padding=dilation, dilation=dilation, groups=hidden)),
            nn.Conv1d(hidden, width, 1),
        )

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


class Separator(nn.Module):
    """It has the residual path of each block, but no skip path."""

    def __init__(self, width: int, hidden: int, blocks: int, repeats: int) -> None:
        super().__init__()
        self.encoder = nn.Conv1d(1, hidden, _WINDOW, _WINDOW // 2, bias=False)
        self.masks = nn.Sequential(
            nn.GroupNorm(1, hidden, eps=1e-8),
            nn.Conv1d(hidden, width, 1),
            *(_Block(width, hidden, 2**level) for _ in range(repeats) for level in range(blocks)),
            nn.PReLU(),
            nn.Conv1d(width, _SPEAKERS * hidden, 1),
            nn.Sigmoid(),
        )
        self.decoder = nn.ConvTranspose1d(hidden, 1, _WINDOW, _WINDOW // 2, bias=False)

    def forward(self, mixture: Tensor) -> list[Tensor]:
        encoded = self.encoder(mixture)
        return [self.decoder(encoded * mask) for mask in self.masks(encoded).chunk(_SPEAKERS, 1)]
