"""The export from end to end: capture, fold, convert, verify, write."""

import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import onnx
import onnx_ir as ir
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import nn

from autotune.errors import AutotuneError, cause
from autotune.export import protected
from autotune.export.affine import fold_batch_norms
from autotune.export.agreement import require_agreement
from autotune.export.capture import Capture, capture, modules_of
from autotune.export.half import norms_with_statistics, to_fp16
from autotune.export.runtime import run_by_node, run_whole
from autotune.export.sensitivity import harmed_nodes
from autotune.files import check_writable, write_bytes
from autotune.recipe.schema import Recipe
from autotune.torch_utils.modules import parameters_of

# Two fp32 libraries differ by about 1e-6, and by 1e-4 behind a norm whose mean is 1000 deviations.
FP32_TOLERANCE = 1e-3
# fp16 rounds to 5e-4 at each of some hundred layers.
FP16_TOLERANCE = 2e-2


@dataclass(frozen=True)
class Export:
    """What was written."""

    path: str
    precision: str
    inputs: dict[str, list[int]]
    operators: dict[str, int]
    kept_fp32: dict[str, str]  # Layers, with the reason for each.
    error: float  # ONNX Runtime's relative error against PyTorch, on the example.
    tolerance: float
    notes: list[str]


def export_onnx(
    model: nn.Module,
    example: object,
    path: str | os.PathLike[str],
    *,
    fp16: bool = False,
    affine: bool = False,
    block: Mapping[str, Sequence[str]] | None = None,
    recipe: Recipe | None = None,
    tolerance: float | None = None,
) -> Export:
    """Write `model`, in eval mode, to `path` as ONNX, if ONNX Runtime agrees with PyTorch on `example`."""
    if (block or recipe) and not fp16:
        raise AutotuneError("a block list or a recipe only says what --fp16 keeps in fp32; add --fp16")
    if tolerance is None:
        tolerance = FP16_TOLERANCE if fp16 else FP32_TOLERANCE
    if not 0 <= tolerance < math.inf:
        raise AutotuneError(f"tolerance must be a relative error, such as 0.01; got {tolerance}")
    check_writable(path)
    if (
        sum(tensor.nbytes for tensor in (*parameters_of(model), *model.buffers()))
        > onnx.checker.MAXIMUM_PROTOBUF
    ):
        raise AutotuneError("the model's weights exceed 2 GB, which is more than one ONNX file holds")
    modules = (protected.rejected(model, recipe) if recipe else {}) | protected.blocked(model, block or {})

    captured = capture(model, example)
    graph = captured.model
    kept: dict[str, str] = {}
    try:
        if affine:
            fold_batch_norms(graph)
        if fp16:
            nodes, kept = _keep_in_fp32(captured, modules)
            graph = to_fp16(graph, nodes)
        ClearMetadataAndDocStringPass()(graph)  # It holds stack traces, with paths of this machine.
        proto = ir.to_proto(graph)
        content = proto.SerializeToString()
        onnx.checker.check_model(content, full_check=True)
        runs = [run_whole(content, captured.feeds)] + ([run_by_node(proto, captured.feeds)] if fp16 else [])
    except AutotuneError:
        raise
    except Exception as error:
        raise AutotuneError(
            f"the exported graph does not run, so nothing was written: {cause(error)}"
        ) from error
    worst = max(require_agreement(outputs, captured.expected, tolerance) for outputs in runs)
    write_bytes(content, path)

    notes = []
    if recipe and not protected.judged_fp16(recipe):
        notes.append("The recipe says nothing about fp16: it was not tuned with fp16 among its precisions.")
    if not any(output.any() for output in captured.expected):
        notes.append("Every output is zero on this example, so the agreement shows little.")
    return Export(
        path=os.fspath(path),
        precision="fp16" if fp16 else "fp32",
        inputs={name: list(array.shape) for name, array in captured.feeds.items()},
        operators=dict(Counter(node.op_type for node in proto.graph.node).most_common()),
        kept_fp32=kept,
        error=worst,
        tolerance=tolerance,
        notes=notes,
    )


def _keep_in_fp32(captured: Capture, modules: Mapping[str, str]) -> tuple[set[str], dict[str, str]]:
    """The nodes that stay fp32, and the layers that they belong to with the reason for each."""
    harmed = dict.fromkeys(norms_with_statistics(captured.model), "returns statistics")
    harmed |= harmed_nodes(ir.to_proto(captured.model), captured.feeds)
    nodes: set[str] = set()
    layers: dict[str, str] = {}
    for node in captured.model.graph:
        enclosing = modules_of(node)
        named = {name: modules[name] for name in enclosing if name in modules}
        if named or node.name in harmed:
            nodes.add(str(node.name))
        if node.name in harmed:
            innermost = [a for a in enclosing if a and not any(b.startswith(f"{a}.") for b in enclosing)]
            named = dict.fromkeys(innermost or [f"({node.name})"], harmed[str(node.name)]) | named
        for name, reason in named.items():
            layers.setdefault(name or "(model)", reason)
    return nodes, layers
