"""Turns a model into an ONNX graph whose nodes remember the modules they came from."""

import ast
import contextlib
import dataclasses
import inspect
import io
import logging
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import onnx_ir as ir
import torch
from torch import Tensor, nn

from autotune.errors import AutotuneError, cause
from autotune.torch_utils import private
from autotune.torch_utils.tensors import tensors_in

# One metadata key per module, because the optimizer unites the keys of the nodes that it fuses.
_MODULE_KEY = "autotune.module:"


@dataclasses.dataclass(frozen=True)
class Capture:
    model: ir.Model
    feeds: dict[str, np.ndarray]
    expected: list[np.ndarray]  # PyTorch's outputs.


def capture(model: nn.Module, example: object) -> Capture:
    """Export `model` in eval mode. Its tensor outputs, however nested, become a flat list."""
    args, kwargs = _arguments(model, example)
    with _for_inference(model):
        try:
            inputs = [_array(tensor) for tensor in tensors_in((args, kwargs))]
            own_args, own_kwargs = private.tree_map_only(Tensor, Tensor.clone, (args, kwargs))
            expected = [_array(tensor) for tensor in model(*own_args, **own_kwargs)]
        except AutotuneError:
            raise
        except Exception as error:
            raise AutotuneError(f"the model failed on the example in eval mode: {cause(error)}") from error
        if not expected:
            raise AutotuneError("the model returns no tensor, so there is nothing to export")
        names = [f"output_{index}" for index in range(len(expected))]
        try:
            with _quiet():
                program = torch.onnx.export(
                    model, args, kwargs=kwargs, output_names=names, dynamo=True, optimize=False, verbose=False
                )
                assert program is not None
                _tag(program.model)
                program.optimize()
        except Exception as error:
            # The exporter's own message is a page of advice; the cause is the error that it wraps.
            raise AutotuneError(
                f"PyTorch cannot export the model: {cause(error.__cause__ or error)}"
            ) from error
    graph_inputs = [str(value.name) for value in program.model.graph.inputs]
    if len(graph_inputs) != len(inputs):
        raise AutotuneError(f"the example holds {len(inputs)} tensors, but the graph takes {graph_inputs}")
    return Capture(program.model, dict(zip(graph_inputs, inputs, strict=True)), expected)


def modules_of(node: ir.Node) -> list[str]:
    """The names of the modules that were running when `node` was computed."""
    return [key.removeprefix(_MODULE_KEY) for key in node.metadata_props if key.startswith(_MODULE_KEY)]


def _tag(model: ir.Model) -> None:
    for node in model.graph.all_nodes():
        # The scopes run from the root, which is unnamed, to the operator.
        for name in ast.literal_eval(node.metadata_props.get("pkg.torch.onnx.name_scopes", "[]"))[:-1]:
            node.metadata_props[_MODULE_KEY + name] = "1"


def _arguments(model: nn.Module, example: object) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if callable(example):
        raise AutotuneError("export needs the model's inputs, but the example is a function; give --input")
    if isinstance(example, Mapping):
        order = list(inspect.signature(model.forward).parameters)
        keys = sorted(example, key=lambda key: order.index(key) if key in order else len(order))
        args, kwargs = (), {key: example[key] for key in keys}
    else:
        args, kwargs = example if isinstance(example, tuple) else (example,), {}
    # Copies: the exporter would take one tensor that is passed twice for one input.
    return private.tree_map_only(Tensor, lambda tensor: tensor.detach().clone(), (args, kwargs))


def _array(tensor: Tensor) -> np.ndarray:
    if tensor.dtype == torch.bfloat16:
        raise AutotuneError("ONNX Runtime cannot check bf16 inputs or outputs; export the model in fp32")
    return tensor.detach().cpu().numpy().copy()


@contextlib.contextmanager
def _for_inference(model: nn.Module) -> Iterator[None]:
    modes = {module: module.training for module in model.modules()}
    flatten = model.register_forward_hook(lambda _module, _args, output: tuple(tensors_in(output)))
    try:
        model.eval()
        with torch.no_grad():
            yield
    finally:
        flatten.remove()
        for module, training in modes.items():
            module.training = training


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """The exporter logs about its internals, and prints the partial graph when it fails."""
    disabled = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(disabled)
