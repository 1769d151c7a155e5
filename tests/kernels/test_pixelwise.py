import pytest
import torch

from autotune.kernels.simd import threads
from tests.kernels.pixelwise_cases import ALL, CASES, FIRST_OF_EACH, RELU, Case

IN_FP32 = [case for case in CASES if case.dtype == torch.float32]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_numba_matches_fp64(case, monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: 2)
    case.check("numba")


@pytest.mark.parametrize("case", IN_FP32, ids=str)
def test_second_derivatives_match_fp64(case):
    case.check("numba", second_order=True)


@pytest.mark.parametrize("case", FIRST_OF_EACH, ids=str)
def test_nan_stays_in_its_pixel(case):
    case.check_that_nan_stays_in_its_pixel("numba")


@pytest.mark.parametrize(("activation", "saved"), [(None, 0), (RELU, 1)])
def test_a_frozen_norm_saves_no_more_than_stock(activation, saved):
    case, maps = Case("frozen", "frozen_batch", activation=activation, tensors=ALL), []
    inputs, _ = case.inputs("cpu")
    inputs["x"].requires_grad_()
    with torch.autograd.graph.saved_tensors_hooks(lambda t: maps.append(t), lambda t: t):
        y = case.on("numba")(**inputs)
    assert [t.data_ptr() for t in maps if t.dim() > 3] == [y.data_ptr()] * saved


@pytest.mark.parametrize("case", FIRST_OF_EACH, ids=str)
def test_the_compiler_gets_ordinary_operators(case):
    inputs, _ = case.inputs("cpu")
    compiled = torch.compile(case.on("numba"), backend="eager", fullgraph=True)
    torch.testing.assert_close(compiled(**inputs), case.on("numba")(**inputs))


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("case", CASES, ids=str)
def test_triton_matches_fp64_on_a_gpu(case):
    case.check("triton", "cuda")
