"""A patched model is still the user's model."""

import copy
import dataclasses
import inspect
import pickle
import subprocess
import sys

import pytest
import safetensors.torch
import torch
from torch import nn

import autotune
from tests.helpers import (
    FUSED,
    Convolutions,
    assert_same_step,
    forced,
    images,
    is_nhwc,
    small_net,
    step,
)


@pytest.fixture(scope="module")
def recipe():
    return forced(small_net(), images(), FUSED)


def test_parameters_and_classes_are_untouched(recipe):
    model = small_net()
    before = [(name, t, t.stride(), t.data_ptr()) for name, t in model.state_dict(keep_vars=True).items()]
    assert autotune.apply(model, recipe) is model
    after = model.state_dict(keep_vars=True)
    assert list(after) == [name for name, *_ in before]
    for name, tensor, strides, address in before:
        assert after[name] is tensor and tensor.stride() == strides and tensor.data_ptr() == address
    assert [type(m) for m in model.modules()] == [type(m) for m in small_net().modules()]
    assert list(inspect.signature(model.forward).parameters) == ["input"]


def test_remove_leaves_nothing_behind(recipe):
    model = small_net()
    model[0].register_forward_hook(lambda *_: None)
    before = [(set(vars(m)), len(m._forward_hooks), len(m._forward_pre_hooks)) for m in model.modules()]
    autotune.apply(autotune.apply(model, recipe), recipe)(images())
    autotune.remove(model)
    assert [
        (set(vars(m)), len(m._forward_hooks), len(m._forward_pre_hooks)) for m in model.modules()
    ] == before


def test_a_forward_that_the_user_set_survives(recipe):
    model = small_net()
    own = model[3].forward = lambda x: nn.Conv2d.forward(model[3], x) * 2 + 1
    expected = model(images())
    torch.testing.assert_close(autotune.apply(model, recipe)(images()), expected)
    assert autotune.remove(model)[3].forward is own


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_copy_uses_its_own_weights(recipe, clone):
    original, stock = autotune.apply(small_net(), recipe), small_net()
    twin = clone(original)
    for each in (twin, stock):
        each[0].weight.data.neg_()
    assert_same_step(twin, stock, images())
    assert_same_step(original, small_net(), images())


def test_a_data_parallel_replica_uses_its_own_weights(recipe):
    conv = autotune.apply(small_net(), recipe)[0]
    replica = conv._replicate_for_data_parallel()
    replica.weight, replica.bias = conv.weight.detach() * 0, None
    with Convolutions() as seen:
        output = replica(images())
    assert seen.layouts == ["nhwc"] and not output.any()


def test_update_bn(recipe):
    patched, stock = autotune.apply(small_net(), recipe), small_net()
    for each in (patched, stock):
        torch.optim.swa_utils.update_bn([images(seed=seed) * seed for seed in (1, 2, 3)], each)
    torch.testing.assert_close(patched.state_dict(), stock.state_dict())


def test_code_that_views_weights_and_gradients(recipe, tmp_path):
    model = autotune.apply(small_net(), recipe)
    gradients = torch.autograd.grad(model(images()).square().sum(), list(model.parameters()))
    flat = torch.cat([gradient.view(-1) for gradient in gradients])
    assert flat.shape == nn.utils.parameters_to_vector(model.parameters()).shape
    safetensors.torch.save_file(model.state_dict(), tmp_path / "weights.safetensors")
    torch.testing.assert_close(
        safetensors.torch.load_file(tmp_path / "weights.safetensors"), dict(model.state_dict())
    )


def test_eval_mode_is_stock_to_the_bit(recipe):
    with Convolutions() as seen:
        output = autotune.apply(small_net(), recipe).eval()(images())
    assert set(seen.layouts) == {"nchw"}
    assert torch.equal(output, small_net().eval()(images()))


@pytest.mark.filterwarnings("ignore::autotune.AutotuneWarning")
@pytest.mark.parametrize("dtype", [torch.float64, torch.bfloat16])
def test_casting_the_model_afterwards_runs_stock(recipe, dtype):
    x = images().to(dtype)
    assert torch.equal(autotune.apply(small_net(), recipe).to(dtype)(x), small_net().to(dtype)(x))


