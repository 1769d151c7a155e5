import numpy as np
from onnx.parser import parse_model

from autotune.export.runtime import run_by_node

HEADER = '<ir_version: 10, opset_import: ["" : 20]>'


def test_an_overflow_between_two_fp16_nodes_shows():
    graph = "g (float16[2] x) => (float16[2] y) { square = Mul(x, x)  y = Sqrt(square) }"
    (y,) = run_by_node(parse_model(HEADER + graph), {"x": np.array([3, 300], np.float16)})
    assert y.tolist() == [3, np.inf]


def test_subgraphs_and_sequences_get_their_values():
    graph = """g (float[2] x, bool flag) => (float[1] y) {
        parts = SplitToSequence(x)
        one = Constant<value_int = 1>()
        last = SequenceAt(parts, one)
        y = If(flag) <
            then_branch = a () => (float[1] b) { b = Neg(last) },
            else_branch = c () => (float[1] d) { d = Abs(last) }
        >
    }"""
    (y,) = run_by_node(
        parse_model(HEADER + graph), {"x": np.array([1, 2], np.float32), "flag": np.array(True)}
    )
    assert y.tolist() == [-2]
