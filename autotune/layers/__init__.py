"""The kinds of layer that can be tuned: how to recognise, call, time and check each."""

from autotune.layers.base import Kind, NormKind
from autotune.layers.calls import as_ops, bind
from autotune.layers.conv import ConvCall
from autotune.layers.registry import KINDS, kind_of

__all__ = ["KINDS", "ConvCall", "Kind", "NormKind", "as_ops", "bind", "kind_of"]
