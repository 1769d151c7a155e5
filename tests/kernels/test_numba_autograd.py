import pytest
import torch
from torch._subclasses import FakeTensorMode
from torch.autograd import forward_ad
from torch.profiler import ProfilerActivity, profile
from torch.utils.checkpoint import checkpoint

from autotune.kernels import KERNELS, Activation, fused
from autotune.kernels.context import plain
from autotune.kernels.conv import CONV_KERNELS
from autotune.kernels.conv.autograd import convolve
from tests.kernels.cases import (
    KINDS,
    Case,
    activate,
    add_bias,
    assert_matches,
    error,
    nhwc,
    results,
    run,
    textbook,
)

KERNEL = KERNELS["numba"]
SILU = Activation("silu")


@pytest.mark.parametrize("shape", [(3, 6, 5, 7), (2, 6, 3, 4, 5)])
def test_output_and_gradient_are_nhwc(shape):
    found = Case("instance", shape).solve("numba")
    assert found["y"].stride() == found["dx"].stride() == nhwc(torch.empty(shape)).stride()


@pytest.mark.parametrize("activation", [None, SILU])
@pytest.mark.parametrize(
    "relayout",
    [
        lambda dy: dy.abs().contiguous(),
        lambda dy: dy[:, :, :1, :1].expand(dy.shape),
        lambda dy: nhwc(torch.cat([dy, dy], 1))[:, : dy.shape[1]],
    ],
    ids=["nchw", "expanded", "slice"],
)
def test_a_gradient_in_any_layout(relayout, activation):
    case = Case(activation=activation)
    (x, dy, call), (wide, wide_dy, wide_call) = case.tensors(), case.tensors(wide=True)
    exact = results(activate(textbook(wide, wide_call), activation), wide, relayout(wide_dy), wide_call)
    assert_matches(results(run(x, call, activation), x, relayout(dy), call), exact, case.dtype)


def test_strided_inputs_parameters_and_buffers():
    def strided(tensor):
        return torch.stack([tensor, tensor], -1)[..., 0]

    x, dy, call = Case().tensors()
    call = call._replace(**{name: strided(getattr(call, name)) for name in call._fields[1:5]})
    assert_matches(results(run(strided(x), call, None), x, dy, call), Case().exact(), torch.float32)


def test_the_output_may_be_changed_in_place_and_the_gradient_is_not():
    x, dy, call = Case().tensors()
    before = dy.clone()
    exact = Case(activation=Activation("relu")).exact()
    assert_matches(results(run(x, call, None).relu_(), x, dy, call), exact, torch.float32)
    results(run(x, call, SILU), x, dy, call)
    assert torch.equal(dy, before)


def test_only_the_input_the_parameters_and_the_statistics_are_saved():
    x, _, call = Case(shape=(4, 6, 16, 16)).tensors()
    saved = []
    with torch.autograd.graph.saved_tensors_hooks(lambda t: saved.append(t) or t, lambda t: t):
        run(x, call, SILU)
    assert [t.data_ptr() for t in saved if t.dim() > 3] == [x.data_ptr()]


def test_there_is_no_full_size_temporary():
    x, dy, call = Case(shape=(4, 6, 64, 64)).tensors()
    dy = dy.contiguous()
    with profile(activities=[ProfilerActivity.CPU], profile_memory=True) as recording:
        results(run(x, call, SILU), x, dy, call)
    sizes = [e.nbytes() for e in recording.profiler.kineto_results.events() if e.name() == "[memory]"]
    assert [size for size in sizes if size > x.nbytes / 4] == [x.nbytes, x.nbytes]


@pytest.mark.parametrize("affine", [True, False])
@pytest.mark.parametrize("activation", [None, SILU, Activation("leaky_relu", 0.2)])
@pytest.mark.parametrize("kind", KINDS)
def test_a_gradient_penalty_through_a_layer_that_is_called_twice(kind, activation, affine):
    def penalised(layer, x, dy, call):
        (dx,) = torch.autograd.grad(layer(layer(x, call) * dy, call), x, dy, create_graph=True)
        return torch.autograd.grad(dx.square().sum(), [x, call.weight] if affine else [x])

    case = Case(kind, weight=affine, bias=affine)
    own = penalised(lambda x, call: run(x, call, activation), *case.tensors())
    exact = penalised(lambda x, call: activate(textbook(x, call), activation), *case.tensors(wide=True))
    assert max(map(error, own, exact)) < 1e-5


