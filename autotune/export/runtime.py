"""Runs a graph in ONNX Runtime, whole or one node at a time."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

Values = Mapping[str, Any]  # Arrays by name, or lists of them for ONNX sequences.
Run = Callable[[Values], list[Any]]
Observer = Callable[[onnx.NodeProto, Run, Values, list[Any]], None]


def run_whole(model: bytes, feeds: Values) -> list[Any]:
    return list(_session(model).run(None, feeds))


def run_by_node(model: onnx.ModelProto, feeds: Values, observe: Observer | None = None) -> list[Any]:
    """Run each node in a session of its own, and show `observe` the node, a way to rerun it, and its data.

    In a whole graph, the CPU provider computes runs of fp16 nodes in fp32, which hides an overflow that
    a GPU would suffer. Here every tensor is really stored in its own type.
    """
    graph = model.graph
    values = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer} | dict(feeds)
    readers = Counter(name for node in graph.node for name in _reads(node))
    readers.update(output.name for output in graph.output)
    for node in graph.node:
        inputs = {name: values[name] for name in _reads(node)}
        run = _single(model, node, inputs)
        outputs = run(inputs)
        if observe:
            observe(node, run, inputs, outputs)
        values.update(zip(filter(None, node.output), outputs, strict=True))
        readers.subtract(inputs.keys())
        for name in inputs:
            if not readers[name]:
                del values[name]
    return [values[output.name] for output in graph.output]


def _reads(node: onnx.NodeProto) -> set[str]:
    """A node's inputs, with what its subgraphs take from outside."""
    names = set(filter(None, node.input))
    for graph in (attribute.g for attribute in node.attribute if attribute.type == onnx.AttributeProto.GRAPH):
        own = {value.name for value in (*graph.input, *graph.initializer)}
        own.update(name for inner in graph.node for name in inner.output)
        names |= {name for inner in graph.node for name in _reads(inner)} - own
    return names


def _single(model: onnx.ModelProto, node: onnx.NodeProto, inputs: Values) -> Run:
    graph = helper.make_graph(
        [node],
        "node",
        [_declare(name, value) for name, value in inputs.items()],
        [helper.make_empty_tensor_value_info(name) for name in node.output if name],
    )
    single = helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
    session = _session(single.SerializeToString())
    return lambda feeds: list(session.run(None, feeds))


def _declare(name: str, value: np.ndarray | list[np.ndarray]) -> onnx.ValueInfoProto:
    if isinstance(value, list):
        element = helper.np_dtype_to_tensor_dtype(value[0].dtype) if value else onnx.TensorProto.FLOAT
        return helper.make_tensor_sequence_value_info(name, element, None)
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(value.dtype), value.shape)


def _session(model: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Failures arrive as exceptions.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
