"""Replaces each BatchNormalization node with one Mul and one Add."""

import itertools

import numpy as np
import onnx_ir as ir
from onnx_ir.passes.common import NameFixPass, RemoveUnusedNodesPass

from autotune.errors import AutotuneError

_DEFAULT_EPSILON = 1e-5


def fold_batch_norms(model: ir.Model) -> None:
    norms = [node for node in model.graph.all_nodes() if node.op_type == "BatchNormalization"]
    for norm in norms:
        _fold(norm)
    RemoveUnusedNodesPass()(model)
    NameFixPass()(model)


def _fold(norm: ir.Node) -> None:
    x, *parameters = (value for value in norm.inputs if value is not None)
    result, graph = norm.outputs[0], norm.graph
    if graph is None or x.shape is None or x.dtype is None or any(out.uses() for out in norm.outputs[1:]):
        raise AutotuneError(f"cannot fold {norm.name}: its rank is unknown or it runs in training mode")
    dtype, tape, serial = x.dtype, ir.tape.Tape(), itertools.count()
    epsilon = norm.attributes.get_float("epsilon", _DEFAULT_EPSILON)
    broadcast = (-1, *[1] * (x.shape.rank() - 2))

    def constant(array: np.ndarray) -> ir.Value:
        name = f"{result.name}_affine_{next(serial)}"
        value = tape.initializer(ir.tensor(array, name=name))
        graph.register_initializer(value)
        return value

    def op(op_type: str, *inputs: ir.Value) -> ir.Value:
        return tape.op(op_type, inputs)

    known = [ir.convenience.get_const_tensor(value) for value in parameters]
    if all(tensor is not None for tensor in known):
        weight, bias, mean, variance = (t.numpy().astype(np.float64) for t in known if t is not None)
        factor = weight / np.sqrt(variance + epsilon)
        scale, shift = (
            constant(a.reshape(broadcast).astype(dtype.numpy())) for a in (factor, bias - mean * factor)
        )
    else:  # Without running statistics the norm takes them from the batch, so the graph computes the pair.
        gamma, beta, mu, var = parameters
        ratio = op("Div", gamma, op("Sqrt", op("Add", var, constant(np.array(epsilon, dtype.numpy())))))
        shape = constant(np.array(broadcast, np.int64))
        scale, shift = (op("Reshape", v, shape) for v in (ratio, op("Sub", beta, op("Mul", mu, ratio))))
    folded = op("Add", op("Mul", x, scale), shift)
    for node in tape.nodes:
        node.metadata_props.update(norm.metadata_props)
        node.outputs[0].dtype = dtype
    ir.convenience.replace_nodes_and_values(graph, norm, [norm], tape.nodes, [result], [folded])
