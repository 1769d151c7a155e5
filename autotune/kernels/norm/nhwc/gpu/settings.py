"""The launch settings among which the tuner chooses. Each is a kernel name of its own."""

from typing import NamedTuple


class Setting(NamedTuple):
    tile: int  # Elements that a program loads at once.
    max_channels: int  # The widest a tile gets; the rest of it is rows.
    warps: int
    programs_per_processor: int  # Rows are split until there are this many programs.


SETTINGS = {
    "triton": Setting(tile=2048, max_channels=64, warps=4, programs_per_processor=4),
    "triton_wide": Setting(tile=4096, max_channels=256, warps=8, programs_per_processor=2),
    "triton_fine": Setting(tile=1024, max_channels=32, warps=4, programs_per_processor=8),
}
