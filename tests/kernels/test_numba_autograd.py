import pytest
import torch
from torch._subclasses import FakeTensorMode
from torch.autograd import forward_ad
from torch.profiler import ProfilerActivity, profile
from torch.utils.checkpoint import checkpoint

from autotune.kernels import KERNELS, Activation
from tests.kernels.cases import KINDS, Case, activate, assert_matches, error, nhwc, results, textbook

KERNEL = KERNELS["numba"]
run = KERNEL.run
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
    assert [t.data_ptr() for t in saved if t.numel() > 6 * x.shape[1]] == [x.data_ptr()]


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


def test_inference_mode():
    with torch.inference_mode():
        x, _, call = Case("instance").tensors()
        y = run(x, call, None)
    assert error(y, Case("instance").exact()["y"]) < 1e-6


@pytest.mark.parametrize("affine", [True, False])
def test_opcheck(affine):
    x, dy, call = Case(weight=affine, bias=affine).tensors()
    spec = ("numba", 2 if affine else 0, 1e-5, "silu", 0.0)
    forward = torch.library.opcheck(torch.ops.autotune.nhwc_norm, (x, call.weight, call.bias, *spec))
    tensors = [None if t is None else t.detach() for t in (x, call.weight, call.bias)]
    stats = torch.ops.autotune.nhwc_norm(*tensors, *spec)[1]
    backward = torch.library.opcheck(torch.ops.autotune.nhwc_norm_backward, (dy, *tensors, stats, *spec))
    assert {*forward.values(), *backward.values()} == {"SUCCESS"}


def test_the_operators_refuse_tensors_of_the_wrong_size():
    x, dy, _ = Case().tensors()
    spec = ("numba", 0, 1e-5, "none", 0.0)
    with pytest.raises(ValueError, match="must have 6 elements"):
        torch.ops.autotune.nhwc_norm(x, torch.ones(5), None, *spec)
    with pytest.raises(ValueError, match="in 4 groups"):
        torch.ops.autotune.nhwc_norm(x, None, None, "numba", 4, *spec[2:])
    with pytest.raises(ValueError, match="statistics"):
        torch.ops.autotune.nhwc_norm_backward(dy, x, None, None, torch.ones(3), *spec)


@pytest.mark.parametrize(("kind", "dynamic"), [("batch", True), ("instance", False), ("group", False)])
def test_compiles_into_one_graph(kind, dynamic):
    case = Case(kind, activation=SILU)
    x, dy, call = case.tensors()
    torch.compiler.reset()

    @torch.compile(fullgraph=True, backend="aot_eager", dynamic=dynamic)
    def layer(x):
        return run(x, call, SILU) if KERNEL.takes(x, call) else x

    assert_matches(results(layer(x), x, dy, call), case.exact(), case.dtype)


@pytest.mark.parametrize(("kernel", "device"), [("numba", "cpu"), ("triton", "cuda")])
def test_fake_tensors(kernel, device):
    call = Case("instance", weight=False, bias=False, running=False).tensors()[2]
    with FakeTensorMode():
        x = torch.empty(2, 6, 4, 5, device=device, memory_format=torch.channels_last)
        assert KERNELS[kernel].takes(x, call)
        assert KERNELS[kernel].run(x, call, None).stride() == x.stride()


@pytest.mark.parametrize("case", [Case(training=False), Case(shape=(3, 6, 7)), Case(dtype=torch.float64)])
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