@pytest.mark.parametrize("activation", [None, Activation("relu"), Activation("leaky_relu", 0.2)])
def test_a_gradient_penalty_through_the_fused_terms(activation):
    def penalised(layer, wide):
        (x, dy, call), terms = case.tensors(wide), case.terms(wide)
        inputs = (x, call.weight, *terms)
        y = add_bias(layer(x, call, *terms), call.bias, x)
        gradients = torch.autograd.grad(y.square(), (*inputs, call.bias), dy, create_graph=True)
        return torch.autograd.grad(sum(gradient.square().sum() for gradient in gradients), inputs)

    case = Case("group", activation=activation, pre="sample", residual=True)
    own = penalised(lambda x, call, *terms: run(x, call, activation, *terms), wide=False)
    assert max(map(error, own, penalised(case.definition, wide=True))) < 1e-5


@pytest.mark.parametrize(
    "case",
    [
        Case("batch", activation=Activation("relu"), pre="sample", residual=True),
        Case("batch", activation=SILU, pre="channel", residual=True),
        Case("batch", activation=Activation("leaky_relu", -0.5), residual=True),
        Case("instance", activation=Activation("relu"), pre="sample", residual=True),
        Case("group", parameters=torch.bfloat16, pre="channel"),
    ],
)
def test_what_cannot_be_fused_is_computed_all_the_same(case):
    case.check("numba")


@pytest.mark.parametrize("residual", [torch.ones(1, 6, 1, 7), torch.ones(3, 6, 5, 7, dtype=torch.bfloat16)])
def test_a_residual_of_another_shape_or_dtype(residual):
    x, _, call = Case("group").tensors()
    torch.testing.assert_close(run(x, call, None, None, residual), textbook(x, call) + residual)
    torch.testing.assert_close(add_bias(x, call.bias, residual), x + call.bias[:, None, None] + residual)


@pytest.mark.parametrize("name", ["weight", "bias", "running_mean", "running_var"])
@pytest.mark.parametrize(
    "change", [torch.Tensor.bfloat16, lambda t: t.repeat_interleave(2)[::2], lambda t: t[:3]]
)
def test_a_tensor_that_changes_after_the_first_call_is_looked_at_again(name, change):
    x, _, call = Case().tensors()
    assert fused.try_run(x, call) is not None
    call = call._replace(**{name: change(getattr(call, name).detach())})
    wide = call._replace(**{field: getattr(call, field).double() for field in call._fields[1:5]})
    if (y := fused.try_run(x, call)) is None:
        assert len(getattr(call, name)) == 3
    else:
        assert error(y, textbook(x.double(), wide)) < 1e-5
        assert max(map(error, call[3:5], wide[3:5])) < 1e-2


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_of_monai_tensors_keeps_its_type_and_metadata(kind):
    def batched(tensor):
        batch = data.MetaTensor(tensor, meta={"name": ["a", "b", "c"]})
        batch.is_batch = True
        return batch

    data = pytest.importorskip("monai.data")
    case = Case(kind, activation=Activation("relu"), residual=True)
    (x, dy, call), (_, residual) = case.tensors(), case.terms()
    y = run(batched(x), call, case.activation, None, batched(residual))
    settings = (torch.eye(6)[..., None, None], None, 1, 0, 1, 1)
    y = convolve(CONV_KERNELS["matmul"], torch.conv2d, add_bias(y, torch.zeros(6)), *settings)
    assert type(y) is data.MetaTensor and y.is_batch and y.meta["name"] == ["a", "b", "c"]
    found = results(y, x, batched(dy), call, None, residual)
    assert_matches({name: plain(value) for name, value in found.items()}, case.exact(), case.dtype)


def test_a_batch_of_gradients():
    x, dy, call = Case().tensors()
    (both,) = torch.autograd.grad(run(x, call, None), x, torch.stack([dy, -dy]), is_grads_batched=True)
    exact = Case().exact()["dx"]
    assert error(both, torch.stack([exact, -exact])) < 1e-5


@pytest.mark.parametrize("reentrant", [True, False])
def test_checkpointing(reentrant):
    case = Case("group", activation=SILU)
    x, dy, call = case.tensors()
    y = checkpoint(lambda x: run(x, call, SILU), x, use_reentrant=reentrant)
    y.backward(dy)
    found = {"y": y, "dx": x.grad, "dweight": call.weight.grad, "dbias": call.bias.grad}
    assert_matches(found, case.exact(), case.dtype)


def test_saved_tensors_may_come_back_in_other_strides():
    def strided(tensor):
        return torch.stack([tensor, tensor], -1)[..., 0]

    case = Case("group", activation=Activation("relu"), pre="sample", residual=True)
    with torch.autograd.graph.saved_tensors_hooks(lambda tensor: tensor.detach(), strided):
        case.check("numba")