@pytest.mark.parametrize("when", ["before tuning", "before applying", "after applying"])
def test_hooks_on_a_site_see_stock_forms(when):
    def watch(model):
        seen = []
        model[4].register_forward_pre_hook(lambda _, args: seen.append((args[0].dtype, args[0].stride())))
        model[4].register_forward_hook(lambda _, args, output: seen.append((output.dtype, output.stride())))
        return seen

    model, stock = small_net(), small_net()
    seen = watch(model) if when == "before tuning" else None
    recipe = forced(model, images(), {"*": FUSED["*"] | {"precision": "fp32"}}, precision="bf16-mixed")
    seen = watch(model) if when == "before applying" else seen
    autotune.apply(model, recipe)
    seen = watch(model) if when == "after applying" else seen
    seen.clear()
    expected = watch(stock)
    with Convolutions() as ran:
        step(model, images(), torch.bfloat16)
    step(stock, images(), torch.bfloat16)
    assert seen == expected and set(ran.ran) == {("nhwc", torch.float32)}


def test_compiles_as_one_graph(recipe):
    patched = autotune.apply(small_net(), recipe)
    graphs = []

    def backend(graph, inputs):
        graphs.append(graph.code)
        return torch._dynamo.lookup_backend("aot_eager")(graph, inputs)

    ours, theirs = (
        step(torch.compile(patched, fullgraph=True, backend=backend), images()),
        step(small_net(), images()),
    )
    assert len(graphs) == 1 and "channels_last" in graphs[0]
    torch.testing.assert_close(list(ours.values()), list(theirs.values()), atol=1e-4, rtol=1e-4)


def test_exports_stock_ops_only(recipe):
    program = torch.export.export(autotune.apply(small_net(), recipe), (images(),))
    assert "autotune" not in program.graph_module.code
    torch.testing.assert_close(program.module()(images()), small_net()(images()))


def test_applying_imports_neither_optuna_nor_lightning(recipe, tmp_path):
    recipe.save(tmp_path / "recipe.yaml")
    code = (
        "import sys, autotune; from tests.helpers import *\n"
        f"autotune.apply(small_net(), {str(tmp_path / 'recipe.yaml')!r})(images())\n"
        "print([name for name in ('optuna', 'lightning', 'pytorch_lightning') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"


def test_compiles_with_a_dataclass_output_and_sites_in_another_precision():
    @dataclasses.dataclass
    class Output:
        sample: torch.Tensor

    class Wrapped(nn.Module):
        def __init__(self):
            super().__init__()
            self.net = small_net()

        def forward(self, x):
            return Output(self.net(x))

    recipe = forced(Wrapped(), images(), {"*": FUSED["*"] | {"precision": "fp32"}}, precision="bf16-mixed")
    recipe.other_ops = "fp32"
    compiled = torch.compile(autotune.apply(Wrapped(), recipe), fullgraph=True, backend="aot_eager")
    expected = images()
    for layer in small_net():  # Each convolution computes in fp32, and gives stock's dtype.
        expected = layer(expected).bfloat16().float()
    with torch.autocast("cpu"):
        sample = compiled(images()).sample
    assert sample.is_contiguous()
    torch.testing.assert_close(sample, expected.bfloat16(), atol=2**-7, rtol=2**-7)


def test_a_model_that_was_compiled_from_outside_picks_the_recipe_up(recipe):
    model, graphs = small_net(), []
    compiled = torch.compile(model, backend=lambda graph, _: graphs.append(graph.code) or graph)
    compiled(images())
    autotune.apply(model, recipe)
    compiled(images())
    assert "channels_last" in graphs[-1]


def test_an_ema_that_writes_through_its_state_dict_follows_converted_weights():
    model = autotune.apply(small_net(), forced(small_net(), images(), convert_weights=True))
    ema = copy.deepcopy(model)
    ema.state_dict()["0.weight"].zero_()
    assert is_nhwc(model[0].weight) and not ema[0].weight.any()


def test_plain_onnx_export(recipe):
    program = torch.onnx.export(autotune.apply(small_net(), recipe).eval(), (images(),), verbose=False)
    torch.testing.assert_close(program(images())[0], small_net().eval()(images()))
