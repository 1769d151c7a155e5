import copy
import dataclasses

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from onnx.reference import ReferenceEvaluator
from torch import nn

import autotune
from autotune import AutotuneError, Recipe
from autotune.export import export_onnx
from autotune.layers import kind_of

FP32, FP16 = onnx.TensorProto.FLOAT, onnx.TensorProto.FLOAT16


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.onnx"


def run(path, *inputs):
    session = onnxruntime.InferenceSession(path)
    return session.run(None, {i.name: x.numpy() for i, x in zip(session.get_inputs(), inputs, strict=True)})


def input_types(path, op_type):
    """The type of the first input of each such node, in order."""
    graph = onnx.shape_inference.infer_shapes(onnx.load(path)).graph
    types = {v.name: v.type.tensor_type.elem_type for v in (*graph.input, *graph.value_info, *graph.output)}
    return [types[node.input[0]] for node in graph.node if node.op_type == op_type]


def trained(norm):
    for tensor in (norm.weight, norm.bias, norm.running_mean, norm.running_var):
        if tensor is not None:
            tensor.data.uniform_(0.5, 2)
    return norm


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 4, 3), nn.InstanceNorm2d(4, affine=True), nn.ReLU())
        self.body = nn.Sequential(nn.Conv2d(4, 4, 3), trained(nn.BatchNorm2d(4)), nn.ReLU())
        self.head = nn.Sequential(nn.Conv2d(4, 4, 1), nn.InstanceNorm2d(4, affine=True))

    def forward(self, x):
        return self.head(self.body(self.stem(x)))


def image():
    return torch.randn(2, 3, 12, 12)


def recipe_with(alternatives):
    """A recipe for a larger module that holds Net as `net`."""
    run = {"training": True, "autocast": "fp16"}
    layer = {
        "shapes": [],
        "reads": 0,
        "writes": 0,
        **run,
        **dict.fromkeys(("takes", "runs", "gives"), "nchw fp16"),
    }
    layers = {
        name: {**layer, "site": name, "kind": kind.name, "signature": kind.signature(module)}
        for name, module in Net().named_modules(prefix="net")
        if (kind := kind_of(module))
    }
    return Recipe.model_validate(
        {
            "model": "Holder",
            "precision": "16-mixed",
            "sites": {},
            "environment": {"device": "cpu", "device_name": "any", "torch": "2"},
            "evidence": {"status": "tuned", "alternatives": {f"net.{k}": v for k, v in alternatives.items()}},
            "trace": {
                "layers": layers,
                "networks": [{"module": "net", "layout": "nchw", "returns": [], **run}],
            },
        }
    )


def test_the_file_computes_eval_mode_and_the_model_is_left_as_it_was(path):
    model, x = Net(), image()
    model.head.eval()
    before = copy.deepcopy(model)
    export_onnx(model, x, path)
    assert [m.training for m in model.modules()] == [m.training for m in before.modules()]
    torch.testing.assert_close(model.state_dict(), before.state_dict(), rtol=0, atol=0)
    assert isinstance(model(x), torch.Tensor)
    other = image()
    np.testing.assert_allclose(run(path, other)[0], before.eval()(other).detach(), atol=1e-4)
    assert __file__.encode() not in path.read_bytes()
    assert list(path.parent.iterdir()) == [path]


@dataclasses.dataclass
class Pair:
    total: torch.Tensor
    extras: dict


def test_keyword_inputs_and_dataclass_outputs(path):
    class Keywords(nn.Module):
        def forward(self, a, b, scale=1):
            return Pair(a - scale * b, {"best": a.argmax(1), "nothing": None})

    a, b = torch.randn(2, 3), torch.randn(2, 3)
    written = export_onnx(Keywords(), {"scale": 2, "b": b, "a": a}, path)
    assert list(written.inputs) == ["a", "b"]
    total, best = run(path, a, b)
    np.testing.assert_allclose(total, a - 2 * b, atol=1e-6)
    np.testing.assert_array_equal(best, a.argmax(1))


def test_affine_folds_every_rank_with_its_own_epsilon(path):
    class Ranks(nn.Module):
        def __init__(self):
            super().__init__()
            norms = [nn.BatchNorm1d(3, eps=0.5), nn.BatchNorm1d(3, eps=2.0, affine=False), nn.BatchNorm2d(3)]
            norms += [nn.BatchNorm3d(3, eps=0.1), nn.BatchNorm2d(3, eps=0.3, track_running_stats=False)]
            self.norms = nn.ModuleList(map(trained, norms))
            self.fused = nn.Sequential(nn.Conv2d(3, 3, 1), trained(nn.BatchNorm2d(3, eps=0.7)))

        def forward(self, *xs):
            return [layer(x) for layer, x in zip([*self.norms, self.fused], xs, strict=True)]

    def inputs():
        return tuple(torch.randn((3,) * rank) for rank in (2, 3, 4, 5, 4, 4))

    model, others = Ranks().eval(), inputs()
    export_onnx(model, inputs(), path, affine=True)
    operators = {node.op_type for node in onnx.load(path).graph.node}
    assert not operators & {"BatchNormalization", "Squeeze", "Unsqueeze"}
    for actual, expected in zip(run(path, *others), model(*others), strict=True):
        np.testing.assert_allclose(actual, expected.detach(), atol=1e-5)


def test_fp16_converts_a_harmless_model_whole_and_keeps_its_interface(path):
    written = export_onnx(Net(), image(), path, fp16=True)
    assert written.kept_fp32 == {}
    assert input_types(path, "Conv") == [FP16] * 3
    assert written.operators["Cast"] == 2
    assert run(path, image())[0].dtype == np.float32
    assert 0 < written.error < written.tolerance


