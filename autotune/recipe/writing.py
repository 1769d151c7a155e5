"""Writes a recipe as YAML that people read, whole or not at all."""

import os
import re
from typing import Any

import yaml

from autotune.errors import warn
from autotune.files import check_writable, write_text
from autotune.recipe.contents import END, Contents
from autotune.recipe.reuse import would_replace_a_file

_HEADER = "# An autotune recipe. `autotune show FILE` explains it.\n"
_COMMENTS = {
    "sites": (
        "# Yours to edit. A site is a norm with its convolution; delete its line to run it stock.\n"
        "# layout: nchw or nhwc. precision: fp32, bf16 or fp16.\n"
        "# Optional: kernel, conv_kernel, fuse, norm_layout, norm_precision.\n"
    ),
    "rewrites": "# Ops between sites that are fused or kept in NHWC. Delete a name to run those ops stock.\n",
    "environment": "# Where it was measured.\n",
    "evidence": "# What was measured, before any edit. Times are in ms, intervals at 95%.\n",
    "trace": "# What was seen of the model. Not for editing.\n",
    END: "# Shows that the file is whole.\n",
}
# Collections at this depth are written on one line: a site, a layer, a timing.
_ONE_LINE_DEPTH = {"sites": 2, "environment": 3, "evidence": 3, "trace": 3}
_NO_WRAP = 2**30
# Text that some reader would take for a number, though YAML 1.1 does not: 1e3, 08, nan.
_NUMBER_LIKE = re.compile(r"\s*[-+]?(\.?(inf(inity)?|nan)|[\d_.]+(e[-+]?[\d_]+)?)\s*", re.IGNORECASE)

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def to_text(recipe: Contents) -> str:
    """The recipe as YAML."""
    data = {**recipe._to_data(), END: True}
    parts = [_HEADER]
    for key, value in data.items():
        if key in _COMMENTS:
            parts.append(f"\n{_COMMENTS[key]}")
        node = _node({key: value}, _ONE_LINE_DEPTH.get(key, 2))
        parts.append(yaml.serialize(node, Dumper=_Dumper, width=_NO_WRAP, allow_unicode=True))
    return "".join(parts)


def _node(value: Any, block_levels: int) -> yaml.Node:
    """`value` as a YAML node, in block style for `block_levels` levels and on one line below them."""
    if isinstance(value, str):
        style = '"' if not value.isprintable() else "'" if _NUMBER_LIKE.fullmatch(value) else None
        return yaml.ScalarNode("tag:yaml.org,2002:str", value, style=style)
    if isinstance(value, dict):
        pairs = [(_node(key, 0), _node(each, block_levels - 1)) for key, each in value.items()]
        one_line = block_levels <= 0 or value.keys() == {"value", "low", "high"}
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=one_line)
    if isinstance(value, list):
        items = [_node(each, block_levels - 1) for each in value]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=block_levels <= 0)
    return yaml.representer.SafeRepresenter().represent_data(value)


def save(recipe: Contents, path: str | os.PathLike[str]) -> None:
    """Write `recipe` to `path`, or to the file that `path` links to. Missing directories are created."""
    check_writable(path)
    if would_replace_a_file(recipe, path):
        warn(f"{os.fspath(path)} was kept, because this result ({recipe.evidence.status}) is no verdict.")
    else:
        write_text(to_text(recipe), path)
