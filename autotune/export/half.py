"""Converts a graph to fp16 with ONNX Runtime's converter, and mends what it does to the fp32 nodes."""

from collections.abc import Collection

import onnx_ir as ir
from onnx_ir.passes import common
from onnxruntime.transformers.float16 import convert_float_to_float16


def norms_with_statistics(model: ir.Model) -> list[str]:
    """Norm nodes that also return statistics. The converter would cast those along with the data."""
    return [
        str(node.name)
        for node in model.graph
        if node.op_type.endswith("Normalization")
        and any(output.uses() or output.is_graph_output() for output in node.outputs[1:])
    ]


def to_fp16(model: ir.Model, keep: Collection[str]) -> ir.Model:
    """`model` in fp16, but for its inputs, its outputs and the nodes named in `keep`."""
    _unshare_constants(model.graph)
    original = {node.name for node in model.graph}
    proto = ir.to_proto(model)
    # The converter would declare every described weight fp16, also those that it leaves in fp32.
    activations = [info for info in proto.graph.value_info if info.name not in model.graph.initializers]
    del proto.graph.value_info[:]
    proto.graph.value_info.extend(activations)
    half = ir.from_proto(convert_float_to_float16(proto, keep_io_types=True, node_block_list=keep))
    half.graph.sort()
    _skip_round_trips([node for node in half.graph if node.name not in original])
    ir.passes.Sequential(
        common.IdentityEliminationPass(),
        common.RemoveUnusedNodesPass(),
        common.DeduplicateHashedInitializersPass(),
    )(half)
    return half


def _unshare_constants(graph: ir.Graph) -> None:
    """The converter rounds a constant for all its readers as soon as one of them is fp16."""
    for value in list(graph.initializers.values()):
        if value.dtype != ir.DataType.FLOAT or value.const_value is None:
            continue
        for count, (node, index) in enumerate(list(value.uses())[1:]):
            name = f"{value.name}_copy_{count}"
            tensor = ir.tensor(value.const_value.numpy(), name=name)
            copy = ir.Value(name=name, shape=value.shape, type=ir.TensorType(value.dtype), const_value=tensor)
            graph.register_initializer(copy)
            node.replace_input_with(index, copy)


def _skip_round_trips(casts: list[ir.Node]) -> None:
    """The converter casts down and up again between two fp32 nodes, which overflows what they protect."""
    lowered = {node.outputs[0]: node.inputs[0] for node in casts if _casts_to(node, ir.DataType.FLOAT16)}
    for node in casts:
        if _casts_to(node, ir.DataType.FLOAT) and node.inputs[0] in lowered:
            node.op_type = "Identity"
            node.attributes.clear()
            node.replace_input_with(0, lowered[node.inputs[0]])


def _casts_to(node: ir.Node, dtype: ir.DataType) -> bool:
    return node.op_type == "Cast" and node.attributes.get_int("to") == dtype
