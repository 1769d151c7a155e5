"""Every kind of layer by name. To add one, write its file and list it here."""

from torch import nn

from autotune.layers import batch, channel, conv, frozen, group, instance
from autotune.layers.base import Kind

# A module belongs to the first kind that recognises it.
KINDS: dict[str, Kind] = {
    kind.name: kind
    for kind in (
        conv.Convolution(),
        batch.BatchNorm(),
        instance.InstanceNorm(),
        group.GroupNorm(),
        frozen.FrozenBatchNorm(),
        *channel.KINDS,
    )
}


def kind_of(module: nn.Module) -> Kind | None:
    return next((kind for kind in KINDS.values() if kind.recognises(module)), None)
