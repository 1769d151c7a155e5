import pytest
import torch

from autotune.kernels import KERNELS, NormCall
from tests.kernels.cases import DTYPES, KINDS, Case, assert_matches, error, results, run
from tests.kernels.triton_cases import CHECKS, RELU, SILU

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"),
    pytest.mark.filterwarnings("error::autotune.errors.AutotuneWarning"),  # Stock must not stand in.
]
TRITON = KERNELS["triton"]


@pytest.mark.parametrize("name", CHECKS)
def test_triton_matches_fp64(name):
    CHECKS[name]("cuda")


@pytest.mark.parametrize("kind", KINDS)
def test_triton_is_right_and_repeatable_on_a_volume_with_a_large_mean(kind):
    case = Case(kind, (2, 16, 24, 24, 24), activation=SILU, mean=1000, sliced=True, device="cuda")
    first, second = case.solve("triton"), case.solve("triton")
    assert_matches(first, case.exact(), case.dtype)
    assert all(torch.equal(first[name], second[name]) for name in first)


def test_triton_past_two_to_the_31_elements():
    if torch.cuda.mem_get_info()[0] < 20e9:
        pytest.skip("needs 20 GB of free memory")
    sample = torch.randn(1, 256, 256, 16, device="cuda", dtype=torch.float16)
    x = sample.repeat(2049, 1, 1, 1).permute(0, 3, 1, 2).requires_grad_()
    y = TRITON.run(x, NormCall("batch", None, None, None, None, True, 0.1, 1e-5), None)
    (dx,) = torch.autograd.grad(y, x, x.detach())
    exact = torch.nn.functional.instance_norm(sample.permute(0, 3, 1, 2).cpu().double())
    assert error(y[-1:], exact) < 2e-3
    assert torch.equal(dx[-1], dx[0])


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_triton_under_the_compiler(kind, dynamic):
    case = Case(kind, (3, 8, 5, 7), activation=RELU, pre="channel", residual=True, sliced=True, device="cuda")
    (x, dy, call), terms = case.tensors(), case.terms()
    torch.compiler.reset()
    layer = torch.compile(lambda x: run(x, call, RELU, *terms), fullgraph=True, dynamic=dynamic)
    assert_matches(results(layer(x), x, dy, call, *terms), case.exact(), case.dtype)


def test_triton_passes_opcheck():
    case = Case(pre="channel", residual=True, device="cuda")
    x, _, call = case.tensors()
    arguments = (x, call.weight, call.bias, *case.terms(), 0, 1e-5, "relu", [])
    assert set(torch.library.opcheck(torch.ops.autotune.nhwc_norm, arguments).values()) == {"SUCCESS"}


def test_triton_is_available_and_launches_directly(monkeypatch):
    case = Case(activation=RELU, device="cuda")
    assert TRITON.unavailable(torch.device("cuda")) is None
    case.check("triton")
    monkeypatch.setattr("triton.JITFunction.run", lambda *a, **k: pytest.fail("the ordinary launch ran"))
    case.check("triton")


def test_triton_by_the_ordinary_launch(monkeypatch):
    monkeypatch.setattr("autotune.kernels.gpu.launch.Launch._bind_and_launch", lambda *arguments: False)
    Case(shape=(3, 8, 11, 2), activation=RELU, residual=True, device="cuda").check("triton")


@pytest.mark.skipif(torch.cuda.device_count() < 2, reason="needs two GPUs")
def test_triton_on_a_device_that_is_not_the_current_one():
    for device in ("cuda:0", "cuda:1", "cuda:1", "cuda:0"):
        Case(activation=RELU, device=device).check("triton")


def test_triton_replays_in_a_cuda_graph():
    """A capture runs on a stream of its own, and fails or misses a launch that goes to another."""
    case = Case(activation=RELU, pre="channel", residual=True, device="cuda")
    case.check("triton")
    (x, dy, call), terms = case.tensors(), case.terms()
    before, graph = call.running_mean.clone(), torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        found = results(run(x, call, RELU, *terms), x, dy, call, *terms)
    assert torch.equal(call.running_mean, before)
    graph.replay()
    assert_matches(found, case.exact(), case.dtype)


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
@pytest.mark.parametrize("kernel", ["native", "cudnn", "miopen"])
def test_batch_norm_backends_match_fp64(kernel, dtype, training):
    if reason := KERNELS[kernel].unavailable(torch.device("cuda")):
        pytest.skip(reason)
    Case(dtype=dtype, training=training, device="cuda").check(kernel)


@pytest.mark.parametrize("dtype", DTYPES)
def test_stock_group_norm_with_fp32_parameters(dtype):
    Case("group", dtype=dtype, device="cuda").check("stock")
