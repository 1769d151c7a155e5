"""The kinds of layer that can be tuned: how to recognise, call, time and check each."""

from autotune.layers.base import Kind, NormKind
from autotune.layers.calls import bind, watching
from autotune.layers.conv import ConvCall
from autotune.layers.registry import KINDS, kind_of

__all__ = ["KINDS", "ConvCall", "Kind", "NormKind", "bind", "kind_of", "watching"]