@pytest.mark.parametrize("largest", [2e4, 1e6], ids=["near", "past"])
def test_fp16_keeps_a_site_whose_range_is_near_or_past_the_limit(path, largest):
    model, x = Net().eval(), image()
    with torch.no_grad():
        model.stem[0].weight *= largest / model.stem[0](x).abs().max()
    written = export_onnx(model, x, path, fp16=True)
    assert {name: reason.split(":")[0] for name, reason in written.kept_fp32.items()} == {
        "stem.0": "range",
        "stem.1": "range",
    }
    assert input_types(path, "InstanceNormalization") == [FP32, FP16]
    # ONNX's reference evaluator really stores fp16, so a cast between the two fp32 nodes would overflow.
    (actual,) = ReferenceEvaluator(str(path)).run(None, {"x": 5 * x.numpy()})
    np.testing.assert_allclose(actual, model(5 * x).detach(), atol=0.1)


def test_fp16_keeps_a_norm_with_a_large_mean_and_what_carries_that_mean_to_it(path):
    model = nn.Sequential(
        *(
            nn.Conv2d(3, 4, 3),
            nn.Tanh(),
            nn.Conv2d(4, 4, 1),
            nn.ReLU(),
            nn.InstanceNorm2d(4),
            nn.Conv2d(4, 2, 1),
        )
    )
    nn.init.constant_(model[2].bias, 300)
    written = export_onnx(model, image(), path, fp16=True)
    assert list(written.kept_fp32) == ["2", "3", "4"]
    assert all(reason.startswith("inaccurate") for reason in written.kept_fp32.values())
    assert input_types(path, "Conv") == [FP16, FP32, FP16]


def test_statistics_that_a_norm_returns_stay_fp32(path):
    class Statistics(nn.Module):
        def forward(self, x):
            y, mean, inverse = torch.native_layer_norm(x, (8,), torch.ones(8), torch.zeros(8), 1e-5)
            return y.tanh(), mean, inverse

    x = torch.randn(4, 8)
    export_onnx(Statistics(), x, path, fp16=True)
    assert input_types(path, "Tanh") == [FP16]
    np.testing.assert_allclose(run(path, x)[1], x.mean(1, keepdim=True), atol=1e-6)
    assert sum(node.op_type == "Cast" for node in onnx.load(path).graph.node) == 2


@pytest.mark.parametrize(
    ("pattern", "convolutions", "norms"),
    [
        ("InstanceNorm", [FP16, FP16, FP16], [FP32, FP32]),
        ("head.*", [FP16, FP16, FP32], [FP16, FP32]),
        ("body.0", [FP16, FP32, FP16], [FP16, FP16]),  # Its node is fused with the BatchNorm's.
    ],
)
def test_blocks_keep_a_kind_or_a_name_in_fp32(path, pattern, convolutions, norms):
    written = export_onnx(Net(), image(), path, fp16=True, block={pattern: ["fp16"]})
    assert input_types(path, "Conv") == convolutions
    assert input_types(path, "InstanceNormalization") == norms
    assert set(written.kept_fp32.values()) == {"blocked"}


def test_a_recipe_keeps_the_layers_where_fp16_was_rejected_for_its_numbers(path):
    alternatives = {
        "stem.0": {"nchw fp16 stock": "raised RuntimeError", "nchw bf16 stock": "inaccurate: 3e-1"},
        "stem.1": {"nchw fp16 stock": 0.2, "nhwc fp16 group_norm": "inaccurate: 3e-1"},
        "head.1": {"nchw fp16 stock": "range: 6e4", "nchw fp32 stock": 0.3},
    }
    written = export_onnx(Net(), image(), path, fp16=True, recipe=recipe_with(alternatives))
    assert written.kept_fp32 == {"head.1": "recipe: range: 6e4"}
    assert input_types(path, "InstanceNormalization") == [FP16, FP32]


class Random(nn.Module):
    def forward(self, x):
        return x + torch.randn_like(x)


class Branching(nn.Module):
    def forward(self, x):
        return x if x.sum() > 0 else -x


@pytest.mark.parametrize(
    ("build", "options", "message"),
    [
        (Random, {}, "disagrees with PyTorch"),
        (Branching, {}, "PyTorch cannot export the model: .*data-dependent"),
        (lambda: nn.Conv2d(5, 5, 1), {}, "failed on the example.*channels"),
        (Net, {"fp16": True, "block": {"tail.*": ["fp16"]}}, r"tail\.\*"),
        (Net, {"fp16": True, "block": {"GroupNorm": ["fp16"]}}, "GroupNorm"),
        (Net, {"fp16": True, "block": {"head.*": ["bf16"]}}, "only fp16"),
        (Net, {"block": {"head.*": ["fp16"]}}, "add --fp16"),
        (Net, {"tolerance": float("nan")}, "tolerance must be"),
        (Random, {"fp16": True, "recipe": recipe_with({})}, r"another architecture.*stem\.0"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_old_file(path, build, options, message):
    path.write_bytes(b"old")
    with pytest.raises(AutotuneError, match=message):
        export_onnx(build(), image(), path, **options)
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


def test_a_patched_model_exports_with_pytorchs_own_tools(path):
    model, x = Net().eval(), image()
    expected = model(x).detach()
    autotune.apply(model, autotune.tune(model, x, budget=1, pin={"*": {"layout": "nhwc"}}))
    torch.testing.assert_close(torch.export.export(model, (x,)).module()(x), expected, atol=1e-4, rtol=0)
    torch.onnx.export(model, (x,), path, verbose=False)
    np.testing.assert_allclose(run(path, x)[0], expected, atol=1e-4)
    export_onnx(model, x, path, affine=True)
    np.testing.assert_allclose(run(path, x)[0], expected, atol=1e-4)
