import pytest
import torch

from autotune.kernels import KERNELS, NormCall
from tests.kernels.cases import DTYPES, KINDS, Case, assert_matches, error, results
from tests.kernels.triton_cases import CHECKS, SILU

pytestmark = [pytest.mark.gpu, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")]


@pytest.mark.parametrize("name", CHECKS)
def test_triton_matches_fp64(name):
    CHECKS[name]("cuda")


@pytest.mark.parametrize("kind", KINDS)
def test_triton_is_right_and_repeatable_on_a_volume_with_a_large_mean(kind):
    case = Case(kind, (2, 16, 48, 48, 48), activation=SILU, mean=1000, device="cuda")
    first, second = case.solve("triton"), case.solve("triton")
    assert_matches(first, case.exact(), case.dtype)
    assert all(torch.equal(first[name], second[name]) for name in first)


def test_triton_past_two_to_the_31_elements():
    if torch.cuda.mem_get_info()[0] < 20e9:
        pytest.skip("needs 20 GB of free memory")
    sample = torch.randn(1, 256, 256, 16, device="cuda", dtype=torch.float16)
    x = sample.repeat(2049, 1, 1, 1).permute(0, 3, 1, 2).requires_grad_()
    y = KERNELS["triton"].run(x, NormCall("batch", None, None, None, None, True, 0.1, 1e-5), None)
    (dx,) = torch.autograd.grad(y, x, x.detach())
    exact = torch.nn.functional.instance_norm(sample.permute(0, 3, 1, 2).cpu().double())
    assert error(y[-1:], exact) < 2e-3
    assert torch.equal(dx[-1], dx[0])


def test_triton_passes_opcheck_and_compiles():
    case = Case(activation=SILU, device="cuda")
    x, dy, call = case.tensors()
    arguments = (x, call.weight, call.bias, "triton", 0, 1e-5, "silu", 0.0)
    assert set(torch.library.opcheck(torch.ops.autotune.nhwc_norm, arguments).values()) == {"SUCCESS"}
    layer = torch.compile(lambda x: KERNELS["triton"].run(x, call, SILU), fullgraph=True)
    assert_matches(results(layer(x), x, dy, call), case.exact(), case.dtype)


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