@pytest.mark.parametrize("changed", ["input", "output"])
def test_a_saved_tensor_may_get_another_layout_before_the_backward_pass(changed):
    case = Case("group", activation=Activation("relu"), residual=True)
    (x, dy, call), terms = case.tensors(), case.terms()
    y = run(x, call, case.activation, *terms)
    for tensor in [x] if changed == "input" else [y, y.grad_fn.saved_tensors[-1]]:
        tensor.data = tensor.data.contiguous()
    assert_matches(results(y, x, dy, call, *terms), case.exact(), case.dtype)


def test_inference_mode():
    with torch.inference_mode():
        x, _, call = Case("instance").tensors()
        y = run(x, call, None)
    assert error(y, Case("instance").exact()["y"]) < 1e-6


@pytest.mark.parametrize("affine", [True, False])
def test_opcheck(affine):
    case = Case(weight=affine, bias=affine, pre="sample" if affine else None, residual=affine)
    (x, dy, call), terms = case.tensors(), case.terms()
    settings = (2 if affine else 0, 1e-5, "leaky_relu", [0.1])
    forward = torch.library.opcheck(
        torch.ops.autotune.nhwc_norm, (x, call.weight, call.bias, *terms, *settings)
    )
    *tensors, residual = [None if t is None else t.detach() for t in (x, call.weight, call.bias, *terms)]
    y, stats = torch.ops.autotune.nhwc_norm(*tensors, residual, *settings)
    arguments = (dy, stats, *tensors, y if affine else None, *settings)
    backward = torch.library.opcheck(torch.ops.autotune.nhwc_norm_backward, arguments)
    assert {*forward.values(), *backward.values()} == {"SUCCESS"}


def test_the_operators_refuse_tensors_of_the_wrong_size():
    x, dy, _ = Case().tensors()
    settings = (1e-5, "", [])
    with pytest.raises(ValueError, match=r"\(5,\) on cpu"):
        torch.ops.autotune.nhwc_norm(x, torch.ones(5), None, None, None, 0, *settings)
    with pytest.raises(ValueError, match="in 4 groups"):
        torch.ops.autotune.nhwc_norm(x, None, None, None, None, 4, *settings)
    with pytest.raises(ValueError, match="statistics"):
        torch.ops.autotune.nhwc_norm_backward(dy, torch.ones(3), x, None, None, None, None, 0, *settings)


@pytest.mark.parametrize(("kind", "dynamic"), [("batch", True), ("instance", False), ("group", False)])
def test_compiles_into_one_graph(kind, dynamic):
    case = Case(kind, activation=Activation("relu"), pre="channel", residual=kind != "group")
    (x, dy, call), terms = case.tensors(), case.terms()
    torch.compiler.reset()

    @torch.compile(fullgraph=True, backend="aot_eager", dynamic=dynamic)
    def layer(x):
        return run(x, call, case.activation, *terms) if KERNEL.takes(x, call) else x

    assert_matches(results(layer(x), x, dy, call, *terms), case.exact(), case.dtype)


@pytest.mark.parametrize(("kernel", "device"), [("numba", "cpu"), ("triton", "cuda")])
def test_fake_tensors(kernel, device):
    call = Case("instance", weight=False, bias=False, running=False).tensors()[2]
    with FakeTensorMode():
        x = torch.empty(2, 6, 4, 5, device=device, memory_format=torch.channels_last)
        assert KERNELS[kernel].takes(x, call)
        assert KERNELS[kernel].run(x, call, None).stride() == x.stride()


@pytest.mark.parametrize("case", [Case(training=False), Case(shape=(3, 6)), Case(dtype=torch.float64)])
def test_other_calls_are_left_to_stock(case):
    assert not KERNEL.takes(*case.tensors()[::2])


@pytest.mark.filterwarnings("ignore")
def test_exports_and_function_transforms_are_left_to_stock():
    x, _, call = Case("instance", weight=False, bias=False, running=False).tensors()
    answers = []

    class Asks(torch.nn.Module):
        def forward(self, x):
            answers.append(bool(KERNEL.takes(x, call)))
            return x.sum()

    Asks()(x)
    torch.export.export(Asks(), (x,), strict=False)
    torch.jit.trace(Asks(), x, check_trace=False)
    torch.func.grad(Asks())(x)
    with forward_ad.dual_level():
        Asks()(x)
    assert answers == [True, False, False, False, False]
